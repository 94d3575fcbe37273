import { JevetError } from "../../errors.ts";

const MANAGER = /(?:^|[\s;&|(])(npm|pnpm|yarn|bun)((?:[ \t]+[^\s;&|)]+)*)/g;
/** With these, the command runs in a package that its text alone does not name. */
const ELSEWHERE =
  /(?:^|[\s;&|(])(?:cd|pushd)\s|\s(?:--prefix|--filter|--cwd|--dir|--workspaces?|--recursive|-[CFrw]|-ws|workspaces?)(?:[\s=]|$)/;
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
    const [verb = "install", operand] = tail.trim().split(/\s+/).filter((word) =>
      word && !word.startsWith("-")
    ).map((word) => word.replace(/["']/g, ""));
    const explicit = verb === "run" || verb === "run-script";
    const name = explicit ? operand : INSTALLS.has(verb) ? "install" : verb === "t" ? "test" : verb;
    if (name === undefined) continue;
    if (name.includes("$")) throw new JevetError(`the name of a ${manager} script is computed`);

    const scripts = await readScripts();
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
