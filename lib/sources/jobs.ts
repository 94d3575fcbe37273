import type { CommitOptions } from "../checks/commit/commit.ts";
import type { Report } from "../checks/report.ts";
import type { Session } from "../engine/judge.ts";
import { type Jobs, vet } from "../engine/vet.ts";
import { headOrEmpty } from "../git/repository.ts";
import { type Chosen, describeTasksOf, scopeNotes } from "./chosen.ts";
import { linkedInstructions } from "./instructions.ts";

/** The jobs to run on a change whose policy is chosen already. */
export type Wanted = Omit<Jobs, "policy">;

/** What `check` runs: the commit checks, and everything that the policy configures. */
export async function configuredJobs(chosen: Chosen, commit: CommitOptions): Promise<Wanted> {
  const { rules, gate, tasks } = chosen.policy;
  return {
    commit,
    rules,
    gate: gate && {},
    select: tasks && { tasks: await describeTasksOf(tasks, chosen) },
  };
}

/** Runs jobs on a chosen change. The report's notes include those about the change and its policy. */
export async function vetChosen(chosen: Chosen, jobs: Wanted, session: Session): Promise<Report> {
  const { subject, policy, repository, revisions } = chosen;
  const gate = jobs.gate && repository
    ? {
      ...jobs.gate,
      linked: await linkedInstructions(repository, revisions?.base ?? await headOrEmpty(repository.git)),
    }
    : jobs.gate;
  const [idle, report] = await Promise.all([
    scopeNotes(chosen),
    vet(subject, { ...jobs, gate, policy }, session),
  ]);
  return { ...report, notes: [...report.notes, ...chosen.notes, ...idle] };
}
