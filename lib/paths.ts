// Paths with `/` between their names. Most start at the repository's root, whose own folder is `""`.
import { LIMITS } from "./limits.ts";

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function pathInFolder(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** The part of a path below a folder that holds it; `""` for the folder itself. */
export function pathBelow(folder: string, path: string): string {
  return folder === "" ? path : path.slice(folder.length + 1);
}

/** Every folder that holds the path, from the nearest to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  while (folders.at(-1) !== "") folders.push(folderOf(folders.at(-1)!));
  return folders;
}

/** Joins the parts and follows `.` and `..`. A path that leaves the repository starts with `..`. */
export function joinPath(...parts: string[]): string {
  const joined = parts.filter(Boolean).join("/");
  if (!/(?:^|\/)(?:[./]|$)/.test(joined)) return joined;
  const names: string[] = [];
  for (const name of joined.split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}

const ABOVE_ROOT = /^(?:\.\.(?:\/|$))+/;

/** Where a relative path leads from a folder. Undefined if it leaves the repository, or is too long for a path. */
export function resolvePath(folder: string, relative: string): string | undefined {
  if (relative.length > LIMITS.pathCharacters) return undefined;
  const path = joinPath(folder, relative);
  return ABOVE_ROOT.test(path) ? undefined : path;
}

/** Where a relative path leads from a file's folder, if each `..` too many stays at the root. */
export function pathFromFile(file: string, relative: string): string {
  return joinPath(folderOf(file), relative).replace(ABOVE_ROOT, "");
}

/** The same for paths that macOS and Windows take for one. */
export function foldedPath(path: string): string {
  return path.normalize().toLowerCase();
}
