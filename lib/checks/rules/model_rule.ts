import type { Change } from "../../change/change.ts";
import { isLockfile } from "../../change/kinds.ts";
import { describeWithheld, whyWithheld } from "../../change/sendable.ts";
import { highestAnswer, type Question } from "../../model/protocol.ts";
import type { ModelRule } from "../../policy/rule.ts";
import { type Ask, type Check, type Evidence, settled } from "../check.ts";
import { gradeAnswers, isFindingUnder } from "../grade.ts";
import { unjudged } from "../local.ts";
import type { Result } from "../result.ts";

/** Puts a rule's question to the model. `listed` are the changed files in its scope. */
export function askModel(rule: ModelRule, { listed, prose, facts }: Omit<Evidence, "shown">): Check<Result> {
  const { id, question, context } = rule;
  if (rule.contextProblem) return settled(unjudged(id, "unavailable", rule.contextProblem, "jev"));
  const needed = citesOnlyDescription(question) ? listed.filter(({ kind }) => kind === "text") : listed;
  const withheld = describeWithheld(needed);
  const sendable: Change = listed.filter((file) => !whyWithheld(file));
  if (withheld && (rule.whole || sendable.length === 0)) {
    return settled(unjudged(id, "unavailable", withheld, "jev"));
  }
  const shown = sendable.filter((file) => rule.includeLockfiles || !isLockfile(file.path));
  const ask: Ask = {
    id,
    question,
    evidence: { listed, shown, prose, facts: { ...facts, ...context && { context_files: context } } },
    reach: rule.whole ? "whole" : "parts",
    isFinding: isFindingUnder(rule),
  };
  return {
    asks: [ask],
    decide(judged) {
      const answered = judged(ask);
      return gradeAnswers(rule, { ...answered, gap: [answered.gap, withheld].filter(Boolean).join("; ") });
    },
  };
}

/**
 * Whether the contents of a binary cannot bear on the answer. Text is still shown, since "Is the title missing?"
 * may be about a page that the change adds.
 */
function citesOnlyDescription({ instructions, criteria }: Question): boolean {
  const wording = JSON.stringify([instructions, criteria]);
  return /`(?:title|body)`|\b(?:the|request|PR|commit)(?:'s)? title\b/i.test(wording) &&
    !/\bdiff\b|\b(?:added|changed|removed) (?:line|file)/i.test(wording);
}

/** A `.jev.yml` takes any number for a threshold, such as 85 for 85%. */
export function noteIfOutOfReach({ id, question, warn, fail }: ModelRule): string[] {
  const [least, most] = [warn ?? fail ?? 0, highestAnswer(question)];
  if (least <= most) return [];
  return [`rule ${id} can never fire: its threshold is ${least}, and no answer is above ${most}`];
}
