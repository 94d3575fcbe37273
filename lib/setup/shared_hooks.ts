// A folder of hooks that other repositories share runs jevet only in those that hold a switch file.
// The folder lists their ids, which outlast a move, so that the last to leave knows that it is the last.
import { writeWhole } from "../store.ts";
import { exists, readText, writeText } from "./files.ts";
import type { HookName } from "./hook_lines.ts";
import { COMMON_DIR } from "./launcher.ts";
import type { Site, Step } from "./step.ts";

const switchIn = (commonDir: string, hook: HookName) => `${commonDir}/jevet/${hook}.on`;
const listIn = (folder: string, hook: HookName) => `${folder}/.jevet-${hook}-users`;
const usersOf = (folder: string, hook: HookName): string[] =>
  readText(listIn(folder, hook))?.match(/\S+/g) ?? [];

export const isSwitchedOn = (hook: HookName) => `[ -e "${switchIn(COMMON_DIR, hook)}" ]`;

/** The id in this repository's switch, unless it was copied from a repository that still has it. */
function ownId(site: Site, hook: HookName): string | undefined {
  const path = switchIn(site.commonDir, hook);
  const text = readText(path);
  const [id, origin = path] = text?.split("\n") ?? [];
  return origin !== path && exists(origin) && readText(origin) === text ? undefined : id || undefined;
}

export function isLastUser(site: Site, folder: string, hook: HookName): boolean {
  return usersOf(folder, hook).join() === ownId(site, hook);
}

export function switchOnSteps(site: Site, folder: string, hook: HookName): Step[] {
  const path = switchIn(site.commonDir, hook);
  const id = ownId(site, hook) ?? crypto.randomUUID();
  if (usersOf(folder, hook).includes(id)) return [];
  return [{
    outcome: "pass",
    text:
      `other repositories share that ${hook} hook (core.hooksPath): it runs jevet only where you ran jevet init`,
    apply() {
      writeText(listIn(folder, hook), `${[...usersOf(folder, hook), id].join("\n")}\n`);
      writeWhole(path, `${id}\n${path}`);
    },
  }];
}

export function switchOffSteps(site: Site, folders: readonly string[], hook: HookName): Step[] {
  const path = switchIn(site.commonDir, hook);
  if (!exists(path)) return [];
  const apply = () => {
    for (const folder of folders.filter((folder) => exists(listIn(folder, hook)))) {
      const others = usersOf(folder, hook).filter((id) => id !== ownId(site, hook));
      if (others.length > 0) writeText(listIn(folder, hook), `${others.join("\n")}\n`);
      else Deno.removeSync(listIn(folder, hook));
    }
    Deno.removeSync(path);
  };
  return [{ outcome: "pass", text: `turned the shared ${hook} hook off for this repository`, apply }];
}
