import { pathInFolder, resolvePath } from "../../paths.ts";
import { JevetError } from "../../errors.ts";
import type { CommandFollower } from "./commands.ts";
import { Makefile } from "./makefile.ts";
import { ShellState } from "./shell_state.ts";
import type { Sources } from "./sources.ts";

export class MakeTargets {
  /** The commands, by Makefile and target. */
  readonly followed: Record<string, Record<string, string[]>> = {};

  constructor(private readonly follower: CommandFollower) {}

  async run(args: string[], state: ShellState): Promise<void> {
    const { folder: written = ".", file, goals } = readMakeCall(args);
    const folder = state.pathOf(written);
    if (folder === undefined) return;
    const { path, makefile } = await readMakefile(this.follower.sources.read, { folder, file });
    const wanted = goals.length > 0 ? goals : [makefile.defaultGoal ?? ""];
    const missing = wanted.find((goal) => makefile.rulesFor(goal).length === 0);
    if (missing?.includes("$")) throw new JevetError("the name of a make target is computed");
    if (missing !== undefined) throw new JevetError(`${path} has no target "${missing}"`);
    const followed = this.followed[path] ??= {};
    // This loop also meets the prerequisites that it adds.
    for (const goal of wanted) {
      const rules = makefile.rulesFor(goal);
      if (rules.length === 0 || Object.hasOwn(followed, goal)) continue;
      followed[goal] = rules.flatMap((rule) => makefile.commandsOf(rule, goal));
      wanted.push(...rules.flatMap(({ prerequisites }) => prerequisites));
      for (const command of followed[goal]) {
        await this.follower.enter(`the target "${goal}" of ${path}`, command, new ShellState(folder));
      }
    }
  }
}

function readMakeCall(args: readonly string[]): { folder?: string; file?: string; goals: string[] } {
  const call: ReturnType<typeof readMakeCall> = { goals: [] };
  const rest = [...args];
  for (let word; (word = rest.shift()) !== undefined;) {
    const [, flag, joined] = /^(-[CfI]|--(?:directory|(?:make)?file)(?==|$))=?(.*)/.exec(word) ?? [];
    const value = flag && (joined || rest.shift());
    if (flag === "-C" || flag === "--directory") call.folder = value;
    else if (flag && flag !== "-I") call.file = value;
    else if (word === "-j" && /^[\d$]/.test(rest[0] ?? "")) rest.shift();
    else if (!word.startsWith("-") && !word.includes("=")) call.goals.push(word);
  }
  return call;
}

/** The Makefile of a folder, with all that it includes. */
async function readMakefile(
  read: Sources["read"],
  { folder, file }: { folder: string; file?: string },
): Promise<{ path: string; makefile: Makefile }> {
  for (const name of file ? [file] : ["GNUmakefile", "makefile", "Makefile"]) {
    const path = resolvePath(folder, name);
    const text = path && await read(path);
    if (!path || text === undefined) continue;
    const makefile = new Makefile();
    const includes = makefile.add(text);
    const seen = new Set([path]);
    // This loop also meets the files that it adds.
    for (const { path: written, isOptional } of includes) {
      const included = resolvePath(folder, written) ?? written;
      if (seen.has(included)) continue;
      seen.add(included);
      const text = await read(included);
      if (text !== undefined) includes.push(...makefile.add(text));
      else if (!isOptional) {
        throw new JevetError(`${path} includes ${written}, which is not a file of the repository`);
      }
    }
    return { path, makefile };
  }
  throw new JevetError(`there is no ${pathInFolder(folder, file ?? "Makefile")}`);
}
