import { languageOf } from "../languages.ts";
import { lex } from "../lex.ts";
import type { Token } from "../token.ts";
import { isInert, tokenIndexAt } from "./context.ts";
import { patternsOf, referenceFormatOf } from "./formats.ts";
import type { ReferenceForm, ReferencePattern } from "./forms.ts";

/** An import, an include or a path, by which one file names another. */
export interface Reference {
  form: ReferenceForm;
  /** The module or path, as written. */
  target: string;
  /** One of the names in a list, such as `b` in `from a import b, c`. */
  member?: string;
  /** The end of what stands before the target on its line, or the call that it is the first argument of. */
  lead: string;
  /** The line of the member, or else of the target. */
  line: number;
  /** The offset at which the statement starts. */
  start: number;
  startsIn: ReferencePattern["startsIn"];
}

const LEAD_LENGTH = 60;
/** A comment, a new name, or a name. */
const MEMBER = /#.*|\bas \w+|([^\s,()"]+)/g;

/**
 * What looks like a reference in some lines of a file. This is quick, since it lexes nothing, so it also finds
 * those in comments and strings.
 */
export function apparentReferences(
  path: string,
  text: string,
  { firstLine = 1, withClasses = true } = {},
): Reference[] {
  const format = referenceFormatOf(path);
  const references: Reference[] = [];
  for (const { form, pattern, startsIn } of format ? patternsOf(format) : []) {
    if (form === "className" && !withClasses) continue;
    const lineAt = lineCounter(text, firstLine);
    for (const match of text.matchAll(pattern)) {
      const { target = "", members } = match.groups!;
      const offset = match.index + match[0].lastIndexOf(members ?? target);
      const before = text.slice(Math.max(offset - LEAD_LENGTH, 0), offset).replace(/\(\s+/g, "(");
      const lead = before.slice(before.lastIndexOf("\n") + 1);
      const found = { form, target, lead, start: match.index, startsIn, line: lineAt(offset) };
      if (members === undefined) references.push(found);
      for (const { 1: member, index } of members?.matchAll(MEMBER) ?? []) {
        if (member) references.push({ ...found, member, line: lineAt(offset + index) });
      }
    }
  }
  return references;
}

/** The references of a whole file, without those in comments, in strings and in quoted code. */
export function referencesOf(path: string, text: string): Reference[] {
  const language = languageOf(path);
  const references = apparentReferences(path, text);
  if (!language) {
    return withoutInert(
      references,
      text,
      referenceFormatOf(path) === "markdown" ? MARKDOWN_CODE : DATA_COMMENT,
    );
  }
  const { tokens } = lex(text, language);
  return references.filter((reference) => {
    const index = tokenIndexAt(tokens, reference.start);
    return !isInert(reference, tokens, index) && !isInQuotedMarkup(reference, tokens[index]!);
  });
}

/**
 * Whether a string holds the reference as markup. Markdown's backticks only mention a path, and a bare name in HTML
 * is relative to whichever page shows it.
 */
function isInQuotedMarkup({ target, lead, start }: Reference, token: Token): boolean {
  if (token.kind !== "string" || start <= token.start + 1) return false;
  return lead.endsWith(" `") || (!target.includes("/") && /\s(?:src|href)=["']$/.test(lead));
}

const MARKDOWN_CODE =
  /^[ \t>]{0,99}(```|~~~)[^]*?(?:^[ \t>]{0,99}\1|$(?![^]))|`[^`\n]{1,500}`|<!--[^]*?(?:-->|$(?![^]))/gm;
const DATA_COMMENT = /(?:^|[ \t])#.*|<!--[^]*?(?:-->|$(?![^]))/gm;

function withoutInert(references: Reference[], text: string, inert: RegExp): Reference[] {
  const blanked = text.replace(inert, (found) => "\0".repeat(found.length));
  const counts = ({ start, startsIn }: Reference) =>
    blanked[start] !== "\0" || (startsIn === "string" && inert === MARKDOWN_CODE);
  return references.filter(counts);
}

/** Gives the line of each offset, which must be asked for in rising order. */
function lineCounter(text: string, firstLine: number): (offset: number) => number {
  let line = firstLine;
  let nextFeed = text.indexOf("\n");
  return (offset) => {
    for (; nextFeed >= 0 && nextFeed < offset; line++) nextFeed = text.indexOf("\n", nextFeed + 1);
    return line;
  };
}
