import { baseName } from "../change/kinds.ts";
import { JevetError, messageOf } from "../errors.ts";
import { sha256Hex } from "../hash.ts";
import { assertUtf8 } from "../policy/yaml.ts";
import { folderOf, ignoringFailure, writeWhole } from "../store.ts";
import type { Site, Step } from "./step.ts";

/** True of a dangling link too. */
export const exists = (path: string) => ignoringFailure(() => Deno.lstatSync(path)) !== undefined;
export const linkTarget = (path: string) => ignoringFailure(() => Deno.readLinkSync(path));
export const namesIn = (folder: string) =>
  ignoringFailure(() => Array.from(Deno.readDirSync(folder), ({ name }) => name)) ?? [];

export const isFolder = (path: string) => ignoringFailure(() => Deno.statSync(path).isDirectory) ?? false;

/** The path itself, or the closest of its parents that exists. */
export function nearestExisting(path: string): string {
  return exists(path) || !path.includes("/") ? path || "/" : nearestExisting(folderOf(path));
}

export function isExecutable(path: string): boolean {
  return Deno.build.os === "windows" ||
    Boolean((ignoringFailure(() => Deno.statSync(path).mode) ?? 0) & 0o100);
}

/** A path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  return ignoringFailure(() => Deno.realPathSync(path).replaceAll("\\", "/")) ??
    (path.includes("/") ? `${realPath(folderOf(path))}/${baseName(path)}` : path);
}

export const isInside = (folder: string, path: string) =>
  `${realPath(path)}/`.startsWith(`${realPath(folder)}/`);

/** A path as it is shown: from the root, if it lies there. */
export const shown = ({ root }: Site, path: string) =>
  path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;

/** A file's text, BOM and all, so that it can be written back as it was. */
export function readText(path: string): string | undefined {
  try {
    return Deno.readTextFileSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw new JevetError(`cannot read "${path}": ${messageOf(error)}`);
  }
}

/** Replaces a file's text in one go, through any link. Without `mode`, the file keeps its own. */
export function writeText(path: string, text: string, mode?: number): void {
  const real = realPath(path);
  const kept = mode ?? ignoringFailure(() => Deno.statSync(real).mode) ?? 0o644;
  writeWhole(real, text);
  if (Deno.build.os !== "windows") Deno.chmodSync(real, kept & 0o777);
}

/** The note that a folder was there, empty, before jevet wrote into it. */
const emptyMark = (site: Site, folder: string) => `${site.commonDir}/jevet/originals/${sha256Hex(folder)}`;

/** Removes a file, and the folders that jevet made for it in the work tree if this leaves them empty. */
export function removeFile(site: Site, path: string): void {
  Deno.removeSync(path);
  if (path.startsWith(`${site.commonDir}/`)) return;
  for (let folder = folderOf(path); folder.startsWith(`${site.root}/`); folder = folderOf(folder)) {
    if (linkTarget(folder) || namesIn(folder).length > 0) return;
    if (exists(emptyMark(site, folder))) return Deno.removeSync(emptyMark(site, folder));
    Deno.removeSync(folder);
  }
}

/** How jevet's part goes into a file and comes out again. Undefined stands for no file. */
export interface Edit {
  /** What the part is for, as in "runs jevet on each commit". */
  purpose: string;
  add(text: string | undefined): string;
  remove(text: string): string | undefined;
  /** The mode of a new file. */
  mode?: number;
}

/** The step that makes an edit, or undoes it; none where there is nothing to undo. */
export function editFile(site: Site, path: string, { purpose, add, remove, mode }: Edit): Step[] {
  const name = shown(site, path);
  const before = readText(path);
  // Removing cannot tell a file or a list that was empty from one that was not there, so such originals are kept.
  const originalOf = (bare: string | undefined) =>
    `${site.commonDir}/jevet/originals/${sha256Hex(`${path}\0${bare}`)}`;
  const after = !site.uninstall ? add(before) : before === undefined ? before : remove(before);
  if (after === before) {
    return site.uninstall ? [] : [{ outcome: "skipped", text: `${name} already ${purpose}` }];
  }
  assertUtf8({ name, text: before ?? "" });

  if (site.uninstall) {
    const restored = readText(originalOf(after)) ?? after;
    const apply = () => {
      restored === undefined ? removeFile(site, path) : writeText(path, restored);
      ignoringFailure(() => Deno.removeSync(originalOf(after)));
    };
    return [{
      outcome: "pass",
      text: restored === undefined ? `removed ${name}` : `took jevet out of ${name}`,
      apply,
    }];
  }
  const bare = remove(after!);
  const apply = () => {
    if (before !== undefined && bare !== before && remove(before) === before) {
      writeWhole(originalOf(bare), before);
    }
    const folder = nearestExisting(folderOf(path));
    if (namesIn(folder).length === 0) writeWhole(emptyMark(site, folder), "");
    writeText(path, after!, before === undefined ? mode : undefined);
  };
  return [{
    outcome: "pass",
    text: `${before === undefined ? "wrote" : "edited"} ${name}: it ${purpose}`,
    apply,
  }];
}

/** The full path of a file of the work tree. A cloned repository's link must not steer a write elsewhere. */
export function inWorkTree(site: Site, name: string): string {
  const path = `${site.root}/${name}`;
  if (site.uninstall || isInside(site.root, path)) return path;
  throw new JevetError(
    `${name} is a link that leads out of the repository: put a file of its own there first`,
  );
}

/** A file that is all jevet's until the user changes it. From then on it is theirs. */
export function wholeFile(site: Site, name: string, text: string, purpose: string): Step[] {
  const path = inWorkTree(site, name);
  const present = readText(path);
  if (present === undefined || present.replaceAll("\r\n", "\n") === text) {
    return editFile(site, path, { purpose, add: (same) => same ?? text, remove: () => undefined });
  }
  return [{ outcome: "skipped", text: `left ${name} as it is: it is not as jevet writes it` }];
}
