import type { Change } from "../change/change.ts";
import { JevetError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { parseCombined } from "./combined.ts";
import { diffTrees, ownChangeOfMerge } from "./diff.ts";
import { DIFF_FLAGS, LISTING_FLAGS } from "./diff_flags.ts";
import { parseDiff } from "./diff_output.ts";
import { withoutNoise } from "./noise.ts";
import { fetchBlobs, runFetching } from "./partial_clone.ts";
import { readAhead, splitRecords } from "./records.ts";
import { emptyTree, findCommit, readCommitObject, type Repository, shallowCommits } from "./repository.ts";
import { type Git, GitError } from "./runner.ts";

/** A commit that has been made. */
export interface PastCommit {
  sha: string;
  parents: string[];
  message: string;
  /** For a merge, only what neither side had. */
  change: Change;
  /** Why not even its list of files could be read. Its change is then empty. */
  unread?: string;
  /** Set for an annotated tag, which has a message and no change. */
  isTag?: boolean;
}

/** A commit as the log gave it. It has no diff where that was too large, or where git failed on it. */
type Logged = Omit<PastCommit, "change"> & { diff?: string };

export const LOG = ["log", "--no-show-signature", "--no-notes", "--no-mailmap", "--encoding=UTF-8"];
const SHALLOW = "this shallow clone lacks its parent: run git fetch --unshallow";
/** After a failure the log goes on in batches, so that starting it again stays cheap. */
const COMMITS_PER_RESTART = 200;

/**
 * The commits that `git log` selects for `revisions`, newest first, as git writes them. With `firstParent`,
 * a merge reads as an ordinary commit that holds all that it brought in.
 */
export async function* readCommits(
  repository: Repository,
  revisions: readonly string[],
  { firstParent = false } = {},
): AsyncGenerator<PastCommit> {
  const git = repository.git.with({ cwd: repository.root });
  const shallow = new Set(await shallowCommits(repository));
  const mergeDiffs = `--diff-merges=${firstParent ? "first-parent" : "off"}`;
  const selection = firstParent ? ["--first-parent", ...revisions] : revisions;
  // Merges have their own log, without deleted files: to combine one's diffs, git takes memory by its lines squared.
  await using merges = logDespiteFailures(git, ["--cc", "--diff-filter=d"], ["--merges", ...revisions]);
  for await (const logged of logDespiteFailures(git, [mergeDiffs], selection)) {
    const { sha, message } = logged;
    const commit = { sha, message, parents: logged.parents.slice(0, firstParent ? 1 : undefined) };
    const withDiff: Logged | undefined = commit.parents.length > 1 ? (await merges.next()).value : logged;
    const diff = withDiff?.sha === sha ? withDiff.diff : undefined;
    try {
      // Git shows the oldest commit of a shallow clone as adding every file.
      const isCutOff = shallow.has(sha);
      if (isCutOff) commit.parents = await realParentsOf(git, sha);
      yield { ...commit, change: await changeOf(git, commit, isCutOff ? undefined : diff) };
    } catch (error) {
      if (!(error instanceof JevetError)) throw error;
      yield { ...commit, change: [], unread: error.message };
    }
  }
}

async function realParentsOf(git: Git, sha: string): Promise<string[]> {
  const parents = (await readCommitObject(git, sha))?.parents ?? [];
  for (const parent of parents) {
    if (!await findCommit(git, parent).catch(() => undefined)) throw new JevetError(SHALLOW);
  }
  return parents;
}

async function changeOf(git: Git, { sha, parents }: Logged, diff: string | undefined): Promise<Change> {
  if (diff !== undefined && parents.length < 2) return parseDiff(diff);
  // A combined diff leaves out binaries, and obeys `-diff` attributes even with `--text`.
  if (diff !== undefined && !diff.includes("\nBinary files")) return parseCombined(diff, parents.length);
  const sides = parents.length > 0 ? parents : [await emptyTree(git)];
  return await ownChangeOfMerge(sides.map((side) => diffTrees(git, side, sha)));
}

/** Git ends a log at the first blob that it cannot read. That commit comes without a diff, and the log goes on. */
async function* logDespiteFailures(
  git: Git,
  flags: readonly string[],
  revisions: readonly string[],
): AsyncGenerator<Logged> {
  const withDiffs = [...DIFF_FLAGS, ...flags, "--root", "-O/dev/null"];
  let done = 0;
  async function* untilFailure(selection: readonly string[]) {
    try {
      for await (const commit of log(git, [...withDiffs, ...selection])) {
        done++;
        yield commit;
      }
      return true;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      return false;
    }
  }
  if (yield* untilFailure(revisions)) return;

  const all = await Array.fromAsync(log(git, revisions));
  await fetchBlobsOfLog(git, all.slice(done));
  while (done < all.length) {
    const batch = all.slice(done, done + COMMITS_PER_RESTART).map(({ sha }) => sha);
    const isWhole = yield* untilFailure(["--no-walk=unsorted", ...batch]);
    if (!isWhole) yield { ...all[done++]!, diff: undefined };
  }
}

/** In a partial clone, one request brings what all the commits need. */
async function fetchBlobsOfLog(git: Git, commits: readonly Logged[]): Promise<void> {
  const ids = new Set<string>();
  for (let start = 0; git.asUser() && start < commits.length; start += COMMITS_PER_RESTART) {
    const batch = commits.slice(start, start + COMMITS_PER_RESTART).map(({ sha }) => sha);
    const listing = await runFetching(git, [
      ...LOG,
      ...LISTING_FLAGS,
      "-c",
      "--root",
      "--format=",
      "--no-walk",
      ...batch,
      "--",
    ])
      .catch(() => "");
    for (const [row] of listing.matchAll(/:+(?:(?!160000)\d{6} )+(?:\w{40,} )+/g)) {
      for (const id of row.match(/(?!0+\b)\b\w{40,}/g) ?? []) ids.add(id);
    }
  }
  await fetchBlobs(git, ids);
}

async function* log(git: Git, args: readonly string[]): AsyncGenerator<Logged> {
  // Files and messages may hold any fixed separator, NUL included.
  const marker = `~${crypto.randomUUID()}`;
  const output = git.stream([...LOG, `--format=${marker}%H%x00%P%x00%B%x00`, ...args, "--"]);
  for await (
    const { text, whole } of splitRecords(readAhead(output), marker, LIMITS.patchBytes, withoutNoise)
  ) {
    if (text === "") continue;
    const [header = "", sha = "", parents = "", message = ""] =
      /^(\w+)\0([\w ]*)\0([^\0]*)\0*\n?/.exec(text) ?? [];
    yield {
      sha,
      parents: parents.match(/\w+/g) ?? [],
      message,
      diff: whole ? text.slice(header.length) : undefined,
    };
  }
}

/** The commits from `base` to `head` without their changes, oldest first. */
export async function listCommits(
  git: Git,
  base: string,
  head: string,
): Promise<Omit<PastCommit, "change">[]> {
  return await Array.fromAsync(log(git, ["--reverse", `${base}..${head}`]));
}
