import { AGENT_HOSTS, type AgentName } from "../guard/hosts/hosts.ts";
import { removeSession, sessionFolders } from "../guard/sessions.ts";
import type { Repository } from "../git/repository.ts";
import { count } from "../words.ts";
import type { Step } from "./step.ts";

/** Removes what the guard keeps of these agents' sessions. A turn that never ended leaves copies of files there. */
export function removeSessions(repository: Repository, agents: readonly AgentName[]): Step[] {
  const folders = sessionFolders(repository, agents.map((name) => AGENT_HOSTS[name].title));
  if (agents.length === 0 || folders.length === 0) return [];
  return [{
    outcome: "pass",
    text: `removed the snapshots and prompts of ${count(folders.length, "guarded session")}`,
    apply: () => folders.forEach(removeSession),
  }];
}
