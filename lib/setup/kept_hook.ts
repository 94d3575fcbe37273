// A hook that cannot take shell lines moves to a twin of its folder. It keeps its name and its depth, and its
// neighbours are linked in, so that a hook that looks at itself, and a relative link, work as they did.
import { baseName } from "../change/kinds.ts";
import { folderOf, ignoringFailure } from "../store.ts";
import { exists, isFolder, linkTarget, namesIn, writeText } from "./files.ts";
import { type HookName, HOOKS } from "./hook_lines.ts";

const SUFFIX = ".before-jevet";
const IGNORE = `${["*", ...[".gitignore", ...Object.keys(HOOKS)].map((name) => `!${name}`)].join("\n")}\n`;

export const keptPath = (folder: string, name: string) => `${folder}${SUFFIX}/${name}`;

function isNeighbour(folder: string, name: string): boolean {
  return linkTarget(keptPath(folder, name)) === `../${baseName(folder)}/${name}`;
}

export function isKept(folder: string, name: string): boolean {
  return exists(keptPath(folder, name)) && !isNeighbour(folder, name);
}

/** A neighbour that a hook may search, as a dispatcher does. A search need not follow the twin's links. */
export function searchableNeighbour(folder: string, hook: HookName): string | undefined {
  return namesIn(folder).find((name) =>
    isFolder(`${folder}/${name}`) ||
    (name.startsWith(hook) && !/^(?:\.sample|\.legacy|\.old)?$/.test(name.slice(hook.length)))
  );
}

export const runsKeptHook = (text: string, hook: HookName) => text.includes(`${SUFFIX}/${hook}`);

/** The shell lines that run a kept hook. One that was not executable stays off, and one that is lost blocks. */
export function chainLines(hook: HookName): string[] {
  return [
    "# The hook that was here before runs from a twin of this folder, among links to its neighbours.",
    `here=$(CDPATH='' cd -P -- "\${0%/*}" && pwd)`,
    `kept="$here${SUFFIX}/${hook}"`,
    'if [ "$kept" -ef "$0" ] || { [ ! -e "$kept" ] && [ ! -L "$kept" ]; }; then',
    '  echo "jevet: the hook $kept is missing: put it back, or run jevet init --uninstall" >&2',
    "  exit 1",
    "fi",
    'for file in "$here"/* "$here"/.[!.]*; do',
    `  link="$here${SUFFIX}/\${file##*/}"`,
    '  [ ! -e "$file" ] || [ -e "$link" ] || [ -L "$link" ] || ln -s "../${here##*/}/${file##*/}" "$link"',
    '  [ ! -d "$file" ] || echo "jevet: $kept sees $file only as a link; run jevet doctor" >&2',
    "done",
    '[ ! -x "$kept" ] || "$kept" "$@" || exit',
  ];
}

export function keepHook(path: string, hook: HookName): void {
  const folder = folderOf(path);
  const kept = keptPath(folder, hook);
  if (!exists(keptPath(folder, ".gitignore"))) writeText(keptPath(folder, ".gitignore"), IGNORE);
  // Another installer has overwritten jevet's hook, and would have overwritten the one kept here too.
  if (isKept(folder, hook)) Deno.renameSync(kept, `${kept}.${Date.now()}`);
  Deno.renameSync(path, kept);
}

/** Puts a kept hook back. With the last one, the twin goes, and what the hooks wrote there moves home. */
export function restoreHook(path: string, hook: HookName): void {
  const folder = folderOf(path);
  Deno.renameSync(keptPath(folder, hook), path);
  if (Object.keys(HOOKS).some((name) => isKept(folder, name))) return;
  for (const name of namesIn(folder + SUFFIX)) {
    if (name === ".gitignore" || isNeighbour(folder, name)) Deno.removeSync(keptPath(folder, name));
    else if (!exists(`${folder}/${name}`)) Deno.renameSync(keptPath(folder, name), `${folder}/${name}`);
  }
  ignoringFailure(() => Deno.removeSync(folder + SUFFIX));
}
