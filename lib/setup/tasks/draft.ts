// Tasks for the jobs that a pull request runs.
import { baseName, isDocs } from "../../change/kinds.ts";
import type { Tree } from "../../change/view.ts";
import { asList, asText, type Table, tableAt } from "../../manifests/manifest.ts";
import { describeTask } from "../../policy/tasks/describe.ts";
import { isTaskId } from "../../policy/tasks/schema.ts";
import { type Sources, sourcesIn } from "../../policy/tasks/sources.ts";
import { isGitHubWorkflow, needsOf, readWorkflow, triggersOf } from "../../policy/tasks/workflow.ts";
import { excerpt } from "../../words.ts";
import { isWithin } from "../../workspace/folders.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { packagesBuiltBy } from "./job_packages.ts";

export interface DraftedTask {
  id: string;
  /** Absent for a package's own task, which is drafted where there are no workflows. */
  job?: { workflow: string; id: string; settings: Table };
  description?: string;
  packages?: string[];
}

export interface Draft {
  tasks: DraftedTask[];
  /** Files that no package is built from. */
  unbuilt: string[];
  /** The jobs that get no task because other jobs wait for them, as `workflow: job`. */
  awaited: string[];
}

/** Another repository's actions that only prepare a job, or keep what it made. */
const PREPARING_ACTION = /checkout|setup|cache|install|toolchain|upload-artifact/i;
/** A job's last steps do its work, and the first ones prepare it. */
const MOST_STEPS_NAMED = 5;

export async function draftTasks(tree: Tree): Promise<Draft> {
  const workspace = await Workspace.read(tree);
  const sources = sourcesIn(tree, workspace);
  const draft: Draft = { tasks: [], unbuilt: await unbuiltFiles(tree, workspace), awaited: [] };
  const add = (names: string[], task: Omit<DraftedTask, "id">) =>
    draft.tasks.push({ id: freeId(names, draft.tasks), ...task });
  for (const { path } of await tree.list(".github/workflows")) {
    const workflow = isGitHubWorkflow(path) ? await readWorkflow(path, sources.read) : undefined;
    if (!workflow || !triggersOf(workflow).includes("pull_request")) continue;
    const jobs = tableAt(workflow.jobs);
    // GitHub skips every job that needs a skipped one, unless its `if` asks for the status.
    const awaited = Object.values(jobs).map((job) => tableAt(job))
      .flatMap((job) => /\b(?:always|cancelled|failure)\(/.test(String(job.if)) ? [] : needsOf(job));
    for (const [id, written] of Object.entries(jobs)) {
      const job = { workflow: path, id, settings: tableAt(written) };
      const task = await draftJob(job, { workspace, sources });
      if (task && awaited.includes(id)) draft.awaited.push(`${baseName(path)}: ${id}`);
      else if (task) add([id, `${baseName(path).replace(/\.\w+$/, "")}-${id}`], task);
    }
  }
  if (draft.tasks.length + draft.awaited.length > 0) return draft;
  const members = workspace.named.filter(({ tool, role }) => tool !== "go" && role === "member");
  for (const { name } of members) add([baseName(name), name], { packages: [name] });
  for (const name of goTopFolders(workspace)) add([baseName(name), name], { packages: [`${name}/...`] });
  return draft;
}

/** Undefined for a job that reads no source, and for the one that runs jevet. */
async function draftJob(
  job: NonNullable<DraftedTask["job"]>,
  { workspace, sources }: { workspace: Workspace; sources: Sources },
): Promise<Omit<DraftedTask, "id"> | undefined> {
  const jobs = [{ workflow: job.workflow, job: job.id }];
  const { details, commands, problem } = await describeTask({ jobs, contextFiles: [] }, sources);
  const text = JSON.stringify(details);
  if (/jevet/i.test(text) || !/checkout/i.test(text)) return undefined;
  const actions = Array.from(text.matchAll(/"uses":"([^."][^"]*)"/g), ([, name]) => name!);
  const isKnown = !problem && actions.every((name) => PREPARING_ACTION.test(name));
  const packages = isKnown ? packagesBuiltBy(commands, workspace) : undefined;
  return packages ? { job, packages } : { job, description: describeJob(job.id, job.settings) };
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

/** Go has too many packages for a task each, so each folder at the top of the repository gets one. */
function goTopFolders({ named }: Workspace): Set<string> {
  const members = named.filter(({ tool, role }) => tool === "go" && role === "member");
  return new Set(members.map(({ name, folder }) => {
    const below = folder.slice(folder.split("/")[0]!.length);
    return name.endsWith(below) ? name.slice(0, name.length - below.length) : name;
  }));
}

/** Prose at the root, and the folders of documents and of GitHub's settings, unless a package holds or reads them. */
async function unbuiltFiles(tree: Tree, { packages }: Workspace): Promise<string[]> {
  const used = packages.flatMap(({ folder, inputs, testInputs }) => [folder, ...inputs, ...testInputs]);
  return (await tree.list("")).flatMap(({ path, kind }) => {
    const isCandidate = kind === "folder" ? /^(?:docs?|\.github)$/.test(path) : isDocs(path);
    if (!isCandidate || used.some((input) => isWithin(path, input))) return [];
    return kind === "folder" ? `${path}/**` : path;
  });
}
