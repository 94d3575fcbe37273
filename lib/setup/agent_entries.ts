// The guard's entries in an agent's JSON settings, which are added and removed without touching the rest of the text.
import type { Node } from "jsonc-parser";
import { JevetError } from "../errors.ts";
import type { SettingsSetup } from "../guard/hosts/host.ts";
import type { AgentName } from "../guard/hosts/hosts.ts";
import { shellWord } from "../words.ts";
import { append, type JsonPath, nodeAt, remove, sourceIn } from "./json_edit.ts";
import { findJevet, LAUNCHER, runJevet } from "./launcher.ts";

/** Where a host names the project's folder. The others run their hooks in the folder that the session began in. */
const PROJECT_VARIABLES: Partial<Record<AgentName, string>> = {
  claude: "CLAUDE_PROJECT_DIR",
  cursor: "CURSOR_PROJECT_DIR",
};

/** Exit code 2 would block a prompt, so every failure becomes 1, and a missing jevet becomes 0. */
export function jevetFor(name: AgentName): string[] {
  const project = PROJECT_VARIABLES[name];
  const commonDir = project &&
    `$(git -C "\${${project}:-.}" rev-parse --path-format=absolute --git-common-dir 2>/dev/null)`;
  return ["sh", "-c", [...findJevet(commonDir), `${runJevet('"$@"')} || [ $? = 127 ]`].join("; "), "jevet"];
}

export const runsGuard = (text: string, name: AgentName) =>
  text.includes("jevet") && text.includes(`guard ${name}`);

export const commandFor = (name: AgentName) => jevetFor(name).map(shellWord).join(" ");
const hookEntries = (setup: SettingsSetup, name: AgentName) =>
  Object.entries(setup.entries(commandFor(name)));

/** Brings the start of each command that an earlier `init` wrote up to date. Flags that the user added stay. */
export function withCurrentCommand(text: string, agent: AgentName): string {
  const written = RegExp(`"sh -c 'jevet=[^']*${LAUNCHER}[^']*' jevet(?= guard ${agent})`, "g");
  return text.replace(written, () => JSON.stringify(commandFor(agent)).slice(0, -1));
}

export function withEntries(text: string, setup: SettingsSetup, agent: AgentName): string {
  if (!text.trim()) text = "{}\n";
  const at = (path: JsonPath) => nodeAt(setup.path, text, path);
  const add = (path: JsonPath, value: unknown, key?: string) => {
    const parent = at(path);
    if (parent?.type !== (key === undefined ? "array" : "object")) {
      const kind = key === undefined ? "a list" : "an object";
      const problem = `${path.join(".") || "the file"} must be ${kind}`;
      throw new JevetError(`${setup.path}: ${problem}, so nothing was written; mend it and try again`);
    }
    text = append(text, parent, value, key);
  };
  for (const [key, value] of Object.entries({ ...setup.fixed, hooks: {} })) {
    if (!at([key])) add([], value, key);
  }
  for (const [event, entry] of hookEntries(setup, agent)) {
    const list = at(["hooks", event]);
    if (!list) add(["hooks"], [entry], event);
    else if (!list.children?.some((item) => runsGuard(sourceIn(text, item), agent))) {
      add(["hooks", event], entry);
    }
  }
  return text;
}

export function withoutEntries(text: string, setup: SettingsSetup, agent: AgentName): string | undefined {
  if (!text.includes(LAUNCHER)) return text;
  const at = (path: JsonPath) => nodeAt(setup.path, text, path);
  const isJevets = (node: Node) => sourceIn(text, node).includes(LAUNCHER);
  const dropIfEmpty = (path: JsonPath) => {
    if (/^[[{]\s*[\]}]$/.test(sourceIn(text, at(path)))) text = remove(text, at(path)!);
  };
  for (const [event] of hookEntries(setup, agent)) {
    const index = at(["hooks", event])?.children?.findIndex(isJevets) ?? -1;
    if (index < 0) continue;
    // The user may have put a command of their own into jevet's group.
    const group = at(["hooks", event, index, "hooks"])?.children ?? [];
    const inner = group.length > 1 ? group.find(isJevets) : undefined;
    text = remove(text, inner ?? at(["hooks", event, index])!);
    dropIfEmpty(["hooks", event]);
  }
  dropIfEmpty(["hooks"]);
  return text.replace(/\s/g, "") === JSON.stringify(setup.fixed) ? undefined : text;
}
