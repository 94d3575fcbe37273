import { JevetError } from "../errors.ts";
import { write } from "../report/terminal.ts";
import { VERSION } from "../version.ts";
import { nearest, unknownName } from "../words.ts";
import { checkArguments, readCommandLine } from "./arguments.ts";
import { COMMANDS } from "./commands.ts";

/** Runs one command line and gives its exit code. Only the chosen command's code is loaded. */
export async function runCli(args: string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    if (isAgentHook(args)) return await (await import("./guard.ts")).excuse(error, args);
    (await import("./complain.ts")).complain(error);
    return 2;
  }
}

/**
 * Whether a coding agent may be the caller, however the line is mistyped. It takes exit code 2 for a veto, and may
 * hand standard output to its model.
 */
function isAgentHook(args: readonly string[]): boolean {
  const named = args.find((word) => Object.hasOwn(COMMANDS, word));
  const meant = named ?? nearest(args[0] ?? "", Object.keys(COMMANDS));
  return meant === "guard" && !args.includes("log");
}

async function dispatch(args: string[]): Promise<number> {
  const line = readCommandLine(args);
  const { flags } = line;
  const name = line.name === "help" ? line.positionals[0] : line.name;
  const command = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  const isForAgent = line.name === "guard" && line.positionals.length > 0 && isAgentHook(args);
  const say = (text: string) => write(isForAgent ? Deno.stderr : Deno.stdout, `${text}\n`);
  if (name !== undefined && name !== "help" && !command) {
    throw new JevetError(unknownName("command", name, Object.keys(COMMANDS)));
  }
  if (flags.help || line.name === "help" || args.length === 0) {
    const { commandHelp, generalHelp } = await import("./help.ts");
    say(command ? commandHelp(command) : generalHelp());
    return 0;
  }
  if (flags.version) {
    say(`jevet ${VERSION}`);
    return 0;
  }
  if (!command) throw new JevetError("no command was given; see jevet --help");
  checkArguments(line, command);
  if (flags.directory) enter(flags.directory);
  return await (await command.load()).run(line, COMMANDS);
}

function enter(directory: string): void {
  try {
    Deno.chdir(directory);
  } catch {
    throw new JevetError(`cannot enter "${directory}": check that the folder exists`);
  }
}
