import { type Change, pathsOf } from "../../change/change.ts";
import { inBatches } from "../../git/batches.ts";
import { diffTrees } from "../../git/diff.ts";
import { LOG } from "../../git/history.ts";
import { emptyTree, findCommit } from "../../git/repository.ts";
import type { Git } from "../../git/runner.ts";

/** A change, with the commit or stash that holds its result. */
export interface CommittedChange {
  sha: string;
  change: Change;
}

const SHOW = [...LOG, "--no-walk"];

/** A stash's tracked files, then its untracked ones if it has any. */
export async function readStash(git: Git, stash: string): Promise<CommittedChange[]> {
  const untracked = await findCommit(git, `${stash}^3`);
  return [
    { sha: stash, change: await diffTrees(git, `${stash}^`, stash) },
    ...untracked ? [{ sha: untracked, change: await diffTrees(git, await emptyTree(git), untracked) }] : [],
  ];
}

/** The same as one change. */
export async function readStashedChange(git: Git, stash: string): Promise<Change> {
  return (await readStash(git, stash)).flatMap(({ change }) => change);
}

/** The stashes that hold a file of the change. A long list costs only a few runs of git. */
export async function stashesTouching(git: Git, stashes: string[], change: Change): Promise<string[]> {
  const paths = new Set(change.flatMap(pathsOf));
  const touching: string[] = [];
  for (const batch of paths.size > 0 ? inBatches(stashes) : []) {
    const parents = await git.run([...SHOW, "--format=%H %P", ...batch, "--"]);
    // A stash's own commit has its tracked files, and its third parent has the untracked ones.
    const parts = parents.trim().split("\n").map((line) => line.split(" ").filter((_, at) => at % 3 === 0));
    const flags = ["-z", "--name-only", "--no-renames", "--root", "--diff-merges=first-parent"];
    // No path starts with a slash, so one marks the start of each commit.
    const listing = await git.run([...SHOW, ...flags, "--format=%x00/%H", ...parts.flat(), "--"]);
    const hits = new Set<string>();
    for (const record of listing.split("\0/")) {
      const [commit = "", ...names] = record.replace("\0\n", "\0").split("\0");
      if (names.some((name) => paths.has(name))) hits.add(commit);
    }
    touching.push(...parts.filter((commits) => commits.some((it) => hits.has(it))).map(([stash]) => stash!));
  }
  return touching;
}

/** Whether this work tree made the stash, since all share one list. `heads` are the commits that it has been on. */
export async function isStashedHere(git: Git, stash: string, heads: readonly unknown[]): Promise<boolean> {
  const about = await git.run([...SHOW, "--format=%P%n%s", stash, "--"]);
  if (!heads.includes(about.split(" ", 1)[0])) return false;
  const branch = /^(?:WIP on|On) ([^ :]+):/m.exec(about)?.[1];
  if (!branch) return true;
  const holder = await git.run(["for-each-ref", "--format=%(HEAD)%(worktreepath)", `refs/heads/${branch}`]);
  return !/^ ./.test(holder);
}
