// Every commit comes through here, so the rest of the check is loaded only for a change with a suspect line.
import type { Change } from "../../../change/change.ts";
import type { Description } from "../../../change/description.ts";
import type { View } from "../../../change/view.ts";
import type { Policy } from "../../../policy/policy.ts";
import { whyGivenUp } from "../../../time_limit.ts";
import type { Finding } from "../../result.ts";
import { isSuspect } from "./suspect_lines.ts";

/** The team's own debugging calls, from `commit.leftovers`. */
export type TeamPatterns = Policy["commit"]["leftovers"];

export interface LeftoverOptions {
  honourMarks?: boolean;
  view?: Partial<View>;
  said?: Description;
  teamPatterns?: TeamPatterns;
}

/** What a change adds that its author most likely meant to take out again. */
export async function findLeftovers(change: Change, options: LeftoverOptions): Promise<Finding[]> {
  const files = change.filter((file) =>
    file.kind === "text" && file.added > 0 && (options.teamPatterns?.length || isSuspect(file))
  );
  if (files.length === 0) return [];
  return (await import("./leftover_findings.ts")).leftoverFindings(files, change, options);
}

/** Why some of the patterns were given up, if any were. */
export function whyPatternsFailed(patterns: TeamPatterns): string | undefined {
  return patterns.flatMap(({ pattern }) => whyGivenUp(pattern) ?? []).join("; ") || undefined;
}
