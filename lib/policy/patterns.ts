import { ignoringFailure } from "../errors.ts";

const POSIX_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  ascii: "\\x00-\\x7f",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "\\x21-\\x7e",
  lower: "a-z",
  print: "\\x20-\\x7e",
  punct: "\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9a-fA-F",
};

/** What Python, Go, Ruby and PCRE write, and JavaScript's spelling of it. */
const OTHER_DIALECTS: Record<string, string> = {
  "\\A": "^",
  "\\Z": "$",
  "\\z": "$",
  "(?P<": "(?<",
  "[[:<:]]": "\\b",
  "[[:>:]]": "\\b",
  // YAML makes a no-break space of \_ in double quotes, and web pages make one of a space.
  "\u00a0": "[_ \u00a0]",
};

/** The pieces that may need translating: quoted text, an escape, a character class, or one of a few operators. */
const PIECE = /\\Q.*?(?:\\E|$)|\\.|\[(?:\[:[\w<>]+:\]|\\.|[^\]\\])*\]|\(\?P<|\{,\d+\}|\u00a0/gs;

/**
 * Compiles a user's regular expression. Spellings from other tools, which JavaScript accepts but reads as
 * something that never occurs, get the meaning that they have there.
 */
export function toRegExp(written: string, flags = ""): RegExp {
  const meant = ignoringFailure(() => translate(written, flags));
  return meant && !meant.test("") ? meant : withInlineFlags(written, flags);
}

/** A leading group such as `(?i)` sets flags. */
function withInlineFlags(source: string, flags: string): RegExp {
  const [group = "", inline = ""] = /^\(\?([imsu]+)\)/.exec(source) ?? [];
  return new RegExp(source.slice(group.length), [...new Set(flags + inline)].join(""));
}

function translate(written: string, flags: string): RegExp {
  // In double quotes YAML turns \b into a backspace, and a block scalar ends in a line break.
  const typed = written.replaceAll("\b", "\\b").replace(/\n+$/, "");
  const unquoted = /^r(["'])(.+)\1$/.exec(typed)?.[2] ?? /^[“‘](.+)[”’]$/.exec(typed)?.[1] ?? typed;
  // A JavaScript literal has no bare slash inside, which tells it from a path such as `/api/v1/`.
  const isLiteral = /^\/[^/]+\/[dgimsuy]*$/.test(unquoted.replace(PIECE, "x"));
  const [source = "", ownFlags = ""] = isLiteral ? unquoted.slice(1).split(/\/(?=\w*$)/) : [unquoted];
  const needsUnicode = /(?<!\\)\\p\{/i.test(source);
  return withInlineFlags(
    source.replace(PIECE, (piece) => translatePiece(piece, needsUnicode)),
    flags + ownFlags.replace(/[dgy]/g, "") + (needsUnicode ? "u" : ""),
  );
}

function translatePiece(piece: string, isUnicode: boolean): string {
  if (piece in OTHER_DIALECTS) return OTHER_DIALECTS[piece]!;
  if (piece.startsWith("\\Q")) return RegExp.escape(piece.slice(2).replace(/\\E$/, ""));
  if (piece.startsWith("{")) return `{0${piece.slice(1)}`;
  // Unicode mode refuses needless escapes, such as \- and \_.
  const escaped = isUnicode ? piece.replace(/\\([\W_])/g, (_, sign) => RegExp.escape(sign)) : piece;
  const bracketed = /^\[:\w+:\]$/.test(escaped) && escaped.slice(2, -2) in POSIX_CLASSES
    ? `[${escaped}]`
    : escaped;
  return bracketed.replace(/\[:(\w+):\]/g, (whole, name) => POSIX_CLASSES[name] ?? whole);
}
