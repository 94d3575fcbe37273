import { type PathSet, pathSet } from "../change/globs.ts";
import { isInScope } from "../checks/rules/scope.ts";
import { builtInRule } from "./built_in_rules.ts";
import type { Policy } from "./policy.ts";

/** Warns of globs that match no file of the repository, since what they guard would be skipped in silence. */
export function unmatchedScopes({ rules, gate, tasks = [] }: Policy, paths: readonly string[]): string[] {
  const idle = (where: string, set: PathSet | undefined) =>
    (set?.globs ?? []).filter((glob) => !glob.startsWith("!") && !matchesAny(glob, paths)).map((glob) => {
      const deeper = !glob.startsWith("**") && matchesAny(`**/${glob}`, paths);
      return `${where}: "${glob}" matches no file in the repository${
        deeper ? `; did you mean "**/${glob}"?` : ""
      }`;
    });
  return [
    ...rules.flatMap((rule) => {
      const where = `rule ${rule.id}`;
      // A trigger lists where such code might one day be, so only all of it missing is worth a word.
      const isDormant = rule.trigger && !builtInRule(rule.id) && !paths.some(rule.trigger.has);
      const own = [...idle(where, rule.paths), ...isDormant ? idle(where, rule.trigger).slice(0, 1) : []];
      const isEmpty = own.length === 0 && rule.paths && !paths.some((path) => isInScope(rule, path));
      return isEmpty
        ? [`${where}: its exclusions or its class of evidence leave no file in the repository`]
        : own;
    }),
    ...idle("gate.human_paths", gate?.humanPaths),
    ...tasks.flatMap(({ id, forcePaths }) => idle(`task ${id}`, forcePaths)),
  ];
}

function matchesAny(glob: string, paths: readonly string[]): boolean {
  return paths.some(pathSet([glob]).has);
}
