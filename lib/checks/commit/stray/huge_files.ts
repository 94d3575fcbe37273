import { type Change, type FileChange, LONGEST_NOISE } from "../../../change/change.ts";
import { extensionOf, isLockfile } from "../../../change/kinds.ts";
import { folderOf } from "../../../paths.ts";
import type { Tree, View } from "../../../change/view.ts";
import type { Finding } from "../../result.ts";

const MIB = 1024 * 1024;
const HUGE_BYTES = 5 * MIB;
/** A neighbour of this size shows that the repository keeps such files in git. */
const LARGE_BYTES = HUGE_BYTES / 2;
const MOST_NEIGHBOURS_MEASURED = 8;

/** Files that every later clone would carry. One in Git LFS is only a short pointer here. */
export async function findHugeFiles(change: Change, { before, after }: Partial<View>): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const file of change) {
    const shown = file.hunks.reduce((sum, { body }) => sum + body.length, 0);
    // A character of the diff stands for at most three bytes.
    const mostBytes = shown * 3 + (file.kind === "binary" ? file.added * LONGEST_NOISE : 0);
    if ((mostBytes < HUGE_BYTES && !file.unread) || file.kind === "filtered" || isLockfile(file.path)) {
      continue;
    }
    const size = after ? await after.size(file.path) : file.status === "added" && shown;
    if (!size || size <= HUGE_BYTES || (before && await keepsLargeFiles(before, file))) continue;
    findings.push({
      reason: `its ${(size / MIB).toFixed(1)} MiB would stay in every clone`,
      cure: "take it out of the commit, or track it with Git LFS",
      location: { path: file.path, line: null },
    });
  }
  return findings;
}

async function keepsLargeFiles(before: Tree, { path, oldPath }: FileChange): Promise<boolean> {
  const neighbours = (await before.list(folderOf(path))).map((entry) => entry.path)
    .filter((other) => extensionOf(other) === extensionOf(path));
  for (const other of [oldPath, ...neighbours.slice(0, MOST_NEIGHBOURS_MEASURED)]) {
    if ((await before.size(other) ?? 0) > LARGE_BYTES) return true;
  }
  return false;
}
