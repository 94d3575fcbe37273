// Decides whether one reference lacks its file. The cheap questions come first.
import type { IgnoreRule } from "../../../../change/gitignore.ts";
import { baseName, extensionOf } from "../../../../change/kinds.ts";
import { foldedPath } from "../../../../paths.ts";
import { remembered, type Tree, type View } from "../../../../change/view.ts";
import { type Reference, referencesOf } from "../../../../syntax/imports/references.ts";
import { isBuilt, isNamedByBuild } from "./built.ts";
import { isIgnoredOnPurpose, ruleIgnoring } from "./ignored.ts";
import type { Lookup } from "./lookup.ts";
import { anyOf, firstExisting, firstWhere, globsAround, isOutOfSight } from "../tree_queries.ts";
import { isGuarded, isMadeUp } from "./optional.ts";
import { lookupOf } from "./resolvers/table.ts";
import { type Use, usesNaming } from "./suspects.ts";

/** What is known of a file that is referred to and absent. */
export type Missing =
  | { why: "untracked" | "removed" | "letter case" | "unknown"; path: string }
  | { why: "ignored"; path: string; rule: IgnoreRule };

/** A reference that the look-up did not satisfy, and that is meant for a file of this repository. */
export interface Unresolved extends Use {
  lookup: Lookup;
  missing: Missing;
}

/** This is asked of every new reference, so it lexes nothing and searches nothing. */
export async function unresolved(use: Use, view: View): Promise<Unresolved | undefined> {
  if (use.reference.form === "className" && !view.isUntracked) return undefined;
  const lookup = await lookupOf(use.reference, use.from, view.after);
  if (!lookup || await firstExisting(view.after, lookup.paths) !== undefined) return undefined;
  const missing = await whyMissing(use, lookup, view);
  return missing && { ...use, lookup, missing };
}

async function whyMissing(
  { from, reference: { form, target } }: Use,
  { paths, isLocal }: Lookup,
  { before, after, isUntracked }: View,
): Promise<Missing | undefined> {
  // A folder on disk may be empty, or hold only caches.
  const files = paths.length > 2 ? paths.filter((path) => !path.endsWith("/")) : paths;
  // A bare name may stand for any file of that name.
  const isBare = form === "className" || (form === "unrooted" && !target.includes("/"));
  const removed = isBare ? undefined : await firstExisting(before, paths);
  const onDisk = isUntracked && await firstWhere(files, (path) => isUntracked(path.replace(/\/$/, "")));
  if (!removed && !onDisk && isLocal && !await isLocal()) return undefined;

  // On macOS and Windows, a path in the wrong case is on disk too.
  for (const path of files) {
    const actual = await pathInAnyCase(after, path);
    if (actual) return !isLocal || await isLocal() ? { why: "letter case", path: actual } : undefined;
  }
  if (!onDisk) return removed ? { why: "removed", path: removed } : { why: "unknown", path: paths[0]! };
  const rule = await ruleIgnoring(after, onDisk);
  if (!rule) return { why: "untracked", path: onDisk };
  return await isIgnoredOnPurpose(after, [onDisk], from) ? undefined : { why: "ignored", path: onDisk, rule };
}

async function pathInAnyCase(tree: Tree, path: string): Promise<string | undefined> {
  const pathsByName = async (folder: string) =>
    new Map((await tree.list(folder)).map(({ path }) => [foldedPath(baseName(path)), path]));
  let found = "";
  for (const name of path.split("/").filter(Boolean)) {
    found = (await remembered(tree, `folded ${found}`, () => pathsByName(found))).get(foldedPath(name)) ?? "";
    if (!found) return undefined;
  }
  return firstExisting(tree, [path.endsWith("/") ? `${found}/` : found]);
}

/** Whether the reference is real, and nothing explains the file's absence. `oldPath` is the referring file's. */
export async function isSlip(suspect: Unresolved, oldPath: string, view: View): Promise<boolean> {
  const { before, after } = view;
  const { from, reference, lookup, missing } = suspect;
  // Visual Studio's projects are built where case does not matter.
  if (missing.why === "letter case" && reference.form === "projectItem") return false;
  const { references, lines } = await wholeFile(after, from);
  const isReal = references.some((other) => other.line === reference.line && isSame(other, reference));
  if (!isReal || isGuarded(reference, from, lines)) return false;
  if (await anyOf(lookup.paths, (path) => isOutOfSight(after, path))) return false;
  if (missing.why === "untracked") return !await lookup.isSatisfiedElsewhere?.();

  if (isMadeUp(reference, from, lines)) return false;
  if (missing.why !== "ignored" && await isIgnoredOnPurpose(after, lookup.paths, from)) return false;
  if (await isBuilt(after, missing.path, from) || await lookup.isSatisfiedElsewhere?.()) return false;
  const old = (await wholeFile(before, oldPath)).references.find((other) => isSame(other, reference));
  const wasMissing = old
    ? !await wasResolved({ from: oldPath, reference: old }, before)
    : await wasMissedAlready(suspect, before);
  return !wasMissing && !await isNamedByBuild(after, reference, missing.path);
}

function isSame(first: Reference, second: Reference): boolean {
  return first.form === second.form && first.target === second.target && first.member === second.member;
}

export function wholeFile(tree: Tree, path: string): Promise<{ references: Reference[]; lines: string[] }> {
  return remembered(tree, `references ${path}`, async () => {
    const text = await tree.read(path) ?? "";
    return { references: referencesOf(path, text), lines: text.split("\n") };
  });
}

async function wasResolved({ from, reference }: Use, before: Tree): Promise<boolean> {
  const lookup = await lookupOf(reference, from, before);
  if (!lookup || await firstExisting(before, lookup.paths) !== undefined) return true;
  return await lookup.isSatisfiedElsewhere?.() ?? false;
}

/** Whether other files referred to the same absent file before. Then the project gets it in some other way. */
async function wasMissedAlready(suspect: Unresolved, before: Tree): Promise<boolean> {
  const { from, reference, lookup, missing } = suspect;
  if (missing.why === "removed") return false;
  const word = reference.member ?? reference.target.split(/[/\\]/).findLast(Boolean)!;
  const glob = extensionOf(from) ? `*.${extensionOf(from).replace(/x$/, "")}*` : `*${baseName(from)}`;
  const globs = await globsAround(before, from, [glob]);
  const uses = await remembered(before, `uses ${word} ${globs}`, () => usesNaming([word], globs, before));
  return anyOf(uses, async (use) => {
    const other = await lookupOf(use.reference, use.from, before);
    return !!other?.paths.some((path) => lookup.paths.includes(path)) && !await wasResolved(use, before);
  });
}
