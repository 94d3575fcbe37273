import { request } from "@octokit/request";
import { JevetError } from "../../errors.ts";
import { retryDelay } from "../../model/http_errors.ts";
import { VERSION } from "../../version.ts";

const ATTEMPTS = 3;
const TIMEOUT_MS = 30_000;
const LONGEST_WAIT_MS = 60_000;
const OUTAGE_WAIT_MS = 500;
const PAGE_SIZE = 100;
/** Bounds the reading of a list that never ends. */
const MOST_PAGES = 300;

/** GitHub refused a request, or did not answer. The message never holds GitHub's own text. */
export class GitHubError extends JevetError {
  constructor(message: string, readonly isForbidden = false) {
    super(message);
  }
}

/** For `catch`: says what the failed request was for, and what to do about it. */
export function cannot(action: string, cure?: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof GitHubError)) throw error;
    throw new JevetError(`cannot ${action}: ${error.message}${cure ? `; ${cure}` : ""}`);
  };
}

interface ErrorResponse {
  status: number;
  headers: Record<string, string>;
  data?: { message?: string };
}

type RequestFields = Record<string, unknown>;

/** GitHub's REST API. In a route, `{owner}` and `{repo}` are filled in. */
export class GitHub {
  readonly #request: typeof request;
  readonly #names: RequestFields;
  readonly #graphUrl: string;

  constructor({ apiUrl, repository, token }: { apiUrl: string; repository: string; token?: string }) {
    const [owner, repo] = repository.split("/");
    this.#names = { owner, repo };
    this.#graphUrl = `${apiUrl.replace(/\/v3$/, "")}/graphql`;
    this.#request = request.defaults({
      baseUrl: apiUrl,
      headers: {
        accept: "application/vnd.github+json",
        "user-agent": `jevet/${VERSION}`,
        "x-github-api-version": "2022-11-28",
        ...token && { authorization: `Bearer ${token}` },
      },
    });
  }

  async send<Reply>(route: string, fields: RequestFields = {}): Promise<Reply> {
    return (await this.#exchange(route, fields)).data;
  }

  /** Whose token it is. The REST API tells only a person. */
  async viewer(): Promise<string | undefined> {
    type Reply = { data?: { viewer?: { login?: string } | null } | null } | undefined;
    const reply = await this.send<Reply>(`POST ${this.#graphUrl}`, { query: "{ viewer { login } }" });
    return reply?.data?.viewer?.login;
  }

  /** The items of all of a list's pages. */
  async list<Item>(route: string, fields: RequestFields): Promise<Item[]> {
    return (await Array.fromAsync(this.pages<Item[]>(route, fields))).flat();
  }

  /** Each page of a list in turn. */
  async *pages<Page>(route: string, fields: RequestFields): AsyncGenerator<Page> {
    for (let page = 1; page <= MOST_PAGES; page++) {
      const { data, headers } = await this.#exchange(route, { ...fields, per_page: PAGE_SIZE, page });
      yield data;
      if (!headers.link?.includes('rel="next"')) return;
    }
    throw new GitHubError(`GitHub's list has more than ${MOST_PAGES} pages`);
  }

  async #exchange(route: string, fields: RequestFields) {
    const names = route.includes("{repo}") ? this.#names : {};
    // A write that broke off may have happened, and a second would double a comment or its annotations.
    const isRepeatable = !route.startsWith("POST") && !Object(fields.output).annotations?.length;
    for (let attempt = 1;; attempt++) {
      try {
        const options = { signal: AbortSignal.timeout(TIMEOUT_MS) };
        return await this.#request(route, { ...names, ...fields, request: options });
      } catch (error) {
        const response = (error as { response?: ErrorResponse }).response;
        const limitMs = response && rateLimitWait(response);
        const isOutage = !response || response.status >= 500;
        const waitMs = limitMs ?? (isOutage && isRepeatable ? OUTAGE_WAIT_MS * attempt : Infinity);
        if (attempt === ATTEMPTS || waitMs > LONGEST_WAIT_MS) throw toError(response, limitMs !== undefined);
        await new Promise((resolve) => setTimeout(resolve, waitMs));
      }
    }
  }
}

/** How long a rate limit lasts; undefined for any other response. */
function rateLimitWait({ status, headers, data }: ErrorResponse): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const asked = retryDelay(new Headers(headers));
  if (asked !== undefined) return asked;
  if (headers["x-ratelimit-remaining"] === "0") {
    return Math.max(0, Number(headers["x-ratelimit-reset"]) * 1000 - Date.now()) || 0;
  }
  return status === 429 || /rate limit/i.test(data?.message ?? "") ? LONGEST_WAIT_MS : undefined;
}

function toError(response: ErrorResponse | undefined, isRateLimit: boolean): GitHubError {
  if (!response) return new GitHubError("GitHub did not answer");
  const { status } = response;
  return isRateLimit
    ? new GitHubError(`GitHub's rate limit was reached (HTTP ${status})`)
    : new GitHubError(`GitHub answered HTTP ${status}`, status === 403 || status === 404);
}
