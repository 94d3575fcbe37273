import type { FileChange, FileEntry, Hunk } from "../change/change.ts";
import { isPointer } from "../change/pointers.ts";
import { JevetError } from "../errors.ts";
import { LIMITS, TooLargeError } from "../limits.ts";
import { count, lineAt } from "../words.ts";

/** One file's part of a patch. */
export interface Section {
  headers: string[];
  hunks: Hunk[];
  added: number;
  removed: number;
}

/** Past `LIMITS.files` a change is still scanned for credentials, up to this many. */
const MOST_SECTIONS = 10 * LIMITS.files;
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@ ?(.*)/s;

/** Splits a patch into files and hunks. A hunk ends by its counts, so content is never taken for a header. */
export function splitSections(patch: string): Section[] {
  const text = patch === "" || patch.endsWith("\n") ? patch : `${patch}\n`;
  const sections: Section[] = [];
  let section: Section | undefined;
  for (let start = 0, next; start < text.length; start = next) {
    next = text.indexOf("\n", start) + 1;
    const line = text.slice(start, next - 1);
    const inHeaders = section?.hunks.length === 0;
    const opensPlainDiff = !inHeaders && line.startsWith("--- ") && text.startsWith("+++ ", next);
    if (line.startsWith("diff --git ") || opensPlainDiff) {
      section = { headers: [line], hunks: [], added: 0, removed: 0 };
      if (sections.push(section) > MOST_SECTIONS) {
        throw new TooLargeError("the patch", count(MOST_SECTIONS, "file"));
      }
    } else if (line.startsWith("@@@") || line.startsWith("diff --cc ")) {
      throw malformed(text, start, "this is a combined diff of a merge; diff against one parent");
    } else if (line.startsWith("@@ -")) {
      if (!section) throw malformed(text, start, "a hunk comes before any file header");
      next = readHunk(text, start, section);
    } else if (inHeaders || line.startsWith("Binary files ")) {
      if (!inHeaders) sections.push({ headers: [line], hunks: [], added: 0, removed: 0 });
      else section?.headers.push(line);
    } else if (section && line.startsWith("+")) {
      throw malformed(text, start, "an added line lies outside any hunk");
    } else if (line === "-- ") {
      // A mailed patch ends here, and what follows is the next one's message.
      section = undefined;
    }
  }
  return sections;
}

/** Adds the hunk whose header is at `at` to the section, and gives the offset after it. */
function readHunk(text: string, at: number, section: Section): number {
  const start = text.indexOf("\n", at) + 1;
  const header = HUNK_HEADER.exec(text.slice(at, start - 1));
  if (!header) throw malformed(text, at, "the hunk header has no line counts");
  let oldLeft = Number(header[2] ?? 1);
  let newLeft = Number(header[4] ?? 1);
  // An empty side is numbered by the line before it.
  const oldStart = Number(header[1]) + Number(oldLeft === 0);
  const newStart = Number(header[3]) + Number(newLeft === 0);
  let end = start;
  for (; oldLeft > 0 || newLeft > 0 || text[end] === "\\"; end = text.indexOf("\n", end) + 1) {
    const sign = text[end];
    if (sign === "+") section.added++;
    if (sign === "-") section.removed++;
    // Editors trim the space off an empty context line.
    const isContext = sign === " " || sign === "\n";
    if (isContext || sign === "+") newLeft--;
    if (isContext || sign === "-") oldLeft--;
    const known = isContext || sign === "+" || sign === "-" || sign === "\\";
    if (!known || oldLeft < 0 || newLeft < 0) {
      throw malformed(text, at, "the hunk's lines do not match its counts");
    }
  }
  section.hunks.push({ oldStart, newStart, heading: header[5] ?? "", body: text.slice(start, end) });
  return end;
}

function malformed(text: string, offset: number, cause: string): JevetError {
  const line = lineAt(text, offset);
  return new JevetError(`cannot read the patch, line ${line}: ${cause}; make it again with git diff`);
}

/** Joins a file's names to its lines. Whether it is binary is decided by content, never by attributes. */
export function toFileChange(entry: FileEntry, sections: readonly Section[]): FileChange {
  const hunks = sections.flatMap((section) => section.hunks);
  const binary = hunks.some((hunk) => hunk.body.includes("\0") || isPointer(hunk)) ||
    sections.some(({ headers }) => headers.some((line) => /^(?:Binary files |GIT binary patch)/.test(line)));
  const submodule = entry.oldMode === "160000" || entry.newMode === "160000";
  return {
    ...entry,
    kind: submodule ? "submodule" : binary ? "binary" : "text",
    hunks,
    added: sections.reduce((sum, section) => sum + section.added, 0),
    removed: sections.reduce((sum, section) => sum + section.removed, 0),
  };
}
