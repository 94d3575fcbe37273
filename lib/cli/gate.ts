import { JevetError } from "../errors.ts";
import { diffTrees } from "../git/diff.ts";
import { openRepository } from "../git/repository.ts";
import { diffSinceMergeBase, resolveRevisions } from "../git/revisions.ts";
import { Git } from "../git/runner.ts";
import { loadPolicy } from "../policy/load.ts";
import { renderGate, withoutVerdict } from "../report/gate.ts";
import { jsonLine, print, tell, terminalWidth } from "../report/terminal.ts";
import { probabilityOf } from "./arguments.ts";
import { namedRevisions } from "./change_source.ts";
import type { Arguments } from "./flags.ts";
import { judgeChosen } from "./judging.ts";
import { printRequests } from "./output.ts";

export async function run(args: Arguments): Promise<number> {
  try {
    return await decide(args);
  } catch (error) {
    if (error instanceof Error) error.message = withoutVerdict(error.message);
    throw error;
  }
}

async function decide(args: Arguments): Promise<number> {
  const { flags } = args;
  const { base, head } = namedRevisions(args);
  if (base === undefined || head === undefined) {
    throw new JevetError("name two revisions, as in: jevet gate main HEAD");
  }
  const threshold = probabilityOf(flags, "threshold");
  const repository = await openRepository(new Git());
  const revisions = await resolveRevisions(repository, base, head);
  const [loaded, change] = await Promise.all([
    loadPolicy({ config: flags.config, repository, base: revisions.base }),
    flags["merge-base"]
      ? diffSinceMergeBase(repository, revisions)
      : diffTrees(repository.git, revisions.base, revisions.head),
  ]);
  const chosen = {
    subject: { change },
    repository,
    revisions,
    notes: loaded.notes,
    policy: { ...loaded.policy, rules: [], tasks: [] },
  };
  const { report, session } = await judgeChosen(chosen, flags, { gate: { threshold } });

  const { undecided, concerns: _, ...verdict } = report.gate!;
  for (const note of report.notes) tell(withoutVerdict(note));
  if (session.dryRun) printRequests(session.dryRun, report.usage, flags);
  if (undecided !== undefined) throw new JevetError(undecided);
  // A veto or a cached answer decides even then, but no verdict is printed to go with the exit code.
  if (session.dryRun) throw new JevetError("--dry-run gives no decision; leave it out to see the verdict");
  print(flags.format === "json" ? jsonLine(verdict) : renderGate(report.gate!, terminalWidth()));
  return verdict.ai_approval_allowed ? 0 : 1;
}
