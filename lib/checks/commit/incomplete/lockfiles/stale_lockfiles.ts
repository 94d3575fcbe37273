import { type Change, changedLines, type FileChange } from "../../../../change/change.ts";
import { baseName, isKind } from "../../../../change/kinds.ts";
import { folderOf, pathInFolder } from "../../../../paths.ts";
import type { View } from "../../../../change/view.ts";
import { listOf, shellWord } from "../../../../words.ts";
import type { Finding } from "../../../result.ts";
import { PACKAGE_MANAGERS } from "./package_managers.ts";

/** The manifests that the change leaves at odds with their lockfiles. */
export async function findStaleLockfiles(change: Change, view: View): Promise<Finding[]> {
  const manifests = new Set(change.flatMap(manifestAffectedBy));
  if (manifests.size === 0) return [];
  const { newDisagreements } = await import("./new_disagreements.ts");
  const changed = new Map(change.map((file) => [file.path, file]));
  return Array.fromAsync(newDisagreements(manifests, changed, view), (stale) => {
    const { manager, lockfile, disagreements } = stale;
    const { name, path = stale.manifest } = disagreements[0]!;
    const place = folderOf(lockfile) && ` in ${shellWord(folderOf(lockfile))}`;
    const update = `run ${manager.command}${place}, and add ${shellWord(lockfile)}`;
    return {
      reason: `${lockfile} does not match: ${listOf(disagreements.map(({ description }) => description))}`,
      cure: stale.rival ? `${update}, or delete it if the project uses another tool` : update,
      location: { path, line: lineNaming(name, changed.get(path)) },
    };
  });
}

function manifestAffectedBy({ path, status }: FileChange): string[] {
  const name = baseName(path);
  const manager = PACKAGE_MANAGERS.find(({ manifest, lockfile, settings }) =>
    [manifest, lockfile, settings].includes(name)
  );
  if (!manager || status === "deleted" || isKind(path, "fixture", "generated")) return [];
  return [pathInFolder(folderOf(path), manager.manifest)];
}

function lineNaming(name: string, file: FileChange | undefined): number | null {
  const lines = file ? changedLines(file, "+") : [];
  return lines.find(({ text }) =>
    text.toLowerCase().split(/[^\w@/.-]+/).includes(name.toLowerCase()) && name !== ""
  )?.number ?? null;
}
