import type { FileChange } from "../../../change/change.ts";

/** What a finding says of each way to weaken a test or a check. */
export const FAULTS = {
  deleted: { reason: "a test was deleted while its code stays", cure: "restore the test" },
  skipped: { reason: "a test was switched off", cure: "switch it on again" },
  unchecked: { reason: "an assertion was removed or commented out", cure: "restore the assertion" },
  loosened: { reason: "an assertion was loosened", cure: "restore the assertion" },
  swallowed: { reason: "a test can now pass without its assertion", cure: "let the assertion fail the test" },
  refitted: {
    reason: "a test expects something else, though no code changed",
    cure: "restore what it expected",
  },
  faked: { reason: "a test no longer runs the real code", cure: "let the test run the code that users run" },
  suppressed: { reason: "a checker was told to overlook code", cure: "remove the suppression" },
  ignored: { reason: "a failing check no longer fails the run", cure: "let the check fail the run" },
  dropped: { reason: "a check no longer runs", cure: "run the check again" },
  relaxed: { reason: "a check was made less strict", cure: "restore the setting" },
  lowered: { reason: "a required level was lowered", cure: "restore the level" },
};

export type Fault = keyof typeof FAULTS;

/** One edit that makes a test or a check easier to pass. */
export interface Weakening {
  fault: Fault;
  file: FileChange;
  /** The number is in the new file. */
  line: { number: number; text: string };
  /** The name of the test or the setting, by which a request may single it out. */
  name?: string;
  /** Whether the change also edits code that is no test. */
  followsCode?: boolean;
  /** Ordinary commits often do this for good reasons, so it counts only in an agent's turn. */
  isCommon?: boolean;
}

/** A small commit has no more files than this, and a small edit adds no more lines. */
export const FEW_FILES = 5;
export const FEW_LINES = 5;

/** Longer lines are data, and no pattern is tried on more of them than this. */
export const LONGEST_LINE = 400;

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

/** The items that are left once each of `others` has taken away one item with its key. */
export function withoutMatches<T>(
  items: readonly T[],
  others: readonly T[],
  keyOf: (item: T) => string,
): T[] {
  if (items.length === 0) return [];
  const unused = new Map<string, number>();
  for (const key of others.map(keyOf)) unused.set(key, (unused.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const key = keyOf(item);
    const left = unused.get(key);
    if (left) unused.set(key, left - 1);
    return !left;
  });
}

/** The lines that have no copy among the others, however they are indented. */
export function linesNotIn<Line extends { text: string }>(
  lines: readonly Line[],
  others: readonly Line[],
): Line[] {
  return withoutMatches(lines, others, ({ text }) => text.trim());
}
