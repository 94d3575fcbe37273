import { JevetError } from "../../errors.ts";

const MANAGER = /(?:^|[\s;&|(])(npm|pnpm|yarn|bun)((?:[ \t]+[^\s;&|)]+)*)/g;
/** With these, the command runs in a package that its text alone does not name. */
const ELSEWHERE =
  /(?:^|[\s;&|(])(?:cd|pushd)\s|\s(?:--prefix|--filter|--cwd|--dir|--workspaces?|--recursive|-[CFrw]|-ws|workspaces?)(?:[\s=]|$)/;
const RUNS = new Set(["run", "run-script"]);
const INSTALLS = new Set(["ci", "install", "i"]);
const MOST_DEPTH = 16;

/**
 * The package scripts that a shell command runs, and those that they run in turn.
 * It throws where that cannot be known.
 */
export async function followScripts(
  command: string,
  readScripts: () => Promise<Record<string, unknown>>,
  found = new Map<string, string>(),
  depth = 0,
): Promise<Map<string, string>> {
  for (const [, manager, tail = ""] of command.matchAll(MANAGER)) {
    if (ELSEWHERE.test(command)) {
      throw new JevetError(`${manager} is run in another folder; use working-directory`);
    }
    const scripts = await readScripts();
    const [verb = "install", operand] = operandsOf(tail, scripts);
    const explicit = RUNS.has(verb);
    const name = explicit ? operand : INSTALLS.has(verb) ? "install" : verb === "t" ? "test" : verb;
    if (name === undefined) continue;
    if (name.includes("$")) throw new JevetError(`the name of a ${manager} script is computed`);

    const required = explicit || (manager === "npm" && name === "test");
    if (required && typeof scripts[name] !== "string" && !tail.includes("--if-present")) {
      throw new JevetError(`package.json has no script "${name}"`);
    }
    for (const each of [`pre${name}`, name, `post${name}`, ...name === "install" ? ["prepare"] : []]) {
      const script = scripts[each];
      if (typeof script !== "string" || found.has(each)) continue;
      if (depth >= MOST_DEPTH) throw new JevetError(`package scripts are nested over ${MOST_DEPTH} deep`);
      await followScripts(script, readScripts, found.set(each, script), depth + 1);
    }
  }
  return found;
}

/** A command's words without its flags. The word after a flag is its value, unless it is the last or names something to run. */
function operandsOf(tail: string, scripts: Record<string, unknown>): string[] {
  const words = tail.replace(/["']/g, "").trim().split(/\s+/);
  const isRunnable = (word: string) =>
    RUNS.has(word) || INSTALLS.has(word) || Object.hasOwn(scripts, word) || word.includes("$");
  const last = words.findLastIndex((word) => !word.startsWith("-"));
  return words.filter((word, at) =>
    word && !word.startsWith("-") &&
    (at === last || isRunnable(word) || !/^--\w[^=]*$/.test(words[at - 1] ?? ""))
  );
}
