import type { Change } from "../change/change.ts";
import { toPlan } from "../checks/select/plan.ts";
import { JevetError } from "../errors.ts";
import { openRepository, pathFromRoot } from "../git/repository.ts";
import { diffSinceMergeBase } from "../git/revisions.ts";
import { Git } from "../git/runner.ts";
import { LIMITS } from "../limits.ts";
import type { Task } from "../policy/policy.ts";
import { readInput } from "../read.ts";
import { PLAN_FORMATS, renderPlan } from "../report/selection.ts";
import { describeTasksOf, policyFor } from "../sources/chosen.ts";
import { probabilityOf } from "./arguments.ts";
import { findProposal, namedRevisions } from "./change_source.ts";
import type { Arguments } from "./flags.ts";
import { judgeChosen } from "./judging.ts";
import { deliver, printRequests } from "./output.ts";

const USAGE = "name the base revision, as in: jevet select main";

export async function run(args: Arguments): Promise<number> {
  const { flags, positionals } = args;
  if (positionals[0] === "analyze") {
    return await (await import("./select_analyze.ts")).runAnalyze(positionals.slice(1), flags);
  }
  const named = namedRevisions(args);
  if (positionals.length > 2) throw new JevetError(USAGE);
  const givenThreshold = probabilityOf(flags, "skip-below");
  const givenTasks = flags.tasks ? await readTasks(flags.tasks) : undefined;

  const proposal = await findProposal(await openRepository(new Git()), named);
  if (!proposal) throw new JevetError(USAGE);
  const { repository, revisions } = proposal;
  const [loaded, diff] = await Promise.all([
    policyFor(proposal, flags.config),
    diffSinceMergeBase(repository, revisions).catch(asReason),
  ]);
  const tasks = givenTasks ?? loaded.policy.tasks;
  if (!tasks) {
    throw new JevetError(
      "there are no tasks: commit them under tasks in the base's .jevet.yml, or give --tasks FILE",
    );
  }
  const files = [...loaded.policy.files, ...flags.tasks ? [pathFromRoot(repository, flags.tasks)] : []];
  const policy = { ...loaded.policy, files, tasks, rules: [], gate: undefined };
  const [change, bypass]: [Change, string?] = typeof diff === "string" ? [[], diff] : [diff];

  const select = {
    tasks: await describeTasksOf(tasks, { repository, revisions }),
    skipBelow: givenThreshold ?? policy.skipBelow,
    shadow: flags.mode === "shadow",
    forceAll: flags["force-all"],
    bypass,
  };
  const { report, session } = await judgeChosen(
    { subject: { change }, repository, revisions, policy, notes: loaded.notes },
    flags,
    { select },
  );
  const plan = toPlan(report, { ...select, ...revisions, model: session.jev.model });
  if (session.dryRun) {
    printRequests(session.dryRun, report.usage, flags);
  } else {
    await deliver(flags, {
      text: (paint) => renderPlan(plan, paint),
      other: (format) => PLAN_FORMATS[format]!(plan),
    });
  }
  return 0;
}

async function readTasks(path: string): Promise<Task[]> {
  const text = await readInput(path, { what: "the tasks file", limit: LIMITS.policyBytes });
  return (await import("../policy/tasks/schema.ts")).parseTasks({ name: path, text });
}

/** A change that cannot be read is doubt, not an error: every task runs. */
function asReason(error: unknown): string {
  if (error instanceof JevetError) return error.message;
  throw error;
}
