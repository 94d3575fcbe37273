import { pathsOf } from "../lib/change/change.ts";
import { diffTrees } from "../lib/git/diff.ts";
import {
  type BasePolicy,
  blamePolicy,
  readBasePolicy,
  tasksAddedBy,
} from "../lib/hosts/github/base_policy.ts";
import { compare, type Comparison } from "../lib/hosts/github/comparison.ts";
import { openMirror } from "../lib/hosts/github/runner.ts";
import { toPolicy } from "../lib/policy/load.ts";
import { type Chosen, readProse } from "../lib/sources/chosen.ts";
import { isDeniedKey, type Job } from "./job.ts";

/** The commits of the event, and the policy files in force. */
export interface Found {
  comparison: Comparison;
  written: BasePolicy;
}

/** Only these read what the author wrote, which takes the history of the branch. */
function readsProse(job: Job): boolean {
  return runsRules(job) || (job.inputs.command === "gate" && isDeniedKey(job));
}

function runsRules({ inputs }: Job): boolean {
  return inputs.command === "check" || inputs.command === "rules";
}

export async function find(job: Job): Promise<Found> {
  const { inputs: { token, testedRef, config, comesFromSieve }, event } = job;
  const mirror = await openMirror(event.sha, token);
  const comparison = await compare(mirror, event, { testedRef, withHistory: readsProse(job) });
  return { comparison, written: await readBasePolicy(comparison, { config, comesFromSieve }) };
}

/** The change, with as much of the policy as the command uses. */
export async function choose(job: Job, { comparison, written }: Found): Promise<Chosen> {
  const { inputs, event: { pullRequest } } = job;
  const { repository, revisions, from } = comparison;
  const [policy, change, said] = await Promise.all([
    toPolicy(written.sources).catch(blamePolicy),
    diffTrees(repository.git, from, revisions.head),
    readsProse(job) ? readProse({ repository, revisions, description: pullRequest?.description }) : {},
  ]);
  const selects = inputs.command === "check" || inputs.command === "select";
  let tasks = selects ? inputs.tasks ?? policy.tasks : undefined;
  if (selects && !inputs.tasks && change.flatMap(pathsOf).some((path) => written.paths.includes(path))) {
    const added = await tasksAddedBy(comparison, written.paths, tasks);
    if (added.length > 0) tasks = [...tasks ?? [], ...added].sort((a, b) => a.id < b.id ? -1 : 1);
  }
  return {
    subject: { change, ...said, authorAssociation: pullRequest?.authorAssociation },
    repository,
    revisions,
    notes: [...comparison.notes, ...written.notes],
    policy: {
      ...policy,
      files: written.paths,
      tasks,
      rules: runsRules(job) ? policy.rules : [],
      gate: inputs.command === "check" || inputs.command === "gate" ? policy.gate : undefined,
    },
  };
}
