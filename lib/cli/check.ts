import { vet } from "../engine/vet.ts";
import { withProgress } from "../report/terminal.ts";
import { chooseChange } from "./change_source.ts";
import { commitOptions } from "./commit_options.ts";
import type { Arguments } from "./flags.ts";
import { printReport } from "./output.ts";
import { DEADLINES_MS, openSession } from "./session.ts";

export async function run(args: Arguments): Promise<number> {
  const { flags } = args;
  const { subject, policy, notes, repository } = await chooseChange(args);
  const session = await openSession(flags, repository, DEADLINES_MS.other);
  const jobs = { policy, commit: await commitOptions(flags) };
  const report = await withProgress(() => `asking ${session.jev.model}`, vet(subject, jobs, session));
  report.notes.push(...notes);
  printReport(report, flags, { dryRun: session.dryRun });
  return report.outcome === "fail" ? 1 : 0;
}
