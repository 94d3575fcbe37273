import type { ScanReport } from "../checks/report.ts";
import { findingsOf } from "../checks/result.ts";
import { count, grouped } from "../words.ts";
import { duration, scanFigures } from "./figures.ts";
import { inert, noteLine } from "./terminal.ts";
import { findingText, mark, type TextOptions } from "./text.ts";
import { wrapReport } from "./wrap.ts";

/** A scan's report for a person: every finding, what was not scanned, and the sum. */
export function renderScanText(report: ScanReport, { paint, elapsedMs }: TextOptions): string {
  const { checks, notes, scan, outcome } = report;
  const findings = checks.flatMap(findingsOf);
  const blocking = findings.filter(({ blocks }) => blocks).length;
  const gaps = checks.filter((result) => result.outcome === "unavailable");
  const sum = [
    blocking > 0 && count(blocking, "credential"),
    findings.length > blocking && count(findings.length - blocking, "warning"),
    findings.length === 0 && (scan.accepted > 0 ? "no new credential" : "no credential"),
    scan.accepted > 0 && `${grouped(scan.accepted)} accepted`,
    gaps.length > 0 && "not all was scanned",
    gaps.length === 0 && scan.skipped.length > 0 && `${count(scan.skipped.length, "path")} passed over`,
  ].filter(Boolean).join(", ");
  const lines = [
    // The blocking ones come last, where a terminal shows them.
    ...findings.toSorted((a, b) => Number(a.blocks) - Number(b.blocks))
      .flatMap((finding) => findingText(checks[0]!, finding, paint)),
    ...gaps.map(({ reason }) => `  ${mark("unavailable", paint)} ${inert(reason)}`),
    ...notes.map((note) => noteLine(note, paint)),
  ];
  const advice = [
    "  Rotate each credential and remove it: one that was ever pushed stays readable.",
    "  For what is harmless or revoked, add --accept to this command, so that only new findings fail.",
  ];
  const figures = paint("dim", `${scanFigures(scan)} · ${duration(elapsedMs)}`);
  const text = [
    ...lines.length > 0 ? [...lines, ""] : [],
    `jevet ${mark(outcome, paint)} ${sum}  ${figures}`,
    ...blocking > 0 ? advice : [],
  ].join("\n");
  return wrapReport(text, paint.width);
}
