import { baseName } from "../../change/kinds.ts";
import { JevetError } from "../../errors.ts";
import { filesAt } from "../../git/repository.ts";
import { POLICY_FILES, readSources, toPolicy } from "../../policy/load.ts";
import type { Task } from "../../policy/policy.ts";
import type { Source } from "../../policy/yaml.ts";
import type { Comparison } from "./comparison.ts";

/** The policy files of the base commit, not yet parsed. */
export interface BasePolicy {
  sources: Source[];
  /** Where policy was looked for. A change to any of these steers the judge. */
  paths: readonly string[];
  isSieve: boolean;
  notes: string[];
}

const SIEVE_FILE = ".jev.yml";

export async function readBasePolicy(
  { repository: { git }, revisions: { base, head } }: Comparison,
  { config, comesFromSieve }: { config?: string; comesFromSieve: boolean },
): Promise<BasePolicy> {
  // JevGuard's rules come with the thresholds that lie beside them.
  const beside = config && /\.md$/i.test(config) ? [config.replace(/[^/]*$/, "config.yaml")] : [];
  const paths = config ? [config, ...beside] : POLICY_FILES;
  const sources = await readSources(filesAt(git, base), paths);
  const notes: string[] = [];
  if (sources.length === 0 && (config ? baseName(config) === SIEVE_FILE : comesFromSieve)) {
    // pr-sieve needs no file, and an empty one holds its defaults.
    sources.push({ name: config ?? SIEVE_FILE, text: "" });
    notes.push(`the base has no ${config ?? "policy"}, so pr-sieve's default rules are in force`);
  } else if (config && sources[0]?.name !== config) {
    if ((await readSources(filesAt(git, head), [config])).length === 0) {
      throw new JevetError(`the input config names no file of the base branch; give a path from the root`);
    }
    notes.push(`${config} is new, and comes into force once it is merged`);
    return { sources: [], paths, isSieve: false, notes };
  }
  return { sources, paths, isSieve: sources.some(({ name }) => baseName(name) === SIEVE_FILE), notes };
}

/** The tasks that a change adds to the policy. Each must run: without an output, its job would be skipped. */
export async function tasksAddedBy(
  { repository, revisions }: Comparison,
  paths: readonly string[],
  known: readonly Task[] = [],
): Promise<Task[]> {
  const ids = new Set(known.map(({ id }) => id.toLowerCase()));
  try {
    const { tasks = [] } = await toPolicy(await readSources(filesAt(repository.git, revisions.head), paths));
    return tasks.filter(({ id }) => !ids.has(id.toLowerCase()))
      .map((task) => ({ ...task, always: true, jobs: [], contextFiles: [] }));
  } catch (error) {
    if (error instanceof JevetError) return [];
    throw error;
  }
}
