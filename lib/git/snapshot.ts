import { type Change, type FileChange, pathsOf } from "../change/change.ts";
import { JevetError } from "../errors.ts";
import { ignoringFailure } from "../store.ts";
import { inBatches } from "./batches.ts";
import { diffTrees } from "./diff.ts";
import { headOrEmpty, readSettings, type Repository } from "./repository.ts";
import { type Git, GitError } from "./runner.ts";

/** The work tree at one moment, as a git tree. */
export interface Snapshot {
  /** A runner that can see the snapshot's objects. */
  git: Git;
  tree: string;
  /** Git's word on each file that it could not read. */
  unread: string[];
  untracked: string[];
  /** The untracked files, and the folders with a closing slash, that the tree lacks. */
  leftOut: string[];
  /** The files with a clean filter. The tree has them filtered or not, by chance, so their lines must not be sent. */
  filtered: string[];
  hasConflicts: boolean;
}

/** Picks the files and folders to leave out of a snapshot, given the untracked files. */
export type LeaveOut = (untracked: readonly string[]) => Promise<string[]>;

/** Records the work tree, untracked files included, under `store`. The user's index and objects are not written. */
export async function takeSnapshot(
  repository: Repository,
  store: string,
  leaveOut?: LeaveOut,
): Promise<Snapshot> {
  if (!repository.root) {
    throw new JevetError("there is no work tree here: name two revisions, or use --patch");
  }
  const [{ git, suspects, settings }, entries] = await Promise.all([
    openStore(repository, store).then(async (it) => ({ ...it, suspects: await listSuspects(it.git) })),
    listEntries(repository, "--cached"),
  ]);
  const untracked = tagged(entries, UNTRACKED);
  const changed = await unmark(git, entries, settings) ? await listSuspects(git) : suspects;
  const leftOut = await leaveOut?.(untracked) ?? [];
  const unread: string[] = [];
  if (leftOut.length > 0 || !await addByName(git, [...changed, ...untracked])) {
    const pathspecs = [".", ...leftOut.map((path) => `:(exclude,literal)${path}`)];
    await Deno.writeTextFile(`${store}/pathspecs`, pathspecs.join("\0"));
    unread.push(
      ...await add(
        git.with(WITH_MAGIC),
        "--all",
        `--pathspec-from-file=${store}/pathspecs`,
        "--pathspec-file-nul",
      ),
    );
  }
  const [tree, filtered] = await Promise.all([git.run(["write-tree"]), listFiltered(git, settings)]);
  const hasConflicts = entries.includes("\0M ");
  return { git, unread, untracked, leftOut, filtered, hasConflicts, tree: tree.trim() };
}

type Settings = ReadonlyMap<string, string>;

const WITH_MAGIC = { env: { GIT_LITERAL_PATHSPECS: "0" } };

/** Clears the marks that make git overlook a file's edits. False if there are none. */
async function unmark(git: Git, entries: string, settings: Settings): Promise<boolean> {
  // A sparse checkout marks the files that it leaves out, and they are not deleted.
  const isSparse = /^(?:true|yes|on|1)$/i.test(settings.get("core.sparsecheckout") ?? "");
  const marked = tagged(entries, isSparse ? /\0h [^\0]+/g : /\0[hsS] [^\0]+/g);
  for (const paths of inBatches(marked)) {
    for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"]) {
      await git.run(["update-index", flag, "--", ...paths]);
    }
  }
  return marked.length > 0;
}

async function listFiltered(git: Git, settings: Settings): Promise<string[]> {
  const names = new Set(
    [...settings].flatMap(([key, program]) =>
      program && /^filter\.(.*)\.(?:clean|process)$/.exec(key)?.[1] || []
    ),
  );
  if (names.size === 0) return [];
  // A pathspec can spell only a plain name. With any other, every file that names a filter counts.
  const pathspecs = [...names].every((name) => /^[\w-]+$/.test(name))
    ? [...names].map((name) => `:(attr:filter=${name})`)
    : [".", ":(exclude,attr:!filter)", ":(exclude,attr:-filter)"];
  return (await git.with(WITH_MAGIC).run(["ls-files", "-z", "--", ...pathspecs])).split("\0").slice(0, -1);
}

/** A runner whose index is a copy of the user's, and whose new objects go under `store`. */
async function openStore(repository: Repository, store: string): Promise<{ git: Git; settings: Settings }> {
  const index = `${store}/index`;
  const [settings] = await Promise.all([
    readSettings(repository.git, String.raw`^(filter\..*\.(clean|process|required)|core\.sparsecheckout)$`),
    Deno.mkdir(`${store}/objects`, { recursive: true }).then(() => copyIndex(repository, index)),
  ]);
  const filters = [...settings.keys()].filter((name) => name.startsWith("filter."));
  const git = repository.git.with({
    cwd: repository.root,
    env: {
      GIT_INDEX_FILE: index,
      GIT_OBJECT_DIRECTORY: `${store}/objects`,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(`${repository.commonDir}/objects`),
    },
    // A clean filter is a program, and could hide a file's content.
    settings: [...filters.map((name) => `${name}=`), ...SNAPSHOT_SETTINGS],
  });
  return { git, settings };
}

/** Gives git's word on each file that it could not read. */
function add(git: Git, ...args: string[]): Promise<string[]> {
  return git.run(["add", "--ignore-errors", ...args]).then(() => [], (error) => {
    if (!(error instanceof GitError && error.code === 1)) throw error;
    return error.stderr.match(/(?<=^error: )(?!unable to index).*/gm) ?? [];
  });
}

/** The tracked files that may differ from the index. */
async function listSuspects(git: Git): Promise<string[]> {
  return (await git.run(["diff-files", "-z", "--name-only", "--ignore-submodules=dirty"])).split("\0").slice(
    0,
    -1,
  );
}

/** Spares git a second look at every file. False where only `git add` can do it. */
async function addByName(git: Git, paths: readonly string[]): Promise<boolean> {
  if (paths.length === 0) return true;
  if (inBatches(paths).length > 1 || paths.some((path) => path.endsWith("/"))) {
    return false;
  }
  return await git.run(["update-index", "--add", "--remove", "--", ...paths]).then(() => true, () => false);
}

/**
 * The files that git neither tracks nor ignores, and what `flags` add, each after a NUL and the tag of `ls-files -v`.
 * A nested repository is one entry that ends in a slash.
 */
async function listEntries({ git, root }: Repository, ...flags: string[]): Promise<string> {
  const args = ["ls-files", "-z", "-v", "--others", "--exclude-standard", ...flags];
  return `\0${await git.with({ cwd: root }).run(args)}`;
}

function tagged(entries: string, pattern: RegExp): string[] {
  return entries.match(pattern)?.map((entry) => entry.slice(3)) ?? [];
}

const UNTRACKED = /\0\? [^\0]+/g;

export async function listUntracked(repository: Repository, ...flags: string[]): Promise<string[]> {
  return tagged(await listEntries(repository, ...flags), UNTRACKED);
}

const SNAPSHOT_SETTINGS = [
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "core.looseCompression=0",
  "index.skipHash=true",
];

async function copyIndex({ gitDir }: Repository, copy: string): Promise<void> {
  const original = Deno.env.get("GIT_INDEX_FILE") ?? `${gitDir}/index`;
  // The store may have served an earlier snapshot, even one that was killed.
  for (const stale of [copy, `${copy}.lock`]) ignoringFailure(() => Deno.removeSync(stale));
  try {
    const { mtime } = await Deno.stat(original);
    await Deno.copyFile(original, copy);
    // Git rereads files that are as new as the index; a newer copy would hide their edits.
    if (mtime) await Deno.utime(copy, mtime, mtime);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

/** Everything that differs from HEAD, untracked files included. */
export async function readUncommitted(repository: Repository): Promise<{ change: Change; unread: string[] }> {
  const store = await Deno.makeTempDir({ prefix: "jevet-" });
  try {
    const { git, tree, unread, ...lists } = await takeSnapshot(repository, store);
    const [untracked, filtered] = [new Set(lists.untracked), new Set(lists.filtered)];
    const change = (await diffTrees(git, await headOrEmpty(git), tree)).map((file): FileChange =>
      pathsOf(file).some((path) => filtered.has(path))
        // Like a binary, it keeps its lines for the secret scan and is never sent.
        ? { ...file, kind: "filtered" }
        : { ...file, knownKindOnly: untracked.has(file.path) }
    );
    return { change, unread };
  } finally {
    await Deno.remove(store, { recursive: true });
  }
}
