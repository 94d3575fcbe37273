// Reads what selection needs besides the diff: the workspace, the tasks' jobs, and the edited workflows.
import { type Change, pathsOf } from "../change/change.ts";
import { describeWithheld } from "../change/sendable.ts";
import type { Tree, View } from "../change/view.ts";
import type { WorkflowEdit } from "../checks/select/protected_paths.ts";
import type { SelectContext, SelectOptions } from "../checks/select/select.ts";
import type { Subject } from "../checks/subject.ts";
import { JevetError } from "../errors.ts";
import type { ObjectReader } from "../git/objects.ts";
import { filesAt, filesIn, findCommit } from "../git/repository.ts";
import { CommittedTree } from "../git/trees.ts";
import { LIMITS } from "../limits.ts";
import type { DescribedTask, Policy, Task } from "../policy/policy.ts";
import { describeTask } from "../policy/tasks/describe.ts";
import { npmMembersOf, readFromTree, type Sources } from "../policy/tasks/sources.ts";
import { isAnyWorkflow, readWorkflow } from "../policy/tasks/workflow.ts";
import { jobsReached, mayRunJevet, workflowsBehind } from "../policy/tasks/workflow_edits.ts";
import { WorkspaceChange } from "../workspace/workspace_change.ts";
import type { Origin } from "./input.ts";

/** One serves all the changes of a run, and reads each list of tasks once. */
export class SelectionReader {
  readonly #described = new Map<readonly Task[], Promise<DescribedTask[]>>();

  constructor(
    private readonly policy: Policy,
    private readonly origin: Origin,
    private readonly objects?: ObjectReader,
  ) {}

  async read(options: SelectOptions, subject: Subject): Promise<SelectOptions & SelectContext> {
    const { change, view } = subject;
    const context = view ? await readWorkspace(view, change) : {};
    const members = npmMembersOf(context.workspace?.after);
    const tasks = await this.#described.getOrInsertComputed(options.tasks, () => {
      const read = this.#taskFiles(subject);
      return Promise.all(options.tasks.map(async (task) => ({
        ...await describeTask(task, { read, members }),
        workflows: await workflowsBehind(task, read),
      })));
    });
    const otherWorkflows = view && await workflowsWithoutJevet(change, { ...options, view, members });
    return { ...options, ...context, tasks, otherWorkflows };
  }

  /** A task's files come from the base, unless the change adds them. */
  #readers(subject: Subject): Sources["read"][] {
    const { objects, origin: { revisions } } = this;
    if (!objects) return [(path) => filesIn(".")(path, boundOf(path))];
    if (!revisions) return uncommittedFiles(objects, subject);
    return [revisions.base, revisions.head].map((commit) => committedFiles(objects, commit));
  }

  #taskFiles(subject: Subject): Sources["read"] {
    const { revisions } = this.origin;
    const readers = this.#readers(subject);
    const read = async (path: string) => {
      // The work tree's copy may be untracked, have hidden edits, or be the plain text of an encrypted file.
      const withheld = !revisions && describeWithheld(subject.change.filter((file) => file.path === path));
      if (withheld) throw new JevetError(withheld);
      const text = await readers[0]!(path) ?? await readers[1]?.(path);
      if (text !== undefined && this.policy.exclude?.has(path)) {
        throw new JevetError(`${path} is under exclude, so it cannot be shown to the model`);
      }
      return text;
    };
    const texts = new Map<string, Promise<string | undefined>>();
    return (path) => texts.getOrInsertComputed(path, read);
  }
}

async function readWorkspace(view: View, change: Change): Promise<SelectContext> {
  try {
    return { workspace: await WorkspaceChange.read(view, change) };
  } catch (error) {
    if (!(error instanceof JevetError)) throw error;
    return { workspaceProblem: error.message };
  }
}

async function workflowsWithoutJevet(
  change: Change,
  options: SelectOptions & Pick<Sources, "members"> & { view: View },
): Promise<WorkflowEdit[]> {
  const { tasks, view, members, ownWorkflow, protectsAllWorkflows } = options;
  if (protectsAllWorkflows) return [];
  const named = new Set(tasks.flatMap(({ jobs }) => jobs.map(({ workflow }) => workflow)));
  const others = [];
  for (const path of change.flatMap(pathsOf)) {
    if (path === ownWorkflow || !(isAnyWorkflow(path) || named.has(path))) continue;
    const before = await workflowIn(view.before, path, members);
    const after = await workflowIn(view.after, path, members);
    if (before.runsJevet || after.runsJevet) continue;
    others.push({ path, jobs: jobsReached(before.workflow, after.workflow) });
  }
  return others;
}

async function workflowIn(tree: Tree, path: string, members: Sources["members"]) {
  if (!await tree.entry(path)) return { runsJevet: false };
  const read = (path: string) => readFromTree(tree, path);
  return { runsJevet: await mayRunJevet(path, { read, members }), workflow: await readWorkflow(path, read) };
}

function boundOf(path: string) {
  return { what: path, limit: LIMITS.policyBytes };
}

/** Files on disk that are no part of the change, such as hidden or unstaged edits, are never read. */
function uncommittedFiles(objects: ObjectReader, { change, view }: Subject): Sources["read"][] {
  const head = findCommit(objects.git, "HEAD").then((commit) =>
    commit === undefined ? undefined : committedFiles(objects, commit)
  );
  const isChanged = (path: string) => change.some((file) => file.path === path);
  return [
    async (path) => await (await head)?.(path),
    async (path) => view && isChanged(path) ? await readFromTree(view.after, path) : undefined,
  ];
}

/** Reads through the run's one git process, and asks git itself for a link or a file that a partial clone lacks. */
function committedFiles(objects: ObjectReader, commit: string): Sources["read"] {
  const tree = new CommittedTree(objects, commit);
  return (path) =>
    readFromTree(tree, path).catch((error) => {
      if (!(error instanceof JevetError)) throw error;
      return filesAt(objects.git, commit)(path, boundOf(path));
    });
}
