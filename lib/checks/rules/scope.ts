import { type Change, pathsOf } from "../../change/change.ts";
import { isWhollyIn, pathIn } from "../../change/globs.ts";
import { needsModel } from "../../policy/policy.ts";
import type { Rule } from "../../policy/rule.ts";
import { isInScope } from "../../policy/rule_scope.ts";
import { withinTimeLimit } from "../../time_limit.ts";
import type { Subject } from "../subject.ts";

/** The files that a rule sees. A renamed file counts under both of its names. */
export function filesInScope(rule: Rule, change: Change): Change {
  return change.filter((file) =>
    pathsOf(file).some((path) => isInScope(rule, path, file.kind === "submodule"))
  );
}

/** Why a rule does not apply to the files in its scope, if it does not. */
export function whyIrrelevant(rule: Rule, files: Change, { description, task }: Subject): string | undefined {
  const { title, trigger, notOnly } = rule;
  const what = `the title pattern of rule ${rule.id}`;
  if (title && !withinTimeLimit(what, () => title.test(description?.title ?? ""))) {
    return "the title does not match";
  }
  // A title or a body can be judged even where no file changed.
  const needsFiles = needsModel(rule) || rule.paths || rule.exclude;
  if (needsFiles && files.length === 0) return "no changed file is in its scope";
  if (trigger && !files.some((file) => pathIn(trigger, file))) return "no changed file is in its paths";
  if (notOnly && files.every((file) => isWhollyIn(notOnly, file))) {
    return "every changed file is in its not_paths";
  }
  const lacksTask = needsModel(rule) && rule.needsTask && !description && !task;
  return lacksTask ? "there is no task or description to compare with; give --title" : undefined;
}
