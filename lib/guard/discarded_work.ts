// Finds the uncommitted work from before a turn that the turn threw away, and saves it before the snapshots go.
import { type Change, type FileChange, pathsOf } from "../change/change.ts";
import { foldersAbove } from "../paths.ts";
import { isSensitive } from "../change/sendable.ts";
import { diffTrees } from "../git/diff.ts";
import { emptyTree } from "../git/repository.ts";
import type { Git } from "../git/runner.ts";
import { exists } from "../store.ts";
import { addedTexts, isAddedBy } from "./attribution/added_lines.ts";
import { kindOfMove, movesBetween } from "./attribution/reflog.ts";
import { readStashedChange } from "./attribution/stashes.ts";
import type { Checkpoint, CurrentState, TurnSpan } from "./checkpoint.ts";
import { findWiped } from "./ignored_files.ts";
import type { SessionState } from "./sessions.ts";

interface DiscardedWork {
  /** The files whose earlier state is in the turn's first snapshot. */
  restorable: Change;
  /** The sensitive, large and ignored files, of which no snapshot has a copy. */
  uncopied: string[];
}

export interface EndedTurn {
  start: Checkpoint;
  now: CurrentState;
  /** What the turn changed. */
  change: Change;
  /** Its `ownVersions` are brought up to date. */
  state: SessionState;
}

const MOST_COMMITS = 50;
const MOST_OWN_VERSIONS = 2_000;
/** An agent often takes back a small edit of its own. */
const SMALL_EDIT_LINES = 20;

export async function findDiscardedWork(turn: EndedTurn): Promise<DiscardedWork> {
  const { start, now: { checkpoint: end, snapshot: { git } } } = turn;
  const base = start.head ?? await emptyTree(git);
  // Aborting a merge or a rebase takes its changes away, and that is no loss of the user's work.
  const mayHaveLost = start.tree !== end.tree && !start.isUnfinished;
  const uncommitted = mayHaveLost ? await diffTrees(git, base, start.tree) : [];
  const usersPaths = separateUsersFiles(uncommitted, turn);

  const edits = uncommitted.length > 0 ? await diffTrees(git, start.tree, end.tree) : [];
  // A file that is only ignored now is still there.
  const touched = new Map(
    edits.filter(({ path, status }) => status !== "deleted" || !exists(`${git.cwd}/${path}`))
      .map(({ oldPath, status }) => [oldPath, status]),
  );
  const atRisk = uncommitted.filter(({ path, status, kind }) =>
    touched.has(path) && status !== "deleted" && kind !== "submodule" && !isSensitive(path) &&
    !start.filtered.includes(path)
  );
  const uncopied = findUncopied(turn);
  if (atRisk.length + uncopied.length === 0) return { restorable: [], uncopied };

  const [present, stillUncommitted, saved, moves = []] = await Promise.all([
    diffTrees(git, base, end.tree),
    diffTrees(git, end.head ?? base, end.tree),
    readSavedByTurn(git, { start, end }, base),
    movesBetween(git, start, end),
  ]);
  const dirtyPaths = new Set(stillUncommitted.flatMap(pathsOf));
  const savedPaths = new Set(saved.flatMap(pathsOf));
  const savedFolders = new Set(savedPaths.values().flatMap(foldersAbove));
  const isSaved = (path: string) => savedPaths.has(path) || savedFolders.has(path.replace(/\/$/, ""));
  const isReverted = ({ path }: FileChange) => !dirtyPaths.has(path) && touched.get(path) !== "renamed";
  const isKept = isAddedBy([...present, ...saved]);
  const gone = atRisk.filter((file) => {
    const lines = file.kind === "text" ? addedTexts(file).filter((text) => /\p{L}|\d/u.test(text)) : [];
    if (lines.length === 0) return isReverted(file) && !savedPaths.has(file.path);
    return lines.filter(isKept).length <= lines.length / 2;
  });
  const reverted = gone.filter(isReverted).filter(({ path, status, added }) =>
    usersPaths.has(path) || (status !== "added" && added > SMALL_EDIT_LINES)
  );
  // Rewriting uncommitted lines is ordinary work, unless the turn also wiped the work tree. A stash resets it too.
  const isReset = moves.some((move) => kindOfMove(move) === "reset") && end.stashes[0] === start.stashes[0];
  const isWipe = isReset || reverted.some(({ status }) => status !== "added");
  return { restorable: isWipe ? gone : reverted, uncopied: uncopied.filter((path) => !isSaved(path)) };
}

/** The uncommitted files that hold work of the user's. The turn's other files are recorded as the agent's own. */
function separateUsersFiles(uncommitted: Change, { change, state }: EndedTurn): Set<string> {
  const ownVersions = new Set(state.ownVersions);
  const usersPaths = new Set(uncommitted.flatMap(({ path, newId }) => ownVersions.has(newId!) ? [] : path));
  const written = change.flatMap(({ oldPath, newId }) => newId && !usersPaths.has(oldPath) ? newId : []);
  state.ownVersions = [...ownVersions.union(new Set(written))].slice(-MOST_OWN_VERSIONS);
  return usersPaths;
}

/** The sensitive files that were deleted or put back as git has them, and the large and ignored files that are gone. */
function findUncopied({ start, now: { snapshot, checkpoint: end }, change }: EndedTurn): string[] {
  const { sensitive, leftOut, ignored = [] } = start;
  const unrecorded = (at: Checkpoint) =>
    new Set([...at.untracked ?? [], ...at.ignored?.map(([path]) => path) ?? []]);
  const newPaths = [...unrecorded(end).difference(unrecorded(start))];
  const reverted = new Set(sensitive?.files.map(([path]) => path)).difference(new Set(snapshot.sensitive));
  return [
    ...change.flatMap(({ path, status }) => reverted.has(path) && status !== "renamed" ? path : []),
    ...[...sensitive?.tooLarge ?? [], ...leftOut].filter((path) =>
      !path.endsWith("/") && !exists(`${snapshot.git.cwd}/${path}`)
    ),
    ...findWiped(snapshot.git.cwd, ignored, newPaths),
  ];
}

/** What the turn put into stashes, and into commits that a ref leads to. */
async function readSavedByTurn(git: Git, { start, end }: TurnSpan, base: string) {
  // A date counts whole seconds and may be wrong, so what was there at the start is also left out by name.
  const earlier = [...start.recent, ...start.stashes].map((commit) => `^${commit}`);
  const limits = [`-${MOST_COMMITS}`, `--max-age=${start.second}`, "--ignore-missing"];
  const recent = await git.feed(["rev-list", ...limits, "--all", "--stdin"], earlier);
  const saved: Change[] = [];
  for (const commit of recent.match(/\w+/g) ?? []) saved.push(await diffTrees(git, base, commit));
  const pushed = end.stashes.filter((stash) => !start.stashes.includes(stash));
  for (const stash of pushed) saved.push(await readStashedChange(git, stash));
  return saved.flat();
}
