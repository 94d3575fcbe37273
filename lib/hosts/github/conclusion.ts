import { type Failing, fails } from "../../checks/failing.ts";
import type { Report } from "../../checks/report.ts";
import type { Outcome, Result } from "../../checks/result.ts";
import { gateHeadline } from "../../report/gate.ts";
import { gapsIn } from "../../report/remarks.ts";
import { count } from "../../words.ts";

/** How a run ends. */
export interface Ending {
  conclusion: "success" | "failure" | "neutral";
  /** pr-sieve's status line, which workflows compare with. */
  status: string;
  /** The same for people. It holds none of the users' text. */
  headline: string;
  /** Why something was not judged. */
  cause?: string;
}

interface Circumstances extends Failing {
  /** The gate was the only job. */
  isGate: boolean;
  /** Elsewhere the gate has nothing to decide. */
  isPullRequest: boolean;
  /** There is no key, and GitHub would not have given one. */
  lacksSecrets?: boolean;
  /** Jev's refusal of the key, which unlike an outage does not pass by itself. */
  rejection?: string;
}

export function conclude(report: Report, circumstances: Circumstances): Ending {
  const { isGate, isPullRequest, lacksSecrets, rejection, failOn } = circumstances;
  if (rejection) {
    return { conclusion: "failure", status: rejection, headline: "no verdict", cause: rejection };
  }
  const failed = fails(report, circumstances);
  if (isGate && !failed) {
    const gate = report.gate!;
    const conclusion = gate.ai_approval_allowed ? "success" : "neutral";
    return { conclusion, status: gateHeadline(gate), headline: gateHeadline(gate), cause: gate.undecided };
  }

  const [cause] = gapsIn(isPullRequest ? report : { ...report, gate: undefined });
  const failing = idsWith(report.checks, failOn === "any-finding" ? ["fail", "warn"] : ["fail"]);
  const conclusion = failed ? "failure" : cause || lacksSecrets ? "neutral" : "success";
  if (failing > 0) {
    return {
      conclusion,
      status: count(failing, "failing gate"),
      headline: count(failing, "failing check"),
      cause,
    };
  }
  if (lacksSecrets) {
    return {
      conclusion,
      status: "sieve skipped: no key on fork PR",
      headline: "only local checks ran",
      cause,
    };
  }
  if (cause) return { conclusion, status: "sieve degraded", headline: "incomplete", cause };
  const warning = idsWith(report.checks, ["warn"]);
  return {
    conclusion,
    status: "clean",
    headline: warning > 0 ? `${count(warning, "check")} with warnings` : "clean",
  };
}

function idsWith(results: readonly Result[], outcomes: readonly Outcome[]): number {
  return new Set(results.filter(({ outcome }) => outcomes.includes(outcome)).map(({ id }) => id)).size;
}
