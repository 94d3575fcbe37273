import { AGENT_HOSTS, type AgentName } from "../guard/hosts/hosts.ts";
import { agentObstacles } from "./agent_obstacles.ts";
import { AGENT_NAMES, agentSteps, hasGuardHooks } from "./agents.ts";
import { findHookFolders } from "./hook_folder.ts";
import type { HookName } from "./hook_lines.ts";
import { addHook } from "./hooks.ts";
import { hasFullPush, isInstalled } from "./installed_hooks.ts";
import type { Installation } from "./installation.ts";
import type { Step } from "./step.ts";

/** Plans `init` without applying it. Each step that would change something is a problem. */
export async function diagnoseHooks(opened: Installation): Promise<Step[]> {
  const folders = await findHookFolders(opened);
  const install = { ...opened, fullPush: hasFullPush(opened, folders) };
  const adding = (hook: HookName) => folders.flatMap((folder) => addHook(install, folder, hook));
  // The push hook may have been removed on purpose, so its absence is only a warning.
  const isOptional = !isInstalled(install, folders, "pre-push");
  const push = asDiagnosis(adding("pre-push"), "the pre-push hook").map((step): Step =>
    isOptional && step.outcome === "fail" ? { ...step, outcome: "warn" } : step
  );
  const agents = AGENT_NAMES.filter((name) => hasGuardHooks(install, name));
  return [
    ...asDiagnosis(adding("commit-msg"), "the commit-msg hook"),
    ...push,
    ...agents.flatMap((name) => diagnoseAgent(install, name)),
  ];
}

function diagnoseAgent(install: Installation, name: AgentName): Step[] {
  const { title } = AGENT_HOSTS[name];
  const steps = asDiagnosis(agentSteps(install, name), `${title}'s guard`, ` --agent ${name}`);
  const obstacles = agentObstacles(install, name);
  return [...steps.filter(({ outcome }) => outcome !== "pass" || obstacles.length === 0), ...obstacles];
}

/** What doctor says of one part, given the steps that `init`, with these flags, would take for it. */
function asDiagnosis(steps: readonly Step[], part: string, flags = ""): Step[] {
  if (steps.some((step) => step.apply)) {
    const text = `${part} is missing, off or out of date`;
    return [{ outcome: "fail", text, cure: `run jevet init${flags}` }];
  }
  const left = steps.find(({ outcome }) => outcome === "warn");
  if (left) return [{ ...left, outcome: "fail" }];
  return [
    ...steps.slice(0, 1).map(({ text }): Step => ({ outcome: "pass", text: text.replace(" already ", " ") })),
    ...steps.filter((step) => step.runsTwice).map((step): Step => ({ ...step, outcome: "warn" })),
  ];
}
