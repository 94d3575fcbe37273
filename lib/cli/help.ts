import { terminalWidth } from "../report/terminal.ts";
import { wrap } from "../report/wrap.ts";
import { flagsOf } from "./arguments.ts";
import { type Command, COMMANDS } from "./commands.ts";

const USUAL_WIDTH = 80;
const LEAST_TEXT_WIDTH = 30;

const width = () => Math.min(terminalWidth() ?? USUAL_WIDTH, 100);

/** Two columns, or where they do not fit, each text beneath its name. */
function columns(rows: readonly (readonly [string, string])[]): string[] {
  const margin = 4 + Math.max(...rows.map(([left]) => left.length));
  return rows.flatMap(([left, right]) =>
    width() - margin < LEAST_TEXT_WIDTH
      ? [`  ${left}`, ...wrap(right, width() - 6).map((line) => `      ${line}`)]
      : wrap(right, width() - margin).map((line, index) =>
        (index === 0 ? `  ${left}` : "").padEnd(margin) + line
      )
  );
}

export function generalHelp(): string {
  return [
    "jevet catches credentials and other mistakes in a git change.",
    "",
    "Usage: jevet COMMAND [flags]",
    "",
    "Commands:",
    ...columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary])),
    "",
    "Variables:",
    ...columns([
      [
        "TYPESAFE_API_KEY",
        "the key for the model Jev, in place of the one from jevet login; without either, only local checks run",
      ],
      ["TYPESAFE_BASE_URL", "another server with Jev's API"],
      [
        "JEVET_PROVIDER",
        "openai or anthropic: ask a chat model, with that maker's API_KEY and BASE_URL variables",
      ],
      ["JEV_MODEL", "the model to ask"],
      ["JEVET_TIMEOUT", "seconds to wait for the model on one change"],
      ["NO_COLOR", "no colour and no spinner"],
    ]),
    "",
    ...wrap(
      "Start with jevet init. Run jevet COMMAND --help for flags and examples, or jevet --version.",
      width(),
    ),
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
    ...wrap(`${command.summary[0]?.toUpperCase()}${command.summary.slice(1)}.`, width()),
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
    ...wrap(`Exit: ${command.exits}`, width()),
  ].join("\n");
}
