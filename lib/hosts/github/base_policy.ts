import { ignoringFailure, JevetError } from "../../errors.ts";
import { filesAt } from "../../git/repository.ts";
import { BASELINE_FILE } from "../../policy/baseline.ts";
import {
  filesOfNamedPolicy,
  POLICY_AND_BASELINE,
  PolicyError,
  readPolicyTexts,
  toPolicy,
} from "../../policy/load.ts";
import { policyFormatOf } from "../../policy/parse.ts";
import { DEFAULT_POLICY, type Task } from "../../policy/policy.ts";
import { parseYaml, type TextFile } from "../../policy/yaml.ts";
import type { EventComparison } from "./comparison.ts";

/** The policy files of the base commit, not yet parsed. */
export interface BasePolicy {
  sources: TextFile[];
  /** Where policy was looked for. A change to any of these is a change to the policy. */
  paths: readonly string[];
  /** The step or its policy was written for pr-sieve, whose Check Run and comment it then keeps. */
  isSieve: boolean;
  notes: string[];
}

/** pr-sieve needs no file, and an empty one holds its defaults. */
const SIEVE_DEFAULTS: TextFile = { name: ".jev.yml", text: "" };

export async function readBasePolicy(
  { repository: { git }, revisions: { base, head } }: EventComparison,
  { config, comesFromSieve }: { config?: string; comesFromSieve: boolean },
): Promise<BasePolicy> {
  const paths = config ? [...filesOfNamedPolicy(config), BASELINE_FILE] : POLICY_AND_BASELINE;
  const sources = await readPolicyTexts(filesAt(git, base), paths);
  const baseline = sources.filter(({ name }) => name === BASELINE_FILE);
  const name = config ?? SIEVE_DEFAULTS.name;
  const named = sources.find((source) => source.name === name);
  // A broken file is reported later, once there is a Check Run to say so.
  const readFormat = () => policyFormatOf(parseYaml(named ?? { name, text: "" }));
  const format = /\.md$/i.test(name) ? undefined : ignoringFailure(readFormat);
  const isSieve = comesFromSieve || (config ? format === "sieve" : named !== undefined);

  if (isSieve && (!named || format === "blank")) {
    const notes = [`the base has no rules in ${name}, so pr-sieve's default rules are in force`];
    return { sources: [SIEVE_DEFAULTS, ...config ? baseline : sources], paths, isSieve, notes };
  }
  if (named || !config) return { sources, paths, isSieve, notes: [] };
  if ((await readPolicyTexts(filesAt(git, head), [config])).length === 0) {
    const problem = "the input config names no file of the base branch; give a path from the root";
    throw new PolicyError(problem, DEFAULT_POLICY);
  }
  const notes = [`${config} is new, and comes into force once it is merged`];
  return { sources: baseline, paths, isSieve, notes };
}

/** The tasks that a change adds to the policy. Each must run: without an output, its job would be skipped. */
export async function tasksAddedBy(
  { repository, revisions }: EventComparison,
  paths: readonly string[],
  known: readonly Task[] = [],
): Promise<Task[]> {
  const ids = new Set(known.map(({ id }) => id.toLowerCase()));
  try {
    const files = await readPolicyTexts(filesAt(repository.git, revisions.head), paths);
    const { tasks = [] } = await toPolicy(files);
    return tasks.filter(({ id }) => !ids.has(id.toLowerCase()))
      .map((task) => ({ ...task, always: true, jobs: [], contextFiles: [] }));
  } catch (error) {
    if (error instanceof JevetError) return [];
    throw error;
  }
}
