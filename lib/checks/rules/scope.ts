import { type Change, type FileChange, pathsOf } from "../../change/change.ts";
import { isDocs, isImageOrFont } from "../../change/kinds.ts";
import type { Rule } from "../../policy/policy.ts";
import { withinTimeLimit } from "../../time_limit.ts";
import type { Subject } from "../subject.ts";

export function isInScope({ paths, exclude, fileClass }: Rule, path: string): boolean {
  if (paths?.has(path) === false || exclude?.has(path)) return false;
  if (fileClass === undefined) return true;
  return !isImageOrFont(path) && (fileClass === "text" || isDocs(path) === (fileClass === "docs"));
}

/** The files that a rule sees. A renamed file counts under both of its names. */
export function filesInScope(rule: Rule, change: Change): Change {
  return change.filter((file) => pathsOf(file).some((path) => isInScope(rule, path)));
}

/** Why a rule does not apply to the files in its scope, if it does not. */
export function whyIrrelevant(rule: Rule, files: Change, { description, task }: Subject): string | undefined {
  const { title, trigger, notOnly } = rule;
  if (
    title &&
    !withinTimeLimit(`the title pattern of rule ${rule.id}`, () => title.test(description?.title ?? ""))
  ) {
    return "the title does not match";
  }
  if (files.length === 0) return "no changed file is in its scope";
  if (trigger && !files.some((file) => pathsOf(file).some(trigger.has))) {
    return "no changed file is in its paths";
  }
  if (notOnly && files.every((file: FileChange) => pathsOf(file).every(notOnly.has))) {
    return "every changed file is in its not_paths";
  }
  return rule.needsTask && !description && !task
    ? "there is no task or description to compare with; give --title"
    : undefined;
}
