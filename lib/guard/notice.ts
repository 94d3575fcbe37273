import type { Report } from "../checks/report.ts";
import { type Outcome, worstOf } from "../checks/result.ts";
import { PLAIN } from "../report/terminal.ts";
import { renderText } from "../report/text.ts";
import type { GuardReply } from "./hosts/host.ts";
import { isIdle, renderVerdict, restoreLines, type Verdict } from "./verdict.ts";

/** A turn in one work tree, as the user is told of it. */
export interface TurnResult {
  report: Report;
  verdict?: Verdict;
  /** The verdicts on earlier turns that had no stop. */
  untold?: Verdict[];
}

/** Claude Code takes 10,000 characters. */
const LONGEST_NOTICE = 9_000;
const LEVELS: Partial<Record<Outcome, GuardReply["level"]>> = { fail: "error", pass: "info" };

/** What the user is told after a turn. */
export function renderNotice(results: readonly TurnResult[]): GuardReply {
  const earlier = results.flatMap(({ untold = [] }) => untold.filter(isWorthTellingLate));
  const when = earlier.length > 1 ? "an earlier turn" : "the turn before";
  const text = [
    ...results.flatMap(({ report, verdict }) =>
      verdict && !isIdle(report) ? renderCurrent(report, verdict) : []
    ),
    ...earlier.map((late) => `jevet, on ${when}: ${renderVerdict(late, PLAIN)}`),
  ].join("\n\n");
  if (!text) return {};
  const worst = worstOf([...results.map(({ report }) => report), ...earlier]);
  return {
    notice: text.length > LONGEST_NOTICE
      ? `${text.slice(0, LONGEST_NOTICE).toWellFormed()}…\nSee jevet guard log.`
      : text,
    level: LEVELS[worst] ?? "warning",
  };
}

function isWorthTellingLate({ outcome }: Verdict): boolean {
  return outcome !== "pass" && outcome !== "skipped";
}

function renderCurrent(report: Report, verdict: Verdict): string {
  if (report.outcome === "unavailable") return `jevet ${renderVerdict(verdict, PLAIN)}`;
  const options = { paint: PLAIN, isGuard: true, elapsedMs: performance.now() };
  return [renderText({ ...report, notes: verdict.notes }, options), ...restoreLines(verdict)].join("\n");
}
