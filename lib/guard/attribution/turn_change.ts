import { type Change, type FileChange, pathsOf } from "../../change/change.ts";
import { newInBoth } from "../../change/overlap.ts";
import { diffTrees } from "../../git/diff.ts";
import type { PastCommit } from "../../git/history.ts";
import type { Repository } from "../../git/repository.ts";
import { listOf } from "../../words.ts";
import type { Checkpoint, CurrentState, TurnSpan } from "../checkpoint.ts";
import { HashedFiles } from "../sensitive_files.ts";
import { unguardedSince } from "../work_trees.ts";
import { addedTexts, isAddedBy, keepLines } from "./added_lines.ts";
import { type GitChanges, readGitChanges } from "./git_operations.ts";
import { LineCounts } from "./line_attribution.ts";
import { kindOfMove, movesBetween } from "./reflog.ts";
import { diffSnapshots, type SnapshotDiff } from "./snapshot_diff.ts";
import type { CommittedChange } from "./stashes.ts";
import { MOST_COMMITS, readCommittedElsewhere, readTurnCommits } from "./turn_commits.ts";

/** What the agent changed in a turn, without what git's operations changed. */
export interface TurnChange {
  change: Change;
  /** The paths that only git changed. */
  changedByGit: ReadonlySet<string>;
  /** The files with a clean filter that may have changed, without their lines. They are not in `change`. */
  filtered: Change;
  /** What else may have changed and is not in `change`, each with the reason. */
  unseen: string[];
  /** The turn's commits. Each `change` has only the lines that are in neither the work tree nor `change` above. */
  commits: PastCommit[];
  /** Why `change` may hold what others wrote. */
  whyUnattributed?: string;
}

/** A listed stash counts as applied if this share of its lines is in the change. */
const APPLIED_SHARE = 0.9;

/** `repository` has the snapshot's runner. */
export async function readTurnChange(
  repository: Repository,
  start: Checkpoint,
  now: CurrentState,
): Promise<TurnChange> {
  const { checkpoint: end, snapshot } = now;
  const { git } = snapshot;
  const hashed = new HashedFiles(start.sensitive);
  const [diff, moves] = await Promise.all([
    diffSnapshots(start, snapshot, hashed),
    movesBetween(git, start, end),
  ]);
  const filteredPaths = new Set([...start.filtered, ...end.filtered]);
  const isUnfiltered = (file: FileChange) => !pathsOf(file).some((path) => filteredPaths.has(path));
  const filteredIn = (files: Change): Change =>
    joinByPath(files.filter((file) => !isUnfiltered(file)))
      .map((file) => ({ ...file, kind: "filtered", hunks: [], added: 0, removed: 0 }));
  const whole = diff.change.filter(isUnfiltered);
  const unseen = describeUnseen(repository, diff, { start, end });
  const unattributed = (why: string): TurnChange => ({
    change: whole,
    changedByGit: new Set(),
    filtered: filteredIn(diff.change),
    unseen,
    commits: [],
    whyUnattributed: `${why}, so these changes may be anyone's`,
  });
  const steps = moves?.filter(({ from, to }) => from !== to);
  if (!moves || !steps?.every(kindOfMove)) {
    return unattributed("HEAD moved in a way that the reflog does not explain");
  }
  const [byGit, own] = await Promise.all([
    readGitChanges(repository, moves, { start, end, whole }),
    readTurnCommits(repository, steps),
  ]);
  const incoming = [...byGit.applied, ...byGit.maybeApplied].flat();
  if (incoming.length > 0 && holdsAnyOf(incoming, await readCommittedElsewhere(repository, steps, start))) {
    return unattributed("commits that were made in another work tree during this turn were brought in");
  }

  let change: Change = withoutGitLines(whole, byGit).filter(isUnfiltered);
  const isRestored = isAddedBy(byGit.restored);
  /** The lines of a commit or a stash that are in neither snapshot, and not yet in `change`. */
  const uncounted = async ({ sha, change: lines }: CommittedChange) => {
    for (const { tree } of [end, start]) {
      if (lines.length > 0) lines = newInBoth(lines, await diffTrees(git, tree, sha));
    }
    const isCounted = isAddedBy(change);
    const candidates = hashed.withoutOldLines(lines.filter(isUnfiltered));
    return keepLines(candidates, (text) => !isCounted(text) && !isRestored(text));
  };
  const outsideWorkTree = [...own.offHead, ...byGit.newStashes];
  for (const committed of outsideWorkTree) {
    const known = new Set([...change, ...byGit.restored].map(({ path }) => path));
    const more = (await uncounted(committed)).filter(({ path, added }) => added > 0 || !known.has(path));
    change = joinByPath([...change, ...more]);
  }
  const commits: PastCommit[] = [];
  for (const commit of own.commits) {
    commits.push({ ...commit, change: (await uncounted(commit)).filter(({ added }) => added > 0) });
  }
  if (own.isTruncated) unseen.push(`only the first ${MOST_COMMITS} commits of this turn were read`);
  const changedByGit = new Set(whole.flatMap(pathsOf)).difference(new Set(change.flatMap(pathsOf)));
  const filtered = filteredIn([diff, ...outsideWorkTree].flatMap(({ change }) => change));
  return { change, changedByGit, filtered, unseen, commits };
}

/** What may have changed without its lines being known, a sentence for each reason. */
function describeUnseen(repository: Repository, diff: SnapshotDiff, { start, end }: TurnSpan): string[] {
  const added = unguardedSince(repository, start).map(({ name }) => name);
  return Object.entries({
    ...diff.unseen,
    "git could not read": end.unread.filter((error) => !start.unread.includes(error)),
    "a work tree was added, and what was done in it is not judged": added,
  }).flatMap(([why, names]) => names.length > 0 ? `${why}: ${listOf([...new Set(names)])}` : []);
}

/** Whether one of the files is in the change with every line that it adds. */
function holdsAnyOf(change: Change, files: Change): boolean {
  const [paths, isAdded] = [new Set(change.flatMap(pathsOf)), isAddedBy(change)];
  return files.some((file) => paths.has(file.path) && addedTexts(file).every(isAdded));
}

function withoutGitLines(
  whole: Change,
  { applied, maybeApplied, keptStashes, ownCommits }: GitChanges,
): Change {
  const byGit = [...applied, ...maybeApplied, ...keptStashes];
  if (byGit.flat().length === 0) return whole;
  const counts = new LineCounts(whole, [...byGit, ...ownCommits]);
  for (const change of applied) counts.subtract(change);
  for (const change of maybeApplied) counts.subtractIfPresent(change);
  for (const change of keptStashes) counts.subtractIfPresent(change, APPLIED_SHARE);
  const own = whole.flatMap((file) => counts.hasGitLines(file) ? counts.takeOwnLines(file) ?? [] : file);
  // What is still counted was committed on a branch that the work tree has left.
  const elsewhere = ownCommits.flat().flatMap((file) =>
    counts.hasGitLines(file) && counts.takeOwnLines(file) || []
  );
  return joinByPath([...own, ...elsewhere]);
}

function joinByPath(files: Change): Change {
  return [...Map.groupBy(files, ({ path }) => path).values()].map((versions) =>
    versions.reduce((first, next) => ({
      ...first,
      hunks: [...first.hunks, ...next.hunks],
      added: first.added + next.added,
      removed: first.removed + next.removed,
    }))
  );
}
