import { baseName } from "../change/kinds.ts";
import { folderOf } from "../paths.ts";
import { JevetError } from "../errors.ts";
import { exists, namesIn } from "../store.ts";
import { shellWord } from "../words.ts";
import { isFolder, isInside, nearestExisting, realPath } from "./files.ts";
import type { Installation } from "./installation.ts";

/** Where git looks for hooks, and who else sees that folder. */
export interface HookFolder {
  path: string;
  /** This clone alone, the team through the work tree, other repositories, or husky's generated folder. */
  kind: "private" | "tracked" | "shared" | "husky";
}

interface HooksPathSetting {
  scope: string;
  value: string;
}

/** The folder in force. Where a variable sets it, also the one that git uses without that variable. */
export async function findHookFolders(install: Installation): Promise<HookFolder[]> {
  const args = ["config", "-z", "--show-scope", "--type=path", "--get-all", "core.hooksPath"];
  const rows = (await install.git.query(args))?.matchAll(/([^\0]*)\0([^\0]*)\0/g) ?? [];
  // The last is the runner's own setting, which turns hooks off.
  const settings = [
    { scope: "default", value: `${install.commonDir}/hooks` },
    ...Array.from(rows, ([, scope = "", value = ""]) => ({ scope, value })).slice(0, -1),
  ];
  const inForce = settings.at(-1)!;
  const fault = whyNoHooksRun(install, inForce);
  if (fault && !install.uninstall) throw new JevetError(`${fault}: ${cureFor(install, inForce)}`);
  const folders = [inForce, settings.findLast(({ scope }) => scope !== "command")!]
    .filter((setting) => !whyNoHooksRun(install, setting))
    .map((setting) => folderAt(install, resolvedPath(install, setting)));
  return folders.filter(({ path }, index) => index === 0 || path !== folders[0]!.path);
}

const isAbsolute = (path: string) => /^(?:[a-z]:)?[\\/]/i.test(path);

function resolvedPath({ root }: Installation, { value }: HooksPathSetting): string {
  return realPath(isAbsolute(value) ? value : `${root}/${value}`.replace(/\/+$/, ""));
}

function whyNoHooksRun(install: Installation, setting: HooksPathSetting): string | undefined {
  const { scope, value } = setting;
  const cause = `its ${scope === "command" ? "environment's" : scope} core.hooksPath is "${value}"`;
  if (/^(?:|\/dev\/null|nul)$/i.test(value) || !isFolder(nearestExisting(resolvedPath(install, setting)))) {
    return `git runs no hooks here, since ${cause}, which is no folder`;
  }
  // In a linked work tree, .git is a file.
  if (/^(?:\.\/)?\.git\//.test(value) && namesIn(`${install.commonDir}/worktrees`).length > 0) {
    return `git runs no hooks in this repository's linked work trees, since ${cause}`;
  }
}

function cureFor({ commonDir }: Installation, { scope }: HooksPathSetting): string {
  if (scope === "default") return "move that file away";
  if (scope === "command") return "take it out of GIT_CONFIG_COUNT or GIT_CONFIG_PARAMETERS";
  const unset = `run git config --${scope} --unset-all core.hooksPath`;
  if (scope === "local" || scope === "worktree") return unset;
  const own = shellWord(`${commonDir}/hooks`);
  return `${unset}, or for this repository alone git config core.hooksPath ${own}`;
}

function folderAt({ root, commonDir }: Installation, path: string): HookFolder {
  if (isInside(commonDir, path)) return { path, kind: "private" };
  if (baseName(path) === "_" && (exists(`${path}/h`) || baseName(folderOf(path)) === ".husky")) {
    return { path, kind: "husky" };
  }
  return { path, kind: isInside(root, path) ? "tracked" : "shared" };
}
