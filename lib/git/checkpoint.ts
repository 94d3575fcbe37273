import { findBulk } from "./bulk.ts";
import { type Position, readPosition } from "./reflog.ts";
import type { Repository } from "./repository.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";

/** What is remembered of a repository at one moment. It is plain data, and its tree lives in the store. */
export interface Checkpoint extends Position, Pick<Snapshot, "tree" | "leftOut" | "unread"> {
  /** In milliseconds since the epoch. */
  at: number;
}

/** A checkpoint, with the snapshot whose runner sees every tree in the store. */
export interface Present {
  checkpoint: Checkpoint;
  snapshot: Snapshot;
}

export async function takeCheckpoint(repository: Repository, store: string): Promise<Present> {
  const at = Date.now();
  const [snapshot, position] = await Promise.all([
    takeSnapshot(repository, store, (untracked) => findBulk(repository, untracked)),
    readPosition(repository.git),
  ]);
  const { tree, leftOut, unread } = snapshot;
  return { snapshot, checkpoint: { at, tree, leftOut, unread, ...position } };
}
