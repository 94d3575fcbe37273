import { ignoringFailure, JevetError } from "../errors.ts";
import type { Repository } from "../git/repository.ts";
import { type ChooseUntracked, listUntracked } from "../git/snapshot.ts";

/** How much untracked work a turn's snapshot copies. */
const MOST_FILES = 2_000;
const MOST_FILE_BYTES = 4 * 1024 * 1024;
const MOST_TOTAL_BYTES = 32 * 1024 * 1024;
/** Git matches every file against each entry that is left out. */
const MOST_LEFT_OUT = 1_000;

/** Leaves out what is too much to copy at each prompt: nested repositories, the fullest folders, then large files. */
export async function chooseUntracked(
  repository: Repository,
  untracked: readonly string[],
): ReturnType<ChooseUntracked> {
  const folders = untracked.length > MOST_FILES ? await crowdedFolders(repository, untracked) : [];
  const isCrowded = coveredBy(folders);
  const rest = untracked.filter((path) => !isCrowded(path));
  const files = rest.filter((path) => !path.endsWith("/")).map((path) => (
    { path, size: ignoringFailure(() => Deno.lstatSync(`${repository.root}/${path}`).size) ?? 0 }
  ));
  let total = 0;
  const large = files.sort((a, b) => a.size - b.size).filter(({ size }) =>
    size > MOST_FILE_BYTES || (total += size) > MOST_TOTAL_BYTES
  );
  const repositories = rest.filter((path) => path.endsWith("/"));
  const leftOut = [...folders, ...repositories, ...large.map(({ path }) => path)];
  if (leftOut.length > MOST_LEFT_OUT) {
    throw new JevetError("there are too many large untracked files to record: add them to .gitignore");
  }
  return { leftOut, kept: [...new Set(rest).difference(new Set(leftOut))] };
}

async function crowdedFolders(repository: Repository, untracked: readonly string[]): Promise<string[]> {
  const wholly = new Set(await listUntracked(repository, "--directory"));
  const groups = Map.groupBy(untracked, (path) => folderPrefixes(path).find((folder) => wholly.has(folder)));
  let left = untracked.length;
  return [...groups].sort((a, b) => b[1].length - a[1].length).flatMap(([folder, { length }]) => {
    if (!folder || left <= MOST_FILES || length < MOST_FILES / 10) return [];
    left -= length;
    return [folder];
  });
}

/** For a path, the one of these files and folders that holds it. */
export function coveredBy(entries: readonly string[]): (path: string) => string | undefined {
  const set = new Set(entries);
  return (path) =>
    set.size > 0 ? [...folderPrefixes(path), path, `${path}/`].find((at) => set.has(at)) : undefined;
}

function folderPrefixes(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));
}
