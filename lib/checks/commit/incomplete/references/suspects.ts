// The references that a change may have left without a file.
import { type Change, type FileChange, type Hunk, linesOf, sideOf } from "../../../../change/change.ts";
import { baseName, extensionOf, isKind } from "../../../../change/kinds.ts";
import { folderOf } from "../../../../paths.ts";
import type { Tree, View } from "../../../../change/view.ts";
import { LIMITS } from "../../../../limits.ts";
import { apparentReferences, type Reference } from "../../../../syntax/imports/references.ts";
import { apparentReferencesIn, globsAround, nearestFile, outermostAbsent } from "../tree_queries.ts";
import { withEndings } from "./lookup.ts";

/** A reference with the file that holds it. */
export interface Use {
  from: string;
  reference: Reference;
}

/** The references on a file's added lines; all of them if it moved, since they now start from another folder. */
export async function newUses(file: FileChange, { after, isUntracked }: View): Promise<Use[]> {
  // A class counts only if its file lies untracked on disk, which a commit that is made already cannot show.
  const withClasses = isUntracked !== undefined;
  const hasMoved = folderOf(file.path) !== folderOf(file.oldPath);
  const references = hasMoved
    ? await apparentReferencesIn(after, file.path)
    : file.hunks.flatMap((hunk) => addedReferences(file.path, hunk, withClasses));
  return references.map((reference) => ({ from: file.path, reference }));
}

/** A line that only imports more names from the same file is no new reference. That spares many commits any look-up. */
function addedReferences(path: string, hunk: Hunk, withClasses: boolean): Reference[] {
  if (hunk.body[0] !== "+" && !hunk.body.includes("\n+")) return [];
  const shown = apparentReferences(path, sideOf(hunk, "+"), { firstLine: hunk.newStart, withClasses });
  if (shown.length === 0) return [];
  const lines = linesOf(hunk).filter(({ sign }) => sign !== "-");
  const added = shown.filter(({ line }) => lines[line - hunk.newStart]?.sign === "+");
  const removed = added.length > 0 && hunk.body.match(/(?<=^-)(?:import|from|\} from) .*/gm);
  if (!removed) return added;
  const keyOf = ({ target, member }: Reference) => `${target} ${member}`;
  const known = new Set(apparentReferences(path, removed.join("\n")).map(keyOf));
  return added.filter((reference) => !known.has(keyOf(reference)));
}

const SCRIPTS = "js jsx mjs cjs ts tsx mts cts vue svelte astro";
const STYLES = "css scss less";
const C = "c h cc cpp cxx hh hpp hxx m mm";

/** The extensions of a removed file, and those of the files that are searched for its name. */
const IMPORTERS: readonly (readonly [removed: string, importers: string])[] = [
  [SCRIPTS, `${SCRIPTS} html`],
  [`${STYLES} json svg png jpg jpeg gif webp woff woff2 ttf`, `${SCRIPTS} ${STYLES} html`],
  ["h hh hpp hxx", C],
  ["java kt", "java kt"],
  ["cs", "csproj"],
  ["sh", "sh yml"],
  ...["py", "rs", "go", "rb", "php", "dart"].map((extension) => [extension, extension] as const),
];

/** Nothing imports a test or a tool's settings, and what a bundler wrote is named by other bundles only. */
const NEVER_IMPORTED =
  /[._](?:test|spec|stories|cy)\.\w+$|(?:^|\/)(?:test_\w+\.py$|build\/|\.[^/]+$)|Test\.(?:php|java|kt)$|^[\w-]+\.config\.\w+$/;
/** The manifests that mark a package whose files other packages do not name. */
const MANIFESTS = ["package.json", "Cargo.toml"];

/** The references that hold the name of a file that the change deletes or renames. */
export async function usesOfRemoved(change: Change, after: Tree): Promise<Use[]> {
  const names = new Set<string>();
  const globs = new Set<string>();
  for (const { status, oldPath } of change) {
    if (names.size >= LIMITS.removedNames) break;
    if ((status !== "deleted" && status !== "renamed") || NEVER_IMPORTED.test(oldPath)) continue;
    if (isKind(oldPath, "generated", "fixture", "migration")) continue;
    const importers = IMPORTERS.find(([removed]) => removed.split(" ").includes(extensionOf(oldPath)))?.[1];
    const name = importers && await importedName(oldPath, after);
    if (!name) continue;
    names.add(name);
    const manifest = /\b(?:js|rs)\b/.test(importers) && await nearestFile(after, oldPath, ...MANIFESTS);
    const patterns = withEndings("*.", importers);
    for (const glob of await globsAround(after, oldPath, patterns, folderOf(manifest || ""))) globs.add(glob);
  }
  return names.size > 0 ? await usesNaming([...names], [...globs], after) : [];
}

/** The word that an import of the file must hold. Where a whole folder is gone, that is the folder's name. */
async function importedName(path: string, after: Tree): Promise<string | undefined> {
  const gone = await outermostAbsent(after, path);
  if (gone !== path) return baseName(gone);
  // Go imports folders.
  if (path.endsWith(".go")) return undefined;
  // A file that was only ported keeps its imports.
  const ported = path.replace(/\.java$/, ".kt").replace(/\.js(x?)$/, ".ts$1");
  if (ported !== path && await after.entry(ported)) return undefined;
  const stem = baseName(path).replace(/^_(?=.*\.scss$)|(?:\.d)?\.\w+$/g, "");
  return /^(?:index|mod|__init__)$/.test(stem) ? baseName(folderOf(path)) : stem;
}

/** The references that hold one of the words, in the files that match a glob. */
export async function usesNaming(words: string[], globs: string[], tree: Tree): Promise<Use[]> {
  return (await tree.search(words, globs)).flatMap(({ path, line, text }) =>
    apparentReferences(path, `${text}\n`, { firstLine: line }).map((reference) => ({ from: path, reference }))
  );
}
