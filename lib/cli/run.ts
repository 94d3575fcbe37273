import { JevetError } from "../errors.ts";
import { print } from "../report/terminal.ts";
import { VERSION } from "../version.ts";
import { unknownName } from "../words.ts";
import { checkArguments, readCommandLine } from "./arguments.ts";
import { COMMANDS } from "./commands.ts";

/** Runs one command line and gives its exit code. Only the chosen command's code is loaded. */
export async function runCli(args: string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    (await import("./complain.ts")).complain(error);
    return 2;
  }
}

async function dispatch(args: string[]): Promise<number> {
  const line = readCommandLine(args);
  const { flags } = line;
  const name = line.name === "help" ? line.positionals[0] : line.name;
  const command = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (flags.help || line.name === "help" || args.length === 0) {
    const { commandHelp, generalHelp } = await import("./help.ts");
    print(command ? commandHelp(command) : generalHelp());
    return 0;
  }
  if (flags.version) {
    print(`jevet ${VERSION}`);
    return 0;
  }
  if (name === undefined) throw new JevetError("no command was given; see jevet --help");
  if (!command) throw new JevetError(unknownName("command", name, Object.keys(COMMANDS)));
  checkArguments(line, command);
  if (flags.directory) enter(flags.directory);
  return await (await command.load()).run(line);
}

function enter(directory: string): void {
  try {
    Deno.chdir(directory);
  } catch {
    throw new JevetError(`cannot enter "${directory}": check that the folder exists`);
  }
}
