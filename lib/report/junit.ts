import { stringify } from "@lowlighter/xml/stringify";
import { findingsOf, labelOf, place, type Result } from "../checks/result.ts";
import { type AnyReport, ledBy, partsOf, spelledOut, unjudgedJobs } from "./remarks.ts";
import { inert } from "./terminal.ts";

/** JUnit XML: a suite for the change or for each commit, and a case for each check. A warning passes. */
export function renderJunit(report: AnyReport): string {
  const parts = partsOf(report).map((part) => ({
    ...part,
    checks: [...part.checks, ...unjudgedJobs(report)],
  }));
  const testsuite = parts.map(({ sha, title = "jevet", checks }) => ({
    "@name": xmlText(ledBy(sha, title)),
    ...totals(checks),
    testcase: checks.map((result) => toTestCase(result, sha)),
  }));
  const testsuites = { "@name": "jevet", ...totals(parts.flatMap(({ checks }) => checks)), testsuite };
  return stringify(
    { "@version": "1.0", "@encoding": "UTF-8", testsuites },
    // By default, the library leaves "<" as it is in attributes.
    { replace: { entities: true }, format: { breakline: Infinity } },
  );
}

function isUnjudged({ outcome }: Result): boolean {
  return outcome === "skipped" || outcome === "unavailable";
}

function totals(results: readonly Result[]) {
  return {
    "@tests": results.length,
    "@failures": results.filter(({ outcome }) => outcome === "fail").length,
    "@errors": 0,
    "@skipped": results.filter(isUnjudged).length,
  };
}

function toTestCase(result: Result, sha: string | undefined) {
  const { source, outcome, reason } = result;
  const details = findingsOf(result).map((finding) => {
    const where = finding.location ? `${place(finding.location)}: ` : "";
    return xmlText(`${finding.blocks ? "fail" : "warn"}: ${where}${spelledOut(finding)}`);
  }).join("\n");
  return {
    "@classname": ["jevet", sha?.slice(0, 10), source].filter(Boolean).join("."),
    "@name": xmlText(labelOf(result)),
    ...outcome === "fail" && { failure: { "@message": xmlText(reason), "#text": details } },
    ...outcome === "warn" && { "system-out": details },
    ...isUnjudged(result) && { skipped: { "@message": xmlText(`${outcome}: ${reason}`) } },
  };
}

/** XML has no way to write control characters, lone surrogates or the last two code points of a plane. */
function xmlText(text: string): string {
  return inert(text).toWellFormed().replace(/[\ufffe\uffff]/g, "\ufffd");
}
