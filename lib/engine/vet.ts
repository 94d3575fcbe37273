import { sizeOf } from "../change/change.ts";
import { commitCheck, type CommitOptions } from "../checks/commit/commit.ts";
import { summarise } from "../checks/local.ts";
import type { Report } from "../checks/report.ts";
import { type Finding, type Location, type Result, worstOf } from "../checks/result.ts";
import type { Subject } from "../checks/subject.ts";
import type { Jev } from "../jev/protocol.ts";
import type { Policy } from "../policy/policy.ts";
import { Scanner } from "../secrets/scanner.ts";
import { excerpt } from "../words.ts";
import { judge, type Session } from "./judge.ts";

/** Which jobs to run, each with its options. */
export interface Jobs {
  policy: Policy;
  commit?: CommitOptions;
}

/** Runs the jobs on one change, in one plan. Every command and host comes through here. */
export async function vet(subject: Subject, { policy, ...jobs }: Jobs, session: Session): Promise<Report> {
  const scanner = scannerFor(policy, session.jev);
  const commit = jobs.commit && commitCheck(subject, { ...jobs.commit, policy, scanner });

  const asks = [commit].flatMap((check) => check?.asks ?? []);
  const { judged, usage } = await judge(asks, session, scanner);

  const verdicts = [commit].flatMap((check) => check?.decide(judged) ?? []);
  const checks = verdicts.flatMap(({ results }) => results).map((result) => maskResult(result, scanner));
  const notes = verdicts.flatMap(({ notes }) => notes).map((note) => scanner.mask(note));
  return { version: 1, outcome: worstOf(checks), checks, change: sizeOf(subject.change), notes, usage };
}

/** A shorter key is a placeholder for a local server, and masking it would garble ordinary words. */
const SHORTEST_REAL_KEY = 12;

/** Knows the built-in kinds of credential, the team's own, and the API key. */
export function scannerFor(policy: Policy, { key }: Pick<Jev, "key">): Scanner {
  return new Scanner({
    patterns: policy.secretPatterns,
    literals: key && key.length >= SHORTEST_REAL_KEY ? [key] : [],
  });
}

function maskResult(result: Result, scanner: Scanner): Result {
  if (result.outcome === "pass") return result;
  const place = (location: Location) => ({ ...location, path: scanner.mask(location.path) });
  const findings = result.findings?.map((finding): Finding => ({
    ...finding,
    reason: scanner.mask(finding.reason),
    location: finding.location && place(finding.location),
    quote: finding.quote && excerpt(scanner.mask(finding.quote)),
  }));
  const reason = findings ? summarise(findings) : scanner.mask(result.reason);
  return { ...result, reason, locations: result.locations.map(place), findings };
}
