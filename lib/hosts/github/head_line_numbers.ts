import { type FileChange, linesOf } from "../../change/change.ts";
import type { Report } from "../../checks/report.ts";
import type { Location } from "../../checks/result.ts";
import { diffTrees } from "../../git/diff.ts";
import type { EventComparison } from "./comparison.ts";

/** Longer path lists would overflow a command line. */
const MOST_PATHS = 200;

/** A report with its lines numbered as in `head`. The test merge was judged, but GitHub shows the head's files. */
export async function withHeadLineNumbers(
  head: string,
  report: Report,
  comparison: EventComparison,
): Promise<Report> {
  const { repository, revisions: { head: merge } } = comparison;
  const paths = [...new Set(report.checks.flatMap(({ locations }) => locations.map(({ path }) => path)))];
  if (head === merge || paths.length === 0) return report;
  const fromBase = await diffTrees(repository.git, head, merge, paths.length <= MOST_PATHS ? paths : []);
  const shifts = new Map(
    fromBase.filter(({ status }) => status === "modified").map((file) => [file.path, lineBefore(file)]),
  );
  const moved = ({ path, line }: Location) => ({ path, line: line && (shifts.get(path)?.(line) ?? line) });
  const checks = report.checks.map((result) => ({
    ...result,
    locations: result.locations.map(moved),
    findings: result.findings?.map((finding) => ({
      ...finding,
      location: finding.location && moved(finding.location),
    })),
  }));
  return { ...report, checks };
}

/** From a line of the new file to the same line of the old one. */
function lineBefore(file: FileChange): (line: number) => number {
  const lines = file.hunks.flatMap(linesOf);
  // For each line of a hunk, how far the lines from it onwards have moved.
  const offsets = new Map<number, number>();
  let offset = 0;
  for (const { sign, number } of lines) {
    if (sign === "-") offsets.set(number, ++offset);
    if (sign === "+") offsets.set(number + 1, --offset);
  }
  const steps = [...offsets];
  return (line) => Math.max(1, line + (steps.findLast(([from]) => from <= line)?.[1] ?? 0));
}
