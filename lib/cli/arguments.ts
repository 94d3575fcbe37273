import { parseArgs } from "node:util";
import { JevetError } from "../errors.ts";
import { unknownName } from "../words.ts";
import type { Command } from "./commands.ts";
import { type Arguments, type Flag, type FlagName, FLAGS, type Flags } from "./flags.ts";

/** The flags that a command takes, the ones that all take included. */
export function flagsOf(command: Command): [FlagName, Flag][] {
  const names: FlagName[] = [...command.flags, "directory", "help"];
  return names.map((
    name,
  ) => [name, name === "format" ? { ...FLAGS.format, choices: command.formats } : FLAGS[name]]);
}

const OPTIONS = Object.fromEntries(
  Object.entries<Flag>(FLAGS).map((
    [name, { value, short, multiple = false }],
  ) => [name, { type: value ? "string" : "boolean", multiple, ...short && { short } } as const]),
);

/** A command line, read but not yet checked. Flags may stand before the command's name as well as after it. */
export interface CommandLine extends Arguments {
  name: string | undefined;
  given: { name: string; rawName: string; value: string | undefined; inlineValue: boolean | undefined }[];
}

export function readCommandLine(args: string[]): CommandLine {
  const { values, positionals, tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  return { name: positionals[0], positionals: positionals.slice(1), flags: values as Flags, given };
}

/** Refuses what the command does not take. */
export function checkArguments({ name, given, positionals }: CommandLine, command: Command): void {
  const flags = new Map<string, Flag>(flagsOf(command));
  const refuse = (problem: string) =>
    new JevetError(`${problem}${problem.endsWith("?") ? "" : `; see jevet ${name} --help`}`);
  for (const { name: flagName, rawName, value, inlineValue } of given) {
    const flag = flags.get(flagName);
    if (!flag) throw refuse(unknownName("flag", rawName, [...flags.keys()].map((known) => `--${known}`)));
    if (!flag.value && value !== undefined) throw refuse(`${rawName} takes no value`);
    // Prose may start with dashes; any other such value is the next flag.
    const isNextFlag = !inlineValue && flag.value !== "TEXT" && value?.startsWith("--");
    if (flag.value && (value === undefined || isNextFlag)) {
      throw refuse(`${rawName} needs a value: ${rawName} ${flag.value}`);
    }
    if (value === "" && flag.value !== "TEXT" && flag.value !== "REV") throw refuse(`${rawName} is empty`);
    if (flag.choices && !flag.choices.includes(value ?? "")) {
      throw refuse(`${rawName}: ${unknownName("value", value ?? "", flag.choices)}`);
    }
  }
  const extra = positionals[command.mostPositionals];
  if (extra !== undefined) throw refuse(`unexpected argument "${extra}"`);
}
