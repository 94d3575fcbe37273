import { LIMITS, sizeLabel } from "../limits.ts";
import { lineAt } from "../words.ts";
import { endOfLine } from "./comments.ts";
import type { Language } from "./languages.ts";
import { Lexer, NestingError } from "./lexer.ts";
import type { Lexed } from "./token.ts";

/**
 * Some languages end a line at a lone carriage return, and some end the file at a NUL or Ctrl-Z. U+FFFD stands for
 * bytes that were not UTF-8.
 */
// deno-lint-ignore no-control-regex
const CONTROL_CHARACTER = /\r(?!\n)|[\0\x1a\ufffd]/;
/** Rust's `#![attribute]` is code. */
const SHEBANG = /#!(?!\s*\[)/y;

/** Splits a whole file into tokens. It never throws: what it cannot read becomes a `text` token and a doubt. */
export function lex(text: string, language: Language): Lexed {
  const lexer = new Lexer(text, language.grammar);
  if (!language.isExact) lexer.doubt("this language is only read roughly");
  if (text.length > LIMITS.sourceBytes) giveUp(lexer, `the file is over ${sizeLabel(LIMITS.sourceBytes)}`);
  else readFile(lexer);

  for (const hazard of [CONTROL_CHARACTER, language.hazard]) {
    const index = hazard ? text.search(hazard) : -1;
    if (index < 0) continue;
    lexer.doubt(
      "a character or escape may change where a comment or string ends",
      lineAt(text, index),
    );
  }
  const { tokens, unbalanced, doubts } = lexer;
  for (const list of [unbalanced, doubts]) list.sort((first, second) => first.line - second.line);
  return { text, tokens, unbalanced, doubts };
}

function readFile(lexer: Lexer): void {
  const { start, finish } = lexer.grammar;
  if (lexer.sees("\ufeff")) lexer.at++;
  if (lexer.match(SHEBANG)) lexer.add("directive", endOfLine(lexer));
  try {
    start?.(lexer);
    lexer.readCode();
    for (const readHeredoc of lexer.heredocs.splice(0)) readHeredoc();
    finish?.(lexer);
  } catch (error) {
    if (!(error instanceof NestingError)) throw error;
    giveUp(lexer, `strings or markup nest more than ${LIMITS.sourceDepth} deep`);
  }
}

function giveUp(lexer: Lexer, reason: string): void {
  lexer.doubt(reason);
  lexer.add("text", lexer.text.length);
}
