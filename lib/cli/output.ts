import type { RangeReport, Report } from "../checks/report.ts";
import { isFlagged } from "../checks/result.ts";
import type { JevRequest } from "../jev/protocol.ts";
import { addUsage, estimateRequest, type Usage } from "../jev/tokens.ts";
import { dollars } from "../report/figures.ts";
import { inert, jsonLine, paintFor, print, write } from "../report/terminal.ts";
import { renderRangeText, renderText, type TextOptions } from "../report/text.ts";
import { count } from "../words.ts";
import type { Flags } from "./flags.ts";

type Style = Pick<TextOptions, "isHook" | "full">;

/** Prints a report as the flags ask. In a dry run the requests take its place, and local findings go to stderr. */
export function printReport(
  report: Report | RangeReport,
  flags: Flags,
  style: Style & { dryRun?: JevRequest[] },
): void {
  const text = (stream: typeof Deno.stdout) => {
    const options = { ...style, paint: paintFor(stream), elapsedMs: performance.now() };
    write(
      stream,
      `${"commits" in report ? renderRangeText(report, options) : renderText(report, options)}\n`,
    );
  };
  if (style.dryRun) {
    printRequests(style.dryRun, report.usage, flags);
    if (isFlagged(report)) text(Deno.stderr);
  } else if (flags.format === "json") print(jsonLine(report));
  else text(Deno.stdout);
}

/** Each request's body exactly as it would be sent, and the estimated cost. */
export function printRequests(requests: readonly JevRequest[], spent: Usage, flags: Flags): void {
  const tokens = requests.reduce((sum, request) => sum + estimateRequest(request), 0);
  const usage = addUsage(spent, { requests: requests.length, input_tokens: tokens });
  if (flags.format === "json") return print(jsonLine({ version: 1, requests, usage }));
  for (const request of requests) print(jsonLine(request));
  const cached = usage.cached > 0 ? `; ${usage.cached} more answered from the cache` : "";
  print(inert(
    `dry run: ${count(requests.length, "request")} to ${usage.model}, at most ${count(tokens, "token")} and ${
      dollars(usage.cost_usd)
    }${cached}; nothing was sent`,
  ));
}
