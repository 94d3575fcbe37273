import type { Change, FileEntry, FileStatus } from "../change/change.ts";
import { newInBoth } from "../change/overlap.ts";
import { JevetError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { splitSections, toFileChange, tooManyFiles } from "./hunks.ts";
import { emptyTree, findCommit } from "./repository.ts";
import { type Git, GitError } from "./runner.ts";

/** Spells out every choice that a setting or an attribute could otherwise make. */
export const DIFF_FLAGS: readonly string[] = [
  "--raw",
  "--patch",
  "-z",
  "--text",
  "--unified=3",
  "--inter-hunk-context=0",
  "--find-renames",
  "-l1000",
  "--diff-algorithm=myers",
  "--indent-heuristic",
  "--ignore-submodules=none",
  "--submodule=short",
  "--full-index",
  "--no-abbrev",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--no-relative",
];

/** The change between two commits or trees. */
export async function diffTrees(
  git: Git,
  from: string,
  to: string,
  paths: readonly string[] = [],
): Promise<Change> {
  return parseDiff(await git.run(["diff-tree", "-r", ...DIFF_FLAGS, from, to, "--", ...paths]));
}

/** The change from a commit or tree to the index. */
export async function diffIndex(git: Git, from: string): Promise<Change> {
  return parseDiff(
    await git.run(["diff-index", "--cached", "--ita-invisible-in-index", ...DIFF_FLAGS, from, "--"]),
  );
}

/** What is staged. HEAD is tried first, since finding out whether there is one would cost every commit a process. */
export async function readStaged(git: Git): Promise<Change> {
  try {
    return await diffIndex(git, "HEAD");
  } catch (error) {
    if (!(error instanceof GitError) || await findCommit(git, "HEAD")) throw error;
    return await diffIndex(git, await emptyTree(git));
  }
}

/** What a merge adds beyond all of its parents, given its change against each. */
export async function ownChangeOfMerge(againstParents: readonly Promise<Change>[]): Promise<Change> {
  return (await Promise.all(againstParents)).reduce(newInBoth);
}

const STATUSES: Record<string, FileStatus> = {
  A: "added",
  C: "copied",
  D: "deleted",
  M: "modified",
  R: "renamed",
  T: "type changed",
};

/** Reads the output of `DIFF_FLAGS`: a NUL-separated list of files, then their patches in the same order. */
export function parseDiff(output: string): Change {
  let offset = 0;
  const field = () => output.slice(offset, (offset = output.indexOf("\0", offset) + 1 || output.length) - 1);
  const entries: FileEntry[] = [];
  while (output[offset] === ":") {
    const [oldMode = "", newMode = "", , , code = ""] = field().slice(1).replace(/\b000000\b/g, "").split(
      " ",
    );
    const oldPath = field();
    const status = STATUSES[code.charAt(0)];
    if (!status) throw new JevetError(`"${oldPath}" has an unresolved conflict: resolve it and git add it`);
    const path = status === "renamed" || status === "copied" ? field() : oldPath;
    if (entries.push({ path, oldPath, status, oldMode, newMode }) > LIMITS.files) throw tooManyFiles();
  }

  const sections = splitSections(output.slice(offset + 1));
  let used = 0;
  // Git writes a change of type as a deletion and an addition.
  const take = (entry: FileEntry) => sections.slice(used, used += entry.status === "type changed" ? 2 : 1);
  const change = entries.map((entry) => toFileChange(entry, take(entry)));
  if (used !== sections.length) {
    throw new JevetError("cannot read git's diff: its file list and its patch disagree");
  }
  return change;
}
