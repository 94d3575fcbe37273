import type { Change } from "../change/change.ts";
import { JevetError } from "../errors.ts";
import { ignoringFailure } from "../store.ts";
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
  const [{ git, unread }, untracked] = await Promise.all([
    openStore(repository, store).then(async (git) => ({ git, unread: await add(git, "--update") })),
    listUntracked(repository),
  ]);
  const leftOut = await leaveOut?.(untracked) ?? [];
  if (leftOut.length > 0 || !await addByName(git, untracked)) {
    const pathspecs = [".", ...leftOut.map((path) => `:(exclude,literal)${path}`)];
    await Deno.writeTextFile(`${store}/pathspecs`, pathspecs.join("\0"));
    const withMagic = git.with({ env: { GIT_LITERAL_PATHSPECS: "0" } });
    unread.push(
      ...await add(withMagic, "--all", `--pathspec-from-file=${store}/pathspecs`, "--pathspec-file-nul"),
    );
  }
  return {
    git,
    unread: [...new Set(unread)],
    untracked,
    leftOut,
    tree: (await git.run(["write-tree"])).trim(),
  };
}

/** A runner whose index is a copy of the user's, and whose new objects go under `store`. */
async function openStore(repository: Repository, store: string): Promise<Git> {
  const index = `${store}/index`;
  const [filters] = await Promise.all([
    readSettings(repository.git, String.raw`^filter\..*\.(clean|process|required)$`),
    Deno.mkdir(`${store}/objects`, { recursive: true }).then(() => copyIndex(repository, index)),
  ]);
  return repository.git.with({
    cwd: repository.root,
    env: {
      GIT_INDEX_FILE: index,
      GIT_OBJECT_DIRECTORY: `${store}/objects`,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(`${repository.commonDir}/objects`),
    },
    // A clean filter is a program, and could hide a file's content.
    settings: [...filters.keys().map((name) => `${name}=`), ...SNAPSHOT_SETTINGS],
  });
}

/** Gives git's word on each file that it could not read. */
function add(git: Git, ...args: string[]): Promise<string[]> {
  return git.run(["add", "--ignore-errors", ...args]).then(() => [], (error) => {
    if (!(error instanceof GitError && error.code === 1)) throw error;
    return error.stderr.match(/(?<=^error: )(?!unable to index).*/gm) ?? [];
  });
}

/** Half of what Windows allows. */
const COMMAND_LINE_CHARACTERS = 16_000;

/** Spares git a second look at every file. False where only `git add` can do it. */
async function addByName(git: Git, paths: readonly string[]): Promise<boolean> {
  if (paths.length === 0) return true;
  if (paths.join(" ").length > COMMAND_LINE_CHARACTERS || paths.some((path) => path.endsWith("/"))) {
    return false;
  }
  return await git.run(["update-index", "--add", "--", ...paths]).then(() => true, () => false);
}

/** The files that git neither tracks nor ignores. A nested repository is one entry that ends in a slash. */
export async function listUntracked({ git, root }: Repository, ...flags: string[]): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--exclude-standard", ...flags];
  return (await git.with({ cwd: root }).run(args)).split("\0").slice(0, -1);
}

const SNAPSHOT_SETTINGS = [
  "core.splitIndex=false",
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
    const { git, tree, unread, untracked: others } = await takeSnapshot(repository, store);
    const change = await diffTrees(git, await headOrEmpty(git), tree);
    const untracked = new Set(others);
    return { change: change.map((file) => ({ ...file, knownKindOnly: untracked.has(file.path) })), unread };
  } finally {
    await Deno.remove(store, { recursive: true });
  }
}
