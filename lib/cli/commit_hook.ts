import type { Report } from "../checks/report.ts";
import { findingsOf } from "../checks/result.ts";
import { keepMessage } from "../hosts/git_hook/keep_message.ts";
import type { PendingCommit } from "../hosts/git_hook/pending.ts";
import { tell, withProgress, write } from "../report/terminal.ts";
import { describeError } from "../run/describe_error.ts";
import { interruption } from "../run/interruption.ts";
import { unjudgedReport } from "../run/reports.ts";
import { Run } from "../run/run.ts";
import { DEADLINES_MS } from "../run/session.ts";
import { commitJobs } from "./commit_options.ts";
import type { Flags } from "./flags.ts";
import { printReport, unlessUnwritable } from "./output.ts";
import { BLOCKED, INTERRUPTED, openSession } from "./session.ts";

/** A broken hook must not stop people from working. */
export async function failingOpen(flags: Flags, hook: () => Promise<number>): Promise<number> {
  try {
    return await hook();
  } catch (error) {
    if (interruption().aborted) return reportInterruption();
    await printReport(unjudgedReport("secret", describeError(error)), flags, { isHook: true });
    return 0;
  }
}

/** Ctrl-C reaches git too, and ends it. The exit code makes sure of that where only jevet got the signal. */
function reportInterruption(): number {
  tell("interrupted, so git does not go on");
  return INTERRUPTED;
}

/** Judges the commit, prints the report, and gives the hook's exit code. */
export async function judgeCommit(commit: PendingCommit, flags: Flags): Promise<number> {
  const { input } = commit;
  // The policy and the checks load while a stored key is still on its way.
  const opening = openSession(flags, input.repository, DEADLINES_MS.hook);
  await using run = await Run.open(input, { config: flags.config, fallsBack: true });
  const jobs = await commitJobs(flags, run.policy, true);
  const [session] = await Promise.all([opening, import("../checks/commit/commit.ts")]);
  const report = await withProgress(() => `asking ${session.jev.model}`, run.report(input, jobs, session));
  const isBlocked = report.outcome === "fail";
  if (!isBlocked && interruption().aborted) {
    reportInterruption();
  } else {
    await unlessUnwritable(
      isBlocked,
      () => printReport(report, flags, { isHook: true, dryRun: session.dryRun }),
    );
    if (!isBlocked) return 0;
  }

  if (input.repository && !flags.patch && !flags["secrets-only"]) {
    const faults = blockingInMessage(report);
    const holdsSecret = faults.some(({ fingerprint }) => fingerprint);
    const message = holdsSecret
      ? run.scannerFor(session, input).maskCredentials(commit.message)
      : commit.message;
    write(
      Deno.stderr,
      `${keepMessage(input.repository.gitDir, message, { ...commit, edit: faults.length > 0 })}\n`,
    );
  }
  return isBlocked ? BLOCKED : INTERRUPTED;
}

function blockingInMessage({ checks }: Report) {
  return checks.flatMap(findingsOf).filter(({ blocks, location }) => blocks && !location);
}
