import type { Change, FileEntry, FileStatus, Hunk } from "../change/change.ts";
import { JevetError } from "../errors.ts";
import { bounded, type Bytes } from "../read.ts";
import { type Section, splitSections, toFileChange } from "./hunks.ts";
import { withoutNoise } from "./noise.ts";
import { splitRecords } from "./records.ts";
import { CHANGE_BOUND } from "./runner.ts";

/** Told of hunks as they come. */
export type HunkListener = (hunks: readonly Hunk[]) => unknown;

const STATUSES: Record<string, FileStatus> = {
  A: "added",
  C: "copied",
  D: "deleted",
  M: "modified",
  R: "renamed",
  T: "type changed",
};

/** Reads the output of `DIFF_FLAGS`: a NUL-separated list of files, then their patches in the same order. */
export function parseDiff(output: string): Change {
  return toChange(parseOpening(output));
}

/** Reads the output of `LISTING_FLAGS`. */
export function parseListing(output: string): FileEntry[] {
  return parseOpening(output).entries;
}

/** Every line of content starts with a sign, so past the list of files this is always a header. */
const HEADER = "\ndiff --git ";
const END_OF_LIST = "\0\0";

/** Parses while git writes. */
export async function readDiff(output: Bytes, onHunks?: HunkListener): Promise<Change> {
  let diff: Diff | undefined;
  const opening: string[] = [];
  for await (const { text } of splitRecords(bounded(output, CHANGE_BOUND), HEADER, Infinity, withoutNoise)) {
    if (diff) {
      const sections = splitSections(`${HEADER}${text}\n`);
      diff.sections.push(...sections);
      await onHunks?.(sections.flatMap(({ hunks }) => hunks));
    } else {
      opening.push(text);
      if (text.includes(END_OF_LIST)) diff = parseOpening(opening.join(HEADER));
    }
  }
  return toChange(diff ?? parseOpening(opening.join(HEADER)));
}

interface Diff {
  entries: FileEntry[];
  sections: Section[];
}

/** The whole list of files, and as many patches as follow it. */
function parseOpening(output: string): Diff {
  let offset = 0;
  const field = () => output.slice(offset, (offset = output.indexOf("\0", offset) + 1 || output.length) - 1);
  const entries: FileEntry[] = [];
  while (output[offset] === ":") {
    const [before = "", after = "", oldId, newId, code = ""] = field().slice(1).split(" ");
    const oldPath = field();
    const status = STATUSES[code.charAt(0)];
    if (!status) throw new JevetError(`"${oldPath}" has an unresolved conflict: resolve it and git add it`);
    const path = status === "renamed" || status === "copied" ? field() : oldPath;
    const entry = {
      path,
      oldPath,
      status,
      oldMode: modeOf(before),
      newMode: modeOf(after),
      oldId: idOf(oldId),
      newId: idOf(newId),
    };
    entries.push(entry);
  }
  return { entries, sections: splitSections(output.slice(offset + 1)) };
}

function modeOf(octal: string): string {
  return octal === "000000" ? "" : octal;
}

/** Zeros stand for a side that is absent. */
function idOf(hex = ""): string | undefined {
  return /[^0]/.test(hex) ? hex : undefined;
}

function toChange({ entries, sections }: Diff): Change {
  let used = 0;
  // Git writes a change of type as a deletion and an addition.
  const take = (entry: FileEntry) => sections.slice(used, used += entry.status === "type changed" ? 2 : 1);
  const change = entries.map((entry) => toFileChange(entry, take(entry)));
  if (used !== sections.length) {
    throw new JevetError("cannot read git's diff: its file list and its patch disagree");
  }
  return change;
}
