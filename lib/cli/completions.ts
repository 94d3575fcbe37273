import { JevetError } from "../errors.ts";
import { print } from "../report/terminal.ts";
import { unknownName } from "../words.ts";
import type { Command } from "./commands.ts";
import { SCRIPTS } from "./completions_scripts.ts";
import { completedCommands } from "./completions_table.ts";
import type { Arguments } from "./flags.ts";

export function run(
  { positionals: [shell] }: Arguments,
  table: Readonly<Record<string, Command>>,
): Promise<number> {
  const shells = Object.keys(SCRIPTS);
  if (shell === undefined) throw new JevetError(`name the shell: ${shells.join(", ")}`);
  if (!shells.includes(shell)) throw new JevetError(unknownName("shell", shell, shells));
  print(SCRIPTS[shell]!(completedCommands(table)));
  return Promise.resolve(0);
}
