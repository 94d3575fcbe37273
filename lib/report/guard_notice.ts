import type { Report } from "../checks/report.ts";
import { worstOf } from "../checks/result.ts";
import { isIdle, renderVerdict, type Verdict } from "./guard_log.ts";
import { PLAIN } from "./terminal.ts";
import { renderText } from "./text.ts";

/** Claude Code takes 10,000 characters. */
const LONGEST_NOTICE = 9_000;

/** What the user is told after a turn, with any finding on an earlier turn that had no stop. */
export function renderNotice(
  report: Report,
  { verdict, untold }: { verdict: Verdict; untold?: Verdict },
): { notice?: string; level?: "info" | "warning" | "error" } {
  const earlier = untold && untold.outcome !== "pass" ? [untold] : [];
  const own = report.outcome === "unavailable"
    ? `jevet ${renderVerdict(verdict, PLAIN)}`
    : renderText(report, { paint: PLAIN, isGuard: true, elapsedMs: performance.now() });
  const text = [
    ...isIdle(report) ? [] : [own],
    ...earlier.map((late) => `jevet, on the turn before: ${renderVerdict(late, PLAIN)}`),
  ].join("\n\n");
  if (!text) return {};
  const worst = worstOf([report, ...earlier]);
  return {
    notice: text.length > LONGEST_NOTICE
      ? `${text.slice(0, LONGEST_NOTICE).toWellFormed()}…\nSee jevet guard log.`
      : text,
    level: worst === "fail" ? "error" : worst === "pass" ? "info" : "warning",
  };
}
