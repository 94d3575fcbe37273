// From version 2.54, git also runs the hooks that its configuration declares, as hook.NAME.command and .event.
import { type Git, GitError } from "../git/runner.ts";
import { shellWord } from "../words.ts";
import { HOOK_NAMES, type HookName } from "./hook_lines.ts";

/** A hook in git's configuration that is switched on. */
export interface DeclaredHook {
  name: string;
  event: HookName;
  command: string;
  /** The configuration that holds the command, such as `local` or `global`. */
  scope: string;
}

export async function readDeclaredHooks(git: Git): Promise<DeclaredHook[]> {
  const settings = await git.query(["config", "-z", "--show-scope", "--get-regexp", "^hook\\..+\\.command$"]);
  if (!settings) return [];
  const rows = settings.matchAll(/(\w+)\0hook\.([^\n]+)\.command\n([^\0]*)\0/g);
  const commands = new Map(
    Array.from(rows, ([, scope = "", name, command = ""]) => [name, { scope, command }]),
  );
  const hooks: DeclaredHook[] = [];
  for (const event of HOOK_NAMES) {
    for (const name of await namesRunOn(git, event)) {
      if (commands.has(name)) hooks.push({ name, event, ...commands.get(name)! });
    }
  }
  return hooks;
}

/** Git puts a word before the name of a hook that is switched off. An older git fails, and runs none of them. */
async function namesRunOn(git: Git, event: HookName): Promise<string[]> {
  try {
    return (await git.run(["hook", "list", "-z", event])).split("\0");
  } catch (error) {
    if (error instanceof GitError) return [];
    throw error;
  }
}

/** What to tell a user who wants the hook gone. */
export function removalOf({ scope, name }: DeclaredHook): string {
  if (scope === "command") return "take it out of GIT_CONFIG_COUNT or GIT_CONFIG_PARAMETERS";
  return `to take it out, run git config --${scope} --remove-section ${shellWord(`hook.${name}`)}`;
}
