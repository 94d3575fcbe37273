// Which scripts of which packages a call of npm, pnpm, Yarn or Bun runs.
import { resolvePath } from "../../paths.ts";
import { JevetError } from "../../errors.ts";
import { foldersMatching, isWithin } from "../../workspace/folders.ts";
import { namesMatching } from "../../workspace/names.ts";

export const PACKAGE_MANAGERS = new Set(["npm", "pnpm", "yarn", "bun", "turbo", "lerna"]);

export interface Member {
  name: string;
  folder: string;
}

export interface ManagerCall {
  /** The folder that a flag moves it to, as written. */
  folder?: string;
  isAtRoot?: boolean;
  /** The members that it runs in: all of them if this is empty. Absent if it runs in one folder. */
  filters?: string[];
  /** The words that are left. */
  words: string[];
}

const FOLDER_FLAG = /^(?:-C|--dir|--prefix|--cwd)$/;
const FILTER_FLAG = /^(?:-F|--filter|--filter-prod|--scope|--workspace)$/;
const ALL_FLAG = /^(?:-r|--recursive|-ws|--workspaces)$/;
const ALL_VERB = /^(?:workspaces|foreach|recursive)$/;

export function readCall(manager: string, written: readonly string[]): ManagerCall {
  const runsInAll = manager === "turbo" || manager === "lerna";
  const call: ManagerCall = { words: [], filters: runsInAll ? [] : undefined };
  const rest = written.slice(0, written.includes("--") ? written.indexOf("--") : undefined);
  for (let word; (word = rest.shift()) !== undefined;) {
    const [, flag = word, joined] = /^(-[\w-]+)=(.*)/.exec(word) ?? [];
    const value = () => joined ?? rest.shift() ?? "";
    const isVerb = call.words.every((earlier) => earlier.startsWith("-"));
    const isFilter = FILTER_FLAG.test(flag) || (manager === "npm" && flag === "-w");
    if (FOLDER_FLAG.test(flag)) call.folder = value();
    else if (manager === "pnpm" && (flag === "-w" || flag === "--workspace-root")) call.isAtRoot = true;
    else if (isFilter || (isVerb && word === "workspace")) (call.filters ??= []).push(value());
    else if (ALL_FLAG.test(flag) || (isVerb && ALL_VERB.test(word))) call.filters ??= [];
    else call.words.push(word);
  }
  return call;
}

/** The members that filters choose. A filter that follows the graph or git, or only leaves out, may choose any. */
export function membersChosen(
  filters: readonly string[],
  from: string,
  members: readonly Member[],
): Member[] {
  const choosing = filters.filter((filter) => !filter.startsWith("!"));
  if (choosing.length === 0 || choosing.some((filter) => /\.\.\.|\[/.test(filter))) return [...members];
  return choosing.flatMap((filter) => {
    if (filter.includes("$")) throw new JevetError(`the filter ${filter} is computed`);
    const glob = /\{(.*)\}/.exec(filter)?.[1] ?? filter;
    const folders = foldersMatching([glob], from, new Set(members.map(({ folder }) => folder)));
    const chosen = members.filter(({ name, folder }) =>
      namesMatching(filter, new Set([name, name.replace(/^@[^/]+\//, "")])).length > 0 ||
      folders.includes(folder)
    );
    // npm also takes a folder that holds members.
    const parent = resolvePath(from, glob);
    const inside = members.filter(({ folder }) => parent !== undefined && isWithin(parent, folder));
    if (chosen.length + inside.length === 0) throw new JevetError(`no package matches the filter ${filter}`);
    return chosen.length > 0 ? chosen : inside;
  });
}

const RUNS = new Set(["run", "run-script"]);
const INSTALLS = new Set(["ci", "install", "i"]);

/** The scripts that a call runs if the package has them, and the one without which it fails. */
export function scriptsCalled(
  manager: string,
  words: readonly string[],
  isScript: (name: string) => boolean,
): { names: string[]; required?: string } {
  const [verb = "install", ...operands] = operandsOf(words, isScript);
  if (INSTALLS.has(verb)) return { names: ["preinstall", "install", "postinstall", "prepare"] };
  const name = RUNS.has(verb) ? operands[0] : verb.replace(/^t$/, "test");
  if (name === undefined) return { names: [] };
  if (name.includes("$")) throw new JevetError(`the name of a ${manager} script is computed`);
  const isRequired = (RUNS.has(verb) && !name.includes(".")) || (manager === "npm" && name === "test");
  const all = manager === "turbo" ? [name, ...operands] : [name];
  return {
    names: all.flatMap((each) => [`pre${each}`, each, `post${each}`]),
    required: isRequired && !words.includes("--if-present") ? name : undefined,
  };
}

/** A command's words without its flags. The word after a flag is its value, unless it is the last or names something to run. */
function operandsOf(words: readonly string[], isScript: (name: string) => boolean): string[] {
  const isRunnable = (word: string) =>
    RUNS.has(word) || INSTALLS.has(word) || isScript(word) || word.includes("$");
  const last = words.findLastIndex((word) => !word.startsWith("-"));
  return words.filter((word, at) =>
    word && !word.startsWith("-") &&
    (at === last || isRunnable(word) || !/^--\w[^=]*$/.test(words[at - 1] ?? ""))
  );
}
