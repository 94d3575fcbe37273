import type { RangeReport, Report } from "../checks/report.ts";
import { jsonLine } from "./terminal.ts";

type Format = (report: Report | RangeReport) => string | Promise<string>;

/** The formats besides text. Each is loaded when it is used. */
export const REPORT_FORMATS: Readonly<Record<string, Format>> = {
  json: jsonLine,
  markdown: async (report) => (await import("./markdown.ts")).renderMarkdown(asOneReport(report)),
};

/** A range's findings as those of one change, each reason led by its commit. */
function asOneReport(report: Report | RangeReport): Omit<Report, "change"> {
  if (!("commits" in report)) return report;
  const { commits, ...rest } = report;
  const checks = commits.flatMap(({ sha, checks }) => {
    const led = <Item extends { reason: string }>(item: Item) => ({
      ...item,
      reason: `${sha.slice(0, 10)}: ${item.reason}`,
    });
    const telling = checks.filter(({ outcome }) => outcome !== "pass" && outcome !== "skipped");
    return telling.map((result) => ({ ...led(result), findings: result.findings?.map(led) }));
  });
  return { ...rest, checks };
}
