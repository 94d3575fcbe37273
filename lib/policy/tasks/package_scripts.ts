import { foldersAbove, pathInFolder } from "../../paths.ts";
import { ignoringFailure, JevetError } from "../../errors.ts";
import { tableAt, textEntries } from "../../manifests/manifest.ts";
import { namesMatching } from "../../workspace/names.ts";
import type { CommandFollower } from "./commands.ts";
import { membersChosen, readCall, scriptsCalled } from "./package_managers.ts";
import { ShellState } from "./shell_state.ts";

export class PackageScripts {
  /** By manifest and name. */
  readonly followed: Record<string, Record<string, string>> = {};

  constructor(private readonly follower: CommandFollower) {}

  /** As `run-s` does. */
  async runMatching(patterns: string[], state: ShellState): Promise<void> {
    const folder = state.pathOf(".");
    if (folder === undefined) return;
    const names = new Set(Object.keys(await this.#scriptsIn(folder)));
    await this.#runScripts(folder, patterns.flatMap((entry) => namesMatching(entry.split(" ")[0]!, names)));
  }

  async run(manager: string, args: string[], state: ShellState): Promise<void> {
    const { folder = ".", isAtRoot, filters, words } = readCall(manager, args);
    if (words.some((word) => /^(?:-g|--global|--version|-v)$/.test(word))) return;
    const here = state.pathOf(folder);
    if (here === undefined) return;
    const folders = filters
      ? membersChosen(filters, here, this.follower.sources.members).map((member) => member.folder)
      : [await this.#packageAround(here, isAtRoot ? "pnpm-workspace.yaml" : "package.json")];
    const known = new Set<string>();
    for (const each of folders) for (const name of Object.keys(await this.#scriptsIn(each))) known.add(name);
    const { names, required } = scriptsCalled(manager, words, (name) => known.has(name));
    if (required !== undefined && !known.has(required)) {
      const owner = filters
        ? "no package that it chooses has a"
        : `${pathInFolder(folders[0]!, "package.json")} has no`;
      throw new JevetError(`${owner} script "${required}"`);
    }
    for (const each of folders) await this.#runScripts(each, names);
    // As in `pnpm exec turbo run test`.
    const [program = ""] = words.slice(words[0] === "exec" ? 1 : 0);
    if ((program === "turbo" || program === "lerna") && !known.has(program)) {
      return await this.run(program, args.slice(args.indexOf(program) + 1), state);
    }
    if (names.includes("prepare")) {
      // An install also runs the members' own install scripts.
      for (const member of filters ? [] : this.follower.sources.members) {
        await this.#runScripts(member.folder, names);
      }
      return;
    }
    const { found } = this.follower;
    if (filters && (filters.length === 0 || filters.some((filter) => /[*![{]|\.\.\./.test(filter)))) {
      found.push({ words: [manager, ...words], isInEveryMember: true });
    }
    if (names.some((name) => known.has(name))) return;
    found.push(...folders.map((folder) => ({ words: [manager, ...words], folder })));
  }

  async #packageAround(folder: string, marker: string): Promise<string> {
    for (const above of foldersAbove(pathInFolder(folder, marker))) {
      if (await this.follower.sources.read(pathInFolder(above, marker)) !== undefined) return above;
    }
    return folder;
  }

  async #scriptsIn(folder: string): Promise<Record<string, string>> {
    const path = pathInFolder(folder, "package.json");
    const text = await this.follower.sources.read(path) ?? "{}";
    const manifest: unknown = ignoringFailure(() => JSON.parse(text));
    if (!manifest) throw new JevetError(`${path} is not JSON`);
    return Object.fromEntries(textEntries(tableAt(manifest).scripts));
  }

  async #runScripts(folder: string, names: readonly string[]): Promise<void> {
    const path = pathInFolder(folder, "package.json");
    const scripts = await this.#scriptsIn(folder);
    for (const name of names.filter((name) => Object.hasOwn(scripts, name))) {
      if (Object.hasOwn(this.followed[path] ??= {}, name)) continue;
      this.followed[path][name] = scripts[name]!;
      await this.follower.enter(`the script "${name}" of ${path}`, scripts[name]!, new ShellState(folder));
    }
  }
}
