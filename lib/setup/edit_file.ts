import { folderOf } from "../paths.ts";
import { JevetError } from "../errors.ts";
import { sha256Hex } from "../hash.ts";
import { assertUtf8 } from "../policy/yaml.ts";
import { exists, namesIn, removeIfThere } from "../store.ts";
import { displayPath, isInside, linkTarget, nearestExisting, readText, writeText } from "./files.ts";
import type { Installation } from "./installation.ts";
import type { Step } from "./step.ts";

/** A file that records that a folder was already there, and empty, before jevet wrote into it. */
const emptyMark = (install: Installation, folder: string) =>
  `${install.commonDir}/jevet/originals/${sha256Hex(folder)}`;

/** Removes a file, and the folders that jevet made for it in the work tree if this leaves them empty. */
function removeFile(install: Installation, path: string): void {
  Deno.removeSync(path);
  if (path.startsWith(`${install.commonDir}/`)) return;
  for (let folder = folderOf(path); folder.startsWith(`${install.root}/`); folder = folderOf(folder)) {
    if (linkTarget(folder) || namesIn(folder).length > 0) return;
    if (exists(emptyMark(install, folder))) return Deno.removeSync(emptyMark(install, folder));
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
export function editFile(install: Installation, path: string, edit: Edit): Step[] {
  return install.uninstall ? undoEdit(install, path, edit) : makeEdit(install, path, edit);
}

/**
 * Removing jevet's part cannot tell an empty file or list from one that was absent, so a copy of such a file is saved
 * here. `stripped` is what the removal will give.
 */
function savedOriginal({ commonDir }: Installation, path: string, stripped: string | undefined): string {
  return `${commonDir}/jevet/originals/${sha256Hex(`${path}\0${stripped}`)}`;
}

function makeEdit(install: Installation, path: string, { purpose, add, remove, mode }: Edit): Step[] {
  const name = displayPath(install, path);
  const before = readText(path);
  const after = add(before);
  if (after === before) return [{ outcome: "skipped", text: `${name} already ${purpose}` }];
  assertUtf8({ name, text: before ?? "" });
  const stripped = remove(after);
  const apply = () => {
    if (before !== undefined && stripped !== before && remove(before) === before) {
      writeText(savedOriginal(install, path, stripped), before, 0o600);
    }
    const folder = nearestExisting(folderOf(path));
    if (namesIn(folder).length === 0) writeText(emptyMark(install, folder), "");
    writeText(path, after, before === undefined ? mode : undefined);
  };
  const text = `${before === undefined ? "wrote" : "edited"} ${name}: it ${purpose}`;
  return [{ outcome: "pass", text, apply }];
}

function undoEdit(install: Installation, path: string, { remove }: Edit): Step[] {
  const name = displayPath(install, path);
  const before = readText(path);
  if (before === undefined) return [];
  const stripped = remove(before);
  if (stripped === before) return [];
  assertUtf8({ name, text: before });
  const original = savedOriginal(install, path, stripped);
  const restored = readText(original) ?? stripped;
  const apply = () => {
    if (restored === undefined) removeFile(install, path);
    else writeText(path, restored);
    removeIfThere(original);
  };
  const text = restored === undefined ? `removed ${name}` : `took jevet out of ${name}`;
  return [{ outcome: "pass", text, apply }];
}

/** The full path of a file of the work tree. A cloned repository's link must not steer a write elsewhere. */
export function inWorkTree(install: Installation, name: string): string {
  const path = `${install.root}/${name}`;
  if (install.uninstall || isInside(install.root, path)) return path;
  throw new JevetError(
    `${name} is a link that leads out of the repository: put a file of its own there first`,
  );
}
