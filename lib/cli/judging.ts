import { fails } from "../checks/failing.ts";
import type { Report } from "../checks/report.ts";
import { JevetError } from "../errors.ts";
import { withProgress } from "../report/terminal.ts";
import type { Chosen } from "../sources/chosen.ts";
import { vetChosen, type Wanted } from "../sources/jobs.ts";
import type { Flags } from "./flags.ts";
import { printReport } from "./output.ts";
import { type CliSession, DEADLINES_MS, openSession } from "./session.ts";

/** Runs jobs on a chosen change, with a spinner. */
export async function judgeChosen(
  chosen: Chosen,
  flags: Flags,
  jobs: Wanted,
): Promise<{ report: Report; session: CliSession }> {
  const session = await openSession(flags, chosen.repository, DEADLINES_MS.other);
  const report = await withProgress(() => `asking ${session.jev.model}`, vetChosen(chosen, jobs, session));
  return { report, session };
}

/** Judges, prints the report, and gives the exit code of `check` and `rules`. */
export async function judgeAndReport(chosen: Chosen, flags: Flags, jobs: Wanted): Promise<number> {
  const { report, session: { dryRun, signal } } = await judgeChosen(chosen, flags, jobs);
  // What was cut short must not read as a pass to the script that ran it.
  if (signal?.aborted && report.outcome !== "fail") {
    throw new JevetError("interrupted before Jev had answered");
  }
  const failOn = flags["fail-on"];
  const failed = fails(report, { failOn, required: flags.strict && !dryRun ? jobs.rules : [] });
  if (failed !== (report.outcome === "fail")) {
    const cause = !failed || (failOn === "any-finding" && report.outcome === "warn")
      ? `--fail-on ${failOn}`
      : "--strict";
    report.notes.push(`the exit code is ${Number(failed)} because of ${cause}`);
  }
  await printReport(report, flags, { dryRun });
  return Number(failed);
}
