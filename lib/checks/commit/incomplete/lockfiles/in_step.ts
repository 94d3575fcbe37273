// Proves, without reading a long lockfile, that a change keeps it in step with its manifests.
import { type FileChange, sideOf } from "../../../../change/change.ts";
import type { Dependency } from "../../../../manifests/manifest.ts";
import type { Declared } from "./comparison.ts";
import type { PackageManager } from "./package_managers.ts";

/** A manifest on each side of the change. */
export type Edit<T = string> = Record<"before" | "after", T>;

/** `lock` is absent where the change leaves the lockfile as it is. */
export async function isInStep(
  manager: PackageManager,
  texts: readonly Edit[],
  lock?: FileChange,
): Promise<boolean> {
  const declaredIn = manager.declaredIn ?? (await manager.load()).declaredIn!;
  const edits = texts.map(({ before, after }) => ({ before: declaredIn(before), after: declaredIn(after) }));
  if (!lock) return edits.every(({ before, after }) => isSame(before, after));
  const { copiesIn } = manager;
  if (!copiesIn || lock.status !== "modified" || lock.hunks.length === 0) return false;
  const settingsOf = (declared: Declared) => ({ ...declared, dependencies: [], hash: "" });
  if (!edits.every(({ before, after }) => isSame(settingsOf(before), settingsOf(after)))) return false;

  const gained = edits.flatMap(({ before, after }) => copiesOnlyOf(after, before));
  const lost = edits.flatMap(({ before, after }) => copiesOnlyOf(before, after));
  // The hunks do not show that a range moved to another group or member.
  if (!new Set(gained).isDisjointFrom(new Set(lost))) return false;
  const copiesOn = (side: "+" | "-") =>
    lock.hunks.flatMap((hunk) => copiesIn(sideOf(hunk, side).replaceAll("\r\n", "\n")));
  return isSame([...gained, ...copiesOn("-")].sort(), [...lost, ...copiesOn("+")].sort());
}

/** What a lockfile would copy from the first manifest and not from the second. */
function copiesOnlyOf({ dependencies = [], hash }: Declared, other: Declared): string[] {
  if (hash) return hash === other.hash ? [] : [`hash ${hash}`];
  const keyOf = (dependency: Dependency) => JSON.stringify(dependency);
  const known = new Set(other.dependencies?.map(keyOf));
  return dependencies.filter((each) => !known.has(keyOf(each))).map(({ name, wanted }) =>
    `${name} ${wanted}`
  );
}

function isSame(first: unknown, second: unknown): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
