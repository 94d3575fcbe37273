import { CLAUDE_LOCAL_SETTINGS } from "../guard/hosts/claude.ts";
import type { SettingsSetup } from "../guard/hosts/host.ts";
import { AGENT_HOSTS, type AgentName } from "../guard/hosts/hosts.ts";
import { ignoringFailure } from "../errors.ts";
import { textIfAny } from "../store.ts";
import {
  commandFor,
  jevetFor,
  runsGuard,
  withCurrentCommand,
  withEntries,
  withoutEntries,
} from "./agent_entries.ts";
import { agentOffSteps } from "./agent_hooks_off.ts";
import { editFile, inWorkTree } from "./edit_file.ts";
import { generatedFileSteps } from "./generated_file.ts";
import { nodeAt, sourceIn } from "./json_edit.ts";
import type { Installation } from "./installation.ts";
import { hasBlock, withBlock, withoutBlock } from "./marked_block.ts";
import type { Step } from "./step.ts";

export const AGENT_NAMES = Object.keys(AGENT_HOSTS) as AgentName[];

export function agentSteps(install: Installation, name: AgentName): Step[] {
  const { title, setup } = AGENT_HOSTS[name];
  const purpose = `guards ${title}'s turns`;
  const steps = setup.kind === "shim"
    ? generatedFileSteps(install, setup.path, setup.source(jevetFor(name)), purpose)
    : editFile(install, inWorkTree(install, setup.path), {
      purpose,
      add: (text = "") => withEntries(withCurrentCommand(text, name), setup, name),
      remove: (text) => withoutEntries(text, setup, name),
    });
  if (name === "claude" && setup.kind === "settings") steps.push(...subfolderSteps(install, setup));
  if (install.uninstall) return steps;
  return [
    ...steps.map((step) => step.apply ? { ...step, cure: setup.note } : step),
    ...agentOffSteps(install, name),
  ];
}

/**
 * Claude Code started in a subfolder reads only the user's own settings from the root. These get the same hooks, with
 * the same flags, behind a test that leaves a session in the root to the shared ones.
 */
function subfolderSteps(install: Installation, shared: SettingsSetup): Step[] {
  const sharedText = textIfAny(`${install.root}/${shared.path}`);
  const flags = /guard claude((?: [\w=./:-]+)*)"/.exec(sharedText)?.[1] ?? "";
  const unlessInRoot = '[ -e "${CLAUDE_PROJECT_DIR:-.}/.git" ] ||';
  const setup: SettingsSetup = {
    ...shared,
    path: CLAUDE_LOCAL_SETTINGS,
    entries: (jevet) => shared.entries(`${unlessInRoot} ${jevet}`, flags),
  };
  const command = JSON.stringify(`${unlessInRoot} ${commandFor("claude")} guard claude${flags}`);
  const remove = (text: string) => withoutEntries(text, setup, "claude");
  return [
    ...editFile(install, inWorkTree(install, setup.path), {
      purpose: "guards Claude Code when it starts in a subfolder",
      add: (text = "") => withEntries(text.includes(command) ? text : remove(text) ?? "", setup, "claude"),
      remove,
    }),
    ...editFile(install, `${install.commonDir}/info/exclude`, {
      purpose: `keeps ${setup.path} out of git`,
      add(text = "") {
        // Git passes over a BOM only at the very start.
        const index = Number(text.startsWith("\ufeff"));
        return hasBlock(text, "claude")
          ? text
          : withBlock(text, "claude", { index, body: [`/${setup.path}`] });
      },
      remove: (text) => withoutBlock(text, "claude"),
    }),
  ];
}

/** Whether this work tree has the agent's plugin, or a hook of the agent's that runs the guard. */
export function hasGuardHooks({ root }: Installation, name: AgentName): boolean {
  const { kind, path } = AGENT_HOSTS[name].setup;
  const text = textIfAny(`${root}/${path}`);
  if (kind === "shim") return text !== "";
  // Settings that cannot be parsed are searched whole.
  const hooks = ignoringFailure(() => sourceIn(text, nodeAt(path, text, ["hooks"])));
  return runsGuard(hooks ?? text, name);
}
