import type { FileChange, Hunk } from "../../../change/change.ts";
import { extensionOf } from "../../../change/kinds.ts";
import { LIMITS } from "../../../limits.ts";
import { languageOf } from "../../../syntax/languages.ts";

/** Only a bundler writes lines that are this long on average. */
const BUNDLE_LINE_LENGTH = 20_000;

/** Whether the removed and the added lines leave different brackets or quotes open. Most changes do not. */
export function mayChangeBalance(file: FileChange): boolean {
  const longest = Math.min(2 * LIMITS.sourceBytes, BUNDLE_LINE_LENGTH * (file.added + file.removed));
  if (file.hunks.some(({ body }) => body.length > longest)) return false;
  const language = languageOf(file.path);
  // That the old file was balanced is the only sign that a rough reading suits it.
  const isRead = language?.isExact || language?.name === "component" ||
    (ROUGHLY_READ.test(language?.name ?? "") && file.status !== "added");
  return isRead && changesBalance(file.hunks, file.path);
}

/** Languages that the lexer reads roughly, but well enough to pair their brackets. */
export const ROUGHLY_READ = /^(?:dart|swift|objective-c|css)$/;

/** The opening brackets, the closing ones, the quotes, and the characters of comment signs and escapes. */
const SIGNS = "([{)]}\"'`#/*\\";
const [FIRST_QUOTE, LAST_QUOTE, BACKSLASH] = [SIGNS.indexOf('"'), SIGNS.indexOf("`"), SIGNS.indexOf("\\")];
/** By character code, since every changed line of a range of commits passes through here. */
const SIGN_INDEXES = Int8Array.from({ length: 128 }, (_, code) => SIGNS.indexOf(String.fromCharCode(code)));
const [IN_CODE, IN_COMMENT] = [-1, -2];

/** Counts each bracket twice: wherever it stands, and only outside its line's strings and comment. */
export function changesBalance(hunks: readonly Hunk[], path: string): boolean {
  const commentSign = /^(?:py|rb|rake|sh|bash)/.test(extensionOf(path)) ? "#" : "//";
  const everywhere = [0, 0, 0];
  const inCode = [0, 0, 0];
  let openComments = 0;
  // A string over several lines leaves its quote unpaired on two of them.
  const unpairedQuotes = new Set<number>();
  for (const { body } of hunks) {
    for (let at = 0, end; (end = body.indexOf("\n", at)) >= 0; at = end + 1) {
      const side = "- +".indexOf(body[at]!) - 1;
      if (Math.abs(side) !== 1) continue;
      let quote = IN_CODE;
      while (++at < end) {
        const code = body.charCodeAt(at);
        const sign = code < 128 ? SIGN_INDEXES[code]! : -1;
        if (sign < 0) continue;
        if (sign < FIRST_QUOTE) {
          everywhere[sign % 3]! += sign < 3 ? side : -side;
          if (quote === IN_CODE) inCode[sign % 3]! += sign < 3 ? side : -side;
        } else if (sign === BACKSLASH && quote !== IN_CODE) at++;
        else if (quote !== IN_CODE) quote = sign === quote ? IN_CODE : quote;
        else if (sign <= LAST_QUOTE) quote = sign;
        else if (body.startsWith(commentSign, at)) quote = IN_COMMENT;
        else if (body.startsWith("/*", at)) openComments += side;
        else if (body.startsWith("*/", at)) openComments -= side;
      }
      if (quote >= 0 && !unpairedQuotes.delete(quote)) unpairedQuotes.add(quote);
    }
  }
  return [...everywhere, ...inCode, openComments, unpairedQuotes.size].some(Boolean);
}
