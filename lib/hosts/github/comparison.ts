import { JevetError } from "../../errors.ts";
import type { Mirror } from "../../git/fetch.ts";
import { emptyTree, mergeBase, type Repository } from "../../git/repository.ts";
import type { Revisions } from "../../git/revisions.ts";
import type { PushEvent, WorkflowEvent } from "./event.ts";
import type { PullRequest } from "./pull_request.ts";

/** The commits that an event is about. The policy is the base's, and the change leads to the head. */
export interface EventComparison {
  repository: Repository;
  revisions: Revisions;
  /** Where the change starts. */
  from: string;
  /** Why this may not be the change that CI tests, so that no task may be skipped. */
  doubt?: string;
  notes: string[];
}

interface ComparisonOptions {
  testedRef: "merge" | "head";
  /** Whether every commit between base and head is needed, for its message. */
  withHistory: boolean;
}

/** Finds the commits, and fetches those that are missing. */
export function comparisonOf(
  mirror: Mirror,
  event: WorkflowEvent,
  options: ComparisonOptions,
): Promise<EventComparison> {
  const { sha, pullRequest, queueBase, push } = event;
  if (pullRequest) return ofPullRequest(mirror, pullRequest, options);
  if (queueBase) return sinceMergeBase(mirror, queueBase, sha);
  return push ? ofPush(mirror, push, sha) : ofLastCommit(mirror, sha);
}

async function ofPullRequest(
  mirror: Mirror,
  request: PullRequest,
  options: ComparisonOptions,
): Promise<EventComparison> {
  const { merge, head, target } = request;
  const [first, second] = merge ? await mirror.parentsOf(merge) : [];
  if (!merge || !first || second !== head) {
    // The payload's base may hold a policy that has since been tightened.
    const comparison = await sinceMergeBase(mirror, target ? await mirror.tipOf(target) : request.base, head);
    if (options.testedRef === "head") return comparison;
    return withDoubt(comparison, "there is no test merge of this head, so the branch itself was judged");
  }
  // The payload's base can be older than the one that GitHub merged with.
  if (options.testedRef === "head") return await sinceMergeBase(mirror, first, head);
  if (options.withHistory) await mirror.join(first, merge);
  return { repository: mirror.repository, revisions: { base: first, head: merge }, from: first, notes: [] };
}

async function ofPush(mirror: Mirror, push: PushEvent, head: string): Promise<EventComparison> {
  const { before, isForced, isDeletion, defaultBranch } = push;
  if (isDeletion) return await sinceMergeBase(mirror, head, head);
  if (before && !isForced) return await sinceMergeBase(mirror, before, head);
  const attempt = async () => {
    const base = defaultBranch ? await mirror.tipOf(defaultBranch) : before;
    return base ? await sinceMergeBase(mirror, base, head) : undefined;
  };
  // The old tip may be gone, and an orphan branch has no merge base.
  const comparison = await attempt().catch((error) => {
    if (!(error instanceof JevetError)) throw error;
  });
  if (comparison && !isForced) return comparison;
  if (comparison) return withDoubt(comparison, "the push was forced, so what it took away was not judged");
  const last = await ofLastCommit(mirror, head);
  return withDoubt(last, "the push has no base, so only its last commit was judged");
}

async function ofLastCommit(mirror: Mirror, head: string): Promise<EventComparison> {
  const { repository } = mirror;
  const [parent] = await mirror.parentsOf(head);
  const base = parent ?? await emptyTree(repository.git);
  return { repository, revisions: { base, head }, from: base, notes: [] };
}

async function sinceMergeBase(mirror: Mirror, base: string, head: string): Promise<EventComparison> {
  const { repository } = mirror;
  await mirror.join(base, head);
  return { repository, revisions: { base, head }, from: await mergeBase(repository, base, head), notes: [] };
}

function withDoubt(comparison: EventComparison, doubt: string): EventComparison {
  return { ...comparison, doubt, notes: [doubt] };
}
