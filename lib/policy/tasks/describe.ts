import { isSensitive } from "../../change/sendable.ts";
import { pathInFolder, resolvePath } from "../../paths.ts";
import { JevetError } from "../../errors.ts";
import { asList, type Table, tableAt } from "../../manifests/manifest.ts";
import { unknownName } from "../../words.ts";
import type { DescribedTask, Task } from "../policy.ts";
import { parseYaml } from "../yaml.ts";
import { CommandFollower, type FoundCommand } from "./commands.ts";

import { ShellState } from "./shell_state.ts";
import type { Sources } from "./sources.ts";

type Mapping = Record<string, unknown>;
type TaskFiles = Pick<Task, "jobs" | "contextFiles">;

interface TaskDescription extends Pick<DescribedTask, "actionFolders" | "files" | "details" | "problem"> {
  commands: FoundCommand[];
}

/** Adds to a task the jobs, scripts and files that it names. The model skips no task that has a `problem`. */
export async function describeTask<Named extends TaskFiles>(
  task: Named,
  sources: Sources,
): Promise<Named & TaskDescription> {
  const reader = new TaskReader(sources);
  const details = await reader.details(task);
  const { actionFolders, files, follower, problems: [first] } = reader;
  const problem = first && `its metadata is incomplete: ${first}`;
  return { ...task, actionFolders, files, commands: follower.found, details, problem };
}

/** The named keys that hold a plain value. Nested values are dropped, since YAML aliases could make them huge. */
function scalars(value: unknown, names = Object.keys(tableAt(value))): Mapping {
  const entries = names.map((name) => [name, tableAt(value)[name]]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined && typeof item !== "object"));
}

function localPath(uses: string): string {
  if (uses.includes("${{")) throw new JevetError("a path is computed by an expression");
  const path = resolvePath("", uses);
  if (path === undefined) throw new JevetError(`"${uses}" lies outside the repository`);
  return path;
}

/** It reads on after a problem, since code can still use the files that it finds. */
class TaskReader {
  readonly actionFolders: string[] = [];
  readonly files = new Set<string>();
  readonly problems: string[] = [];
  readonly #jobs: Mapping = {};
  readonly #actions: Mapping = {};
  readonly follower: CommandFollower;

  constructor(private readonly sources: Sources) {
    this.follower = new CommandFollower({ ...sources, read: (path) => this.#read(path) });
  }

  async details({ jobs, contextFiles }: TaskFiles): Promise<Mapping> {
    for (const { workflow, job } of jobs) await this.#noting(() => this.#readWorkflow(workflow, job));
    const files: Mapping = {};
    for (const path of contextFiles) await this.#noting(async () => files[path] = await this.#text(path));
    const all = {
      jobs: this.#jobs,
      actions: this.#actions,
      package_scripts: this.follower.packageScripts.followed,
      make_targets: this.follower.makeTargets.followed,
      shell_scripts: this.follower.shellScripts,
      context_files: files,
    };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => Object.keys(value).length > 0));
  }

  async #noting(read: () => Promise<unknown>, place?: string): Promise<void> {
    try {
      await read();
    } catch (error) {
      if (!(error instanceof JevetError)) throw error;
      const where = this.follower.leaveScripts() ?? place;
      this.problems.push(where ? `in ${where}, ${error.message}` : error.message);
    }
  }

  async #read(path: string): Promise<string | undefined> {
    if (!/(?:^|\/)package\.json$/.test(path)) this.files.add(path);
    const text = await this.sources.read(path);
    if (text !== undefined && isSensitive(path)) {
      throw new JevetError(`${path} is a sensitive file, and is never sent`);
    }
    return text;
  }

  async #text(path: string): Promise<string> {
    const text = await this.#read(path);
    if (text === undefined) throw new JevetError(`there is no file ${path}`);
    if (text.includes("\0")) throw new JevetError(`${path} is binary`);
    return text;
  }

  async #yaml(path: string): Promise<Table> {
    return tableAt(parseYaml({ name: path, text: await this.#text(path) }).value);
  }

  async #readWorkflow(path: string, only?: string): Promise<void> {
    const workflow = await this.#yaml(path);
    const jobs = tableAt(workflow.jobs);
    if (only !== undefined && !Object.hasOwn(jobs, only)) {
      throw new JevetError(`${path}: ${unknownName("job", only, Object.keys(jobs))}`);
    }
    if (Object.keys(jobs).length === 0) throw new JevetError(`${path} has no jobs`);
    for (const id of only === undefined ? Object.keys(jobs) : [only]) {
      const [job, name] = [tableAt(jobs[id]), `${path}#${id}`];
      if (name in this.#jobs) continue;
      this.#jobs[name] = scalars(job, ["name", "uses"]);
      const { uses } = job;
      if (typeof uses !== "string") {
        const defaults = scalars({
          ...tableAt(workflow, "defaults", "run"),
          ...tableAt(job, "defaults", "run"),
        });
        const steps = await this.#readSteps(job.steps, { defaults, place: `job ${id}` });
        this.#jobs[name] = { ...scalars(job, ["name"]), steps };
      } else if (uses.startsWith("./")) await this.#noting(() => this.#readWorkflow(localPath(uses)));
      else this.problems.push(`job ${id} calls a workflow of another repository`);
    }
  }

  async #readSteps(
    steps: unknown,
    { defaults, place, actionFolder }: { defaults?: Mapping; place: string; actionFolder?: string },
  ): Promise<Mapping[]> {
    const described: Mapping[] = [];
    for (const written of asList(steps)) {
      const own = scalars(written, ["name", "run", "uses", "working-directory", "shell"]);
      const step = own.run === undefined ? own : { ...defaults, ...own };
      const { uses, run, "working-directory": folder = "" } = step;
      if (typeof uses === "string") await this.#noting(() => this.#readAction(uses), place);
      if (typeof run === "string") {
        const origin = { folder: actionFolder, isAction: actionFolder !== undefined };
        const state = new ShellState(String(folder), origin);
        await this.#noting(() => this.follower.follow(run, state), place);
      }
      described.push(tableAt(written).with ? { ...step, with: scalars(tableAt(written).with) } : step);
    }
    return described;
  }

  /** An action of another repository is described by its name and inputs alone. */
  async #readAction(uses: string): Promise<void> {
    if (uses.startsWith("docker://")) throw new JevetError("a step runs a container image");
    if (!/^\.(?:\/|$)/.test(uses) || uses in this.#actions) return;
    const folder = localPath(uses);
    if (folder) this.actionFolders.push(folder);
    const path = pathInFolder(folder, "action");
    const ending = await this.#read(`${path}.yaml`) === undefined ? "yml" : "yaml";
    const action = await this.#yaml(`${path}.${ending}`);
    // Entered before its steps are read, in case one of them uses it again.
    const entry = this.#actions[uses] = scalars(action, ["name", "description"]);
    entry.steps = await this.#readSteps(tableAt(action.runs).steps, { place: uses, actionFolder: folder });
  }
}
