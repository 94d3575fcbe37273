import { textIfAny } from "../../store.ts";
import { blockOrTell, EVENT_KINDS, readHookEvent } from "./hook_events.ts";
import { type AgentHost, type Fields, TIMEOUTS } from "./host.ts";

const HOOKS_FILE = ".github/hooks/jevet.json";

export const COPILOT: AgentHost = {
  title: "Copilot CLI",
  setup: {
    kind: "settings",
    path: HOOKS_FILE,
    fixed: { version: 1 },
    // Under Claude Code's names for the events, Copilot sends Claude Code's fields.
    entries(jevet) {
      const command = `${jevet} guard copilot`;
      const entry = (timeoutSec: number) => ({ type: "command", command, timeoutSec });
      return {
        UserPromptSubmit: entry(TIMEOUTS.prompt),
        Stop: entry(TIMEOUTS.stop),
        SessionEnd: entry(TIMEOUTS.prompt),
      };
    },
    note: "trust this folder in Copilot CLI, or it runs no hook",
  },
  overrides: [".github/copilot/settings.json", ".github/copilot/settings.local.json"],
  read(fields) {
    const event = readHookEvent(fields, {
      kinds: EVENT_KINDS,
      readTranscript: async (path) => (await import("../transcripts/copilot.ts")).readCopilotTranscript(path),
    });
    return event && { ...event, projectFolder: projectFolder(), isClosingInTranscript: true };
  },
  answer(reply, kind) {
    if (kind !== "stop") return undefined;
    // Copilot passes over `systemMessage`, and keeps a progress message on the screen.
    return reply.notice && !reply.feedback ? { type: "progress", message: reply.notice } : blockOrTell(reply);
  },
};

/** Goes by the event's fields. Variables would mislead where one agent was started from the other's shell. */
export function isFromCopilot(fields: Fields): boolean {
  return "timestamp" in fields && !("prompt_id" in fields);
}

export function runsOwnHooks(): boolean {
  return textIfAny(`${projectFolder() ?? "."}/${HOOKS_FILE}`).includes("guard copilot");
}

function projectFolder(): string | undefined {
  return Deno.env.get("COPILOT_PROJECT_DIR");
}
