import type { FileChange } from "../../../../change/change.ts";
import { folderOf, pathBelow, pathInFolder } from "../../../../paths.ts";
import type { Tree, View } from "../../../../change/view.ts";
import { type Disagreement, unlessUnparsable } from "./comparison.ts";
import { type Edit, isInStep } from "./in_step.ts";
import { listsManifest, type Lock, locksOf } from "./locks.ts";

/** A manifest and one of its lockfiles. */
interface Covered extends Lock {
  manifest: string;
  /** Another tool's lockfile that covers the manifest too. */
  rival?: string;
}

type Changed = ReadonlyMap<string, FileChange>;

/** Of several lockfiles, one that lacks a whole member, or was further behind than this, is no longer in use. */
const MOST_DISAGREEMENTS_IN_USE = 5;
const RECENT_EDITS = 10;

/** For each manifest and each of its lockfiles, the disagreements that were not there before the change. */
export async function* newDisagreements(
  manifests: Iterable<string>,
  changed: Changed,
  view: View,
): AsyncGenerator<Covered & { disagreements: Disagreement[] }> {
  const all: Covered[] = [];
  for (const manifest of manifests) {
    const locks = await locksOf(manifest, view.after);
    for (const lock of locks) {
      all.push({
        ...lock,
        manifest,
        rival: locks.find((other) => other !== lock)?.lockfile,
      });
    }
  }
  for (const group of Map.groupBy(all, ({ lockfile }) => lockfile).values()) {
    if (await unlessUnparsable(() => isProvenInStep(group, changed, view))) continue;
    for (const covered of group) {
      const disagreements = await broughtByChange(covered, changed, view);
      if (disagreements.length > 0) yield { ...covered, disagreements };
    }
  }
}

async function isProvenInStep(group: readonly Covered[], changed: Changed, view: View): Promise<boolean> {
  const { manager, lockfile } = group[0]!;
  if (manager.settings && changed.has(pathInFolder(folderOf(lockfile), manager.settings))) return false;
  const edits: Edit[] = [];
  for (const { manifest } of group.filter(({ manifest }) => changed.has(manifest))) {
    const [before, after] = await Promise.all([view.before.read(manifest), view.after.read(manifest)]);
    if (before === undefined || after === undefined) return false;
    edits.push({ before, after });
  }
  return isInStep(manager, edits, changed.get(lockfile));
}

async function broughtByChange(covered: Covered, changed: Changed, view: View): Promise<Disagreement[]> {
  const isLockChanged = changed.has(covered.lockfile);
  // Bun imports another tool's lockfile once, and then leaves it lying.
  const isBunUsed = ["bun.lock", "bun.lockb"].map((name) => pathInFolder(folderOf(covered.lockfile), name))
    .some((path) => changed.has(path));
  if (isBunUsed && !covered.lockfile.endsWith("bun.lock")) return [];
  const now = await disagreementsIn(view.after, covered, isLockChanged);
  if (now.length === 0) return [];
  const oldPathOf = (path: string) => changed.get(path)?.oldPath ?? path;
  const old = { ...covered, manifest: oldPathOf(covered.manifest), lockfile: oldPathOf(covered.lockfile) };
  const earlier = await disagreementsIn(view.before, old, isLockChanged);
  const isFarBehind = earlier.length > MOST_DISAGREEMENTS_IN_USE || now[0]!.key === "member";
  if (covered.rival && !isLockChanged && (isFarBehind || await isPassedOver(old, view))) return [];
  const known = new Set(earlier.map(({ key }) => key));
  const brought = now.filter(({ key }) => !known.has(key) && known.add(key));
  const serious = brought.filter(({ isTolerated }) => !isTolerated);
  if (brought.length === 0 || serious.some(({ isHarmless }) => !isHarmless)) return serious;

  // The rest are slips only by the project's habit, which the manifest's last edits show.
  const edits = await view.history(old.manifest, RECENT_EDITS);
  const updates = await updatesOf(old.lockfile, view);
  const skipped = edits.filter(({ sha }) => !updates.has(sha));
  if (serious.length > 0) return skipped.length === 0 ? serious : [];
  // Many edits change only scripts or settings, so half of them make a habit.
  return !isLockChanged && edits.length - skipped.length >= RECENT_EDITS / 2 ? brought : [];
}

/** Whether more of the manifest's last edits updated only the other tool's lockfile than updated this one. */
async function isPassedOver({ manifest, lockfile, rival }: Covered, view: View): Promise<boolean> {
  const [edits, updates, rivalUpdates] = await Promise.all([
    view.history(manifest, RECENT_EDITS),
    updatesOf(lockfile, view),
    updatesOf(rival!, view),
  ]);
  const skipped = edits.filter(({ sha }) => !updates.has(sha));
  return skipped.filter(({ sha }) => rivalUpdates.has(sha)).length > edits.length - skipped.length;
}

/** The last commits that changed a lockfile. */
async function updatesOf(lockfile: string, view: View): Promise<Set<string>> {
  return new Set((await view.history(lockfile, 3 * RECENT_EDITS)).map(({ sha }) => sha));
}

async function disagreementsIn(
  tree: Tree,
  covered: Covered,
  isLockChanged: boolean,
): Promise<Disagreement[]> {
  const texts = await Promise.all([tree.read(covered.manifest), tree.read(covered.lockfile)]);
  const [manifest, lockfile] = texts.map((text) => text?.replaceAll("\r\n", "\n"));
  if (!manifest || !lockfile?.trim() || (await tree.entry(covered.manifest))?.kind !== "file") return [];
  const { compare } = await covered.manager.load();
  const root = folderOf(covered.lockfile);
  const member = pathBelow(root, folderOf(covered.manifest));
  const isListed = await listsManifest(covered, tree, covered.manifest);
  const pair = { tree, manifest, lockfile, root, member, isListed, isLockChanged };
  return await unlessUnparsable(() => compare(pair)) ?? [];
}
