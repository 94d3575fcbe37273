import { isLockfile } from "../../change/kinds.ts";
import { JevetError } from "../../errors.ts";
import { needSecrets, needsModel, type Policy, scansSecrets } from "../../policy/policy.ts";
import type { Rule } from "../../policy/rule.ts";
import type { Scanner } from "../../secrets/scanner.ts";
import { listOf } from "../../words.ts";
import { type Ask, type Check, settled } from "../check.ts";
import { findSecrets } from "../commit/secret.ts";
import { isCommitCheck } from "../commit/table.ts";
import { localResult, unjudged } from "../local.ts";
import { type Finding, type Result, withCure } from "../result.ts";
import { withSecretsInCommits } from "../secrets_in_commits.ts";
import { type Subject, whyNotWhole } from "../subject.ts";
import { judgeInCode } from "./code_rule.ts";
import { ruleFacts } from "./facts.ts";
import { askModel, noteIfOutOfReach } from "./model_rule.ts";
import { filesInScope, whyIrrelevant } from "./scope.ts";

const CURE = "Make the change follow the rule, or ask for the rule to be changed.";

/** What is worked out once for all rules. */
interface RuleContext {
  subject: Subject;
  policy: Policy;
  facts?: Record<string, unknown>;
  /** The blocking credentials, where a rule or a waiver depends on them. */
  secrets: Finding[];
}

/** A result for each rule. Rules that see the same files share their requests. */
export function rulesCheck(
  subject: Subject,
  { policy, scanner, rules }: { policy: Policy; scanner: Scanner; rules: readonly Rule[] },
): Check<{ results: Result[]; notes: string[] }> & { hasFailedInCode: boolean } {
  const secrets = needSecrets(rules) ? blockingSecrets(subject, policy, scanner) : [];
  const facts = rules.some(needsModel) ? ruleFacts(subject, policy, secrets) : undefined;
  const shared = { subject, policy, facts, secrets };
  const checks = rules.map((rule) => checkOrGiveUp(rule, shared));
  const asks = checks.flatMap((check) => check.asks);
  return {
    asks,
    hasFailedInCode: checks.some(({ asks, decide }) =>
      asks.length === 0 && decide(() => ({ answers: [] })).outcome === "fail"
    ),
    decide: (judged) => ({
      results: checks.map((check) => markedAsRule(despiteUnread(check.decide(judged), subject))),
      notes: [
        ...rules.flatMap((rule) => noteOnWaiver(rule, secrets)),
        ...noteOnLockfiles(asks),
        ...rules.filter(needsModel).flatMap(noteIfOutOfReach),
      ],
    }),
  };
}

function blockingSecrets(subject: Subject, { allowedSecrets }: Policy, scanner: Scanner): Finding[] {
  const options = { scanner, allowed: allowedSecrets, honourMarks: false };
  const found = findSecrets([...subject.change, ...subject.unpacked ?? []], "", options);
  return withSecretsInCommits(found, subject.secretsInCommits).filter(({ blocks }) => blocks);
}

function markedAsRule(result: Result): Result {
  return { ...result, rule: true, ...isCommitCheck(result.id) && { label: `rules.${result.id}` } };
}

/** A pattern or a glob that runs past its time limit spoils only its own rule. */
function checkOrGiveUp(rule: Rule, shared: RuleContext): Check<Result> {
  try {
    const { asks, decide } = ruleCheck(rule, shared);
    // The team's own message says what to do.
    const cure = !needsModel(rule) && rule.message ? undefined : CURE;
    return { asks, decide: (judged) => withCure(decide(judged), cure) };
  } catch (error) {
    if (!(error instanceof JevetError)) throw error;
    return settled(unjudged(rule.id, "unavailable", error.message));
  }
}

function ruleCheck(rule: Rule, { subject, policy, facts, secrets }: RuleContext): Check<Result> {
  const { id, waiver } = rule;
  if (waiver && canBeWaived(rule, secrets)) {
    return settled({ ...unjudged(id, "skipped", `waived by ${waiver.by} at ${waiver.at}`), waiver });
  }
  // No scope hides a credential from the scan.
  if (needsModel(rule) && rule.scansSecrets && secrets.length > 0) {
    const blocks = rule.fail !== undefined;
    return settled(localResult(id, secrets.map((finding) => ({ ...finding, blocks })), ""));
  }
  if (rule.problem) return settled(unjudged(id, "unavailable", rule.problem));
  const files = filesInScope(rule, subject.change);
  const irrelevant = whyIrrelevant(rule, files, subject);
  if (irrelevant) return settled(unjudged(id, "skipped", irrelevant));
  return needsModel(rule)
    ? askModel(rule, { listed: files, prose: subject.description, facts })
    : settled(judgeInCode(rule, { subject, files, policy }));
}

/** While the change holds a credential no rule is waived, since any of them may be meant to catch it. */
function canBeWaived(rule: Rule, secrets: readonly Finding[]): boolean {
  return !scansSecrets(rule) && secrets.length === 0;
}

function noteOnWaiver(rule: Rule, secrets: readonly Finding[]): string[] {
  if (!rule.waiver) return [];
  return canBeWaived(rule, secrets)
    ? [`rule ${rule.id} is waived by ${rule.waiver.by}, since ${rule.waiver.at}`]
    : [`rule ${rule.id} is not waived: a waiver never covers a credential`];
}

/** Git's errors do not reliably say which files went unread, so no rule can be said to have passed. */
function despiteUnread(result: Result, subject: Subject): Result {
  const unread = whyNotWhole(subject);
  if (!unread || (result.outcome !== "pass" && result.outcome !== "skipped")) return result;
  return { ...result, outcome: "unavailable", reason: unread };
}

function noteOnLockfiles(asks: readonly Ask[]): string[] {
  const counted = asks.flatMap(({ evidence: { listed, shown } }) =>
    listed.filter((file) => isLockfile(file.path) && !shown.includes(file)).map(({ path }) => path)
  );
  if (counted.length === 0) return [];
  return [`rules without include_lockfiles see only the line counts of ${listOf([...new Set(counted)])}`];
}
