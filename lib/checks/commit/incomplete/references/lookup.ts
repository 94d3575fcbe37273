// What every resolver gives, and the steps that they share.
import { folderOf, foldersAbove, joinPath } from "../../../../paths.ts";
import { remembered, type Tree } from "../../../../change/view.ts";
import type { Reference } from "../../../../syntax/imports/references.ts";
import { allWhere, hasFolder, hasPathEndingIn } from "../tree_queries.ts";

/** Where a reference may lead. */
export interface Lookup {
  /** Any one of these satisfies it; the likeliest comes first. A folder's path ends in a slash. */
  paths: string[];
  /** Whether it surely names something of this repository, and not a package or a server's path. True if absent. */
  isLocal?(): boolean | Promise<boolean>;
  /** Whether something outside `paths` satisfies it. This may be slow, so it is asked last. */
  isSatisfiedElsewhere?(): Promise<boolean>;
}

/** `from` is the referring file. It gives nothing where the reference needs no file of the repository. */
export type Resolver = (
  reference: Reference,
  from: string,
  tree: Tree,
) => Lookup | undefined | Promise<Lookup | undefined>;

/** The path with each of the endings, which are separated by spaces. */
export function withEndings(path: string, endings: string): string[] {
  return endings.split(" ").map((ending) => (path + ending).replace(/^\//, ""));
}

/** A URL, or a path that a template, a variable or a wildcard completes. */
export const NOT_A_PATH = /^\/\/|[:$*{}<>%|\\]|\.\.\./;
/** The folders that servers, bundlers and template engines take paths from. */
export const SERVED_FOLDERS = "public static src assets wwwroot webapp resources docs templates";

const COMPILED_FROM: Record<string, string> = {
  js: ".js .ts .tsx .jsx",
  cjs: ".cjs .cts .ts",
  mjs: ".mjs .mts .ts",
  css: ".css .scss .sass .less",
  html: ".html .md .mdx .rst",
  md: ".md .mdx",
};

/** The path, and the files that it could be compiled from. */
export function sourcesOf(path: string): string[] {
  const [, stem, extension] = /^(.*)\.([cm]?js|css|html|md)$/.exec(path) ?? [];
  return stem ? withEndings(stem, COMPILED_FROM[extension!]!) : [path];
}

/** The folders above `from`, and those of their subfolders that the tree has. */
export function rootsAround(tree: Tree, from: string, subfolders: string): Promise<string[]> {
  const names = ["", ...subfolders.split(" ")];
  return remembered(tree, `roots ${subfolders} ${folderOf(from)}`, () => {
    const folders = foldersAbove(from).flatMap((above) => names.map((name) => joinPath(above, name)));
    return allWhere([...new Set(folders)], (folder) => hasFolder(tree, folder));
  });
}

/**
 * A look-up of some names along a search path that is only guessed. It is local if one of the roots has the folder
 * that the names are in, and a file with such a name under any other root satisfies it.
 */
export async function underRoots(
  tree: Tree,
  roots: readonly string[],
  names: string[],
): Promise<Required<Lookup>> {
  const folder = folderOf(names[0]!);
  const likely = folder === ""
    ? []
    : await allWhere(roots, (root) => hasFolder(tree, joinPath(root, folder)));
  const under = (root: string, name: string) => joinPath(root, name) + (name.endsWith("/") ? "/" : "");
  return {
    paths: (likely.length > 0 ? likely : roots).flatMap((root) => names.map((name) => under(root, name))),
    isLocal: () => likely.length > 0,
    isSatisfiedElsewhere: () => hasPathEndingIn(tree, names),
  };
}

/** The value of a JSON file that may have comments. It is `{}` where the file is missing or holds no object. */
export function readJson<T>(tree: Tree, path: string | undefined): Promise<Partial<T>> {
  return remembered(tree, `json ${path}`, async () => {
    const text = path && await tree.read(path);
    return text ? Object((await import("jsonc-parser")).parse(text)) : {};
  });
}
