import type { PathSet } from "../change/globs.ts";
import type { TeamPattern } from "../secrets/scanner.ts";

/** What a team has asked of jevet, whichever files it was written in. */
export interface Policy {
  /** The names of the files that it came from. */
  files: readonly string[];
  /** Told to Jev with every question. */
  context: string;
  /** Files that the commit checks do not scan. */
  exclude?: PathSet;
  strict: boolean;
  secretPatterns: readonly TeamPattern[];
  allowedSecrets: ReadonlySet<string>;
}

export const DEFAULT_POLICY: Policy = {
  files: [],
  context: "",
  strict: false,
  secretPatterns: [],
  allowedSecrets: new Set(),
};
