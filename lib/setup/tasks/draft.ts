// Tasks for the jobs that a pull request runs.
import { baseName } from "../../change/kinds.ts";
import type { Tree } from "../../change/view.ts";
import { asList, asText, type Table, tableAt } from "../../manifests/manifest.ts";
import { isTaskId } from "../../policy/tasks/schema.ts";
import { readFromTree } from "../../policy/tasks/sources.ts";
import { isGitHubWorkflow, needsOf, readWorkflow, triggersOf } from "../../policy/tasks/workflow.ts";
import { excerpt } from "../../words.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type JobInputs, PREPARING_ACTION, readJobInputs } from "./job_inputs.ts";
import { goTreesIn } from "./job_packages.ts";
import { unbuiltFiles } from "./unbuilt_files.ts";

export interface DraftedTask extends Partial<JobInputs> {
  id: string;
  /** Absent for a package's own task, which is drafted where there are no workflows. */
  job?: { workflow: string; id: string; settings: Table };
  description?: string;
}

export interface Draft {
  tasks: DraftedTask[];
  /** Files that no package is built from. */
  unbuilt: string[];
  /** The jobs that get no task because other jobs wait for them, as `workflow: job`. */
  awaited: string[];
}

/** A job's last steps do its work, and the first ones prepare it. */
const MOST_STEPS_NAMED = 5;

export async function draftTasks(tree: Tree): Promise<Draft> {
  const workspace = await Workspace.read(tree);
  const read = (path: string) => readFromTree(tree, path);
  const draft: Draft = { tasks: [], unbuilt: await unbuiltFiles(tree, workspace), awaited: [] };
  const add = (names: string[], task: Omit<DraftedTask, "id">) =>
    draft.tasks.push({ id: freeId(names, draft.tasks), ...task });
  for (const { path } of await tree.list(".github/workflows")) {
    const workflow = isGitHubWorkflow(path) ? await readWorkflow(path, read) : undefined;
    if (!workflow || !triggersOf(workflow).includes("pull_request")) continue;
    const jobs = tableAt(workflow.jobs);
    // GitHub skips every job that needs a skipped one, unless its `if` asks for the status.
    const awaited = Object.values(jobs).map((job) => tableAt(job))
      .flatMap((job) => /\b(?:always|cancelled|failure)\(/.test(String(job.if)) ? [] : needsOf(job));
    for (const [id, written] of Object.entries(jobs)) {
      const job = { workflow: path, id, settings: tableAt(written) };
      const inputs = await readJobInputs({ path, workflow, id }, { tree, workspace, unbuilt: draft.unbuilt });
      if (!inputs) continue;
      const description = inputs.packages ? undefined : describeJob(id, job.settings);
      if (awaited.includes(id)) draft.awaited.push(`${baseName(path)}: ${id}`);
      else add([id, `${baseName(path).replace(/\.\w+$/, "")}-${id}`], { job, description, ...inputs });
    }
  }
  if (draft.tasks.length + draft.awaited.length > 0) return draft;
  const members = workspace.named.filter(({ tool, role }) => tool !== "go" && role === "member");
  for (const { name } of members) add([baseName(name), name], { packages: [name] });
  // Go has too many packages for a task each, so each folder at the top of the repository gets one.
  for (const { path } of await tree.list("")) {
    const packages = goTreesIn(path, workspace);
    if (packages.length > 0) add([path], { packages });
  }
  return draft;
}

function describeJob(id: string, { name, steps }: Table): string {
  const plain = (value: unknown) => asText(value)?.replace(/\$\{\{.*?\}\}/g, "").replace(/[\s,:(-]+\)?$/, "");
  const work = asList(steps).map((step) => tableAt(step)).flatMap((step) => {
    const label = plain(step.name ?? step.uses ?? asText(step.run)?.split("\n")[0])?.replace(/@\S+$/, "");
    const isWork = label && !PREPARING_ACTION.test(`${label} ${step.uses}`);
    return isWork ? label : [];
  });
  const parts = new Set([plain(name) || id, ...work.slice(-MOST_STEPS_NAMED)]);
  return [...parts].map((part) => excerpt(part.replace(/\s+/g, " "), 60)).join("; ");
}

/** The first of the names that makes an id which is allowed and not taken. */
function freeId(names: readonly string[], taken: readonly DraftedTask[]): string {
  const ids = names.map((name) => name.replace(/[^\w-]+/g, "-").replace(/^[^A-Za-z_]+/, "").slice(0, 64));
  const isFree = (id: string) =>
    isTaskId(id) && !taken.some((task) => task.id.toLowerCase() === id.toLowerCase());
  return ids.find(isFree) ?? `task-${taken.length + 1}`;
}
