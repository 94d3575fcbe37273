// A folder of hooks that other repositories share runs jevet only in those that have a switch file. Each switch holds
// an id, which survives moving the repository. The folder lists the ids, so that the last to uninstall removes the hook.
import { exists } from "../store.ts";
import { readText, writeText } from "./files.ts";
import type { HookName } from "./hook_lines.ts";
import { COMMON_DIR } from "./launcher.ts";
import type { Installation } from "./installation.ts";
import type { Step } from "./step.ts";

const switchIn = (commonDir: string, hook: HookName) => `${commonDir}/jevet/${hook}.on`;
const listIn = (folder: string, hook: HookName) => `${folder}/.jevet-${hook}-users`;
const usersOf = (folder: string, hook: HookName): string[] =>
  readText(listIn(folder, hook))?.match(/\S+/g) ?? [];

export const isSwitchedOn = (hook: HookName) => `[ -e "${switchIn(COMMON_DIR, hook)}" ]`;

export const hasSwitch = ({ commonDir }: Installation, hook: HookName) => exists(switchIn(commonDir, hook));

/** While this file exists, the shared pre-push hook only scans this repository's pushes for credentials. */
const secretsOnlyIn = (commonDir: string) => `${commonDir}/jevet/pre-push.secrets-only`;

export const SHARED_PUSH_FLAGS = `--pre-push $([ ! -e "${
  secretsOnlyIn(COMMON_DIR)
}" ] || echo --secrets-only)`;

export function hasSharedFullPush(install: Installation): boolean {
  return hasSwitch(install, "pre-push") && !exists(secretsOnlyIn(install.commonDir));
}

/** The id in this repository's switch, unless it was copied from a repository that still has it. */
function ownId(install: Installation, hook: HookName): string | undefined {
  const path = switchIn(install.commonDir, hook);
  const text = readText(path);
  const [id, origin = path] = text?.split("\n") ?? [];
  return origin !== path && exists(origin) && readText(origin) === text ? undefined : id || undefined;
}

export function isLastUser(install: Installation, folder: string, hook: HookName): boolean {
  return usersOf(folder, hook).join() === ownId(install, hook);
}

export function switchOnSteps(install: Installation, folder: string, hook: HookName): Step[] {
  const path = switchIn(install.commonDir, hook);
  const id = ownId(install, hook) ?? crypto.randomUUID();
  const secretsOnly = secretsOnlyIn(install.commonDir);
  const isListed = usersOf(folder, hook).includes(id);
  const changesPush = hook === "pre-push" && exists(secretsOnly) === install.fullPush;
  if (isListed && !changesPush) return [];
  return [{
    outcome: "pass",
    text:
      `other repositories share that ${hook} hook (core.hooksPath): it runs jevet only where you ran jevet init`,
    apply() {
      if (changesPush && install.fullPush) Deno.removeSync(secretsOnly);
      else if (changesPush) writeText(secretsOnly, "");
      if (!isListed) writeText(listIn(folder, hook), `${[...usersOf(folder, hook), id].join("\n")}\n`);
      writeText(path, `${id}\n${path}`);
    },
  }];
}

export function switchOffSteps(install: Installation, folders: readonly string[], hook: HookName): Step[] {
  const path = switchIn(install.commonDir, hook);
  if (!exists(path)) return [];
  const apply = () => {
    for (const folder of folders.filter((folder) => exists(listIn(folder, hook)))) {
      const others = usersOf(folder, hook).filter((id) => id !== ownId(install, hook));
      if (others.length > 0) writeText(listIn(folder, hook), `${others.join("\n")}\n`);
      else Deno.removeSync(listIn(folder, hook));
    }
    Deno.removeSync(path);
    const secretsOnly = secretsOnlyIn(install.commonDir);
    if (hook === "pre-push" && exists(secretsOnly)) Deno.removeSync(secretsOnly);
  };
  return [{ outcome: "pass", text: `turned the shared ${hook} hook off for this repository`, apply }];
}
