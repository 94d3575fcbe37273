import type { Description } from "../../../change/description.ts";
import { type CodeFile, type CodeLine, type LineParts, readAlone } from "./code_lines.ts";
import type { Language } from "./languages.ts";

/** A call, an assignment, an element, or a line that ends as a statement or a block's head does. */
const STATEMENT =
  /\w!?\(.*\)[:?]?$|[;{]$|^[\w$@.,:[\] ]+ [-+:|]?= \S|^<[\w.]+ \w+=|^(?:return|assert|import) |^(?:if|for|while|with) .*:$/;
const KEYWORDS =
  /\b(?:guard|await|return|const|let|mut|var|val|final|new|if|else|for|in|of|not|and|or|as|from|import|export|async|function|def|throw|raise|range)\b/g;
/** An elision, or a formula such as `O(n)`. */
const SKETCH = /\.\.\.[\s)};]|…|^[A-Z_]+\([^;]*$/;
const REASON = /\b(?:TODO|FIX-?ME|NOTE|XXX|HACK|[Dd]isabled|[Uu]ncomment|for now)\b/;
const INTRODUCTION = /^[A-Z][\w .]*:$|^[*!]|^@(?:example|param)|^>>>|e\.g\./;
/** A subject that says that something is being switched off. */
const ANNOUNCED =
  /\b(?:disabl\w+|comment(?:ed|ing|s?[ -]out)|temp(?:orar\w+)?|for now|turn(?:s|ed)? off|hide)\b/i;
/** A call, a branch, an element or a command. */
const ACTS =
  /^(?!(?:import|from|use|using|require|#include|interface|type)\b|[\w$.]+ ?[:=] )(?:<|.*\(|[a-z_]+ \S)/;
/** A link, or a sentence that is too short to tell from code by its words. */
const REMARK = /^\s*(?:https?:\/\/|[A-Z][a-z]*(?: [\w']+)+\.$)/;
const LINES_OF_A_LONG_BLOCK = 5;
const LINES_OF_A_HABIT = 10;
const FILES_OF_A_SMALL_CHANGE = 5;

/** Three plain words in a row, which code has only in its keywords. */
function isProse(code: string): boolean {
  return /[A-Za-z] [A-Za-z]+ [A-Za-z]/.test(code.replace(KEYWORDS, "."));
}

/** Tells whether the change to a file removes a line with this text. */
export type WasRemoved = (text: string) => boolean;

/** Whether a line is a comment that holds a statement, or the very code that the change removes. */
export function holdsCode(
  { code, comment, kind }: LineParts,
  language: Language,
  wasRemoved: WasRemoved,
): boolean {
  if (code || kind === "doc" || !/^[^*/!]/.test(comment)) return false;
  const inner = readAlone(comment, language).code;
  if (isProse(inner)) return false;
  return (STATEMENT.test(inner) && !SKETCH.test(inner)) ||
    (/^[a-z$@<].*[^.]$/.test(inner) && wasRemoved(comment));
}

interface Surroundings {
  said: Description;
  filesChanged: number;
  wasRemoved: WasRemoved;
}

/**
 * The first added statement of each block of commented-out code that looks forgotten. A few lines are mostly kept
 * on purpose, so they count only if they were running until a small change, in a file with no habit of keeping them.
 */
export function commentedCode(
  source: CodeFile,
  { said, filesChanged, wasRemoved }: Surroundings,
): Set<CodeLine> {
  if (ANNOUNCED.test(said.title)) return new Set();
  const { language } = source;
  let isHabit: boolean | undefined;
  const countsFewLines = () =>
    filesChanged <= FILES_OF_A_SMALL_CHANGE && !(isHabit ??= keepsCommentedCode(source));

  return new Set(
    commentBlocks(source.lines).flatMap((lines) => {
      const added = lines.filter((line) => line.isAdded && holdsCode(line, language, wasRemoved));
      // An import, a setting or a type that is commented out does nothing that could be missed.
      const acting = added.filter(({ comment }) => ACTS.test(comment.trim()));
      if (acting.length === 0) return [];
      const wasRunning = acting.some(({ comment }) => wasRemoved(comment));
      // New code between `/*` and `*/` is usually an example, or input for a generator.
      const counted = wasRunning ? added : added.filter(({ text }) => /^\s*(?:\/\/|#)/.test(text));
      if (counted.length < LINES_OF_A_LONG_BLOCK && !(wasRunning && countsFewLines())) return [];
      // A print is commented out so that it is at hand the next time.
      if (added.every(({ comment }) => isPrint(comment.trim(), language))) return [];
      return lines.some((line) => explains(line, language, wasRemoved)) ? [] : [added[0]!];
    }),
  );
}

function keepsCommentedCode({ lines, language }: CodeFile): boolean {
  return lines.filter((line) => !line.isAdded && holdsCode(line, language, () => false)).length >=
    LINES_OF_A_HABIT;
}

/** The runs of comment lines. Only code ends a run: a blank line does not. */
function commentBlocks(lines: readonly CodeLine[]): CodeLine[][] {
  const blocks: CodeLine[][] = [[]];
  for (const line of lines) {
    if (line.code && blocks.at(-1)!.length > 0) blocks.push([]);
    if (!line.code && line.comment) blocks.at(-1)!.push(line);
  }
  return blocks;
}

function isPrint(code: string, { print, log }: Language): boolean {
  return Boolean(print?.test(code) || log?.test(code));
}

/** Whether a comment line gives a reason for the code beside it, or introduces it as an example. */
function explains(line: CodeLine, language: Language, wasRemoved: WasRemoved): boolean {
  // What was commented out along with the code explains nothing.
  if (wasRemoved(line.comment) || wasRemoved(line.text)) return false;
  const { code, comment } = readAlone(line.comment, language);
  if (REASON.test(code) || INTRODUCTION.test(code)) return true;
  return line.isAdded &&
    (line.kind === "doc" || REMARK.test(line.comment) || isProse(comment) || isProse(code));
}
