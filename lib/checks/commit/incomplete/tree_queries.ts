// Small questions about a tree, each answered once.
import { baseName } from "../../../change/kinds.ts";
import { folderOf, foldersAbove, pathInFolder } from "../../../paths.ts";
import { remembered, type Tree, type TreeEntry } from "../../../change/view.ts";
import { LIMITS } from "../../../limits.ts";
import { apparentReferences, type Reference } from "../../../syntax/imports/references.ts";

const FOLDERS_AT_ONCE = 100;

/** Whether the tree has the file, or the folder if the path ends in a slash. */
export async function exists(tree: Tree, path: string): Promise<boolean> {
  const isFolder = path.endsWith("/");
  const entry = await tree.entry(isFolder ? path.slice(0, -1) : path);
  return entry !== undefined && (isFolder ? entry.kind !== "file" : entry.kind !== "folder");
}

export function hasFolder(tree: Tree, folder: string): Promise<boolean> {
  return exists(tree, `${folder}/`);
}

/** The outermost folder above an absent path that the tree lacks too; else the path itself. */
export async function outermostAbsent(tree: Tree, path: string): Promise<string> {
  return await firstWhere(foldersAbove(path).reverse(), async (folder) => !await hasFolder(tree, folder)) ??
    path;
}

/** Whether a link or a submodule is on the way to the path, so that the tree cannot tell what is there. */
export function isOutOfSight(tree: Tree, path: string): Promise<boolean> {
  const hides = async (folder: string) => /link|submodule/.test((await tree.entry(folder))?.kind ?? "");
  return anyOf(foldersAbove(path), hides);
}

type Test<T> = (item: T) => boolean | Promise<boolean>;

/** The first item that passes the test. */
export async function firstWhere<T>(items: Iterable<T>, test: Test<T>): Promise<T | undefined> {
  for (const item of items) if (await test(item)) return item;
}

export async function allWhere<T>(items: readonly T[], test: Test<T>): Promise<T[]> {
  const passes = await Promise.all(items.map(test));
  return items.filter((_, index) => passes[index]);
}

export async function anyOf<T>(items: Iterable<T>, test: Test<T>): Promise<boolean> {
  return await firstWhere(items, test) !== undefined;
}

/** Many of the paths may be names for one module, so those in a folder that is absent are passed over together. */
export async function firstExisting(tree: Tree, paths: Iterable<string>): Promise<string | undefined> {
  let last: { folder: string; isAbsent: boolean } | undefined;
  for (const path of paths) {
    const folder = folderOf(path);
    if (last?.folder === folder && last.isAbsent) continue;
    if (await exists(tree, path)) return path;
    if (last?.folder !== folder) last = { folder, isAbsent: !await tree.entry(folder) };
  }
}

/** The nearest file above `from` that has one of the names. */
export function nearestFile(tree: Tree, from: string, ...names: string[]): Promise<string | undefined> {
  const paths = () => foldersAbove(from).flatMap((folder) => names.map((name) => pathInFolder(folder, name)));
  return remembered(tree, `nearest ${names} ${folderOf(from)}`, () => firstExisting(tree, paths()));
}

/** The files anywhere in the tree whose path ends in the name; the folders, if the name ends in a slash. */
export async function pathsEndingIn(tree: Tree, name: string): Promise<string[]> {
  const isFolder = name.endsWith("/");
  const byName = await remembered(tree, `names ${isFolder}`, async () => {
    const files = (await remembered(tree, "files", () => tree.files())).map(({ path }) => path);
    return Map.groupBy(isFolder ? new Set(files.flatMap(foldersAbove)) : files, baseName);
  });
  const end = `/${name.replace(/^[./]*\/|\/$/g, "")}`;
  return byName.get(baseName(end))?.filter((path) => `/${path}`.endsWith(end)) ?? [];
}

export function hasPathEndingIn(tree: Tree, names: readonly string[]): Promise<boolean> {
  return anyOf(names, async (name) => (await pathsEndingIn(tree, name)).length > 0);
}

/** Globs for the names in the widest folder around the path, up to `top`, that is quick to search; else the path's. */
export async function globsAround(tree: Tree, path: string, names: string[], top = ""): Promise<string[]> {
  const folders = foldersAbove(path).filter((folder) => folder.length >= top.length).reverse();
  const folder = await firstWhere(folders, (at) => remembered(tree, `small ${at}`, () => isSmall(tree, at)));
  const escaped = (folder ?? path).replace(/[*?[\\]/g, "\\$&");
  return folder === undefined ? [escaped] : names.map((name) => pathInFolder(escaped, name));
}

/** How many entries lie under a folder, by its id. Neighbouring commits share nearly all of their folders. */
const sizes = new Map<string, number>();

/** This stops counting at the limit, so it costs the same in a repository of any size. */
async function isSmall(tree: Tree, top: string): Promise<boolean> {
  if (sizes.size > LIMITS.searchedEntries) sizes.clear();
  let counted = 0;
  async function sizeOf(folder: string): Promise<number> {
    const entries = await tree.list(folder);
    const unread: TreeEntry[] = [];
    let size = entries.length;
    for (const entry of entries.filter(({ kind }) => kind === "folder")) {
      if (entry.id && sizes.has(entry.id)) size += sizes.get(entry.id)!;
      else unread.push(entry);
    }
    counted += size;
    while (unread.length > 0 && counted <= LIMITS.searchedEntries) {
      await Promise.all(
        unread.splice(-FOLDERS_AT_ONCE).map(async ({ path, id }) => {
          const below = await sizeOf(path);
          size += below;
          if (id && counted <= LIMITS.searchedEntries) sizes.set(id, below);
        }),
      );
    }
    return size;
  }
  await sizeOf(top);
  return counted <= LIMITS.searchedEntries;
}

/** All that looks like a reference in one of the tree's files. */
export async function apparentReferencesIn(tree: Tree, path: string): Promise<Reference[]> {
  const text = await tree.read(path) ?? "";
  return remembered(tree, `apparent ${path}`, () => apparentReferences(path, text));
}
