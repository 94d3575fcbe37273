// Follows a step's commands into package scripts, make targets and shell scripts.
import { baseName } from "../../change/kinds.ts";
import { folderOf } from "../../paths.ts";
import { JevetError } from "../../errors.ts";

import { MakeTargets } from "./make.ts";
import { PACKAGE_MANAGERS } from "./package_managers.ts";
import { PackageScripts } from "./package_scripts.ts";
import { stepsOf } from "./shell.ts";
import { programIn, type ShellState } from "./shell_state.ts";
import type { Sources } from "./sources.ts";

/** A command that leads to no script of the repository. */
export interface FoundCommand {
  words: readonly string[];
  /** Where it runs; absent if that is computed, or outside the repository. */
  folder?: string;
  /** It runs scripts in members that it does not name, so also in those that are added later. */
  isInEveryMember?: boolean;
}

const MOST_DEPTH = 16;
const SHELLS = new Set(["sh", "bash", "zsh", "dash", "source", "."]);
const SHELL_SCRIPT = /\.(?:ba|z)?sh$/;
const SCRIPT_RUNNERS = new Set(["run-s", "run-p", "npm-run-all", "npm-run-all2"]);
/** These name programs without running them. */
const NAMES_ONLY =
  /^(?:echo|printf|which|type|command|corepack|apt(?:-get)?|apk|brew|choco|chmod|grep|test|\[+|for)$/;

/** It throws a JevetError where it cannot follow. */
export class CommandFollower {
  readonly packageScripts: PackageScripts = new PackageScripts(this);
  readonly makeTargets: MakeTargets = new MakeTargets(this);
  readonly shellScripts: Record<string, string> = {};
  /** What all of those come down to. */
  readonly found: FoundCommand[] = [];
  /** The scripts that are being followed, outermost first. */
  readonly #trail: string[] = [];

  constructor(readonly sources: Sources) {}

  async follow(script: string, state: ShellState): Promise<void> {
    for (const step of stepsOf(state.withKnownPaths(script))) {
      const words = state.apply(step);
      const first = programIn(words);
      const isNaming = NAMES_ONLY.test(words[first] ?? "");
      const at = isNaming
        ? first
        : programIn(words, (name) => PACKAGE_MANAGERS.has(name) || SCRIPT_RUNNERS.has(name));
      if (at < 0 || (!isNaming && await this.#run(words[at]!, words.slice(at + 1), state))) continue;
      this.found.push({ words: words.slice(at), folder: state.isKnown(".") ? state.pathOf(".") : undefined });
    }
  }

  /** Whether the command led to scripts of the repository. */
  async #run(program: string, args: string[], state: ShellState): Promise<boolean> {
    if (SHELLS.has(program.replace(/^\/(?:usr\/)?bin\//, ""))) return await this.#runShell(args, state);
    if (PACKAGE_MANAGERS.has(baseName(program))) {
      await this.packageScripts.run(baseName(program), args, state);
    } else if (SCRIPT_RUNNERS.has(program)) await this.packageScripts.runMatching(args, state);
    else if (program === "make" || program === "gmake") await this.makeTargets.run(args, state);
    else return program.includes("/") && await this.#runFile(program, state);
    return true;
  }

  async #runShell(args: string[], state: ShellState): Promise<boolean> {
    const operand = args.find((word, at) => !word.startsWith("-") && !/^-\w*o$/.test(args[at - 1] ?? ""));
    if (operand === undefined) return false;
    if (!args.some((word) => /^-[a-z]*c$/.test(word))) {
      return await this.#runFile(operand, state, { isShell: true });
    }
    await this.follow(operand, state.inSubshell());
    return true;
  }

  /** Follows a script. An error in it is reported under `name`. */
  async enter(name: string, script: string, state: ShellState): Promise<void> {
    if (this.#trail.length >= MOST_DEPTH) throw new JevetError(`scripts are nested over ${MOST_DEPTH} deep`);
    this.#trail.push(name);
    await this.follow(script, state);
    this.#trail.pop();
  }

  /** After an error, gives the script that it was thrown in, and starts afresh. */
  leaveScripts(): string | undefined {
    return this.#trail.splice(0).at(-1);
  }

  /** A program that is not in the repository was built or installed by the job, unless it is named as a shell script. */
  async #runFile(written: string, state: ShellState, { isShell = false } = {}): Promise<boolean> {
    const isScript = SHELL_SCRIPT.test(written);
    const path = isScript || state.isKnown(written) ? state.pathOf(written) : undefined;
    if (path === undefined) return false;
    if (Object.hasOwn(this.shellScripts, path)) return true;
    const text = await this.sources.read(path);
    if (text === undefined) {
      if (isScript && !state.mayHaveMade(written)) throw new JevetError(`there is no script ${path}`);
      return false;
    }
    if (!isShell && !isScript && !/^#!.*\b(?:ba|z|da)?sh\b/.test(text)) return false;
    this.shellScripts[path] = text;
    await this.enter(path, text, state.inScript(folderOf(path)));
    return true;
  }
}
