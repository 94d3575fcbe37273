import type { Report } from "../lib/checks/report.ts";
import type { Case, Split } from "./case_file.ts";
import {
  ALL_THRESHOLDS,
  caseLabelOf,
  type Decision,
  decisionsOf,
  flaggedAt,
  scoreOf,
  sweptThresholds,
} from "./decisions.ts";
import { auc, brier, type Share, shareOf } from "./statistics.ts";

/** A decision beside its label. */
export interface Observation extends Decision {
  case: Case;
  truth: boolean;
}

export function observe(testCase: Case, report: Report): Observation[] {
  const { faults, unscored, gate, needs } = testCase;
  return decisionsOf(report).flatMap((decision) => {
    const seen = (truth: boolean) => [{ ...decision, case: testCase, truth }];
    if (decision.check === "gate") return seen(gate === "human");
    if (decision.check === "select") return seen(needs!.includes(decision.id));
    const label = decision.check === decision.id ? decision.id : caseLabelOf(decision);
    const isFault = faults.includes(label);
    // A check that was skipped does not count on a clean case, but does count as a miss on a faulty one.
    return isFault || !(decision.skipped || unscored.includes(label)) ? seen(isFault) : [];
  });
}

export interface Rates {
  recall: Share;
  false_alarms: Share;
  precision: Share;
}

export interface Detection extends Rates {
  /** Faults that were not flagged: the gate's wrong approvals, and selection's wrong skips. */
  missed: Share;
  /** Clean cases that were not flagged. */
  passed: Share;
  auc: number | null;
  brier: number | null;
}

export type BySplit = Record<Split | "all", Detection>;

function ratesOf(seen: readonly Observation[], flags: (item: Observation) => boolean): Rates {
  return {
    recall: shareOf(seen.filter(({ truth }) => truth), flags),
    false_alarms: shareOf(seen.filter(({ truth }) => !truth), flags),
    precision: shareOf(seen.filter(flags), ({ truth }) => truth),
  };
}

function inSplit(seen: readonly Observation[], split: Split): Observation[] {
  return seen.filter((item) => item.case.split === split);
}

/** One check's figures. */
export function detectionOf(seen: readonly Observation[]): BySplit {
  const over = (part: readonly Observation[]): Detection => {
    const scored = part.map((item) => ({ score: scoreOf(item), truth: item.truth }));
    const letThrough = (truth: boolean) =>
      shareOf(part.filter((item) => item.truth === truth), ({ flagged }) => !flagged);
    return {
      ...ratesOf(part, ({ flagged }) => flagged),
      missed: letThrough(true),
      passed: letThrough(false),
      auc: auc(scored),
      brier: brier(scored),
    };
  };
  return { all: over(seen), fit: over(inSplit(seen, "fit")), report: over(inSplit(seen, "report")) };
}

/** The same decision, had there been no model. */
export function asIfNoModel(item: Observation): Observation {
  return { ...item, flagged: item.locally, answer: null };
}

export interface Sweep {
  /** On the fit part. */
  points: (Rates & { threshold: number })[];
  /** The threshold that does best on the fit part, and how it then does on the report part. */
  fitted: (Rates & { threshold: number }) | null;
}

export function sweepOf(check: string, seen: readonly Observation[]): Sweep {
  const at = (part: readonly Observation[], threshold: number) => (
    { threshold, ...ratesOf(part, (item) => flaggedAt(item, threshold)) }
  );
  const fit = inSplit(seen, "fit");
  const threshold = bestThreshold(check, fit);
  return {
    points: sweptThresholds(check).map((threshold) => at(fit, threshold)),
    fitted: threshold === undefined ? null : at(inSplit(seen, "report"), threshold),
  };
}

/**
 * A warning is best where recall leads false alarms by most. A wrong approval or skip is never acceptable, so the
 * gate and selection put recall first. Of thresholds that do equally well, the middle one has the most margin.
 */
function bestThreshold(check: string, fit: readonly Observation[]): number | undefined {
  const faults = fit.filter(({ truth }) => truth);
  const clean = fit.filter(({ truth }) => !truth);
  if (faults.length === 0 || clean.length === 0 || fit.every(({ answer }) => answer === null)) {
    return undefined;
  }
  const [worthOfCatch, costOfAlarm] = check === "gate" || check === "select"
    ? [clean.length + 1, 1]
    : [clean.length, faults.length];
  const merits = ALL_THRESHOLDS.map((threshold) => {
    const flagged = (part: Observation[]) => part.filter((item) => flaggedAt(item, threshold)).length;
    return flagged(faults) * worthOfCatch - flagged(clean) * costOfAlarm;
  });
  const most = Math.max(...merits);
  const best = ALL_THRESHOLDS.filter((_, index) => merits[index] === most);
  return best[best.length >> 1];
}
