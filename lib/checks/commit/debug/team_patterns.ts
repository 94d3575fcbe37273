// The team's own debugging calls, from `commit.leftovers`.
import { type Change, changedLines, type FileChange } from "../../../change/change.ts";
import { isGenerated, isKind } from "../../../change/kinds.ts";
import type { View } from "../../../change/view.ts";
import { sourceOf } from "../../../syntax/changed_source.ts";
import type { SourceLine } from "../../../syntax/lines.ts";
import { linesMatching } from "../../pattern_search.ts";
import type { Leftover } from "./faults.ts";
import type { TeamPatterns } from "./leftovers.ts";

interface AddedLine {
  file: FileChange;
  line: Leftover["line"];
  /** The line without its comments. */
  text: string;
}

/** How a comment starts in most of the formats that the lexer does not know. */
const COMMENT_START = /^\s*(?:#|\/\/|\{#|\{\{!|<!--)/;

/** The added lines that match, by file. A pattern that runs past its time limit keeps what it has found. */
export async function teamLeftovers(
  files: Change,
  patterns: TeamPatterns,
  view: Partial<View>,
): Promise<Map<FileChange, Leftover[]>> {
  const found = new Map<FileChange, Leftover[]>();
  if (patterns.length === 0) return found;
  const lines = await addedCode(files, view);
  for (const { name, pattern } of patterns) {
    const fault = { reason: `a debugging call was added (${name} in commit.leftovers)`, cure: "remove it" };
    for (const { file, line } of linesMatching(pattern, lines, `the pattern ${name} of commit.leftovers`)) {
      found.getOrInsert(file, []).push({ line, ...fault });
    }
  }
  return found;
}

async function addedCode(files: Change, view: Partial<View>): Promise<AddedLine[]> {
  const lines: AddedLine[] = [];
  // Prose and the policy itself name the calls without making them.
  for (const file of files.filter((file) => !isKind(file.path, "prose", "policy") && !isGenerated(file))) {
    const source = await sourceOf(file, "after", view);
    for (const line of changedLines(file, "+")) {
      const lexed = source.lines.get(line.number);
      if (!lexed && COMMENT_START.test(line.text)) continue;
      const code = lexed ? withoutComments(lexed) : line.text.replace(/^\ufeff|\r$/g, "");
      if (code.trim()) lines.push({ file, line, text: code });
    }
  }
  return lines;
}

function withoutComments({ text, code, comment, kind }: SourceLine): string {
  if (kind === "comment" || kind === "doc") return "";
  if (!comment) return text;
  // `code` has spaces for strings as well as for comments, so the strings are put back.
  return code.trimEnd().replace(/(["'`]) +\1/g, (blank, _, at) => text.slice(at, at + blank.length));
}
