import { folderOf } from "../paths.ts";
import { JevetError } from "../errors.ts";
import { exists, textIfAny } from "../store.ts";
import { removalOf } from "./declared_hooks.ts";
import { displayPath } from "./files.ts";
import { inlineSteps, isOnlyJevets } from "./hook_file.ts";
import type { HookFolder } from "./hook_folder.ts";
import type { HookName } from "./hook_lines.ts";
import type { Installation } from "./installation.ts";
import { foldersToSearch, hookPaths } from "./installed_hooks.ts";
import { lefthookFile, lefthookSteps } from "./lefthook.ts";
import { hasBlock } from "./marked_block.ts";
import { isMoved, isMovedCopyOf, movedPath, restoreHook } from "./moved_hook.ts";
import { behindPreCommit } from "./pre_commit.ts";
import { isLastUser, switchOffSteps } from "./shared_hooks.ts";
import type { Step } from "./step.ts";
import { declaredJevets } from "./user_calls.ts";

/** Takes jevet out of every place where it may have been put, or moved since by a hook manager. */
export function removeHook(install: Installation, inUse: readonly HookFolder[], hook: HookName): Step[] {
  const removable = inUse.filter(({ path, kind }) => kind !== "shared" || isLastUser(install, path, hook));
  const lefthook = lefthookFile(install);
  return [
    ...foldersToSearch(install, removable).flatMap((folder) => {
      const steps = hookPaths(folder, hook).flatMap((path) => unwrapSteps(install, path, hook));
      return steps.length === 0 && isMoved(folder, hook) ? [strandedHookStep(install, folder, hook)] : steps;
    }),
    ...lefthook ? lefthookSteps(install, lefthook, hook) : [],
    ...switchOffSteps(install, inUse.map(({ path }) => path), hook),
    ...declaredJevets(install, hook).map((each): Step => ({
      outcome: "warn",
      text:
        `hook.${each.name} in git's ${each.scope} configuration still runs jevet, and init did not write it`,
      cure: removalOf(each),
    })),
  ];
}

/** Restores a moved hook that no script of jevet's runs: `init` was interrupted, or the script was deleted. */
function strandedHookStep(install: Installation, folder: string, hook: HookName): Step {
  const path = behindPreCommit(`${folder}/${hook}`);
  if (!exists(path) || isMovedCopyOf(path, hook)) return restoreStep(install, path, hook);
  const moved = displayPath(install, movedPath(folder, hook));
  return {
    outcome: "skipped",
    text: `your earlier hook stays in ${moved}, since another has taken its place`,
  };
}

/** Takes jevet out of a hook, and puts back the one that jevet's script replaced. */
function unwrapSteps(install: Installation, path: string, hook: HookName): Step[] {
  const folder = folderOf(path);
  if (!hasBlock(textIfAny(path), hook) || !isMoved(folder, hook)) return inlineSteps(install, path, hook);
  if (isOnlyJevets(path, hook)) return [restoreStep(install, path, hook)];
  const [name, moved] = [path, movedPath(folder, hook)].map((file) => displayPath(install, file));
  throw new JevetError(
    `${name} has lines of yours, and so has ${moved}: move them into one of the two, then try again`,
  );
}

function restoreStep(install: Installation, path: string, hook: HookName): Step {
  const text = `put your own ${displayPath(install, path)} back`;
  return { outcome: "pass", text, apply: () => restoreHook(path, hook) };
}
