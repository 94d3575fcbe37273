import type { Change } from "../change/change.ts";
import { JevetError } from "../errors.ts";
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
}

/** Records the work tree, untracked files included, under `store`. The user's index and objects are not written. */
export async function takeSnapshot(repository: Repository, store: string): Promise<Snapshot> {
  if (!repository.root) {
    throw new JevetError("there is no work tree here: name two revisions, or use --patch");
  }
  const index = `${store}/index`;
  const [filters] = await Promise.all([
    readSettings(repository.git, String.raw`^filter\..*\.(clean|process|required)$`),
    Deno.mkdir(`${store}/objects`, { recursive: true }).then(() => copyIndex(repository, index)),
  ]);
  const git = repository.git.with({
    cwd: repository.root,
    env: {
      GIT_INDEX_FILE: index,
      GIT_OBJECT_DIRECTORY: `${store}/objects`,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(`${repository.commonDir}/objects`),
    },
    // A clean filter is a program, and could hide a file's content.
    settings: [...filters.keys().map((name) => `${name}=`), ...SNAPSHOT_SETTINGS],
  });
  const unread = await git.run(["add", "--all", "--ignore-errors"]).then(() => [], (error) => {
    if (!(error instanceof GitError && error.code === 1)) throw error;
    return error.stderr.match(/(?<=^error: )(?!unable to index).*/gm) ?? [];
  });
  return { git, unread, tree: (await git.run(["write-tree"])).trim() };
}

const SNAPSHOT_SETTINGS = ["core.splitIndex=false", "core.safecrlf=false", "core.looseCompression=0"];

async function copyIndex({ gitDir }: Repository, copy: string): Promise<void> {
  const original = Deno.env.get("GIT_INDEX_FILE") ?? `${gitDir}/index`;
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
    const { git, tree, unread } = await takeSnapshot(repository, store);
    const [change, others] = await Promise.all([
      headOrEmpty(git).then((head) => diffTrees(git, head, tree)),
      repository.git.with({ cwd: repository.root }).run(["ls-files", "-z", "--others", "--exclude-standard"]),
    ]);
    const untracked = new Set(others.split("\0"));
    return { change: change.map((file) => ({ ...file, knownKindOnly: untracked.has(file.path) })), unread };
  } finally {
    await Deno.remove(store, { recursive: true });
  }
}
