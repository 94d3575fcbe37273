import { flagsOf } from "./arguments.ts";
import { type Command, COMMANDS } from "./commands.ts";

function columns(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

export function generalHelp(): string {
  return [
    "jevet vets a git change.",
    "",
    "Usage: jevet COMMAND [flags]",
    "",
    "Commands:",
    ...columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary])),
    "",
    "Variables:",
    ...columns([
      ["TYPESAFE_API_KEY", "the Jev key; without one, only local checks run"],
      ["TYPESAFE_BASE_URL", "another System One server"],
      ["JEV_MODEL", "the model to ask"],
      ["NO_COLOR", "no colour and no spinner"],
    ]),
    "",
    "Run jevet COMMAND --help for its flags and examples, or jevet --version.",
  ].join("\n");
}

export function commandHelp(command: Command): string {
  const flags = flagsOf(command).map(([name, { short, value, help, choices }]) =>
    [
      `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`,
      choices ? `${help}: ${choices.join(", ")}` : help,
    ] as const
  );
  return [
    `${command.summary[0]?.toUpperCase()}${command.summary.slice(1)}.`,
    "",
    "Usage:",
    ...command.usage.map((usage) => `  jevet ${usage} [flags]`),
    "",
    "Flags:",
    ...columns(flags),
    "",
    "Examples:",
    ...command.examples.map((example) => `  ${example}`),
    "",
    `Exit: ${command.exits}`,
  ].join("\n");
}
