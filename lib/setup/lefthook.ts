import { parseYaml } from "../policy/yaml.ts";
import { ignoringFailure } from "../store.ts";
import { hasBlock, withBlock, withoutBlock } from "./block.ts";
import { editFile, exists, inWorkTree, readText } from "./files.ts";
import { callsJevet, hookCall, type HookName, HOOKS } from "./hook_lines.ts";
import { findJevet } from "./launcher.ts";
import type { Site, Step } from "./step.ts";

const FILES = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((stem) =>
  ["yml", "yaml", "toml", "json", "jsonc"].map((ending) => `${stem}.${ending}`)
);

export function lefthookFile({ root }: Site): string | undefined {
  return FILES.find((name) => exists(`${root}/${name}`));
}

/** The entry from the top of the file down, a level to a line. */
function entryLines(name: string, hook: HookName): string[] {
  const run = [...findJevet(), hookCall(hook, "{1}")].join("; ");
  // Without a list of its own, lefthook skips a push whose commits cancel out, as a removed credential's do.
  const fields = hook === "pre-push"
    ? [`run: '${run} # {files}'`, `files: echo ${name}`, "use_stdin: true"]
    : [`run: '${run}'`];
  return [`${hook}:`, "  commands:", "    jevet:", ...fields.map((field) => `      ${field}`)];
}

/** Inserts the entry under as many of its parent keys as the file has. */
function withEntry(text: string, name: string, hook: HookName): string {
  const lines = text.split("\n");
  const isContent = (line: string) => /^\s*[^\s#]/.test(line);
  const indentOf = (line = "") => /^ */.exec(line)![0];
  let [index, indent, depth] = [0, "", 0];
  for (const key of [hook, "commands"]) {
    const end = lines.findIndex((line, at) => at >= index && isContent(line) && indentOf(line) < indent);
    const found = lines.slice(index, end < 0 ? undefined : end).findIndex((line) =>
      line.replace(/^\ufeff/, "").startsWith(`${indent}${key}:`)
    );
    if (found < 0) break;
    index += found + 1;
    const child = indentOf(lines.slice(index).find(isContent));
    [indent, depth] = [child > indent ? child : `${indent}  `, depth + 1];
  }
  if (depth === 0) index = lines.length - Number(lines.at(-1) === "");
  const body = entryLines(name, hook).slice(depth).map((line) => line.slice(2 * depth));
  return withBlock(text, hook, { index, body, indent });
}

/** All that a configuration says, less the entry and what held only that; undefined if it is not YAML. */
function restOf(text: string): string | undefined {
  const prune = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value ?? undefined;
    const entries = Object.entries(value).map((
      [key, inner],
    ) => [key, key === "jevet" ? undefined : prune(inner)]);
    const left = entries.filter(([, inner]) => inner !== undefined);
    return left.length > 0 ? left : undefined;
  };
  return ignoringFailure(() => JSON.stringify([prune(parseYaml({ name: "", text }).value)]));
}

/** Adds the entry to a YAML file, or takes it out, if that changes nothing else. Otherwise it says what to do. */
export function lefthookSteps(site: Site, name: string, hook: HookName): Step[] {
  const path = inWorkTree(site, name);
  const text = readText(path) ?? "";
  const { purpose } = HOOKS[hook];
  const isThere = hasBlock(text, hook);
  if (site.uninstall && !isThere) return [];
  if (!site.uninstall && (isThere || callsJevet(text, hook))) {
    return [{ outcome: "skipped", text: `${name} already ${purpose}` }];
  }

  const edit = {
    purpose,
    add: (old = "") => withEntry(old, name, hook),
    remove: (old: string) => withoutBlock(old, hook),
  };
  const rest = /\.ya?ml$/.test(name) ? restOf(text) : undefined;
  if (rest && rest === restOf(site.uninstall ? edit.remove(text) : edit.add(text))) {
    return editFile(site, path, edit);
  }
  return [{
    outcome: "warn",
    text: `${name} was left as it is, since jevet cannot edit it safely`,
    cure: `${site.uninstall ? "take out" : "add"} this entry, then run lefthook install:`,
    snippet: entryLines(name, hook),
  }];
}
