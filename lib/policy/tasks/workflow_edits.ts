// Which tasks an edit to a GitHub workflow can reach.
import { asText, type Table, tableAt } from "../../manifests/manifest.ts";
import type { Task } from "../policy.ts";
import { describeTask } from "./describe.ts";
import type { Sources } from "./sources.ts";
import { needsOf, readWorkflow, triggersOf } from "./workflow.ts";

const MOST_PARTS = 100_000;
/** A workflow of this repository can also be called by the repository's name, with a ref. */
const CALLED_WORKFLOW = /^(?:\.\/|[\w.-]+\/[\w.-]+\/(?=\.github\/.*@))([^@]+)/;

/** The jobs that an edit changes, with those that need them. Undefined unless the edit is to some jobs alone. */
export function jobsReached(before: Table | undefined, after: Table | undefined): string[] | undefined {
  if (!before || !after || !isSameValue({ ...before, jobs: null }, { ...after, jobs: null })) {
    return undefined;
  }
  const [oldJobs, newJobs] = [tableAt(before.jobs), tableAt(after.jobs)];
  const reached = new Set(
    Object.keys({ ...oldJobs, ...newJobs }).filter((id) => !isSameValue(oldJobs[id], newJobs[id])),
  );
  // This loop also meets the jobs that it adds.
  for (const needed of reached) {
    for (const [id, job] of Object.entries(newJobs)) {
      if (needsOf(tableAt(job)).includes(needed)) reached.add(id);
    }
  }
  return reached.size > 0 ? [...reached] : undefined;
}

/** YAML aliases can make a value huge, so one of too many parts counts as changed. */
function isSameValue(first: unknown, second: unknown): boolean {
  const pairs = [[first, second]];
  for (const [left, right] of pairs) {
    if (left === right) continue;
    if (!left || !right || typeof left !== "object" || typeof right !== "object") return false;
    if (pairs.length > MOST_PARTS || Object.keys(left).join("\0") !== Object.keys(right).join("\0")) {
      return false;
    }
    for (const [key, value] of Object.entries(left)) pairs.push([value, (right as Table)[key]]);
  }
  return true;
}

/** Whether a workflow, or an action or script that it runs, names jevet; or might, since it cannot be read. */
export async function mayRunJevet(path: string, sources: Sources): Promise<boolean> {
  const workflow = await readWorkflow(path, sources.read);
  if (!workflow || /jevet/i.test(await sources.read(path) ?? "")) return true;
  const { details } = await describeTask({ contextFiles: [], jobs: [{ workflow: path }] }, sources);
  return /jevet/i.test(JSON.stringify(details));
}

/**
 * The workflows that can bear on a task's jobs: their own, and all that those call, since any job there may hand
 * them an output or an artifact. Undefined if any workflow could: the task names no jobs, their workflow cannot be
 * read, or another one starts it.
 */
export async function workflowsBehind({ jobs }: Task, read: Sources["read"]): Promise<string[] | undefined> {
  const own = new Set(jobs.map(({ workflow }) => workflow));
  const paths = new Set(own);
  // This loop also meets the workflows that it adds.
  for (const path of paths) {
    const workflow = await readWorkflow(path, read);
    if (!workflow) return undefined;
    const isStartedByAnother = triggersOf(workflow).some((event) => /^workflow_(?:call|run)$/.test(event));
    if (own.has(path) && isStartedByAnother) return undefined;
    for (const job of Object.values(tableAt(workflow.jobs))) {
      const [uses = "", called] = CALLED_WORKFLOW.exec(asText(tableAt(job).uses) ?? "") ?? [];
      if (called && (uses.startsWith("./") || await read(called) !== undefined)) paths.add(called);
    }
  }
  return paths.size > 0 ? [...paths] : undefined;
}
