// A call that the user wrote counts only where it is sure to run and to block. Running jevet twice is the lesser harm.
import { exists } from "./files.ts";
import type { HookName } from "./hook_lines.ts";
import { isOnPath, LAUNCHER } from "./launcher.ts";
import type { Site } from "./step.ts";

const LONGEST_LINE = 1000;
const PLAIN_CALL =
  /^(?:exec +)?((?:npx|bunx|yarn|pnpm(?: exec)?) +(?:--\S* +)*)?((?:\S*\/)?jevet) commit\b([^|&;]*)$/;

const commandsIn = (text: string) =>
  text.split("\n").map((line) => line.slice(0, LONGEST_LINE).trimEnd()).filter((line) =>
    /^\s*[^\s#]/.test(line)
  );

function isFor(hook: HookName, words: string): boolean {
  return words.includes("--pre-push") === (hook === "pre-push") &&
    !/--(?:secrets-only|range|dry-run|help)/.test(words);
}

/** `isPackaged` says that node_modules/.bin is on the command's PATH. */
function isPlainCall({ root }: Site, command: string, hook: HookName, isPackaged = false): boolean {
  const [, runner, program, words = ""] = PLAIN_CALL.exec(command) ?? [];
  if (!program || !isFor(hook, words)) return false;
  if (program.includes("/")) return exists(program.startsWith("/") ? program : `${root}/${program}`);
  return isOnPath() || (Boolean(runner || isPackaged) && exists(`${root}/node_modules/.bin/jevet`));
}

/** Whether a script ends in a call of jevet, and cannot succeed any earlier. */
export function scriptCallsJevet(site: Site, text: string, hook: HookName, isPackaged?: boolean): boolean {
  const commands = commandsIn(text);
  return isPlainCall(site, commands.pop() ?? "", hook, isPackaged) &&
    !commands.some((line) => /\bexec\b|\bexit\b(?! +[1-9])/.test(line.replace(/\|\| *exit$/, "")));
}

/** Whether a hook manager's configuration, in any format, has a command that is a call of jevet. */
export function configCallsJevet(site: Site, text: string, hook: HookName): boolean {
  return commandsIn(text).some((line) => {
    const command = /\b(?:run|entry)"? *[:=] *["']?(.*?)["']?,?$/.exec(line)?.[1] ?? "";
    return command.includes(LAUNCHER) ? isFor(hook, command) : isPlainCall(site, command, hook);
  });
}

export function mentionsJevet(text: string): boolean {
  return commandsIn(text).some((line) => line.includes("jevet commit"));
}
