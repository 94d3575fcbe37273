import { parse as parseToml } from "smol-toml";
import { parseYaml } from "../policy/yaml.ts";
import { ignoringFailure } from "../errors.ts";
import { exists, textIfAny } from "../store.ts";
import { editBlock, hasBlock, withBlock, withoutBlock } from "./marked_block.ts";
import { editFile, inWorkTree } from "./edit_file.ts";
import { readText } from "./files.ts";
import { hookCall, type HookName, purposeOf } from "./hook_lines.ts";
import { findJevet } from "./launcher.ts";
import { configCallsJevet } from "./user_calls.ts";
import type { Installation } from "./installation.ts";
import type { Step } from "./step.ts";

const FILES = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((stem) =>
  ["yml", "yaml", "toml", "json", "jsonc"].map((ending) => `${stem}.${ending}`)
);

export function lefthookFile({ root }: Installation): string | undefined {
  return FILES.find((name) => exists(`${root}/${name}`));
}

/** The `run` key of jevet's entry. A push's entry must name `{files}`, or lefthook would not use its `files` key. */
function runLine(install: Installation, hook: HookName): string {
  const run = [...findJevet(), hookCall(hook, install, ["{1}", "{2}"])].join("; ");
  return `run: '${run}${hook === "pre-push" ? " # {files}" : ""}'`;
}

/** Jevet's entry with its parent keys. */
function entryLines(install: Installation, name: string, hook: HookName): string[] {
  // Without a list of files, lefthook skips a push whose commits cancel out, as when a credential is added and removed.
  const forPush = hook === "pre-push" ? [`files: echo ${name}`, "use_stdin: true"] : [];
  const fields = [runLine(install, hook), ...forPush];
  return [`${hook}:`, "  commands:", "    jevet:", ...fields.map((field) => `      ${field}`)];
}

/** Inserts the entry under as many of its parent keys as the file has. */
function withEntry(text: string, entry: readonly string[], hook: HookName): string {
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
  const body = entry.slice(depth).map((line) => line.slice(2 * depth));
  return withBlock(text, hook, { index, body, indent });
}

/** The configuration without jevet's entry, as text to compare; undefined if it is not YAML. */
function withoutJevet(text: string): string | undefined {
  const prune = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value ?? undefined;
    const left = Object.entries(value).map(([key, inner]) => [key, prune(inner)])
      .filter(([key, inner]) => key !== "jevet" && inner !== undefined);
    return left.length > 0 ? left : undefined;
  };
  return ignoringFailure(() => JSON.stringify([prune(parseYaml({ name: "", text }).value)]));
}

/** What a configuration says of one hook; undefined if it does not parse. */
function sectionOf(name: string, text: string, hook: HookName): Record<string, unknown> | undefined {
  const value = ignoringFailure(() =>
    name.endsWith(".toml") ? parseToml(text.trim()) : parseYaml({ name, text }).value
  );
  return typeof value === "object" ? Object(Object(value)[hook]) : undefined;
}

/** Warnings for the keys by which lefthook would pass jevet's entry over, in the team's file or the user's. */
function skipWarnings(install: Installation, name: string, hook: HookName): Step[] {
  const locals = FILES.map((file) => file.replace("lefthook.", "lefthook-local."));
  return [name, ...locals].flatMap((file) => {
    const section = sectionOf(file, textIfAny(`${install.root}/${file}`), hook) ?? {};
    const entry = Object(Object(section.commands).jevet);
    const key = ["only", "skip"].find((key) => section[key] || entry[key]) ??
      ([section.exclude_tags].flat().includes("jevet") ? "exclude_tags" : undefined);
    if (!key) return [];
    return {
      outcome: "warn",
      text: `"${key}" under ${hook} in ${file} keeps lefthook from always running jevet`,
      cure: "put it on the other commands that need it, and not on the hook or on jevet",
    };
  });
}

export function lefthookSteps(install: Installation, name: string, hook: HookName): Step[] {
  return [...entrySteps(install, name, hook), ...install.uninstall ? [] : skipWarnings(install, name, hook)];
}

/** Adds the entry to a YAML file, or takes it out, if that changes nothing else. Otherwise it says what to do. */
function entrySteps(install: Installation, name: string, hook: HookName): Step[] {
  const path = inWorkTree(install, name);
  const text = readText(path) ?? "";
  const purpose = purposeOf(hook, install);
  const isThere = hasBlock(text, hook);
  if (install.uninstall && !isThere) return [];
  const section = sectionOf(name, text, hook);
  const commands = section ? JSON.stringify(section, null, 1) : text;
  if (!install.uninstall && !isThere && configCallsJevet(install, commands, hook)) {
    return [{ outcome: "skipped", text: `${name} already ${purpose}` }];
  }

  const edit = {
    purpose,
    add: (old = "") =>
      isThere
        ? editBlock(old, hook, (line) => line.replace(/run: 'jevet=.*'/, () => runLine(install, hook)))
        : withEntry(old, entryLines(install, name, hook), hook),
    remove: (old: string) => withoutBlock(old, hook),
  };
  const rest = /\.ya?ml$/.test(name) ? withoutJevet(text) : undefined;
  if (rest && rest === withoutJevet(install.uninstall ? edit.remove(text) : edit.add(text))) {
    return editFile(install, path, edit);
  }
  return [{
    outcome: "warn",
    text: `${name} was left as it is, since jevet cannot edit it safely`,
    cure: `${install.uninstall ? "take out" : "add"} this entry, then run lefthook install:`,
    snippet: entryLines(install, name, hook),
  }];
}
