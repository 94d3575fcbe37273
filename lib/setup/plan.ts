import type { AgentName } from "../guard/hosts/hosts.ts";
import { exists } from "../store.ts";
import { AGENT_NAMES, agentSteps } from "./agents.ts";
import { generatedFileSteps } from "./generated_file.ts";
import { removeSessions } from "./guard_sessions.ts";
import { readHabits } from "./habits.ts";
import { findHookFolders, type HookFolder } from "./hook_folder.ts";
import { HOOK_NAMES } from "./hook_lines.ts";
import { addHook } from "./hooks.ts";
import type { Installation } from "./installation.ts";
import { hasFullPush } from "./installed_hooks.ts";
import { launcherSteps } from "./launcher.ts";
import { removeHook } from "./remove_hooks.ts";
import { STARTER_PATH, starterPolicy } from "./starter_policy.ts";
import type { Step } from "./step.ts";
import { taskSteps } from "./tasks/steps.ts";
import { WORKFLOW, WORKFLOW_PATH } from "./templates.ts";

/** What was asked for, besides the hooks that every repository gets. */
export interface Extras {
  prePush?: boolean;
  agents: readonly AgentName[];
  github?: boolean;
  policy?: boolean;
  tasks?: boolean;
}

/** A function, since two parts may edit one file: the second must be planned afresh once the first is applied. */
type Part = () => Step[] | Promise<Step[]>;

/** The parts of a set-up, in order. */
export async function setupParts(opened: Installation, extras: Extras): Promise<Part[]> {
  const folders = await findHookFolders(opened);
  const install = { ...opened, fullPush: extras.prePush || hasFullPush(opened, folders) };
  const parts = (install.uninstall ? partsToRemove : partsToAdd)(install, folders, extras);
  return parts.filter((part) => typeof part === "function");
}

function partsToAdd(install: Installation, folders: HookFolder[], { agents, github, policy, tasks }: Extras) {
  const cure = "it needs no key; to ask the model too: gh secret set TYPESAFE_API_KEY";
  return [
    () => launcherSteps(install),
    ...HOOK_NAMES.flatMap((hook) => folders.map((folder) => () => addHook(install, folder, hook))),
    ...agents.map((name) => () => agentSteps(install, name)),
    github && (() => workflowSteps(install).map((step) => step.apply ? { ...step, cure } : step)),
    policy && (() => starterSteps(install)),
    tasks && (() => taskSteps(install)),
  ];
}

/** Only the extras that are named, or else everything. */
function partsToRemove(install: Installation, folders: HookFolder[], extras: Extras) {
  const { prePush, github, policy, tasks } = extras;
  const isAll = !prePush && !github && !policy && !tasks && extras.agents.length === 0;
  const agents = isAll ? AGENT_NAMES : extras.agents;
  return [
    isAll && (() => launcherSteps(install)),
    isAll && (() => removeHook(install, folders, "commit-msg")),
    (isAll || prePush) && (() => removeHook(install, folders, "pre-push")),
    ...agents.map((name) => () => agentSteps(install, name)),
    () => removeSessions(install, agents),
    (isAll || github) && (() => workflowSteps(install)),
    // The starter is recognised only once the tasks are out of it.
    (isAll || tasks) && (() => taskSteps(install)),
    (isAll || policy) && (() => starterSteps(install)),
  ];
}

function workflowSteps(install: Installation): Step[] {
  return generatedFileSteps(install, WORKFLOW_PATH, WORKFLOW, "checks each pull request");
}

async function starterSteps(install: Installation): Promise<Step[]> {
  if (install.uninstall && !exists(`${install.root}/${STARTER_PATH}`)) return [];
  // A second policy file beside it would be an error on every run.
  if (!install.uninstall && exists(`${install.root}/.jevet.yaml`)) {
    return [{ outcome: "skipped", text: "left .jevet.yaml as it is: it is the policy already" }];
  }
  const text = starterPolicy(await readHabits(install));
  return generatedFileSteps(install, STARTER_PATH, text, "proposes settings for this repository");
}
