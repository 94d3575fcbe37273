import * as z from "zod/mini";
import { JevetError } from "../../errors.ts";
import type { GitHub } from "./api.ts";
import { commitId, parseFromGitHub, readPayload } from "./payload.ts";
import {
  type PullRequest,
  pullRequestByNumber,
  pullRequestOfRun,
  pullRequestSchema,
  toPullRequest,
  workflowRunSchema,
} from "./pull_request.ts";
import { runnerVariable } from "./actions_runner.ts";

export interface PushEvent {
  /** Undefined for a new branch or tag. */
  before?: string;
  isForced?: boolean;
  isDeletion?: boolean;
  /** The default branch, unless it is the one pushed to. */
  defaultBranch?: string;
}

/** What started the workflow. */
export interface WorkflowEvent {
  name: string;
  sha: string;
  pullRequest?: PullRequest;
  push?: PushEvent;
  /** The commit that a merge queue's commits are added to. */
  queueBase?: string;
  /** The number of the pull request that those commits come from. */
  queued?: number;
}

const pushSchema = z.object({
  before: commitId,
  ref: z.optional(z.string()),
  forced: z.optional(z.boolean()),
  deleted: z.optional(z.boolean()),
  repository: z.optional(z.object({ default_branch: z.optional(z.string()) })),
});

const queueSchema = z.object({ base_sha: commitId, head_ref: z.optional(z.string()) });

/** `pullRequest` is the number that a manual run gives. */
export async function readEvent(
  github: GitHub,
  { command, pullRequest }: { command: string; pullRequest?: number },
): Promise<WorkflowEvent> {
  const name = runnerVariable("GITHUB_EVENT_NAME");
  const sha = parseFromGitHub(commitId, runnerVariable("GITHUB_SHA"), "GITHUB_SHA");
  if (pullRequest !== undefined) {
    if (name !== "workflow_dispatch") {
      throw new JevetError("the input pull-request is for workflow_dispatch only");
    }
    return { name, sha, pullRequest: await pullRequestByNumber(github, pullRequest) };
  }
  if (name === "pull_request" || name === "pull_request_target") {
    const { pull_request } = await readPayload(z.object({ pull_request: pullRequestSchema }));
    if (name === "pull_request") return { name, sha, pullRequest: toPullRequest(pull_request, sha) };
    // This event has the repository's secrets even for a fork, so a missing key was forgotten.
    return { name, sha, pullRequest: { ...toPullRequest(pull_request), lacksSecrets: false } };
  }
  // On workflow_run selection runs every task, so it has no need of the pull request.
  if (name === "workflow_run" && command !== "select") {
    const { workflow_run } = await readPayload(z.object({ workflow_run: workflowRunSchema }));
    return { name, sha, pullRequest: await pullRequestOfRun(github, workflow_run) };
  }
  if (name === "merge_group") {
    const { merge_group } = await readPayload(z.object({ merge_group: queueSchema }));
    const queued = Number(/\/pr-(\d+)-[\da-f]+$/.exec(merge_group.head_ref ?? "")?.[1]) || undefined;
    return { name, sha, queueBase: merge_group.base_sha, queued };
  }
  return name === "push" ? { name, sha, push: toPush(await readPayload(pushSchema)) } : { name, sha };
}

function toPush({ before, ref, forced, deleted, repository }: z.output<typeof pushSchema>): PushEvent {
  const defaultBranch = repository?.default_branch;
  return {
    before: /^0+$/.test(before) ? undefined : before,
    isForced: forced,
    isDeletion: deleted,
    defaultBranch: ref === `refs/heads/${defaultBranch}` ? undefined : defaultBranch,
  };
}
