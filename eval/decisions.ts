import { COMMIT_CHECKS, isCommitCheck } from "../lib/checks/commit/table.ts";
import type { GateVerdict } from "../lib/checks/gate/gate.ts";
import type { Report } from "../lib/checks/report.ts";
import { isFlagged, type Result } from "../lib/checks/result.ts";
import type { TaskVerdict } from "../lib/checks/select/verdict.ts";
import type { Rule } from "../lib/policy/rule.ts";

/** One yes or no that jevet gave. To flag is to warn or fail, to call for a human, or to run a task. */
export interface Decision {
  /** A commit check, `rules.ID`, `gate` or `select`. */
  check: string;
  /** The check's, the rule's or the task's own id. */
  id: string;
  /** Whether the check or rule did not apply. */
  skipped?: boolean;
  flagged: boolean;
  /** Whether it is flagged with no model at all. */
  locally: boolean;
  /** Whether the gate allowed it by proof. */
  proved?: boolean;
  /** The model's answer, where a threshold on it decided. */
  answer: number | null;
  /** Why the model's answer is lacking, where one was wanted. */
  whyUnanswered?: string;
}

export function checkOfRule(id: string): string {
  return `rules.${id}`;
}

/** Every check, in the order of the reports. */
export function checksOf(rules: readonly Rule[]): string[] {
  return [...COMMIT_CHECKS, ...new Set(rules.map(({ id }) => checkOfRule(id))), "gate", "select"];
}

/** What a case's labels call a rule. Another tool's file may give a rule the id of a commit check. */
export function caseLabelOf({ id }: Pick<Rule, "id">): string {
  return isCommitCheck(id) ? checkOfRule(id) : id;
}

export function decisionsOf({ checks, gate, tasks = {} }: Report): Decision[] {
  const byCheck = Map.groupBy(checks, ({ id, rule }) => rule ? checkOfRule(id) : id);
  return [
    ...byCheck.entries().map(([check, results]) => checkDecision(check, results)),
    ...gate ? [gateDecision(gate)] : [],
    ...Object.entries(tasks).map(([id, task]) => taskDecision(id, task)),
  ];
}

function checkDecision(check: string, results: readonly Result[]): Decision {
  const locally = results.some((result) => result.source === "local" && isFlagged(result));
  const asked = results.find(({ source }) => source !== "local");
  return {
    check,
    id: results[0]!.id,
    skipped: results.every(({ outcome }) => outcome === "skipped"),
    flagged: results.some(isFlagged),
    locally,
    answer: locally ? null : asked?.probability ?? null,
    whyUnanswered: results.find(({ outcome }) => outcome === "unavailable")?.reason,
  };
}

function gateDecision(
  { ai_approval_allowed, confidence, reasons, undecided, proofs }: GateVerdict,
): Decision {
  return {
    check: "gate",
    id: "gate",
    flagged: !ai_approval_allowed,
    proved: proofs && true,
    locally: reasons !== undefined && confidence === null,
    answer: reasons || undecided ? null : confidence,
    whyUnanswered: undecided,
  };
}

function taskDecision(id: string, { proposed, probability, cause, reason }: TaskVerdict): Decision {
  const whyUnanswered = cause === "not-judged" ? reason : undefined;
  const locally = cause !== "ignored-paths" && cause !== "packages-unaffected";
  const answer = whyUnanswered ? null : probability;
  return { check: "select", id, flagged: proposed, locally, answer, whyUnanswered };
}

/** What the decision would be under another threshold. The gate alone flags below it. */
export function flaggedAt({ check, flagged, answer }: Decision, threshold: number): boolean {
  if (answer === null) return flagged;
  return check === "gate" ? answer < threshold : answer >= threshold;
}

/** How sure jevet is that there is something to flag, from 0 to 1. */
export function scoreOf({ check, flagged, answer }: Decision): number {
  if (answer === null) return Number(flagged);
  return check === "gate" ? 1 - answer : answer;
}

/** Every threshold that two decimals can tell apart. */
export const ALL_THRESHOLDS = Array.from({ length: 100 }, (_, index) => (index + 1) / 100);

/** The thresholds that a sweep shows: close together where the check's default lies. */
export function sweptThresholds(check: string): number[] {
  if (check === "gate") return [0.5, 0.7, 0.8, 0.9, 0.95, 0.98];
  return check === "select" ? [0.02, 0.05, 0.1, 0.2, 0.3, 0.5] : [0.1, 0.3, 0.5, 0.7, 0.85, 0.95];
}
