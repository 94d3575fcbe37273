// What keeps an agent from running hooks that are in place. Each agent passes over them without a word.
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { ignoringFailure } from "../errors.ts";
import type { AgentName } from "../guard/hosts/hosts.ts";
import { textsIn } from "../manifests/manifest.ts";
import { textIfAny } from "../store.ts";
import { agentHome } from "./agent_hooks_off.ts";
import { untrustedEvents } from "./codex_trust.ts";
import { isInside, realPath } from "./files.ts";
import type { Installation } from "./installation.ts";
import type { Step } from "./step.ts";

const OBSTACLES: Partial<Record<AgentName, (install: Installation) => Step[]>> = {
  codex(install) {
    const path = `${agentHome("codex")}/config.toml`;
    const text = textIfAny(path);
    const settings = ignoringFailure(() => parseToml(text.trim()));
    if (!settings) return [{ outcome: "fail", text: `${path} is not valid TOML`, cure: "mend it" }];
    const events = untrustedEvents(install, settings);
    if (events.length === 0) return [];
    return [{
      outcome: text ? "fail" : "warn",
      text: `Codex skips the guard's hooks that you have not trusted: ${events.join(", ")}`,
      cure: "run /hooks in Codex and trust them",
    }];
  },
  copilot({ root }) {
    const settings = textIfAny(`${agentHome("copilot")}/config.json`);
    const trusted = textsIn(parseJson(settings)?.trustedFolders);
    if (trusted.some((folder) => isInside(folder, root))) return [];
    return [{
      outcome: settings ? "fail" : "warn",
      text: "Copilot CLI does not trust this folder, so it runs no hook here",
      cure: "start copilot here, and tell it to remember that you trust the folder",
    }];
  },
  gemini: ({ root }) =>
    realPath(Deno.cwd()) === root ? [] : [{
      outcome: "fail",
      text: "Gemini CLI runs no hook if it is started in this folder",
      cure: "start it in the repository's root",
    }],
};

/** An obstacle only warns where the agent has no settings on this machine, since it may be a teammate's. */
export function agentObstacles(install: Installation, name: AgentName): Step[] {
  return OBSTACLES[name]?.(install) ?? [];
}
