import { pathsOf } from "../lib/change/change.ts";
import type { Mirror } from "../lib/git/fetch.ts";
import { type BasePolicy, readBasePolicy, tasksAddedBy } from "../lib/hosts/github/base_policy.ts";
import { comparisonOf, type EventComparison } from "../lib/hosts/github/comparison.ts";
import { openMirror } from "../lib/hosts/github/actions_runner.ts";
import type { Task } from "../lib/policy/policy.ts";
import { type Input, revisionsInput } from "../lib/run/input.ts";
import { Run } from "../lib/run/run.ts";
import type { Job } from "./job.ts";

/** The commits of the event, and the policy files in force. */
export interface FetchedEvent {
  mirror: Mirror;
  comparison: EventComparison;
  basePolicy: BasePolicy;
}

/** The change of the event, ready to be judged. */
export interface OpenedChange {
  run: Run;
  input: Input;
  /** The tasks to select from, where the command selects and there are any. */
  tasks?: readonly Task[];
}

export async function fetchEvent({ inputs, event }: Job): Promise<FetchedEvent> {
  const { command, token, testedRef, config, comesFromSieve } = inputs;
  const mirror = await openMirror(event.sha, token);
  // Selection reads neither messages nor single commits, so it spares fetching the branch's history.
  const comparison = await comparisonOf(mirror, event, { testedRef, withHistory: command !== "select" });
  return { mirror, comparison, basePolicy: await readBasePolicy(comparison, { config, comesFromSieve }) };
}

export async function openChange(job: Job, { comparison, basePolicy }: FetchedEvent): Promise<OpenedChange> {
  const { inputs, event: { pullRequest } } = job;
  const run = await Run.open(comparison, {
    files: () => basePolicy.sources,
    steering: basePolicy.paths,
    checksGlobs: true,
  });
  const notes = [...comparison.notes, ...basePolicy.notes];
  const input = await revisionsInput({ ...comparison, notes, description: pullRequest?.description });
  input.subject.isFromFork = pullRequest?.isFork;
  input.subject.authorAssociation = pullRequest?.authorAssociation;
  if (inputs.command !== "check" && inputs.command !== "select") return { run, input };

  const { tasks } = run.policy;
  const changesPolicy = input.subject.change.flatMap(pathsOf).some((path) => basePolicy.paths.includes(path));
  const added = !inputs.tasks && changesPolicy ? await tasksAddedBy(comparison, basePolicy.paths, tasks) : [];
  if (added.length === 0) return { run, input, tasks: inputs.tasks ?? tasks };
  return { run, input, tasks: [...tasks ?? [], ...added].sort((a, b) => a.id < b.id ? -1 : 1) };
}
