import { JevetError } from "../../errors.ts";
import { tableAt } from "../../manifests/manifest.ts";
import type { Task } from "../../policy/policy.ts";
import { describeTask } from "../../policy/tasks/describe.ts";
import { type Sources, sourcesIn } from "../../policy/tasks/sources.ts";
import { readWorkflow } from "../../policy/tasks/workflow.ts";
import { count, unknownName } from "../../words.ts";
import { namesMatching, unknownPackage } from "../../workspace/names.ts";
import { Workspace } from "../../workspace/workspace.ts";
import type { Installation } from "../installation.ts";
import type { Step } from "../step.ts";
import { withWorkTree } from "./work_tree.ts";

/** Whether the jobs and packages that the tasks name are in the work tree. */
export function diagnoseTasks(install: Installation, tasks: readonly Task[]): Promise<Step[]> {
  return withWorkTree(install, async (tree) => {
    const steps: Step[] = [];
    const workspace = await Workspace.read(tree).catch((error) => {
      if (!(error instanceof JevetError)) throw error;
      if (tasks.every(({ packages }) => packages.length === 0)) return undefined;
      steps.push({ outcome: "fail", text: `the workspace cannot be read: ${error.message}` });
    });
    const names = new Set(workspace?.named.map(({ name }) => name));
    const sources = sourcesIn(tree, workspace);
    for (const task of tasks) {
      const unknown = task.packages.filter((entry) => workspace && namesMatching(entry, names).length === 0);
      const faults = [
        ...unknown.map((entry) => unknownPackage(entry, names)),
        ...await missingJobs(task, sources),
      ];
      steps.push(...faults.map((fault): Step => ({ outcome: "fail", text: `task ${task.id}: ${fault}` })));
      if (faults.length > 0 || task.packages.length > 0 || task.always) continue;
      const { problem } = await describeTask(task, sources);
      if (problem) steps.push({ outcome: "warn", text: `the model cannot skip task ${task.id}: ${problem}` });
    }
    if (steps.some(({ outcome }) => outcome === "fail")) return steps;
    const text = `the tasks' jobs and packages exist; the workspace has ${count(names.size, "package")}`;
    return [{ outcome: "pass", text }, ...steps];
  });
}

async function missingJobs({ jobs }: Task, { read }: Sources): Promise<string[]> {
  const faults = [];
  for (const { workflow: path, job } of jobs) {
    const workflow = await readWorkflow(path, read);
    const ids = Object.keys(tableAt(workflow?.jobs));
    if (!workflow) faults.push(`the workflow ${path} does not exist, or does not parse`);
    else if (job !== undefined && !ids.includes(job)) faults.push(`${path}: ${unknownName("job", job, ids)}`);
  }
  return faults;
}
