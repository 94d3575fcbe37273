// What a check may know of the repository beyond the diff. Nothing is read until a check asks for it.

export interface TreeEntry {
  /** From the repository's root. */
  path: string;
  kind: "file" | "link" | "folder" | "submodule";
  /** The id of its blob or tree. A folder that an uncommitted change reaches into has none. */
  id?: string;
}

/** A search gives no more lines than this. */
export const MOST_LINES_FOUND = 2_000;

/** A line that a search found. */
export interface FoundLine {
  path: string;
  line: number;
  text: string;
}

export interface SearchOptions {
  /** How many lines to give; 2,000 by default. */
  most?: number;
  /** Also searches what git takes for binary, as it does a source file marked `-diff`. */
  withBinaries?: boolean;
}

/** The repository's files at one moment. Paths are from the root, and the root folder is `""`. */
export interface Tree {
  /** For `remembered`. A WeakMap by tree would make V8 keep each commit's facts until a full collection. */
  readonly facts: Map<string, unknown>;
  entry(path: string): Promise<TreeEntry | undefined>;
  /** What a folder holds directly; nothing if there is no such folder. */
  list(folder: string): Promise<readonly TreeEntry[]>;
  /**
   * A file's text, or a link's target. Undefined where there is no such file, where it is over the size limit, and
   * where a partial clone lacks it: `entry` tells whether it exists.
   */
  read(path: string): Promise<string | undefined>;
  /** A file's content, if it has at most this many bytes. It is not kept, so each call reads it again. */
  bytes(path: string, most: number): Promise<Uint8Array | undefined>;
  /** A file's size in bytes. */
  size(path: string): Promise<number | undefined>;
  /** Every file and link. This costs time in proportion to the repository, so prefer `entry` and `list`. */
  files(): Promise<readonly TreeEntry[]>;
  /**
   * The first lines that hold one of the words, in the text files that match one of the globs (`*` also matches
   * `/`). This reads all of those files, so ask only when a finding depends on it.
   */
  search(words: readonly string[], globs: readonly string[], options?: SearchOptions): Promise<FoundLine[]>;
}

/** Computes a fact about a tree once. */
export function remembered<T>(tree: Tree, key: string, compute: () => T): T {
  return tree.facts.getOrInsertComputed(key, compute) as T;
}

/** A commit that came before the change. */
export interface EarlierCommit {
  sha: string;
  title: string;
}

/** A read-only view of the repository around a change. A patch file has none. */
export interface View {
  before: Tree;
  after: Tree;
  /** Whether a path lies on disk without being in `after`. Absent for a change that is committed already. */
  isUntracked?(path: string): Promise<boolean>;
  /** The newest commits before the change that touched a path, or any path if it is `""`. */
  history(path: string, most: number): Promise<EarlierCommit[]>;
}
