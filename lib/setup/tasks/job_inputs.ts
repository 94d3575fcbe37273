// All that a job reads. One step that is not understood makes it unknown.
import { pathSet } from "../../change/globs.ts";
import type { Tree } from "../../change/view.ts";
import { asList, asText, type Table, tableAt } from "../../manifests/manifest.ts";
import { pathInFolder, resolvePath } from "../../paths.ts";
import { describeTask } from "../../policy/tasks/describe.ts";
import { sourcesIn } from "../../policy/tasks/sources.ts";
import { needsOf } from "../../policy/tasks/workflow.ts";
import { excerpt } from "../../words.ts";
import { isWithin } from "../../workspace/folders.ts";
import { namesMatching } from "../../workspace/names.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { EVERY_PACKAGE, goTreesIn, inputsOf } from "./job_packages.ts";

/** Another repository's actions that only prepare a job, or keep what it made. */
export const PREPARING_ACTION =
  /checkout|setup|cache|install|toolchain|-artifact|harden-runner|free-disk-space|paths-filter|codecov|coveralls/i;
const CODE_LINTING_ACTION = /\/(?:golangci-lint|govulncheck|staticcheck|cargo-semver-checks)-action$/;
const TAKES_EARLIER_WORK = /download-artifact|actions\/cache/;

export interface JobInputs {
  /** The job, and the earlier ones whose work it takes. */
  jobs: string[];
  /** Absent if they are unknown. */
  packages?: string[];
  /** The unbuilt files that the job names. */
  forcePaths?: string[];
  /** Why its packages are unknown. */
  obstacle?: string;
}

export interface Repository {
  tree: Tree;
  workspace: Workspace;
  /** Globs for the files that no package is built from. */
  unbuilt: string[];
}

/** Undefined for a job that reads no source, and for the one that runs jevet. */
export async function readJobInputs(
  { path, workflow, id }: { path: string; workflow: Table; id: string },
  repository: Repository,
): Promise<JobInputs | undefined> {
  const { tree, workspace } = repository;
  const describe = (ids: string[]) =>
    describeTask(
      { jobs: ids.map((job) => ({ workflow: path, job })), contextFiles: [] },
      sourcesIn(tree, workspace),
    );
  const own = JSON.stringify((await describe([id])).details);
  if (/jevet/i.test(own) || !/checkout/i.test(own)) return undefined;
  const unknown = (obstacle: string) => ({ jobs: [id], obstacle });
  if (workspace.named.length === 0) return unknown("there is no workspace of npm, Cargo or Go");

  const jobs = TAKES_EARLIER_WORK.test(own) ? withNeeded(id, workflow) : [id];
  const { details, commands, problem, files } = await describe(jobs);
  if (problem) return unknown(problem.replace(/^.*?: /, ""));
  const text = JSON.stringify(details);
  if (text.includes('"run-id":')) return unknown("it takes an artifact of another workflow");
  if (/\bturbo /.test(text) && (await tree.read("turbo.json"))?.includes('"//#')) {
    return unknown("turbo.json has tasks that run at the root");
  }
  const packages = [];
  for (const [, action = ""] of text.matchAll(/"uses":"([^."][^"@]*)/g)) {
    if (CODE_LINTING_ACTION.test(action)) packages.push(EVERY_PACKAGE);
    else if (!PREPARING_ACTION.test(action)) return unknown(`the action ${action} may read any file`);
  }
  const paths = [];
  for (const command of commands) {
    const inputs = command.isInEveryMember ? { packages: [EVERY_PACKAGE] } : inputsOf(command, workspace);
    if (!inputs) return unknown(`"${excerpt(command.words.join(" "), 60)}" may read any file`);
    packages.push(...inputs.packages ?? []);
    paths.push(...inputs.paths ?? []);
  }

  // A path may also stand in an action's input, a variable or a redirection.
  const settings = jobs.map((job) => tableAt(workflow, "jobs", job));
  const words = pathWordsIn([details, workflow.env, settings]);
  const folders = new Set(["", ...commands.flatMap(({ folder }) => folder ?? [])]);
  const mentioned = [...folders].flatMap((folder) =>
    words.flatMap((word) => resolvePath(folder, word) || [])
  );
  const unbuilt = pathSet(repository.unbuilt);
  const forcePaths = [];
  for (const path of new Set([...paths, ...mentioned])) {
    const kind = (await tree.entry(path))?.kind;
    if (kind === undefined || files?.has(path)) continue;
    const isFolder = kind === "folder";
    if (isFolder ? unbuilt.mayHaveBelow(path) : unbuilt.has(path)) {
      forcePaths.push(isFolder ? `${path}/**` : path);
    }
    if (!isFolder || paths.includes(path)) packages.push(...packagesAt(path, workspace));
  }
  if (packages.length === 0) return unknown("it builds no package");
  return { jobs, packages: withoutCovered(packages), forcePaths };
}

function withNeeded(id: string, workflow: Table): string[] {
  const ids = new Set([id]);
  // This loop also meets the jobs that it adds.
  for (const each of ids) for (const needed of needsOf(tableAt(workflow, "jobs", each))) ids.add(needed);
  return [...ids];
}

/** The words with a dot or a slash, in all the texts that a value holds. */
function pathWordsIn(root: unknown): string[] {
  const values = new Set([root]);
  // This loop also meets the values that it adds.
  for (const value of values) {
    const { uses: _, name: _name, ...rest } = tableAt(value);
    for (const part of [...asList(value), ...Object.values(rest)]) values.add(part);
  }
  const words = [...values].flatMap((value) => asText(value)?.replace(/\$\w+/g, "").match(/[\w./-]+/g) ?? []);
  return [...new Set(words)].filter((word) => /[./]|^[A-Z]+$/.test(word));
}

/** The member that holds a file or folder, and those inside it. */
function packagesAt(path: string, workspace: Workspace): string[] {
  const holder = workspace.holdersOf(pathInFolder(path, "any")).find(({ role }) => role === "member");
  const inside = workspace.named.filter(({ tool, folder }) => tool !== "go" && isWithin(path, folder));
  return [...holder ? [holder] : [], ...inside].map(({ name }) => name).concat(goTreesIn(path, workspace));
}

function withoutCovered(entries: readonly string[]): string[] {
  const all = [...new Set(entries)].sort();
  const covers = (entry: string, name: string) =>
    entry !== name && namesMatching(entry, new Set([name])).length > 0;
  return all.filter((name) => !all.some((entry) => covers(entry, name)));
}
