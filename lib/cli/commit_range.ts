import { vetRange } from "../engine/range.ts";
import { readCommits } from "../git/history.ts";
import { openRepository } from "../git/repository.ts";
import { resolveRange } from "../git/revisions.ts";
import { Git } from "../git/runner.ts";
import { loadPolicy } from "../policy/load.ts";
import { withProgress } from "../report/terminal.ts";
import { count } from "../words.ts";
import { commitOptions } from "./commit_options.ts";
import type { Flags } from "./flags.ts";
import { printReport } from "./output.ts";
import { BLOCKED, DEADLINES_MS, openSession } from "./session.ts";

/** `jevet commit --range`. */
export async function runRange(range: string, flags: Flags): Promise<number> {
  const repository = await openRepository(new Git());
  const { revisions, base } = await resolveRange(repository, range);
  const { policy, notes } = await loadPolicy({ config: flags.config, repository, base });
  const session = await openSession(flags, repository, DEADLINES_MS.other);
  const jobs = { policy, commit: { ...await commitOptions(flags), honourMarks: true } };

  let judged = 0;
  const judging = vetRange(readCommits(repository, revisions), jobs, {
    ...session,
    onProgress: (done) => judged = done,
  });
  const report = await withProgress(() => `${count(judged, "commit")} judged`, judging, { log: true });
  report.notes.push(...notes);
  await printReport(report, flags, { isHook: true, dryRun: session.dryRun });
  return report.outcome === "fail" ? BLOCKED : 0;
}
