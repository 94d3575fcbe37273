import type { Repository } from "../git/repository.ts";
import { type Snapshot, takeSnapshot } from "../git/snapshot.ts";
import { modifiedAt, namesIn } from "../store.ts";
import { readReflogPosition, type ReflogPosition } from "./attribution/reflog.ts";
import { type IgnoredFiles, listIrreplaceable } from "./ignored_files.ts";
import { chooseUntracked, coveredBy } from "./large_untracked.ts";
import type { SensitiveHashes } from "./sensitive_files.ts";

/**
 * What is stored of a repository at one moment. Its tree is in the session's snapshot folder. The optional fields are
 * absent where an older jevet wrote it.
 */
export interface Checkpoint
  extends ReflogPosition, Pick<Snapshot, "tree" | "leftOut" | "unread" | "filtered"> {
  untracked?: string[];
  hidden?: string[];
  /** In milliseconds since the epoch. */
  at: number;
  /** Whether a merge, a rebase or the like was under way. */
  isUnfinished: boolean;
  /** The names of the linked work trees. */
  workTrees: string[];
  /** When each sensitive file that is not in the tree was last written. */
  sensitiveTimes?: string;
  /** The ignored files whose loss would matter. */
  ignored?: IgnoredFiles;
  /** Only a turn's first checkpoint has them. */
  sensitive?: SensitiveHashes;
}

/** A checkpoint that was just taken, with the snapshot whose runner can read the session's trees. */
export interface CurrentState {
  checkpoint: Checkpoint;
  snapshot: Snapshot;
}

/** The checkpoints at the two ends of a turn. */
export type TurnSpan = Record<"start" | "end", Checkpoint>;

const UNFINISHED = /^(?:(?:MERGE|CHERRY_PICK|REVERT)_HEAD|SQUASH_MSG|rebase-merge|rebase-apply)$/;

export async function takeCheckpoint(repository: Repository, folder: string): Promise<CurrentState> {
  const at = Date.now();
  const [snapshot, position, ignored] = await Promise.all([
    takeSnapshot(repository, folder, (untracked) => chooseUntracked(repository, untracked)),
    readReflogPosition(repository.git),
    listIrreplaceable(repository),
  ]);
  const { git, sensitive, hasConflicts, untracked, ...recorded } = snapshot;
  const leftOutAs = coveredBy(snapshot.leftOut);
  const checkpoint = {
    ...recorded,
    ...position,
    at,
    ignored,
    untracked: untracked.filter((path) => !leftOutAs(path)),
    isUnfinished: hasConflicts || namesIn(repository.gitDir).some((name) => UNFINISHED.test(name)),
    workTrees: namesIn(`${repository.commonDir}/worktrees`),
    sensitiveTimes: sensitive.map((path) => `${path}:${modifiedAt(`${git.cwd}/${path}`)}`).join(),
  };
  return { snapshot, checkpoint };
}

/** Differs between two checkpoints if a file changed between them. */
export function filesStamp({ tree, sensitiveTimes = "" }: Checkpoint): string {
  return tree + sensitiveTimes;
}

/** Whether a file or HEAD changed between two checkpoints, or an ignored file went. */
export function hasChanged(before: Checkpoint, after: Checkpoint): boolean {
  const ignored = new Set(after.ignored?.map(([path]) => path));
  if (before.ignored?.some(([path]) => !ignored.has(path))) return true;
  return filesStamp(before) !== filesStamp(after) || before.marks.join() !== after.marks.join();
}
