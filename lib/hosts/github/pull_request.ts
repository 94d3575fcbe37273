import * as z from "zod/mini";
import { type Description, givenDescription } from "../../change/description.ts";
import { JevetError } from "../../errors.ts";
import { listOf } from "../../words.ts";
import { cannot, type GitHub } from "./api.ts";
import { commitId, parseFromGitHub } from "./payload.ts";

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
  author?: string;
  authorAssociation?: string;
  labels: string[];
  /** Where its commits are pushed; none if the fork was deleted. */
  source?: { repository: string; branch: string };
  isFork: boolean;
  /** GitHub gives the runs of forks and of Dependabot no secrets, and a token that only reads. */
  lacksSecrets: boolean;
}

const repository = z.nullish(z.object({ id: z.optional(z.number()), full_name: z.string() }));

export const pullRequestSchema = z.object({
  number: z.int(),
  state: z.optional(z.string()),
  title: z.optional(z.string()),
  body: z.nullish(z.string()),
  author_association: z.optional(z.string()),
  user: z.nullish(z.object({ login: z.string() })),
  labels: z.nullish(z.array(z.object({ name: z.string() }))),
  base: z.object({ sha: commitId, ref: z.string(), repo: repository }),
  head: z.object({ sha: commitId, ref: z.optional(z.string()), repo: repository }),
});

export const workflowRunSchema = z.object({
  event: z.string(),
  head_sha: commitId,
  head_branch: z.nullish(z.string()),
  head_repository: repository,
});

type PullRequestJson = z.output<typeof pullRequestSchema>;

export function toPullRequest(json: PullRequestJson, merge?: string): PullRequest {
  const { number, base, head, user } = json;
  const isFork = !isSameRepository(head.repo, base.repo);
  return {
    number,
    base: base.sha,
    target: json.state === "closed" ? undefined : base.ref,
    head: head.sha,
    merge,
    description: givenDescription(json),
    author: user?.login,
    authorAssociation: json.author_association,
    labels: json.labels?.map(({ name }) => name) ?? [],
    source: head.repo && head.ref ? { repository: head.repo.full_name, branch: head.ref } : undefined,
    isFork,
    lacksSecrets: isFork || user?.login === "dependabot[bot]",
  };
}

function isSameRepository(one: z.output<typeof repository>, other: z.output<typeof repository>): boolean {
  return Boolean(one && other && one.id === other.id && one.full_name === other.full_name);
}

/** The open pull request that a manual run names. */
export async function pullRequestByNumber(github: GitHub, number: number): Promise<PullRequest> {
  const reply = await github.send("GET /repos/{owner}/{repo}/pulls/{number}", { number })
    .catch(cannot(`read pull request ${number}`, "check the number, and give the job pull-requests: read"));
  const found = parseFromGitHub(
    z.extend(pullRequestSchema, { merge_commit_sha: z.nullish(commitId) }),
    reply,
  );
  if (found.state !== "open") throw new JevetError(`pull request ${number} is not open`);
  return { ...toPullRequest(found, found.merge_commit_sha ?? undefined), lacksSecrets: false };
}

/**
 * The pull request that started another workflow's run. GitHub leaves the run's own list empty for forks, so it is
 * found by repository, branch and commit. Anything but one exact match is an error.
 */
export async function pullRequestOfRun(
  github: GitHub,
  { event, head_sha, head_branch, head_repository }: z.output<typeof workflowRunSchema>,
): Promise<PullRequest> {
  if (event !== "pull_request") {
    throw new JevetError(
      `this workflow_run follows a run on ${event}, so there is no pull request to judge; add "if: github.event.workflow_run.event == 'pull_request'" to the job, or run jevet on ${event} itself`,
    );
  }
  const owner = head_repository?.full_name.split("/")[0];
  const listed = owner && head_branch ? await openPullRequestsFrom(github, `${owner}:${head_branch}`) : [];
  const [found, ...others] = listed.filter(({ head }) =>
    head.ref === head_branch && isSameRepository(head.repo, head_repository)
  );
  if (!found) {
    throw new JevetError("no open pull request comes from the branch of the run that started this one");
  }
  if (others.length > 0) {
    const numbers = listOf([found, ...others].map(({ number }) => String(number)));
    throw new JevetError(
      `pull requests ${numbers} come from one branch, and would share a verdict; close all but one`,
    );
  }
  if (found.head.sha !== head_sha) {
    throw new JevetError(
      `pull request ${found.number} has moved on from ${head_sha}; the run for its new head judges it`,
    );
  }
  // The listed test merge is not used: it may stand on an older base, with an older policy.
  return { ...toPullRequest(found), lacksSecrets: false };
}

async function openPullRequestsFrom(github: GitHub, head: string): Promise<PullRequestJson[]> {
  const listed = await github.list("GET /repos/{owner}/{repo}/pulls", { state: "open", head })
    .catch(cannot("list the pull requests", "give the job pull-requests: read"));
  return parseFromGitHub(z.array(pullRequestSchema), listed);
}
