// A call that the user wrote counts only where it is sure to run and to block. Otherwise jevet's own is added,
// since running twice does less harm than not running.
import { exists } from "../store.ts";
import type { DeclaredHook } from "./declared_hooks.ts";
import type { HookName } from "./hook_lines.ts";
import { isOnPath, LAUNCHER } from "./launcher.ts";
import type { Installation } from "./installation.ts";

const LONGEST_LINE = 1000;
const PLAIN_CALL =
  /^(?:exec +)?((?:npx|bunx|yarn|pnpm(?: exec)?) +(?:--\S* +)*|\S*deno run +(?:-\S* +)*)?((?:\S*\/)?jevet(?:\.js)?) commit\b([^|&;]*)$/;

/** The lines that are neither blank nor comments. */
function commandsIn(text: string): string[] {
  const lines = text.split("\n").map((line) => line.slice(0, LONGEST_LINE).trimEnd());
  return lines.filter((line) => /^\s*[^\s#]/.test(line));
}

/** Whether the words after `jevet commit` do all that the hook is wanted for. */
function coversHook({ fullPush }: Installation, hook: HookName, words: string): boolean {
  if (/--(?:range|dry-run|help)/.test(words) || words.includes("--pre-push") !== (hook === "pre-push")) {
    return false;
  }
  return !words.includes("--secrets-only") || (hook === "pre-push" && !fullPush);
}

/** `isPackaged` says that node_modules/.bin is on the command's PATH. */
function isPlainCall(install: Installation, command: string, hook: HookName, isPackaged = false): boolean {
  const { root } = install;
  const [, runner, program, words = ""] = PLAIN_CALL.exec(command) ?? [];
  if (!program || !coversHook(install, hook, words)) return false;
  if (program.includes("/")) return exists(program.startsWith("/") ? program : `${root}/${program}`);
  return isOnPath() || (Boolean(runner || isPackaged) && exists(`${root}/node_modules/.bin/jevet`));
}

/** Whether a script ends in a call of jevet, and cannot succeed any earlier. */
export function scriptCallsJevet(
  install: Installation,
  text: string,
  hook: HookName,
  isPackaged?: boolean,
): boolean {
  const commands = commandsIn(text);
  return isPlainCall(install, commands.pop() ?? "", hook, isPackaged) &&
    !commands.some((line) => /\bexec\b|\bexit\b(?! +[1-9])/.test(line.replace(/\|\| *exit$/, "")));
}

/** Whether one command, as a configuration gives it, is a call of jevet. */
export function isJevetCall(install: Installation, command: string, hook: HookName): boolean {
  return command.includes(LAUNCHER)
    ? coversHook(install, hook, command)
    : isPlainCall(install, command, hook);
}

/** Whether a hook manager's configuration, in any format, has a command that is a call of jevet. */
export function configCallsJevet(install: Installation, text: string, hook: HookName): boolean {
  return commandsIn(text).some((line) => {
    const command = /\b(?:run|entry)"? *[:=] *["']?(.*?)["']?,?$/.exec(line)?.[1] ?? "";
    return isJevetCall(install, command, hook);
  });
}

export function mentionsJevet(text: string): boolean {
  return commandsIn(text).some((line) => /jevet(?:\.js|\/run)?["']? commit\b/.test(line));
}

/** The hooks in git's configuration that call jevet on this event, whether or not they are sure to block. */
export function declaredJevets({ declaredHooks }: Installation, hook: HookName): DeclaredHook[] {
  return declaredHooks.filter(({ event, command }) => event === hook && mentionsJevet(command));
}

export function mentionsFullPush(text: string): boolean {
  return commandsIn(text).some((line) =>
    /jevet.* commit .*--pre-push/.test(line) && !line.includes("--secrets-only")
  );
}
