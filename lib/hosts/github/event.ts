import * as z from "zod/mini";
import type { Description } from "../../change/description.ts";
import { JevetError } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { readInput } from "../../read.ts";
import { givenDescription } from "../../sources/chosen.ts";
import { ignoringFailure } from "../../store.ts";
import type { GitHub } from "./api.ts";
import { runnerVariable } from "./runner.ts";

export interface PullRequest {
  number: number;
  /** As the payload has it, which may lag behind the branch. */
  base: string;
  /** The branch that it would be merged into; none once it is closed. */
  target?: string;
  head: string;
  /** The test merge, where the event has one. */
  merge?: string;
  description?: Description;
  authorAssociation?: string;
  isFork: boolean;
  /** GitHub gives the runs of forks and of Dependabot no secrets, and a token that only reads. */
  lacksSecrets: boolean;
}

export interface Push {
  /** Undefined for a new branch or tag. */
  before?: string;
  isForced: boolean;
  isDeletion: boolean;
  /** The default branch, unless it is the one pushed to. */
  trunk?: string;
}

/** What started the workflow. */
export interface Event {
  name: string;
  sha: string;
  pullRequest?: PullRequest;
  push?: Push;
  /** What a merge queue's commits stand on. */
  queueBase?: string;
}

const sha = z.string().check(z.regex(/^[\da-f]{40,64}$/));
const side = z.object({
  sha,
  repo: z.nullish(z.object({ id: z.optional(z.number()), full_name: z.string() })),
});

const pullRequestSchema = z.object({
  number: z.int(),
  state: z.optional(z.string()),
  title: z.optional(z.string()),
  body: z.nullish(z.string()),
  author_association: z.optional(z.string()),
  user: z.nullish(z.object({ login: z.string() })),
  base: z.extend(side, { ref: z.string() }),
  head: side,
});

const pushSchema = z.object({
  before: sha,
  ref: z.optional(z.string()),
  forced: z.optional(z.boolean()),
  deleted: z.optional(z.boolean()),
  repository: z.optional(z.object({ default_branch: z.optional(z.string()) })),
});

/** `number` names the pull request of a manual run. */
export async function readEvent(github: GitHub, number: number | undefined): Promise<Event> {
  const name = runnerVariable("GITHUB_EVENT_NAME");
  const event = { name, sha: parse(sha, runnerVariable("GITHUB_SHA"), "GITHUB_SHA") };
  if (number !== undefined) {
    if (name !== "workflow_dispatch") {
      throw new JevetError("the input pull-request is for workflow_dispatch only");
    }
    return { ...event, pullRequest: await lookUp(github, number) };
  }
  if (name === "pull_request" || name === "pull_request_target") {
    const { pull_request } = await readPayload(z.object({ pull_request: pullRequestSchema }));
    return {
      ...event,
      pullRequest: toPullRequest(pull_request, name === "pull_request" ? event.sha : undefined),
    };
  }
  if (name === "merge_group") {
    const { merge_group } = await readPayload(z.object({ merge_group: z.object({ base_sha: sha }) }));
    return { ...event, queueBase: merge_group.base_sha };
  }
  return name === "push" ? { ...event, push: toPush(await readPayload(pushSchema)) } : event;
}

async function lookUp(github: GitHub, number: number): Promise<PullRequest> {
  const reply = await github.send("GET /repos/{owner}/{repo}/pulls/{number}", { number }).catch((error) => {
    throw new JevetError(
      `cannot read pull request ${number}: ${error.message}; check the number, and give the job pull-requests: read`,
    );
  });
  const found = parse(
    z.extend(pullRequestSchema, { merge_commit_sha: z.nullish(sha) }),
    reply,
    "GitHub's reply",
  );
  if (found.state !== "open") throw new JevetError(`pull request ${number} is not open`);
  return { ...toPullRequest(found, found.merge_commit_sha ?? undefined), lacksSecrets: false };
}

function toPullRequest(payload: z.output<typeof pullRequestSchema>, merge: string | undefined): PullRequest {
  const { number, base, head, user } = payload;
  const isFork = !head.repo || head.repo.id !== base.repo?.id || head.repo.full_name !== base.repo?.full_name;
  return {
    number,
    base: base.sha,
    target: payload.state === "closed" ? undefined : base.ref,
    head: head.sha,
    merge,
    description: givenDescription(payload),
    authorAssociation: payload.author_association,
    isFork,
    lacksSecrets: isFork || user?.login === "dependabot[bot]",
  };
}

function toPush(
  { before, ref, forced = false, deleted = false, repository }: z.output<typeof pushSchema>,
): Push {
  const trunk = repository?.default_branch;
  return {
    before: /^0+$/.test(before) ? undefined : before,
    isForced: forced,
    isDeletion: deleted,
    trunk: ref === `refs/heads/${trunk}` ? undefined : trunk,
  };
}

async function readPayload<Schema extends z.ZodMiniType>(schema: Schema): Promise<z.output<Schema>> {
  const what = "the event's payload";
  const text = await readInput(runnerVariable("GITHUB_EVENT_PATH"), { what, limit: LIMITS.patchBytes });
  return parse(schema, ignoringFailure(() => JSON.parse(text)), what);
}

function parse<Schema extends z.ZodMiniType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const path = error.issues[0]?.path.join(".");
  throw new JevetError(`cannot read ${what}: ${path || "it"} is not as GitHub writes it`);
}
