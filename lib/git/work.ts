import { type Change, type FileChange, pathsOf } from "../change/change.ts";
import { baseName } from "../change/kinds.ts";
import { newInBoth } from "../change/overlap.ts";
import { ignoringFailure } from "../store.ts";
import { type Arrivals, kindOf, readArrivals } from "./arrivals.ts";
import { coveredBy } from "./bulk.ts";
import type { Checkpoint, Present } from "./checkpoint.ts";
import { diffTrees } from "./diff.ts";
import { readCommits } from "./history.ts";
import { Ledger } from "./ledger.ts";
import { type Move, movesBetween } from "./reflog.ts";
import type { Repository } from "./repository.ts";

/** What was done by hand since a checkpoint. */
export interface Work {
  change: Change;
  /** Paths that changed by git's doing alone. */
  broughtIn: ReadonlySet<string>;
  /** Files and folders that changed and that a snapshot lacks. */
  unseen: string[];
  /** The commits that were made and are still in HEAD's history. */
  commits: MadeCommit[];
  /** Why `change` may hold what git brought in. */
  doubt?: string;
}

export interface MadeCommit {
  sha: string;
  message: string;
  /** The lines that it adds and that the work tree no longer has. */
  buried: Change;
}

/** So much of a stash's lines must show for it to count as applied. */
const APPLIED_SHARE = 0.9;
const MOST_COMMITS = 50;

export async function readWork(user: Repository, start: Checkpoint, present: Present): Promise<Work> {
  const { checkpoint: end, snapshot: { git } } = present;
  const repository = { ...user, git };
  const [raw, moves] = await Promise.all([
    diffTrees(git, start.tree, end.tree),
    movesBetween(git, start, end),
  ]);
  const { seen, unseen } = sortOut(raw, repository.root!, start, present);
  if (!moves?.every(kindOf)) {
    const doubt = "HEAD moved in a way that the reflog does not explain, so these changes may be anyone's";
    return { change: seen, broughtIn: new Set(), unseen, commits: [], doubt };
  }
  const [arrivals, commits] = await Promise.all([
    readArrivals(repository, moves, { start, end }),
    readMade(repository, moves, { start, end }),
  ]);
  const change = without(arrivals, seen);
  const broughtIn = new Set(seen.flatMap(pathsOf)).difference(new Set(change.flatMap(pathsOf)));
  return { change, broughtIn, unseen, commits };
}

/** Sets aside the files that one snapshot lacks for another reason than that they were not there. */
function sortOut(raw: Change, root: string, start: Checkpoint, { snapshot }: Present) {
  const stat = (path: string) => ignoringFailure(() => Deno.lstatSync(`${root}/${path}`));
  const isTouched = (path: string) => {
    const info = stat(path);
    // `ctime` comes in whole seconds, and `mtime` can be set to anything.
    return !info ||
      [info.ctime, info.mtime].map(Number).some((time) => time >= start.at && time <= Date.now());
  };
  const entryOf = coveredBy([...start.leftOut, ...snapshot.leftOut]);
  const ignoresChanged = raw.some(({ path }) => baseName(path) === ".gitignore");
  const isOnlyIgnoredOrNot = ({ path, status }: FileChange) =>
    status === "deleted" ? stat(path)?.isFile : status === "added" && ignoresChanged && !isTouched(path);
  const candidates = [...raw.flatMap(pathsOf), ...snapshot.untracked, ...start.leftOut];
  const unseen = candidates.filter((path) => !path.endsWith("/") && entryOf(path) && isTouched(path));
  return {
    seen: raw.filter((file) => !pathsOf(file).some(entryOf) && !isOnlyIgnoredOrNot(file)),
    unseen: [...new Set(unseen.map((path) => entryOf(path)!))],
  };
}

function without({ certain, possible, traceless, committed }: Arrivals, whole: Change): Change {
  const others = [...certain, ...possible, ...traceless];
  if (others.length === 0) return whole;
  const ledger = new Ledger(whole, [...others, ...committed]);
  for (const change of certain) ledger.subtract(change);
  for (const change of possible) ledger.excuse(change);
  for (const change of traceless) ledger.excuse(change, APPLIED_SHARE);
  const own = whole.flatMap((file) => ledger.isShared(file) ? ledger.claim(file) ?? [] : file);
  // What is still counted was committed on a branch that the work tree has left.
  const elsewhere = committed.flat().flatMap((file) => ledger.isShared(file) && ledger.claim(file) || []);
  return [...Map.groupBy([...own, ...elsewhere], ({ path }) => path).values()].map((versions) =>
    versions.reduce((first, next) => ({
      ...first,
      hunks: [...first.hunks, ...next.hunks],
      added: first.added + next.added,
      removed: first.removed + next.removed,
    }))
  );
}

async function readMade(
  repository: Repository,
  moves: readonly Move[],
  { start, end }: Record<"start" | "end", Checkpoint>,
): Promise<MadeCommit[]> {
  const { git } = repository;
  const made = moves.filter((move) => kindOf(move) === "made").map(({ to }) => to).slice(-MOST_COMMITS);
  if (made.length === 0) return [];
  const gone = await git.run(["rev-list", ...made, "--not", "HEAD", "--"]);
  const kept = made.filter((sha) => !gone.includes(sha));
  const commits: MadeCommit[] = [];
  if (kept.length === 0) return commits;
  for await (const { sha, message, change } of readCommits(repository, ["--no-walk", ...kept])) {
    if (change instanceof Error) throw change;
    const absentFrom = async (lines: Change, tree: string) =>
      lines.length === 0
        ? lines
        : newInBoth(lines, await diffTrees(git, tree, sha)).filter(({ added }) => added > 0);
    commits.push({ sha, message, buried: await absentFrom(await absentFrom(change, end.tree), start.tree) });
  }
  return commits;
}
