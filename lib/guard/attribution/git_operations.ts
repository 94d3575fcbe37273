import type { Change } from "../../change/change.ts";
import { JevetError } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { readOptionalFile } from "../../read.ts";
import type { TurnSpan } from "../checkpoint.ts";
import { diffTrees } from "../../git/diff.ts";
import { readCheckedOut } from "./checked_out_files.ts";
import { readUndoneResolutions } from "./resolutions.ts";
import { kindOfMove, type Move, type MoveKind } from "./reflog.ts";
import { emptyTree, findCommit, mergeHeads, type Repository } from "../../git/repository.ts";
import {
  type CommittedChange,
  isStashedHere,
  readStash,
  readStashedChange,
  stashesTouching,
} from "./stashes.ts";

/** The changes that git's own operations made to the work tree during a turn. */
export interface GitChanges {
  /** Pulls, merges, rebases, picks and switches, less what was typed to resolve their conflicts. */
  applied: Change[];
  /** These reached the work tree wholly, partly or not at all: a reset may be soft, and a merge resolved either way. */
  maybeApplied: Change[];
  /** Stashes that are still listed. Only their lines tell whether `stash apply` was run. */
  keptStashes: Change[];
  /** The turn's own runs of commits, newest first. They are read only if something is in `applied`. */
  ownCommits: Change[];
  /** What this work tree stashed during the turn, and is still listed. */
  newStashes: CommittedChange[];
  /** The lines of earlier stashes and unfinished merges, which the turn may have stashed or committed again. */
  restored: Change;
}

/** Each move of HEAD and each stash costs a diff. */
const MOST_STEPS = 50;
/** The subject of a commit is searched for on git's command line, so it is cut. */
const LONGEST_SUBJECT = 200;

export async function readGitChanges(
  repository: Repository,
  allMoves: readonly Move[],
  { start, end, whole }: TurnSpan & { whole: Change },
): Promise<GitChanges> {
  const { git } = repository;
  const diff = async ({ from, to }: Omit<Move, "action">) => diffTrees(git, from ?? await emptyTree(git), to);
  const sinceFork = async (ours: string, theirs: string) =>
    diff({ from: await git.query(["merge-base", ours, theirs]), to: theirs });

  const steps = joinNeighbours(allMoves.filter(({ from, to }) => from !== to));
  const stepsOfKind = (kind: MoveKind) => steps.filter((step) => kindOfMove(step) === kind);
  const popped = start.stashes.filter((stash) => !end.stashes.includes(stash));
  const pushed = end.stashes.filter((stash) => !start.stashes.includes(stash));
  if (steps.length + popped.length + pushed.length > MOST_STEPS) {
    throw new JevetError("HEAD or the stash moved too often in this turn to tell whose the changes are");
  }
  const heads = [start.head, ...allMoves.map(({ to }) => to)];
  const newStashes: CommittedChange[] = [];
  for (const stash of pushed) {
    if (await isStashedHere(git, stash, heads)) newStashes.push(...await readStash(git, stash));
  }
  const [merging, picking] = await Promise.all([unfinishedMerges(repository), unfinishedPick(repository)]);
  const isAborted = start.isUnfinished &&
    /^(?:reset|[^:]*\((?:abort|skip)\)):/.test(allMoves[0]?.action ?? "");
  const [applied, resolutions, checkedOut, moved, restored, ownCommits] = await Promise.all([
    Promise.all(stepsOfKind("incoming").map(diff)),
    readUndoneResolutions(repository, allMoves),
    readCheckedOut(git, allMoves, { start, whole }),
    Promise.all([
      ...isAborted && start.head ? [diff({ from: start.tree, to: start.head })] : [],
      ...stepsOfKind("reset").map(diff),
      ...stepsOfKind("merge commit").map(({ to }) => sinceFork(`${to}^1`, `${to}^2`)),
    ]),
    Promise.all([
      ...merging.map((theirs) => sinceFork("HEAD", theirs)),
      ...picking ? [diff({ from: `${picking}^`, to: picking })] : [],
      ...popped.map((stash) => readStashedChange(git, stash)),
    ]),
    Promise.all(stepsOfKind("incoming").length > 0 ? stepsOfKind("commit").reverse().map(diff) : []),
  ]);
  const kept = start.stashes.filter((stash) => end.stashes.includes(stash));
  const touched = [whole, ...newStashes.map(({ change }) => change)].flat();
  const keptStashes: Change[] = [];
  for (const stash of await stashesTouching(git, kept, touched)) {
    keptStashes.push(await readStashedChange(git, stash));
  }
  const maybeApplied = [...moved, ...restored, ...newStashes.map(({ change }) => reversed(change))];
  // A file that a merge or a pick brought has a branch's content too, and must not be taken away twice.
  const explained = new Set([...applied, ...maybeApplied].flat().map(({ path }) => path));
  const taken = checkedOut.filter(({ path }) => !explained.has(path));
  return {
    applied: [...applied, resolutions],
    maybeApplied: [...maybeApplied, taken],
    keptStashes,
    ownCommits,
    newStashes,
    restored: [...restored, ...keptStashes].flat(),
  };
}

/** Joins neighbouring moves of one kind, so that the commits that a rebase takes off and puts back cancel out. */
function joinNeighbours(moves: readonly Move[]): Move[] {
  const steps: Move[] = [];
  for (const move of moves) {
    const last = steps.at(-1);
    const kind = kindOfMove(move);
    if (last && kindOfMove(last) === kind && kind !== "merge commit") last.to = move.to;
    else steps.push({ ...move });
  }
  return steps;
}

/** The other sides of a merge, plain or squashed, that is not committed yet. */
async function unfinishedMerges(repository: Repository): Promise<string[]> {
  const bound = { what: "git's squash message", limit: LIMITS.patchBytes };
  const squash = await readOptionalFile(`${repository.gitDir}/SQUASH_MSG`, bound);
  return [...await mergeHeads(repository), ...squash?.match(/(?<=^commit )[\da-f]{40,}/m) ?? []];
}

/** The commit of a cherry-pick that is not committed yet. After `--no-commit`, only its message identifies it. */
async function unfinishedPick({ git, gitDir }: Repository): Promise<string | undefined> {
  const [named, draft = ""] = await Promise.all([
    findCommit(git, "CHERRY_PICK_HEAD"),
    readOptionalFile(`${gitDir}/MERGE_MSG`, { what: "git's merge message", limit: LIMITS.patchBytes }),
  ]);
  const subject = draft.slice(0, LONGEST_SUBJECT).split("\n", 1)[0];
  if (named || !subject) return named;
  const filters = ["--min-parents=1", "--max-parents=1", "--fixed-strings", `--grep=${subject}`];
  const revisions = ["--ignore-missing", "--all", "FETCH_HEAD", "--not", "HEAD", "--"];
  const log = await git.run(["log", "--no-show-signature", "-z", "--format=%H %B", ...filters, ...revisions]);
  const hasMessage = (record: string) =>
    draft.startsWith(`${record.slice(record.indexOf(" ") + 1).trim()}\n`);
  return log.split("\0").slice(0, -1).find(hasMessage)?.split(" ", 1)[0];
}

function reversed(change: Change): Change {
  const flip = (body: string) =>
    `\n${body}`.replace(/\n[+-]/g, (sign) => sign === "\n+" ? "\n-" : "\n+").slice(1);
  return change.map((file) => ({
    ...file,
    hunks: file.hunks.map((hunk) => ({ ...hunk, body: flip(hunk.body) })),
  }));
}
