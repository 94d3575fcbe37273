import type { Line } from "../../../change/change.ts";
import type { Language } from "./languages.ts";

/** Nobody types a longer line, and the cap bounds what any pattern can cost. */
export const LONGEST_LINE = 400;

/** A line taken apart. */
export interface Parts {
  /** Its code, trimmed, with spaces for what is inside each string. */
  code: string;
  /** The same stretch with its strings whole. */
  written: string;
  /** The text of its comment, without the opening and closing signs. */
  comment: string;
  /** What ends the string or comment that is still open after it; empty if none is. */
  open: string;
}

export type SourceLine = Line & Parts;

/** Splits a line into code, strings and comment. `open` is what the line before it left open. */
export function partsOf(text: string, language: Language, open = ""): Parts {
  if (text.length > LONGEST_LINE) return { code: "", written: "", comment: "", open };
  language.opener.lastIndex = 0;
  if (!open && !language.opener.test(text)) {
    const code = text.trim();
    return { code, written: code, comment: "", open };
  }
  let code = "";
  let comment = "";
  let spansLines = true;
  while (code.length < text.length) {
    if (open) {
      const end = indexOfCloser(text, open, code.length);
      const inside = text.slice(code.length, end < 0 ? undefined : end);
      if (open === "*/") comment += inside;
      code += " ".repeat(inside.length);
      if (end < 0) break;
      code += open === "*/" ? "  " : open;
      open = "";
    }
    language.opener.lastIndex = code.length;
    const match = language.opener.exec(text);
    code += text.slice(code.length, match?.index);
    if (!match) break;
    const [opener, multiline] = match;
    if (opener === "//" || opener === "#") {
      comment += text.slice(code.length + opener.length);
      break;
    }
    code += opener === "/*" ? "  " : opener;
    open = closerOf(opener);
    spansLines = multiline !== undefined;
  }
  const start = code.length - code.trimStart().length;
  code = code.trim();
  // The braces of a JSX comment are no code.
  if (/^\s*\{\/\*|\*\/\}\s*$/.test(text) && /^\{? *\}?$/.test(code)) code = "";
  return {
    code,
    written: text.slice(start, start + code.length),
    comment: comment.trimEnd(),
    open: spansLines || text.trimEnd().endsWith("\\") ? open : "",
  };
}

function closerOf(opener: string): string {
  if (opener.length === 1) return opener;
  if (opener === "/*") return "*/";
  if (opener === "=begin") return "=end";
  if (opener.startsWith("<<")) return opener.replace(/\W/g, "");
  if (opener.startsWith('R"')) return `)${opener.slice(2, -1)}"`;
  return opener.endsWith('#"') ? `"${opener.replace(/[^#]/g, "")}` : opener.replace(/^[br@$]+/, "");
}

function indexOfCloser(text: string, closer: string, from: number): number {
  const endsHeredoc = closer[0]! > "@" && closer !== "`";
  if (endsHeredoc) return from === 0 && text.trim().split(/\W/, 1)[0] === closer ? text.indexOf(closer) : -1;
  let at = text.indexOf(closer, from);
  while (at >= 0 && closer.length === 1 && isEscaped(text, at)) at = text.indexOf(closer, at + 1);
  return at;
}

function isEscaped(text: string, at: number): boolean {
  let start = at;
  while (text[start - 1] === "\\") start--;
  return (at - start) % 2 === 1;
}

/** The lines of a hunk as the new file has them, each taken apart. */
export function sourceOf(hunkLines: readonly Line[], language: Language): SourceLine[] {
  const lines = hunkLines.filter((line) => line.sign !== "-");
  let open = (lines[0]?.number ?? 1) > 1 ? openAbove(lines, language) : "";
  return lines.map(({ sign, text, number }) => {
    const parts = partsOf(text, language, open);
    open = parts.open;
    return { sign, text, number, code: parts.code, written: parts.written, comment: parts.comment, open };
  });
}

const LONE_CLOSER =
  /^\s*(?:([A-Z][A-Z_]{2,});?|(=end))\s*$|^(?:(?!\/\*).)*(?<![^\s*])(\*\/)\}?\s*$|^[^"'`]*?(?:^|[^\s=(,:+\w]|^\s+)("""|'''|`|"#+)(?:[\s),;]*$|\.\w+\(|\(["'])/;

/** A hunk may start inside a string or comment. It shows when the first delimiter closes something. */
function openAbove(lines: readonly Line[], language: Language): string {
  let previous = "";
  for (const { text } of lines) {
    if (text.length > LONGEST_LINE) continue;
    const { open, comment } = partsOf(text, language);
    const [, heredoc, ...others] = LONE_CLOSER.exec(text) ?? [];
    const closer = others.find(Boolean);
    // A constant alone on a line is indented under what it belongs to; the end of a heredoc is not.
    const isValue = text.search(/\S/) > previous.search(/\S/) || /(?:[,=([]|\bend)\s*$/.test(previous);
    if (heredoc && !(previous && isValue) && language.opener.source.includes("<<")) return heredoc;
    if (closer === "*/" || closer === "=end") return comment ? "" : closer;
    // A quote in a block comment's starred line opens nothing.
    if (open && !/^\s*\* /.test(text)) return closer && !/[:=(,]$/.test(previous) ? closer : "";
    previous = text.trimEnd() || previous;
  }
  return "";
}
