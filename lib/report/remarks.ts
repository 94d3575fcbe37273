import { explain, unavailableByReason, unjudged } from "../checks/local.ts";
import type { RangeReport, Report, ScanReport } from "../checks/report.ts";
import { type Finding, findingsOf, labelOf, type Location, type Result } from "../checks/result.ts";
import { sha256Hex } from "../hash.ts";
import { capitalised } from "../words.ts";
import { notJudgedLine } from "./figures.ts";
import { inert } from "./terminal.ts";

export type AnyReport = Report | RangeReport | ScanReport;

/** One finding, as the formats that list findings need it. */
export interface Remark extends Pick<Finding, "kind" | "revoke"> {
  id: string;
  blocks: boolean;
  /** One harmless line. */
  message: string;
  location?: Location;
  /** The same on every run, wherever the line moves and whatever Jev's exact answer. Unique within a report. */
  fingerprint: string;
}

/** Stands in where a format demands a place and the finding, such as one about the message, has none. */
export const NOWHERE: Location = { path: "(no file)", line: null };

/** The results of a change, or of each commit of a range, oldest first. */
export function partsOf(report: AnyReport): { sha?: string; title?: string; checks: Result[] }[] {
  return "commits" in report ? report.commits.toReversed() : [report];
}

/** A finding in full, with the fingerprint by which a policy can allow a credential, and its cure. */
export function spelledOut(finding: Finding): string {
  const text = explain(finding) + (finding.fingerprint ? ` (fingerprint ${finding.fingerprint})` : "");
  return [finding.cure, finding.revoke && `revoke it at ${finding.revoke}`].reduce<string>(
    (said, step) => step ? `${said.replace(/\.$/, "")}. ${capitalised(step)}` : said,
    text,
  );
}

export function ledBy(sha: string | undefined, text: string): string {
  return sha ? `${sha.slice(0, 10)}: ${text}` : text;
}

/** Every finding, the failing ones first. */
export function remarksOf(report: AnyReport): Remark[] {
  const seen = new Map<string, number>();
  const remarks = partsOf(report).flatMap(({ sha, checks }) =>
    checks.flatMap((result) =>
      findingsOf(result).map((finding): Remark => {
        const { location, blocks = false, kind, revoke } = finding;
        const essence = finding.fingerprint ?? (result.source === "local" ? explain(finding) : "");
        const identity = JSON.stringify([result.id, location?.path, essence]);
        const occurrence = (seen.get(identity) ?? 0) + 1;
        seen.set(identity, occurrence);
        const fingerprint = sha256Hex(identity + occurrence).slice(0, 32);
        const message = inert(ledBy(sha, spelledOut(finding)));
        return { id: labelOf(result), blocks, message, location, fingerprint, kind, revoke };
      })
    )
  );
  return remarks.sort((a, b) => Number(b.blocks) - Number(a.blocks));
}

/** The gate and the tasks, where they went unjudged, as results. */
export function unjudgedJobs(report: AnyReport): Result[] {
  const { gate, tasks = {} }: Partial<Report> = "commits" in report ? {} : report;
  return [
    ...gate?.undecided ? [unjudged("the gate", "unavailable", gate.undecided, "jev")] : [],
    ...Object.entries(tasks).filter(([, { cause }]) => cause === "not-judged")
      .map(([id, { reason }]) => unjudged(`the task ${id}`, "unavailable", reason, "jev")),
  ];
}

/** What was not judged, a line for each cause, so that an empty list of findings is not taken for a pass. */
export function gapsIn(report: AnyReport): string[] {
  const results = [...partsOf(report).flatMap(({ checks }) => checks), ...unjudgedJobs(report)];
  return Array.from(unavailableByReason(results), ([reason, group]) => inert(notJudgedLine(reason, group)));
}
