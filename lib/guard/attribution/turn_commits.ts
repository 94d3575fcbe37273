import type { Change } from "../../change/change.ts";
import { isAddedBy, keepLines } from "./added_lines.ts";
import { diffTrees } from "../../git/diff.ts";
import { type PastCommit, readCommits } from "../../git/history.ts";
import { kindOfMove, type Move, type ReflogPosition } from "./reflog.ts";
import { emptyTree, type Repository } from "../../git/repository.ts";
import type { CommittedChange } from "./stashes.ts";

/** The commits that a turn made, and that some ref still leads to. */
export interface TurnCommits {
  /** Each with only the lines, of its files and its message, that the turn wrote. */
  commits: PastCommit[];
  /** The runs of them that are no longer behind HEAD, as after a switch of branch. */
  offHead: CommittedChange[];
  /** Whether there were too many to read them all. */
  isTruncated: boolean;
}

export const MOST_COMMITS = 200;

/** A commit that git made from another, and that has a new id. */
const REPLAY =
  /^(?:(?:rebase|pull)[^:]*\((?:pick|reword|edit|squash|fixup|continue)\)|rebase|cherry-pick|commit \((?:cherry-pick|merge)\)):(?! fast-forward$)/;
const NEW_MESSAGE = /^[^:]*\((?:reword|merge)\):/;

const isCommit = (move: Move) => kindOfMove(move) === "commit";
const isCommitOrReplay = (move: Move) => isCommit(move) || REPLAY.test(move.action);

/** A rebase or a pick changes a commit's id, so the turn's part of such a commit is recognised by its lines. */
export async function readTurnCommits(repository: Repository, moves: readonly Move[]): Promise<TurnCommits> {
  const { git } = repository;
  const idsOf = (test: (move: Move) => boolean) => new Set(moves.filter(test).map(({ to }) => to));
  const committed = idsOf(isCommit);
  const withOwnMessage = committed.union(idsOf(({ action }) => NEW_MESSAGE.test(action)));
  if (withOwnMessage.size === 0) return { commits: [], offHead: [], isTruncated: false };
  const all = [...withOwnMessage.union(idsOf(isCommitOrReplay))];
  const ids = all.slice(0, MOST_COMMITS);
  const [read, unreachable, notOnHead] = await Promise.all([
    readById(repository, ids),
    git.run(["rev-list", ...ids, "--not", "--all", "--"]),
    git.run(["rev-list", "--ignore-missing", ...ids, "--not", "HEAD", "--"]),
  ]);
  const isTyped = isAddedBy(read.flatMap(({ sha, change }) => committed.has(sha) ? change : []));
  const worded = read.filter(({ sha }) => withOwnMessage.has(sha));
  const messageLines = new Set(worded.flatMap(({ message }) => message.split("\n")));
  const kept = read.filter(({ sha }) => !unreachable.includes(sha));

  const offHeadCommits = kept.filter(({ sha }) => notOnHead.includes(sha));
  const parentOf = new Map(offHeadCommits.map(({ sha, parents }) => [sha, parents[0]]));
  const offHead: CommittedChange[] = [];
  for (const tip of new Set(parentOf.keys()).difference(new Set(parentOf.values()))) {
    let base: string | undefined = tip;
    while (base && parentOf.has(base)) base = parentOf.get(base);
    const change = await diffTrees(git, base ?? await emptyTree(git), tip);
    offHead.push({ sha: tip, change: keepLines(change, isTyped) });
  }
  const commits = kept.map(({ message, change, ...commit }) => ({
    ...commit,
    message: message.split("\n").filter((line) => messageLines.has(line)).join("\n"),
    change: keepLines(change, isTyped),
  }));
  return { commits, offHead, isTruncated: all.length > ids.length };
}

/** What was committed on this machine since `start`, but not on this work tree's HEAD. */
export async function readCommittedElsewhere(
  repository: Repository,
  moves: readonly Move[],
  start: ReflogPosition,
): Promise<Change> {
  const { git } = repository;
  const recent = [`--max-age=${start.second}`, "--branches"];
  const visited = new Set(moves.slice(-MOST_COMMITS).map(({ to }) => to));
  const [unpublished, logged] = await Promise.all([
    git.run(["rev-list", "--no-merges", ...recent, ...visited, "--not", "--remotes", "--"]),
    git.run(["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", ...recent, "--"]),
  ]);
  const isFromHere = (move: Move) => isCommitOrReplay(move) || /^commit\b/.test(move.action);
  const known = new Set([...start.recent, ...moves.filter(isFromHere).map(({ to }) => to)]);
  const fresh = new Set([...unpublished.match(/\w+/g) ?? [], ...logged.match(/^\w+(?= commit)/gm) ?? []]);
  const ids = [...fresh.difference(known)].slice(0, MOST_COMMITS);
  if (ids.length === 0) return [];
  return await changesOf(repository, ids);
}

/** The files that these commits changed, one commit after another. */
export async function changesOf(repository: Repository, ids: readonly string[]): Promise<Change> {
  return (await readById(repository, ids)).flatMap(({ change }) => change);
}

function readById(repository: Repository, ids: readonly string[]): Promise<PastCommit[]> {
  return Array.fromAsync(readCommits(repository, ["--no-walk", ...ids]));
}
