import { baseName } from "../../change/kinds.ts";
import { resolvePath } from "../../paths.ts";
import { JevetError } from "../../errors.ts";
import type { ShellStep } from "./shell.ts";

/** Stands for the repository's root at the start of a path. */
export const ROOT = "/:root";
const ROOT_FORMS =
  /\$\{\{\s*github\.workspace\s*\}\}|\$\(git rev-parse --show-toplevel\)|\$\{?GITHUB_WORKSPACE\b\}?/g;
const OWN_FOLDER = /\$\(dirname (?:-- )?"?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)/g;
const PRINTED_FOLDER =
  /\$\(\s*cd (?:-[-P] )?"?([^\s"()]{1,200})"?([^\s"()]{0,200})[^()]{0,40}pwd(?: -P)?\s*\)/g;
const ASSIGNMENT = /^([A-Za-z_]\w*)=([^]*)/;
/** Values that are made of each other could otherwise double at each line. */
const LONGEST_VALUE = 300;
const KEYWORD = /^(?:if|then|elif|else|do|while|until|!|export|local|readonly|declare)$/;
const WRAPPER = /^(?:time|exec|sudo|env|nice|nohup|timeout|xvfb-run|cross-env|npx|retry)$/;

/** Where a command's program stands: the first word that `isSought` accepts, else the first after any wrappers. */
export function programIn(words: readonly string[], isSought?: (name: string) => boolean): number {
  const sought = isSought ? words.findIndex(isSought) : -1;
  const first = words.findIndex((word) =>
    !KEYWORD.test(word) && !WRAPPER.test(word) && !ASSIGNMENT.test(word) && !/^[-\d]/.test(word)
  );
  const isRunner = /^(?:make|(?:ba|z)?sh)$|\//.test(words[first] ?? "");
  return sought >= 0 && !isRunner ? sought : first;
}

/** What a script's earlier commands have set: its folder and its variables. */
export class ShellState {
  /** As a shell would have it. It may hold a variable, and is then unknown. */
  #folder: string;
  readonly #saved: string[] = [];
  readonly #variables = new Map<string, string>();
  /** How often each file name has been a word so far. */
  readonly #mentions = new Map<string, number>();

  /** `own.folder` is where the script or the action lies. */
  constructor(folder: string, private readonly own: { folder?: string; isAction?: boolean } = {}) {
    const known = folder.replace(ROOT_FORMS, ROOT);
    this.#folder = /^[/$]/.test(known) ? known : `${ROOT}/${known}`;
  }

  inSubshell(): ShellState {
    return new ShellState(this.#folder, this.own);
  }

  inScript(folder: string): ShellState {
    return new ShellState(this.#folder, { folder });
  }

  /** Puts paths in the place of the usual ways to find the root and a script's own folder. */
  withKnownPaths(script: string): string {
    const own = `${ROOT}/${this.own.folder ?? ""}`;
    return script.replace(ROOT_FORMS, ROOT).replace(OWN_FOLDER, () => own)
      .replace(/\$\{\{\s*github\.action_path\s*\}\}|\$\{?GITHUB_ACTION_PATH\b\}?/g, () => own)
      .replace(/\$\{\{[^}]{0,500}\}\}/g, "$$EXPRESSION").replace(PRINTED_FOLDER, "$1$2");
  }

  /** Takes in a step, and gives the words that are left to run. */
  apply(step: ShellStep): string[] {
    if ("subshell" in step) {
      if (step.subshell === "start") this.#saved.push(this.#folder);
      else this.#folder = this.#saved.pop() ?? this.#folder;
      return [];
    }
    const valueOf = (whole: string, braced?: string, bare?: string) =>
      this.#variables.get(braced ?? bare!) ?? whole;
    const words = step.words.map((word) => word.replace(/\$\{(\w+)\}|\$(\w+)/g, valueOf));
    for (const name of words.map(baseName)) this.#mentions.set(name, (this.#mentions.get(name) ?? 0) + 1);
    const at = programIn(words);
    for (const word of at < 0 ? words : []) {
      const [, name, value = ""] = ASSIGNMENT.exec(word) ?? [];
      if (!name) continue;
      // Which of two values a variable has may depend on a condition.
      const isUnknown = this.#variables.has(name) || value.length > LONGEST_VALUE;
      this.#variables.set(name, isUnknown ? `$${name}` : value);
    }
    if (words[at] === "popd") this.#folder = this.#saved.pop() ?? this.#folder;
    if (words[at] === "pushd") this.#saved.push(this.#folder);
    if (words[at] === "cd" || words[at] === "pushd") {
      const target = words.slice(at + 1).find((word) => !/^-./.test(word)) ?? "~";
      this.#folder = this.#join(target === "-" ? "$OLDPWD" : target);
    }
    return words;
  }

  #join(path: string): string {
    return /^[/~$]/.test(path) ? path : `${this.#folder}/${path}`;
  }

  isKnown(path: string): boolean {
    return !this.#join(path).includes("$");
  }

  /** A path from the repository's root; undefined for one outside it. It throws for one that is computed. */
  pathOf(path: string): string | undefined {
    const whole = this.#join(path);
    if (/^\$\{?(?:HOME|RUNNER_\w+|TMPDIR)\b|^~/.test(whole)) return undefined;
    if (whole.includes("$")) {
      throw new JevetError(`the path ${resolvePath("", whole.replace(ROOT, "")) ?? path} is computed`);
    }
    return whole.startsWith(ROOT) ? resolvePath("", whole.slice(ROOT.length)) : undefined;
  }

  /** An earlier command may have written or downloaded the file. For an action, so may the job that uses it. */
  mayHaveMade(path: string): boolean {
    return this.own.isAction === true || this.#mentions.get(baseName(path))! > 1;
  }
}
