// Enough of make to find the commands behind a target. Both sides of every condition count.
import { namesMatching } from "../../workspace/names.ts";

export interface MakeRule {
  targets: string[];
  prerequisites: string[];
  /** As written, without the tab. */
  recipe: string[];
}

const ASSIGNMENT = /^(?:(?:export|override)\s+)*([\w.-]+)\s*([:?+!]*)=\s*(.*)/;
const RULE = /^((?:[^:=$]|\$[({][^)}]*[)}])+)::?(?!=)([^;]*)(?:;(.*))?/;
const VARIABLE = /\$\$|\$[({](?:call )?([\w.-]+)(?:,[^()]*)?[)}]/g;
const CONDITION = /^(?:ifn?eq|ifn?def|else|endif)\b/;
const MOST_EXPANSIONS = 8;
const LONGEST_EXPANSION = 20_000;

export class Makefile {
  readonly #rules: MakeRule[] = [];
  readonly #variables = new Map([["MAKE", "make"], ["CURDIR", "."]]);

  /** Takes in a file's rules and variables, and gives the files that it includes. */
  add(text: string): { path: string; isOptional: boolean }[] {
    const includes = [];
    let rule: MakeRule | undefined;
    const joined = text.replaceAll("\r\n", "\n").replace(/\\\n\s*/g, " ").replace(
      /^define[ \t]+([\w.-]+).*\n([^]*?)(?:^endef|$(?![^]))/gm,
      (_, name, body) => `${name} = ${body.replaceAll("\n", "; ")}`,
    );
    for (const written of joined.split("\n")) {
      if (written.startsWith("\t") && rule) {
        rule.recipe.push(written.slice(1));
        continue;
      }
      const line = written.replace(/#.*/, "").trim();
      if (line === "" || CONDITION.test(line)) continue;
      const [, optional, paths] = /^([-s]?)include\s+(.*)/.exec(line) ?? [];
      includes.push(...this.#words(paths).map((path) => ({ path, isOptional: optional !== "" })));
      rule = paths === undefined ? this.#addDefinition(line) : undefined;
    }
    return includes;
  }

  #addDefinition(line: string): MakeRule | undefined {
    const [, name, operator, value = ""] = ASSIGNMENT.exec(line) ?? [];
    if (name) {
      const earlier = this.#variables.get(name);
      this.#variables.set(name, operator === "+" ? `${earlier ?? ""} ${value}` : earlier ?? value);
      return undefined;
    }
    const [, targets, prerequisites = "", command] = RULE.exec(line) ?? [];
    if (!targets || prerequisites.includes("=")) return undefined;
    const recipe = command ? [command] : [];
    const rule = { targets: this.#words(targets), prerequisites: this.#words(prerequisites), recipe };
    this.#rules.push(rule);
    return rule;
  }

  /** What `make` builds when it is given no target. */
  get defaultGoal(): string | undefined {
    const isOrdinary = (target: string) => !target.startsWith(".") && !target.includes("%");
    return this.#words(this.#variables.get(".DEFAULT_GOAL"))[0] ??
      this.#rules.flatMap(({ targets }) => targets).find(isOrdinary);
  }

  rulesFor(goal: string): MakeRule[] {
    const matches = (target: string) => namesMatching(target.replace("%", "*"), new Set([goal])).length > 0;
    const exact = this.#rules.filter(({ targets }) => targets.includes(goal));
    return exact.some(({ recipe }) => recipe.length > 0)
      ? exact
      : this.#rules.filter(({ targets }) => targets.some(matches));
  }

  /** A rule's commands as a shell gets them. What only make could work out is left as a variable. */
  commandsOf({ recipe, prerequisites }: MakeRule, goal: string): string[] {
    const automatic = { "$@": goal, "$<": prerequisites[0] ?? "", "$$": "$" };
    return recipe.map((line) =>
      this.#expand(line).replace(/(?<!\$)\$[({]([\w.-]+)[)}]/g, "$$$1").replace(/(?<!\$)\$\(shell /g, "$$(")
        .replace(/\$[@<$]/g, (sign) => automatic[sign as keyof typeof automatic]).replace(/^[\s@+-]+/, "")
    );
  }

  #words(text = ""): string[] {
    return this.#expand(text).match(/[^\s|]+/g) ?? [];
  }

  /** Variables may hold each other, so their expansion has a budget. */
  #expand(text: string): string {
    let budget = LONGEST_EXPANSION;
    const valueOf = (whole: string, name?: string) => {
      const value = name === undefined ? undefined : this.#variables.get(name);
      budget -= value?.length ?? 0;
      return value !== undefined && budget >= 0 ? value : whole;
    };
    for (let round = 0; round < MOST_EXPANSIONS; round++) text = text.replace(VARIABLE, valueOf);
    return text;
  }
}
