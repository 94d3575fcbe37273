// The rules that need no model: a pattern on added lines, the form of a title or body, and files that change together.
import { type Change, changedLines, type FileChange, linesOf } from "../../change/change.ts";
import { pathIn } from "../../change/globs.ts";
import { whyWithheld } from "../../change/sendable.ts";
import { isSourceOf, type Policy } from "../../policy/policy.ts";
import type { CodeRule } from "../../policy/rule.ts";
import { isInScope } from "../../policy/rule_scope.ts";
import { listOf } from "../../words.ts";
import { localResult, unjudged } from "../local.ts";
import { whyGivenUp } from "../../time_limit.ts";
import { linesMatching } from "../pattern_search.ts";
import type { Finding, Result } from "../result.ts";
import type { Subject } from "../subject.ts";

/** What a rule is held against. `files` are the changed files in its scope. */
interface RuleInput {
  subject: Subject;
  files: Change;
  policy: Policy;
}

/** How one demand of a rule came out. */
interface DemandResult {
  findings?: Finding[];
  /** What could not be looked at. */
  gap?: string;
  /** Why the demand does not apply. */
  skip?: string;
}

const BOM_OR_CR = /^\ufeff|\r$/g;
/** A commit that a rebase will fold into another. */
const FIXUP = /^(?:fixup|squash|amend)! /;
/** Git words the messages of these commits itself. */
const REVERT = /^(?:Revert|Reapply) "/;

/** A finding stands whatever was missed. Without one, anything missed makes the rule unavailable. */
export function judgeInCode(rule: CodeRule, input: RuleInput): Result {
  const results = [
    rule.added && checkAddedLines(rule, rule.added, input),
    rule.titleMustMatch && checkDescription("title", rule.titleMustMatch, input),
    rule.bodyMustMatch && checkDescription("body", rule.bodyMustMatch, input),
    rule.requires && checkRequired(rule.requires, input),
  ].filter((result) => result !== undefined);
  const findings = results.flatMap(({ findings = [] }) => findings).map((finding) => ({
    ...finding,
    ...rule.message && { reason: rule.message },
    blocks: rule.level === "fail",
  }));
  const gap = results.find(({ gap }) => gap)?.gap;
  if (gap && findings.length === 0) return unjudged(rule.id, "unavailable", gap);
  if (results.every(({ skip }) => skip)) return unjudged(rule.id, "skipped", results[0]!.skip!);
  return localResult(rule.id, findings, "the change follows the rule");
}

function checkAddedLines(rule: CodeRule, pattern: RegExp, { files, policy }: RuleInput): DemandResult {
  // The policy's own file would match its pattern. A file that was moved out of scope is no longer subject to it.
  const searched = files.filter(({ path }) =>
    isInScope(rule, path) && (!isSourceOf(policy, path) || rule.paths?.globs.includes(path))
  );
  const lines = searched.filter((file) => file.kind === "text" && !file.unread).flatMap((file) =>
    changedLines(file, "+").map(({ text, number }) => ({ file, number, text: text.replace(BOM_OR_CR, "") }))
  );
  const findings = linesMatching(pattern, lines, "its pattern").map(({ file, number, text }): Finding => ({
    reason: `an added line matches ${pattern}`,
    location: { path: file.path, line: number },
    // Reports are posted and logged, so the lines of private files stay out of them.
    quote: whyWithheld(file) ? undefined : text,
  }));
  const filtered = searched.filter(({ kind }) => kind === "filtered").map(({ path }) => path);
  const unread = filtered.length > 0 ? `filtered by git, so never read: ${listOf(filtered)}` : undefined;
  return { findings, gap: whyGivenUp(pattern) ?? unread };
}

function checkDescription(part: "title" | "body", pattern: RegExp, { subject }: RuleInput): DemandResult {
  const { description, isSeries, hasGivenTitle } = subject;
  if (isSeries) {
    return { skip: "these commits have no one title; give --title and --body, or use commit --range" };
  }
  if (!description || (part === "title" && !description.title)) {
    return { skip: `there is no ${part} to judge; give one with --${part}` };
  }
  const isRevert = !hasGivenTitle && REVERT.test(description.title);
  const skip = isRevert ? "git words the message of a revert" : whyPartial(subject);
  if (skip) return { skip };

  const text = description[part];
  if (linesMatching(pattern, [{ text }], "its pattern").length > 0) return {};
  if (whyGivenUp(pattern)) return { gap: whyGivenUp(pattern) };
  if (part === "body" && subject.isBodyCut) return { gap: "only the start of the body was passed on" };
  return {
    findings: [{
      reason: `the ${part} is not of the required form`,
      cure: `make the ${part} match /${pattern.source}/${pattern.ignoreCase ? "i" : ""}`,
      quote: part === "title" ? text : undefined,
    }],
  };
}

function checkRequired(
  required: NonNullable<CodeRule["requires"]>,
  { subject, files }: RuleInput,
): DemandResult {
  const [first] = files;
  const skip = first ? whyPartial(subject) : "no changed file is in its scope";
  if (skip || !first) return { skip };
  if (subject.change.some((file) => pathIn(required, file))) return {};
  // The required file may be among those that git could not list.
  if (subject.unread || subject.leftOut?.length) return { gap: "not every changed file could be listed" };
  const names = required.globs.filter((glob) => !glob.startsWith("!")).join(" or ") || "another file";
  return {
    findings: [{
      reason: `${listOf(files.map(({ path }) => path))} changed without ${names}`,
      cure: `change ${names} too`,
      location: { path: first.path, line: firstChangedLine(first) },
    }],
  };
}

/** Why a commit is not a piece of work of its own. A pull request is judged even if its title starts with "fixup!". */
function whyPartial({ isMerge, description, hasGivenTitle, isSeries }: Subject): string | undefined {
  if (isMerge) return "a merge only joins other commits";
  const isFixup = !hasGivenTitle && !isSeries && FIXUP.test(description?.title ?? "");
  return isFixup ? "a fixup is part of another commit" : undefined;
}

function firstChangedLine({ kind, status, hunks: [hunk] }: FileChange): number | null {
  if (!hunk || kind !== "text" || status === "deleted") return null;
  const lines = linesOf(hunk);
  const changed = lines.find(({ sign }) => sign !== " ");
  // Lines removed at the end of a file have no line after them.
  return Math.min(changed?.number ?? 0, lines.findLast(({ sign }) => sign !== "-")?.number ?? 0) || null;
}
