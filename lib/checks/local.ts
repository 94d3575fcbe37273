import { grouped } from "../words.ts";
import type { Finding, Result } from "./result.ts";

/** Folds what code found into one result. `clean` is its reason when there is nothing. */
export function localResult(id: string, findings: readonly Finding[], clean: string): Result {
  const result = { id, source: "local", probability: null } as const;
  if (findings.length === 0) return { ...result, outcome: "pass", reason: clean, locations: [] };
  const blockingFirst = findings.toSorted((a, b) => Number(b.blocks ?? false) - Number(a.blocks ?? false));
  return {
    ...result,
    outcome: blockingFirst[0]!.blocks ? "fail" : "warn",
    reason: summarise(blockingFirst),
    locations: blockingFirst.flatMap(({ location, otherLocations = [] }) =>
      location ? [location, ...otherLocations] : []
    ),
    findings: blockingFirst.map(({ otherLocations: _, ...finding }) => finding),
  };
}

/** For a check that a report lists only when it has found something. */
export function resultIfFound(id: string, findings: readonly Finding[]): Result[] {
  return findings.length > 0 ? [localResult(id, findings, "")] : [];
}

/** A result that nothing was needed for, or nothing could be had for. */
export function unjudged(
  id: string,
  outcome: "skipped" | "unavailable",
  reason: string,
  source: Result["source"] = "local",
): Result {
  return { id, outcome, source, probability: null, reason, locations: [] };
}

/** The results that could not be had, so that each cause can be said once. */
export function unavailableByReason(results: readonly Result[]): Map<string, Result[]> {
  return Map.groupBy(results.filter(({ outcome }) => outcome === "unavailable"), ({ reason }) => reason);
}

/** A finding's reason with its evidence. */
export function explain({ reason, quote }: Finding): string {
  if (!quote) return reason;
  // A rule's own message may be a whole sentence.
  return /[.!?]$/.test(reason) ? `${reason} "${quote}"` : `${reason}: "${quote}"`;
}

const MOST_REASONS = 3;

export function summarise(findings: readonly Finding[]): string {
  const more = findings.length - MOST_REASONS;
  return [...new Set(findings.slice(0, MOST_REASONS).map(explain))].join("; ") +
    (more > 0 ? `; and ${grouped(more)} more` : "");
}
