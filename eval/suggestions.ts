import { COMMIT_CHECKS, isCommitCheck } from "../lib/checks/commit/table.ts";
import { highestAnswer } from "../lib/model/protocol.ts";
import { needsModel, type Policy } from "../lib/policy/policy.ts";
import type { ModelRule } from "../lib/policy/rule.ts";
import { yamlText } from "../lib/policy/yaml_text.ts";
import { ALL_THRESHOLDS, checkOfRule, type Decision, flaggedAt } from "./decisions.ts";
import { rounded, type Share, shareOf } from "./statistics.ts";

/** The lowest threshold at which a check flags no more than the wanted share of commits. */
export interface Suggestion {
  check: string;
  /** Null where even the highest flags more. */
  threshold: number | null;
  flagged: Share;
  /** The rule's keys that set it, where the policy has such. */
  rule?: { id: string; settings: { warn?: number; fail?: number } };
}

/** The gate and selection get none: loosening them to meet a rate would trade away what they are for. */
export function suggest(
  byCheck: ReadonlyMap<string, Decision[]>,
  policy: Policy,
  rate: number,
): Suggestion[] {
  const forCheck = (check: string, rule?: ModelRule): Suggestion[] => {
    const judged = byCheck.get(check)?.filter(({ whyUnanswered }) => whyUnanswered === undefined) ?? [];
    if (judged.every(({ answer }) => answer === null)) return [];
    const flaggedBy = (threshold: number) => shareOf(judged, (item) => flaggedAt(item, threshold));
    const threshold = ALL_THRESHOLDS.find((at) => flaggedBy(at).count / judged.length <= rate) ?? null;
    const settings = rule && threshold !== null ? settingsOf(rule, threshold) : undefined;
    const flagged = flaggedBy(threshold ?? 1);
    return [{ check, threshold, flagged, rule: settings && { id: rule!.id, settings } }];
  };
  return [
    ...COMMIT_CHECKS.flatMap((id) => forCheck(id)),
    ...policy.rules.filter(needsModel).flatMap((rule) => forCheck(checkOfRule(rule.id), rule)),
  ];
}

/** Sets the rule's mildest level, in the rule's own scale. `fail` is raised too where it would lie below `warn`. */
function settingsOf({ question, warn, fail }: ModelRule, threshold: number) {
  if (question.type === "choice") return undefined;
  const value = rounded(threshold * highestAnswer(question));
  if (warn === undefined) return { fail: value };
  return { warn: value, ...fail !== undefined && { fail: Math.max(fail, value) } };
}

/** The keys to merge into `.jevet.yml`; empty where there are none. */
export function toYaml(suggestions: readonly Suggestion[]): string {
  const remark = ({ count, of }: Share) => `# flags ${count} of ${of}`;
  const commit = suggestions.flatMap(({ check, threshold, flagged }) =>
    threshold !== null && isCommitCheck(check) ? [`    ${check}: ${threshold} ${remark(flagged)}`] : []
  );
  const rules = suggestions.flatMap(({ rule, flagged }) => {
    if (!rule) return [];
    return [
      `  ${yamlText(rule.id)}: ${remark(flagged)}`,
      ...Object.entries(rule.settings).map(([name, value]) => `    ${name}: ${value}`),
    ];
  });
  const under = (heading: string, lines: string[]) => lines.length > 0 ? [heading, ...lines] : [];
  return [...under("rules:", rules), ...under("commit:\n  thresholds:", commit)].join("\n");
}
