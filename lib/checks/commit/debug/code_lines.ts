import { changedLines, type FileChange } from "../../../change/change.ts";
import type { View } from "../../../change/view.ts";
import { sourceOf } from "../../../syntax/changed_source.ts";
import { lexLine } from "../../../syntax/fragment.ts";
import { languageOf as syntaxOf } from "../../../syntax/languages.ts";
import type { LineKind, SourceLine } from "../../../syntax/lines.ts";
import type { Language } from "./languages.ts";

/** Nobody types a longer line, and the cap bounds what any pattern can cost. */
export const LONGEST_LINE = 400;
const DEEPEST_NESTING = 20;

/** A lexed line in the form that the patterns for leftovers read. */
export interface LineParts {
  /** Its code, trimmed, with spaces for what is inside each string. */
  code: string;
  /** The same stretch with its strings whole. */
  written: string;
  /** The text of its comment, without the opening and closing signs. */
  comment: string;
  kind: LineKind;
}

/** A line of a file as the change leaves it. */
export interface CodeLine extends LineParts {
  number: number;
  text: string;
  isAdded: boolean;
  /** The lines that open the blocks around it, preprocessor conditions included. */
  openers: readonly string[];
}

/** A changed file with all of its lines, or for a patch file with those that its hunks show. */
export interface CodeFile {
  file: FileChange;
  language: Language;
  lines: readonly CodeLine[];
}

export const CONDITION =
  /^(?:\} ?)?(?:if|unless|else|elif|elsif|case|when|default|except|catch|rescue|guard|#if\w*)\b|^[^(]* => \{$|(?:&&|\|\|) ?\{?$/;

const EMPTY: LineParts = { code: "", written: "", comment: "", kind: "blank" };

function partsOf({ text, code, comment, kind }: SourceLine): LineParts {
  if (text.length > LONGEST_LINE) return EMPTY;
  // The braces of a JSX comment are no code.
  if (/^\s*\{\/\*|\*\/\}\s*$/.test(text) && /^\{? *\}?$/.test(code.trim())) {
    return { ...EMPTY, comment, kind: "comment" };
  }
  return {
    code: code.trim(),
    written: text.slice(code.search(/\S|$/), code.trimEnd().length),
    comment,
    kind,
  };
}

/** The parts of a line that is read without the rest of its file. */
export function readAlone(text: string, language: Language): LineParts {
  // The code of a page is in its scripts.
  const syntax = language.syntax.name === "html" ? syntaxOf("script.js")! : language.syntax;
  return text.length > LONGEST_LINE ? EMPTY : partsOf(lexLine(text, syntax));
}

export async function readCodeFile(
  file: FileChange,
  language: Language,
  view: Partial<View>,
): Promise<CodeFile> {
  const source = await sourceOf(file, "after", view, language.syntax);
  const added = new Set(changedLines(file, "+").map(({ number }) => number));
  const headings = new Map(source.whole ? [] : file.hunks.map((hunk) => [hunk.newStart, hunk.heading]));
  const blocks = new OpenBlocks();
  const lines = Array.from(source.lines.values(), (line): CodeLine => {
    const { number, text } = line;
    const { code, written, comment, kind } = partsOf(line);
    if (headings.has(number)) blocks.restartUnder(headings.get(number)!);
    const openers = code ? blocks.enter(code, written, text.search(/\S/), language) : [];
    return { number, text, code, written, comment, kind, isAdded: added.has(number), openers };
  });
  return { file, language, lines };
}

/** A line of code, which opens a block if the next one is indented further. */
interface Block {
  indent: number;
  code: string;
  /** Its code with the strings, which count in a condition. */
  written: string;
  outerOpeners: readonly string[];
  /** Its own opener and the outer ones, which all the lines in it share. */
  openers?: readonly string[];
}

/** Follows blocks by their indentation, which works alike in every language. */
class OpenBlocks {
  #blocks: Block[] = [];
  #directives: string[] = [];

  /** Above a hunk of a patch file, only git's heading is known. */
  restartUnder(heading: string): void {
    const code = heading.replace(/["'`].*/, "");
    this.#blocks = [{ indent: 0, code, written: code, outerOpeners: [] }];
    this.#directives = [];
  }

  /** Takes in the next line of code, and gives the openers of the blocks around it, innermost first. */
  enter(code: string, written: string, indent: number, language: Language): readonly string[] {
    const depth = this.#blocks.findLastIndex((block) => block.indent < indent) + 1;
    const outerOpeners = depth > 0 ? openersOf(this.#blocks[depth - 1]!) : [];
    const openers = this.#directives.length > 0
      ? outerOpeners.concat(this.#directives.slice(-DEEPEST_NESTING))
      : outerOpeners;
    if (code.startsWith("#if")) this.#directives.push(written);
    if (code.startsWith("#endif")) this.#directives.pop();
    // The end of a long signature continues its block, and a print that was typed at the margin closes none.
    if (/^[^#@)\]]/.test(code) && /\w/.test(code) && !(indent === 0 && language.print?.test(code))) {
      this.#blocks.splice(depth, Infinity, { indent, code, written, outerOpeners });
    }
    return openers;
  }
}

function openersOf(block: Block): readonly string[] {
  return block.openers ??= [
    CONDITION.test(block.code) ? block.written : block.code,
    ...block.outerOpeners.slice(0, DEEPEST_NESTING),
  ];
}
