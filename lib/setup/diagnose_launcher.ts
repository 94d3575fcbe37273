import { KEY_VARIABLES } from "../model/endpoint.ts";
import { exists } from "../store.ts";
import { VERSION } from "../version.ts";
import { AGENT_NAMES, hasGuardHooks } from "./agents.ts";
import { displayPath } from "./files.ts";
import { findHookFolders } from "./hook_folder.ts";
import { isInstalled } from "./installed_hooks.ts";
import { isOnPath, LAUNCHER, launcherSteps } from "./launcher.ts";
import type { Installation } from "./installation.ts";
import type { Step } from "./step.ts";

const LAUNCH_WAIT_MS = 20_000;

/** Whether the hooks start this jevet, another one, or none. */
export async function diagnoseLauncher(install: Installation): Promise<Step[]> {
  const path = `${install.commonDir}/${LAUNCHER}`;
  if (!exists(path)) return await diagnoseFallback(install);
  const name = displayPath(install, path);
  if ((await launcherSteps(install)).length === 0) {
    return [{ outcome: "pass", text: `${name} starts jevet ${VERSION}` }];
  }
  const cure = `run jevet init, to use this one (${VERSION})`;
  // A compiled binary may be allowed to run nothing but git.
  if (Deno.permissions.querySync({ name: "run", command: "sh" }).state !== "granted") {
    return [{ outcome: "warn", text: `${name} was written for another copy of jevet`, cure }];
  }
  const { stdout } = await new Deno.Command("sh", {
    args: ["-c", '"$0" --version', path],
    env: Object.fromEntries(KEY_VARIABLES.map((variable) => [variable, ""])),
    signal: AbortSignal.timeout(LAUNCH_WAIT_MS),
  }).output();
  const version = /^jevet (\S+)/.exec(new TextDecoder().decode(stdout))?.[1];
  if (!version) return [{ outcome: "fail", text: `${name} cannot start jevet, so nothing is checked`, cure }];
  const text = `${name} is out of date, or starts another copy of jevet (${version})`;
  return [{ outcome: "warn", text, cure }];
}

/** A fresh clone has the team's hooks and settings, and no launcher. */
async function diagnoseFallback(install: Installation): Promise<Step[]> {
  const hasHook = isInstalled(install, await findHookFolders({ ...install, uninstall: true }), "commit-msg");
  if (!hasHook && !AGENT_NAMES.some((name) => hasGuardHooks(install, name))) return [];
  if (isOnPath()) return [{ outcome: "pass", text: "they start the jevet on the PATH" }];
  const text = "jevet is not on the PATH, and this clone has no launcher";
  return [{ outcome: "fail", text, cure: "run jevet init" }];
}
