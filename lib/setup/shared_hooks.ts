// A folder of hooks that other repositories share runs jevet only in those that hold a switch file.
import { settingsFolder } from "../jev/key_store.ts";
import { writeWhole } from "../store.ts";
import { exists, readText } from "./files.ts";
import type { HookName } from "./hook_lines.ts";
import { COMMON_DIR } from "./launcher.ts";
import type { Site, Step } from "./step.ts";

const switchIn = (commonDir: string, hook: HookName) => `${commonDir}/jevet/${hook}.on`;

/** The list of every switch, by which the last repository to leave knows that it is the last. */
const listPath = () => `${settingsFolder()}/shared-hooks`;

export const isSwitchedOn = (hook: HookName) => `[ -e "${switchIn(COMMON_DIR, hook)}" ]`;

function otherSwitches(site: Site, hook: HookName): string[] {
  return readText(listPath())?.split("\n").filter((path) =>
    path !== switchIn(site.commonDir, hook) && exists(path)
  ) ?? [];
}

export function isUsedElsewhere(site: Site, hook: HookName): boolean {
  return otherSwitches(site, hook).some((path) => path.endsWith(switchIn("", hook)));
}

export function switchSteps(site: Site, hook: HookName): Step[] {
  const path = switchIn(site.commonDir, hook);
  if (exists(path) !== site.uninstall) return [];
  const text = site.uninstall
    ? `turned the shared ${hook} hook off for this repository`
    : `other repositories share that ${hook} hook (core.hooksPath): it runs jevet only where you ran jevet init`;
  const apply = () => {
    writeWhole(listPath(), [...otherSwitches(site, hook), ...site.uninstall ? [] : [path]].join("\n"));
    site.uninstall ? Deno.removeSync(path) : writeWhole(path, "");
  };
  return [{ outcome: "pass", text, apply }];
}
