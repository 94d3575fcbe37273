import { JevetError } from "./errors.ts";

const KIB = 1024;
const MIB = 1024 * KIB;

/** The most that jevet accepts of each input. docs/limits.md says what happens past each. */
export const LIMITS = {
  patchBytes: 256 * MIB,
  /** A check that wants a larger file whole gets only its changed lines. */
  wholeFileBytes: 16 * MIB,
  files: 100_000,
  messageBytes: MIB,
  policyBytes: MIB,
  baselineBytes: 16 * MIB,
  policyDepth: 20,
  rules: 500,
  ruleContextBytes: 32 * KIB,
  tasks: 500,
  /** Source lines that import a package of the workspace, or name a path outside their own. */
  workspaceLines: 1_000_000,
  globCharacters: 1_000,
  /** No file system takes a longer path, so a longer text names no file. */
  pathCharacters: 4_096,
  replyBytes: MIB,
  patternMs: 2_000,
  /** The lexer reads no larger file, and no strings or markup nested deeper. */
  sourceBytes: 2 * MIB,
  sourceDepth: 200,
  /** `incomplete` searches the tree for this many names of removed files. */
  removedNames: 100,
  /** `incomplete` searches the sources of a folder that holds up to this many files and folders. */
  searchedEntries: 20_000,
  /** An archive of this size is unpacked, to this size, and archives inside it to this depth. */
  archiveBytes: 256 * MIB,
  archiveDepth: 6,
  /** `scan` looks up the commits of its findings in this many files, on this many lines of each. */
  blamedFiles: 100,
  blamedLines: 1_000,
} as const;

/** Thrown past a limit, so that a job can fall to its safe side. */
export class TooLargeError extends JevetError {
  constructor(what: string, limit: string) {
    super(`${what} is too large to evaluate: the limit is ${limit}; make it smaller or split it`);
  }
}

/** A byte limit as people write it. */
export function sizeLabel(bytes: number): string {
  return bytes >= MIB ? `${bytes / MIB} MiB` : `${bytes / KIB} KiB`;
}
