import type { LineParts } from "./code_lines.ts";
import type { Language } from "./languages.ts";
import { MARKER } from "./suspect_lines.ts";

/** How a print reads, from surest to least sure to be debugging. */
export type Wording =
  /** Words that speak only to their author: `"HERE"`, `"DEBUG: paid"`. */
  | "marker"
  /** A value, alone or under its own name: `cart`, `"cart:", cart`, `"paid %+v", cart`. */
  | "value"
  /** Up to three words, with a value or without: `"TIMEOUT"`, `"tags", data`. */
  | "jotting"
  | "sentence"
  /** A styled or laid-out line, or text that the program prepared: `message`, `formatReport(cart)`. */
  | "output"
  /** An error, or a report of one. */
  | "failure";

export interface Print {
  wording: Wording;
  /** The call, up to its first argument. */
  call: string;
  args: string;
  /** The text that it starts with, less the values that are set into it. */
  label: string;
  words: readonly string[];
  /** Where the call starts in the line's trimmed code. */
  column: number;
}

const STARTS_WITH_MARKER = new RegExp(String.raw`^\[?${MARKER}|^\[[^\]]*[ _-](?:DEBUG|[Dd]ebug)\]`);
/** A value in a form that only programmers read. */
export const INSPECTION =
  /^\{|\b(?:repr|vars|dir)\(|\btypeof |\.(?:inspect|__dict__)\b|%[+#]v|\{[\w.]*:#?\?\}|(?:!r|\w=)\}|__LINE__/;
const FAILURE =
  /(?<![\w-])(?:err(?:or)?s?|exception|fail\w*|warn\w*|invalid|unable|cannot|can'?t|could ?n[o']t|not found|unknown|unsupported|unexpected|missing|please)\b/i;
const ERROR_VALUE = /^(?:str\()?(?:e|ex|exc|exception|err\d?|error|\w+Error)\b/;
/** Colours, the rules and ticks of a report, and the indent, bullets and columns of a layout. */
const STYLED =
  /\\(?:x1[bB]|033|u001[bB]|e)\[|\b(?:chalk|colors?|pc|Fore)[.[(]|["'] ?\* ?\d|\.repeat\(|[✅✓✗⚠❌─═]|\b(?:file|end|flush)=|^f?["'`](?:\\n)*(?: {2}|\\t|- )|%-\d/;
/** A blank line, a logger that passes its arguments on, or a name under which a program holds its text. */
const PREPARED_TEXT =
  /^[\s);]*$|\.\.\.\w+\)|^\*|\.join\(|^[\w$.]*(?:[mM](?:sg|essage)|[tT]ext|[lL]ine|[oO]ut(?:put)?|[uU]sage|[hH]elp|[rR]eport|\b[A-Z_]{4,})\)|^[\w$.]*\b(?:_|t|format\w*|render\w*)\(/;
const FIRST_STRING = /^[fr$@]{0,2}(["'`])((?:\\.|(?!\1)[^\\])*)\1?(.*)/;
const PLACEHOLDER = /[$#]?\{[^{}]*\}|\\\([^)]*\)|%[-+#.\d]*[a-zA-Z]|\$\w+/g;
const MOST_WORDS_OF_A_JOTTING = 3;

/** The print on a line, or a log call with a marker. `below` is the code that follows, where long arguments go. */
export function printIn(line: LineParts, below: string, language: Language): Print | undefined {
  const printCall = language.print?.exec(line.code);
  const match = printCall ?? language.log?.exec(line.code);
  if (!match) return undefined;
  const [call, column] = [match[0], match.index];
  const written = line.written.slice(column + call.length).trim() || below;
  // Android's log takes a tag before its message.
  const hasTag = /^Log\.\w\(/.test(call) && !STARTS_WITH_MARKER.test(written.slice(1));
  const args = hasTag ? written.replace(/^[^,]*, ?/, "") : written;
  // A shell needs no quotes.
  const [, , quoted = /echo.* $/.test(call) ? args : "", rest = args] = FIRST_STRING.exec(args) ?? [];
  const label = quoted.replace(PLACEHOLDER, " ").replace(/\\[nt]/g, " ").trim();
  const words = label.match(/[\p{L}\d][\p{L}\d_.'-]*/gu) ?? [];
  const print = { call, args, label, words, column };
  // In a log, "debug" in brackets or at the lowest levels only names the level.
  const namesLevel = !printCall && /debug/i.test(label) && /^\[|debug|trace/i.test(label[0] + call);
  const isHeading = !printCall && /^>>> [A-Z][a-z]/.test(label);
  if (STARTS_WITH_MARKER.test(label) && !namesLevel && !isHeading) return { ...print, wording: "marker" };
  const values = (quoted.match(PLACEHOLDER) ?? []).join(" ") + rest;
  return printCall ? { ...print, wording: wordingOf(print, values) } : undefined;
}

function wordingOf({ args, label, words }: Omit<Print, "wording">, values: string): Wording {
  if (FAILURE.test(label) || ERROR_VALUE.test(args)) return "failure";
  if (STYLED.test(args)) return "output";
  if (words.length > MOST_WORDS_OF_A_JOTTING) return "sentence";
  if (INSPECTION.test(args) || namesValue(words, values)) return "value";
  if (words.length > 0) return "jotting";
  return /\w/.test(values) && !PREPARED_TEXT.test(args) ? "value" : "output";
}

/** `"got cart:", cart` and `"Search term: {search_term}"`, but not `"Port: {port}"`, which is how reports read. */
function namesValue(words: readonly string[], values: string): boolean {
  const plain = (name: string) => name.toLowerCase().replaceAll("_", "");
  const names: string[] = plain(values).match(/\w+/g) ?? [];
  const last = words.at(-1)?.split(".").at(-1) ?? "";
  if (words.length > 1 && names.includes(plain(words.join("")))) return true;
  return !/^[A-Z][a-z]+$/.test(last) && names.includes(plain(last));
}
