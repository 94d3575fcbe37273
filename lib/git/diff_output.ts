import type { Change, FileEntry, FileStatus, Hunk } from "../change/change.ts";
import { JevetError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { decodeStream } from "../read.ts";
import { type Section, splitSections, toFileChange, tooManyFiles } from "./hunks.ts";
import { CHANGE_BOUND, type Git } from "./runner.ts";

/** Told of a large change's hunks as they come. */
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

/** Parses while git writes. Held whole, a patch with one character beyond Latin-1 would take twice the memory. */
export async function readDiff(git: Git, args: readonly string[], onHunks?: HunkListener): Promise<Change> {
  let diff: Diff | undefined;
  for await (const text of cutBetweenFiles(decodeStream(git.stream(args), CHANGE_BOUND))) {
    const sections = diff ? splitSections(text) : [];
    (diff ??= parseOpening(text)).sections.push(...sections);
    if (sections.length > 0) await onHunks?.(sections.flatMap(({ hunks }) => hunks));
  }
  return toChange(diff!);
}

/** Cuts only past the list, which ends in two NULs: a name may look like a header, and a line of content cannot. */
export async function* cutBetweenFiles(
  texts: AsyncIterable<string> | Iterable<string>,
): AsyncGenerator<string> {
  let waiting = "";
  let isPastList = false;
  for await (const text of texts) {
    const cut = isPastList ? text.lastIndexOf("\ndiff --git ") + 1 : 0;
    isPastList ||= text.includes("\0\0");
    if (cut > 0) {
      yield waiting + text.slice(0, cut);
      waiting = "";
    }
    waiting += text.slice(cut);
  }
  yield waiting;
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
    const [before = "", after = "", , , code = ""] = field().slice(1).split(" ");
    const oldPath = field();
    const status = STATUSES[code.charAt(0)];
    if (!status) throw new JevetError(`"${oldPath}" has an unresolved conflict: resolve it and git add it`);
    const path = status === "renamed" || status === "copied" ? field() : oldPath;
    const entry = { path, oldPath, status, oldMode: modeOf(before), newMode: modeOf(after) };
    if (entries.push(entry) > LIMITS.files) throw tooManyFiles();
  }
  return { entries, sections: splitSections(output.slice(offset + 1)) };
}

function modeOf(octal: string): string {
  return octal === "000000" ? "" : octal;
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
