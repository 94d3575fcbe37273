import { type Change, type FileChange, pathsOf } from "../../change/change.ts";
import { baseName } from "../../change/kinds.ts";
import { diffToSnapshot, type Snapshot } from "../../git/snapshot.ts";
import { openRepository } from "../../git/repository.ts";
import { Git } from "../../git/runner.ts";
import { readUncommitted } from "../../git/uncommitted.ts";
import { ignoringFailure } from "../../errors.ts";
import { exists } from "../../store.ts";
import type { Checkpoint } from "../checkpoint.ts";
import { coveredBy } from "../large_untracked.ts";
import type { HashedFiles } from "../sensitive_files.ts";

/** How the work tree changed between a turn's snapshots, whoever changed it. */
export interface SnapshotDiff {
  change: Change;
  /** The other paths that may have changed, under the reason why their lines are not known. */
  unseen: Record<string, string[]>;
}

/** A file that was on disk but missing from one snapshot is not taken for added or deleted. */
export async function diffSnapshots(
  start: Checkpoint,
  end: Snapshot,
  hashed: HashedFiles,
): Promise<SnapshotDiff> {
  const all = await hashed.correct(await diffToSnapshot(end, start.tree), end);
  const stat = (path: string) => ignoringFailure(() => Deno.lstatSync(`${end.git.cwd}/${path}`));
  const isTouched = (path: string) => {
    const info = stat(path);
    // `ctime` comes in whole seconds, and `mtime` can be set to anything.
    return !info ||
      [info.ctime, info.mtime].map(Number).some((time) => time >= start.at && time <= Date.now());
  };
  const leftOutAs = coveredBy([...start.leftOut, ...end.leftOut]);
  const recorded = all.filter((file) => !pathsOf(file).some(leftOutAs));
  const older = recorded.filter(({ path, status }) => status === "added" && !isTouched(path));
  const isNewlyIgnored = ({ path, status }: FileChange) => status === "deleted" && stat(path)?.isFile;
  // A damaged submodule must not keep the rest of the turn from being judged.
  const inSubmodules = await uncommittedInSubmodules(end).catch(() => []);
  const isIgnoreEdited = all.some(({ path }) => baseName(path) === ".gitignore");
  return {
    change: [...new Set(recorded).difference(new Set(older))].filter((file) => !isNewlyIgnored(file)),
    unseen: {
      "sensitive and changed, but its earlier lines are not known": hashed.unknown.filter(isTouched),
      "too large to record, and changed": [...all.flatMap(pathsOf), ...end.untracked, ...start.leftOut]
        .filter((path) => !path.endsWith("/") && leftOutAs(path) && isTouched(path))
        .map((path) => leftOutAs(path)!),
      "changed inside a submodule, which is not judged": inSubmodules.filter(isTouched),
      "new to git but older than this turn, so perhaps only no longer ignored": isIgnoreEdited
        ? []
        : older.map(({ path }) => path),
    },
  };
}

async function uncommittedInSubmodules({ git, tree }: Snapshot): Promise<string[]> {
  if (!exists(`${git.cwd}/.gitmodules`)) return [];
  const entries = await git.run(["ls-tree", "-r", "-d", "-z", tree]);
  const paths = [];
  for (const [, folder] of entries.matchAll(/(?<=^|\0)160000 commit \w+\t([^\0]+)/g)) {
    const cwd = `${git.cwd}/${folder}`;
    if (!exists(`${cwd}/.git`)) continue;
    const { change } = await readUncommitted(await openRepository(new Git({ cwd })));
    paths.push(change.flatMap(({ path, status }) => status === "deleted" ? [] : `${folder}/${path}`));
  }
  return paths.flat();
}
