import { folderOf } from "../paths.ts";
import { exists, textIfAny } from "../store.ts";
import { type DeclaredHook, removalOf } from "./declared_hooks.ts";
import { inWorkTree } from "./edit_file.ts";
import { displayPath, readText, realPath } from "./files.ts";
import { inlineSteps, isOnlyJevets, lineFeedAttribute, runJevetSteps } from "./hook_file.ts";
import type { HookFolder } from "./hook_folder.ts";
import { type HookName, type HookOptions, purposeOf } from "./hook_lines.ts";
import type { Installation } from "./installation.ts";
import { isInstalled } from "./installed_hooks.ts";
import { lefthookFile, lefthookSteps } from "./lefthook.ts";
import { isMoved, movedPath } from "./moved_hook.ts";
import {
  behindPreCommit,
  isInPreCommit,
  NOT_IN_PRE_COMMIT,
  PRE_COMMIT_FILE,
  preCommitAdvice,
} from "./pre_commit.ts";
import { isSwitchedOn, SHARED_PUSH_FLAGS, switchOnSteps } from "./shared_hooks.ts";
import type { Step } from "./step.ts";
import { declaredJevets, isJevetCall } from "./user_calls.ts";

const isLefthooks = (path: string) => textIfAny(path).includes("call_lefthook");

/** Every step that makes git run jevet as this hook. */
export function addHook(install: Installation, folder: HookFolder, hook: HookName): Step[] {
  const declared = declaredJevets(install, hook);
  const describe = ({ name, scope }: DeclaredHook) => `hook.${name} in git's ${scope} configuration`;
  const sure = declared.find(({ command }) => isJevetCall(install, command, hook));
  if (sure && !isInstalled(install, [folder], hook)) {
    return [{ outcome: "skipped", text: `${describe(sure)} already ${purposeOf(hook, install)}` }];
  }
  return [
    ...hookFileSteps(install, folder, hook),
    ...declared.map((each): Step => ({
      outcome: "skipped",
      text: `${describe(each)} calls jevet too, so it may report twice`,
      cure: removalOf(each),
      runsTwice: true,
    })),
  ];
}

function hookFileSteps(install: Installation, folder: HookFolder, hook: HookName): Step[] {
  const path = `${folder.path}/${hook}`;
  if (folder.kind === "husky") {
    const steps = huskySteps(install, `${folderOf(folder.path)}/${hook}`, hook);
    if (exists(path)) return [...steps, ...turnedOffBy("HUSKY")];
    return [...steps, {
      outcome: "warn",
      text: "husky's hooks are not installed here, so git runs none",
      cure: "run npx husky",
    }];
  }
  const lefthook = lefthookFile(install);
  if (lefthook && isLefthooks(path)) {
    return [...lefthookSteps(install, lefthook, hook), ...turnedOffBy("LEFTHOOK")];
  }

  // Until a manager installs its hook, jevet's own does the work, and the manager's entry waits. Lefthook gets no entry
  // beside a hook of the user's, since installing lefthook's hook would turn that one off.
  const isFree = !exists(path) || (isOnlyJevets(path, hook) && !isMoved(folder.path, hook));
  return [
    ...gitHookSteps(install, folder, hook),
    ...lefthook && isFree ? lefthookSteps(install, lefthook, hook) : [],
    ...folder.kind === "private" && exists(`${install.root}/.husky`)
      ? huskySteps(install, inWorkTree(install, `.husky/${hook}`), hook)
      : [],
    ...hook === "commit-msg" ? preCommitAdvice(install) : [],
  ];
}

function turnedOffBy(variable: string): Step[] {
  if (!["0", "false"].includes(Deno.env.get(variable) ?? "")) return [];
  return [{ outcome: "warn", text: `the variable ${variable} turns the hooks off`, cure: "unset it" }];
}

function huskySteps(install: Installation, path: string, hook: HookName): Step[] {
  return withCommitAdvice(install, inlineSteps(install, path, hook), [path]);
}

/** Says what to commit, so that scripts written into the work tree run in every clone. */
function withCommitAdvice(install: Installation, steps: Step[], scripts: readonly string[]): Step[] {
  const folders = scripts.map((path) => displayPath(install, folderOf(path))).join(" together with ");
  const advice = {
    cure: `to share it, commit ${folders}, and add this to .gitattributes for those who use core.autocrlf:`,
    snippet: scripts.map((path) => lineFeedAttribute(install, path)),
  };
  return steps.map((step) => step.apply ? { ...step, ...advice } : step);
}

function gitHookSteps(install: Installation, folder: HookFolder, hook: HookName): Step[] {
  const own = `${folder.path}/${hook}`;
  const path = behindPreCommit(own);
  const config = readText(`${install.root}/${PRE_COMMIT_FILE}`);
  if (path !== own && !exists(path) && isInPreCommit(install, config ?? "", hook)) {
    return [{ outcome: "skipped", text: `${PRE_COMMIT_FILE} already ${purposeOf(hook, install)}` }];
  }
  const mayRunInPreCommit = folder.kind === "private" && config !== undefined && hook === "commit-msg";
  const options: HookOptions = {
    commonDir: folder.path === realPath(install.commonDir) + "/hooks" ? "${0%/*}/.." : undefined,
    pushFlags: folder.kind === "shared" ? SHARED_PUSH_FLAGS : undefined,
    conditions: [
      ...folder.kind === "shared" ? [isSwitchedOn(hook)] : [],
      ...mayRunInPreCommit ? [NOT_IN_PRE_COMMIT] : [],
    ],
  };
  const steps = runJevetSteps(install, path, hook, options);
  if (folder.kind === "shared") return [...steps, ...switchOnSteps(install, folder.path, hook)];
  if (folder.kind === "private") return steps;
  const hasMoved = isMoved(folder.path, hook) || steps.some((step) => step.movesHook);
  return withCommitAdvice(install, steps, hasMoved ? [path, movedPath(folder.path, hook)] : [path]);
}
