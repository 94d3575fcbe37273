import { type Failing, fails } from "../../checks/failing.ts";
import type { Report } from "../../checks/report.ts";
import { labelOf, type Outcome, type Result } from "../../checks/result.ts";
import { gateHeadline } from "../../report/gate.ts";
import { gapsIn } from "../../report/remarks.ts";
import { count } from "../../words.ts";

/** How the step ends, for its Check Run and its outputs. */
export interface StepResult {
  conclusion: "success" | "failure" | "neutral";
  /** pr-sieve's status line, which workflows compare with. */
  status: string;
  /** The same for people. It holds none of the users' text. */
  headline: string;
  /** Why something was not judged. */
  cause?: string;
}

interface ConclusionOptions extends Failing {
  /** The gate was the only job. */
  isGate: boolean;
  /** The gate decides only on a pull request, so elsewhere its lack of a decision is no gap. */
  isPullRequest: boolean;
  /** There is no key, and GitHub would not have given one. */
  lacksSecrets?: boolean;
  /** Set if Jev refused the key, or a key that is needed was not given. The run then fails, since a person must act. */
  rejection?: string;
}

export function conclude(report: Report, options: ConclusionOptions): StepResult {
  const { isGate, isPullRequest, lacksSecrets, rejection, failOn } = options;
  if (rejection) {
    return { conclusion: "failure", status: rejection, headline: "no verdict", cause: rejection };
  }
  const failed = fails(report, options);
  if (isGate && !failed) {
    const gate = report.gate!;
    const conclusion = gate.ai_approval_allowed ? "success" : "neutral";
    return { conclusion, status: gateHeadline(gate), headline: gateHeadline(gate), cause: gate.undecided };
  }

  const [cause] = gapsIn(isPullRequest ? report : { ...report, gate: undefined });
  const failing = countChecks(report.checks, failOn === "any-finding" ? ["fail", "warn"] : ["fail"]);
  const unlessFailed = cause || lacksSecrets ? "neutral" : "success";
  const conclusion = failed ? "failure" : unlessFailed;
  const result = (status: string, headline: string): StepResult => ({ conclusion, status, headline, cause });
  if (failing > 0) return result(count(failing, "failing gate"), count(failing, "failing check"));
  if (lacksSecrets) return result("sieve skipped: no key on fork PR", "only local checks ran");
  if (cause) return result("sieve degraded", "incomplete");
  if (report.outcome === "skipped") return result("clean", "the policy has no rules");
  const warning = countChecks(report.checks, ["warn"]);
  const waived = report.checks.filter(({ waiver }) => waiver).length;
  const headline = warning > 0 ? `${count(warning, "check")} with warnings` : "clean";
  return result("clean", waived > 0 ? `${headline}, ${count(waived, "rule")} waived` : headline);
}

function countChecks(results: readonly Result[], outcomes: readonly Outcome[]): number {
  return new Set(results.filter(({ outcome }) => outcomes.includes(outcome)).map(labelOf)).size;
}
