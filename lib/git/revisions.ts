import type { Change } from "../change/change.ts";
import { diffTrees } from "./diff.ts";
import { mergeBase, type Repository, resolveCommit } from "./repository.ts";

/** Two commits that the user named, by their ids. */
export interface Revisions {
  base: string;
  head: string;
}

export async function resolveRevisions(
  repository: Repository,
  base: string,
  head: string,
): Promise<Revisions> {
  // Both run at once, but the base's error comes first.
  const resolving = resolveCommit(repository, head);
  resolving.catch(() => {});
  return { base: await resolveCommit(repository, base), head: await resolving };
}

/** What `head` would bring to `base`, as a pull request shows it. */
export async function diffSinceMergeBase(repository: Repository, { base, head }: Revisions): Promise<Change> {
  return await diffTrees(repository.git, await mergeBase(repository, base, head), head);
}

/** The arguments that select a range's commits, and its base if it has one. A lone revision is its whole history. */
export async function resolveRange(
  repository: Repository,
  range: string,
): Promise<{ revisions: string[]; base?: string }> {
  const [, from, dots, to] = /^(.*?)(\.\.\.?)(.*)$/s.exec(range) ?? [];
  if (!dots) return { revisions: [await resolveCommit(repository, range)] };
  const { base, head } = await resolveRevisions(repository, from || "HEAD", to || "HEAD");
  return { revisions: [base + dots + head], base };
}
