// What a repository's files and recent commits show of how its team works.
import { isChangelog } from "../change/roles.ts";
import { isCode, isMigration, isTest } from "../change/kinds.ts";
import { LOG } from "../git/history.ts";
import { findCommit, listFiles, type Repository } from "../git/repository.ts";

export interface Habits {
  /** The types in use, where nearly all titles are conventional. */
  titleTypes?: string[];
  /** Globs for the top folders that hold most of the code. */
  source: string[];
  /** Where changes are noted, and whether nearly every change to the source notes itself there. */
  changelog?: { glob: string; isKeptUp: boolean };
  migrations?: string;
}

const COMMITS_READ = 200;
/** Fewer commits show no habit. */
const LEAST_COMMITS = 20;
const NEARLY_ALL = 0.9;
const USUAL_TYPES = "feat fix docs style refactor perf test build ci chore revert".split(" ");

export async function readHabits(repository: Repository): Promise<Habits> {
  const [files, commits] = await Promise.all([listFiles(repository), recentCommits(repository)]);
  const paths = files.map(({ path }) => path);
  const source = sourceFolders(paths);
  const ofSource = commits.filter(({ paths }) =>
    paths.some((path) => isSource(path) && source.includes(topOf(path)))
  );
  const isNearRoot = (path: string) => /^(?:[^/]+$|\.changeset\/|changelog\.d\/)/.test(path);
  const log = paths.filter((path) => isChangelog(path) && isNearRoot(path)).map(topOf).sort()[0];
  const noted = ofSource.filter(({ paths }) => paths.some((path) => topOf(path) === log));
  return {
    titleTypes: conventionalTypes(commits.map(({ title }) => title)),
    source,
    changelog: log ? { glob: log, isKeptUp: isNearlyAll(noted, ofSource) } : undefined,
    migrations: paths.find(isMigration)?.match(/^.*?(?:migrations?|migrate|changelog|versions)\//i)?.[0]
      .concat("**"),
  };
}

/** Renames are not looked for, since a partial clone would fetch files to find them. */
async function recentCommits({ git, root }: Repository): Promise<{ title: string; paths: string[] }[]> {
  if (!await findCommit(git, "HEAD")) return [];
  const flags = ["--no-merges", "--no-renames", "--name-only", "--format=%x00%s"];
  const log = await git.with({ cwd: root }).run([...LOG, ...flags, `-${COMMITS_READ}`, "HEAD", "--"]);
  return log.split("\0").slice(1).map((record) => {
    const [title = "", ...paths] = record.split("\n");
    return { title, paths };
  });
}

function conventionalTypes(all: string[]): string[] | undefined {
  const titles = all.filter((title) => !/^(?:Revert "|Reapply "|(?:fixup|squash|amend)! )/.test(title));
  const types = titles.flatMap((title) => /^([a-z]+)(?:\(.+\))?!?: /.exec(title)?.[1] ?? []);
  // Titles such as "net: ..." name a module, and no list of them would stay complete.
  const usual = types.filter((type) => USUAL_TYPES.includes(type));
  if (!isNearlyAll(types, titles) || usual.length < types.length * 0.75) return undefined;
  const repeated = types.filter((type, index) => types.indexOf(type) < index);
  return [...new Set([...USUAL_TYPES, ...repeated.sort()])];
}

function sourceFolders(paths: string[]): string[] {
  const code = paths.filter((path) => isSource(path) && /^[^.].*\//.test(path));
  const isSample = (folder: string) =>
    /^(?:docs?|examples?|playground|bench\w*|scripts?|vendor)\//.test(folder);
  const folders = [...Map.groupBy(code, topOf)].filter(([folder]) => !isSample(folder));
  const most = Math.max(0, ...folders.map(([, own]) => own.length));
  return folders.filter(([, own]) => own.length >= most / 5).map(([folder]) => folder);
}

function isSource(path: string): boolean {
  return isCode(path) && !isTest(path);
}

/** A glob for the path's top folder, or a root file's own name. */
function topOf(path: string): string {
  return path.replace(/\/.*/s, "/**");
}

function isNearlyAll(some: unknown[], all: unknown[]): boolean {
  return all.length >= LEAST_COMMITS && some.length >= all.length * NEARLY_ALL;
}
