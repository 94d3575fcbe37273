import { LIMITS, TooLargeError } from "../limits.ts";
import { readStream } from "../read.ts";
import { ignoringFailure } from "../errors.ts";
import { VERSION } from "../version.ts";
import type { Deadline } from "./deadline.ts";
import { type Endpoint, isRealKey } from "./endpoint.ts";
import { errorOfResponse, retryDelay } from "./http_errors.ts";
import { shownName } from "./names.ts";
import { JevError, type JevFault, type Transport } from "./protocol.ts";
import { asObject, parseReply } from "./reply.ts";
import { MOST_IN_FLIGHT, Throttle } from "./throttle.ts";

const ATTEMPTS = 3;
const FIRST_WAIT_MS = 400;
const WORTH_RETRYING: readonly JevFault[] = ["rate limited", "overloaded", "unreachable"];
const PERMANENT: readonly JevFault[] = ["bad key", "no credit"];
const OUTAGE: readonly JevFault[] = ["overloaded", "unreachable", "stopped"];

type Attempt = { reply: unknown } | { error: JevError; waitMs?: number };

/** Sends a body, and gives the reply's JSON unchecked. It fails with a `JevError`. */
export type Post = (body: object, deadline: Deadline) => Promise<unknown>;

export function systemOneTransport(post: Post): Transport {
  return async (request, deadline) => parseReply(await post(request, deadline), request);
}

/** Deno loads its HTTP code at the first request. This one goes nowhere, and is for a caller that has to wait anyway. */
export async function loadHttp(): Promise<void> {
  await (await fetch("data:,")).text();
}

/** Speaks to one server, with retries. The caller's deadline is the only timeout. */
export function httpClient(
  endpoint: Endpoint,
  { model, mostInFlight }: { model: string; mostInFlight: number },
): Post {
  const throttle = new Throttle(mostInFlight);
  const name = shownName(endpoint.provider.name, model);
  // Once the key is refused or the service is plainly down, a long range need not wait for each commit to learn it.
  let halted: JevError | undefined;
  let outages = 0;

  async function tryOnce(request: object, signal: AbortSignal): Promise<Attempt> {
    if (halted) throw new JevError("not sent", halted.message);
    const attempt = await postOnce({ ...endpoint, name }, request, signal);
    if ("reply" in attempt) throttle.speedUp();
    else if (attempt.error.fault === "rate limited") throttle.slowDown();
    else if (PERMANENT.includes(attempt.error.fault)) halted = attempt.error;
    return attempt;
  }

  return async (request, { signal, at }) => {
    for (let number = 1;; number++) {
      const attempt = await throttle.run(() => tryOnce(request, signal));
      if ("reply" in attempt) {
        outages = 0;
        return attempt.reply;
      }
      const { error, waitMs = FIRST_WAIT_MS * number * (1 - Math.random() / 4) } = attempt;
      const retry = number < ATTEMPTS && WORTH_RETRYING.includes(error.fault) &&
        performance.now() + waitMs < at;
      if (retry && await wait(waitMs, signal)) continue;
      if (OUTAGE.includes(error.fault) && ++outages >= MOST_IN_FLIGHT) halted ??= error;
      throw error;
    }
  };
}

async function postOnce(
  { provider, url, key, name }: Endpoint & { name: string },
  request: object,
  signal: AbortSignal,
): Promise<Attempt> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": `jevet/${VERSION}`,
        ...provider.headers(key),
      },
      body: JSON.stringify(request),
      redirect: "manual",
      signal,
    });
    const body = response.body
      ? await readStream(response.body, { what: "the reply", limit: LIMITS.replyBytes })
      : "";
    if (!response.ok) {
      const error = errorOfResponse(response, body, { provider, name });
      return { error, waitMs: retryDelay(response.headers) };
    }
    const reply = asObject(ignoringFailure(() => JSON.parse(body)));
    // The model's name is printed and cached, so it is dropped if the server has put the key in it.
    const namesKey = isRealKey(key) && String(reply?.model).includes(key);
    return { reply: namesKey ? { ...reply, model: undefined } : reply };
  } catch (error) {
    if (signal.aborted) return { error: new JevError("stopped", String(signal.reason)) };
    if (error instanceof TooLargeError) {
      return { error: new JevError("malformed", "the reply is over its size limit") };
    }
    const message = `cannot reach ${new URL(url).host}; check the network and the base URL`;
    return { error: new JevError("unreachable", message) };
  }
}

/** Whether the time passed before the signal fired. */
function wait(ms: number, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve(!signal.aborted);
    };
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", end);
  });
}
