import type { Change } from "../change/change.ts";
import { newInBoth } from "../change/overlap.ts";
import { TooLargeError } from "../limits.ts";
import { DIFF_FLAGS } from "./diff_flags.ts";
import { type HunkListener, readDiff } from "./diff_output.ts";
import { emptyTree, findCommit } from "./repository.ts";
import { type Git, GitError } from "./runner.ts";

/** The change between two commits or trees. */
export function diffTrees(
  git: Git,
  from: string,
  to: string,
  paths: readonly string[] = [],
): Promise<Change> {
  return readChange(git, { command: ["diff-tree", "-r"], from, operands: [to, "--", ...paths] });
}

/** The change from a commit or tree to the index. */
export function diffIndex(git: Git, from: string, onHunks?: HunkListener): Promise<Change> {
  const command = ["diff-index", "--cached", "--ita-invisible-in-index"];
  return readChange(git, { command, from, operands: ["--"] }, onHunks);
}

/** One huge, missing or damaged file must not hide the others, so a diff that fails is read again without it. */
async function readChange(
  git: Git,
  { command, from, operands }: { command: string[]; from: string; operands: string[] },
  onHunks?: HunkListener,
): Promise<Change> {
  try {
    return await readDiff(git.stream([...command, ...DIFF_FLAGS, from, ...operands]), onHunks);
  } catch (error) {
    if (!(error instanceof GitError || error instanceof TooLargeError)) throw error;
    const { readWhatFits } = await import("./partial_diff.ts");
    return await readWhatFits(git, from, (flags) => [...command, ...flags, from, ...operands]);
  }
}

/**
 * What is staged, and the commit that it was compared with. HEAD is tried first, since finding out whether there is
 * one would cost every commit a process.
 */
export async function readStaged(
  git: Git,
  onHunks?: HunkListener,
): Promise<{ change: Change; from?: string }> {
  try {
    return { change: await diffIndex(git, "HEAD", onHunks), from: "HEAD" };
  } catch (error) {
    if (!(error instanceof GitError) || await findCommit(git, "HEAD")) throw error;
    return { change: await diffIndex(git, await emptyTree(git), onHunks) };
  }
}

/** What a merge adds beyond all of its parents, given its change against each. */
export async function ownChangeOfMerge(againstParents: readonly Promise<Change>[]): Promise<Change> {
  const [first = [], ...others] = await Promise.all(againstParents);
  if (others.length === 0) return first;
  return others.reduce(newInBoth, first.map((file) => ({ ...file, mergedHunks: file.hunks })));
}
