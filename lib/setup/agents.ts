import { JevetError } from "../errors.ts";
import type { SettingsSetup } from "../hosts/agents/host.ts";
import { AGENT_HOSTS, type AgentName } from "../hosts/agents/hosts.ts";
import { shellWord } from "../words.ts";
import { editFile, inWorkTree, readText, wholeFile } from "./files.ts";
import { append, type JsonPath, nodeAt, remove } from "./json_edit.ts";
import { findJevet, LAUNCHER } from "./launcher.ts";
import type { Site, Step } from "./step.ts";

export const AGENT_NAMES = Object.keys(AGENT_HOSTS) as AgentName[];

/** Exit code 2 would block a prompt, so every failure becomes 1, and a missing jevet becomes 0. */
const JEVET = ["sh", "-c", [...findJevet(), '"$jevet" "$@" || [ $? = 127 ]'].join("; "), "jevet"];

export function agentSteps(site: Site, name: AgentName): Step[] {
  const { title, setup } = AGENT_HOSTS[name];
  const purpose = `guards ${title}'s turns`;
  const steps = setup.kind === "shim"
    ? wholeFile(site, setup.path, setup.source(JEVET), purpose)
    : editFile(site, inWorkTree(site, setup.path), {
      purpose,
      add: (text) => withEntries(text?.trim() ? text : "{}\n", setup, name),
      remove: (text) => text.includes(LAUNCHER) ? withoutEntries(text, setup) : text,
    });
  return site.uninstall ? steps : steps.map((step) => step.apply ? { ...step, cure: setup.note } : step);
}

/** Whether the agent's file in this work tree mentions jevet at all. */
export function isGuarded({ root }: Site, name: AgentName): boolean {
  return readText(`${root}/${AGENT_HOSTS[name].setup.path}`)?.includes("jevet") ?? false;
}

const entriesOf = (setup: SettingsSetup) => Object.entries(setup.entries(JEVET.map(shellWord).join(" ")));

function withEntries(text: string, setup: SettingsSetup, agent: AgentName): string {
  const at = (path: JsonPath) => nodeAt(setup.path, text, path);
  const add = (path: JsonPath, value: unknown, key?: string) => {
    const parent = at(path);
    if (parent?.type !== (key === undefined ? "array" : "object")) {
      const kind = key === undefined ? "a list" : "an object";
      throw new JevetError(
        `${setup.path}: ${
          path.join(".") || "the file"
        } must be ${kind}, so nothing was written; mend it and try again`,
      );
    }
    text = append(text, parent, value, key);
  };
  for (const [key, value] of Object.entries({ ...setup.fixed, hooks: {} })) {
    if (!at([key])) add([], value, key);
  }
  for (const [event, entry] of entriesOf(setup)) {
    const list = at(["hooks", event]);
    const present = list?.children?.map(({ offset, length }) => text.slice(offset, offset + length));
    if (!list) add(["hooks"], [entry], event);
    else if (!present?.some((item) => item.includes("jevet") && item.includes(`guard ${agent}`))) {
      add(["hooks", event], entry);
    }
  }
  return text;
}

function withoutEntries(text: string, setup: SettingsSetup): string | undefined {
  const at = (path: JsonPath) => nodeAt(setup.path, text, path);
  const textOf = (node?: { offset: number; length: number }) =>
    node ? text.slice(node.offset, node.offset + node.length) : "";
  const dropIfEmpty = (path: JsonPath) => {
    if (/^[[{]\s*[\]}]$/.test(textOf(at(path)))) text = remove(text, at(path)!);
  };
  for (const [event] of entriesOf(setup)) {
    const index = at(["hooks", event])?.children?.findIndex((item) => textOf(item).includes(LAUNCHER)) ?? -1;
    if (index < 0) continue;
    // The user may have put a command of their own into jevet's group.
    const group = at(["hooks", event, index, "hooks"])?.children ?? [];
    const inner = group.length > 1 ? group.find((item) => textOf(item).includes(LAUNCHER)) : undefined;
    text = remove(text, inner ?? at(["hooks", event, index])!);
    dropIfEmpty(["hooks", event]);
  }
  dropIfEmpty(["hooks"]);
  return text.replace(/\s/g, "") === JSON.stringify(setup.fixed) ? undefined : text;
}
