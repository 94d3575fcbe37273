// Tools mark their switches with signs, so a comment counts as prose only if it is made of words.

/** Code between backticks, an address and a link stand for one word each. */
const QUOTED =
  /`[^`\n]*`|<?\bhttps?:\/\/\S+|\{@(?:link\w*|code) [^{}]*\}|\[(?:\w+\.)?[A-Z][a-z][\w.]*\](?= \w)/g;
/** Letters and digits, perhaps joined as in `a.b`, `don't` or `run()`, with a sentence's punctuation around them. */
const WORD =
  /^[("'“‘*_[]{0,3}(?:[-.#/]{0,2}[\p{L}\p{M}\p{N}]+(?:[-'’./_,，、。]+[\p{L}\p{M}\p{N}]+)*(?:\(s?\)|\+\+|%|\/)?)[)"'”’*_\].,;:!?…。，]{0,5}$/u;
/** What may stand alone between words. */
const SIGN = /^(?:[-+*/&<>=–—→]|[-=<>!]=|[-=]>|[-=─]{2,}|\.\.\.|\p{Emoji_Presentation})$/u;
const RULED_LINE = /^[-=─*]*$/;
const FIRST_WORD = /^[\p{L}\p{N}\p{Emoji_Presentation}"'(“‘_]/u;
/** A line that starts as `name: value` is a setting, unless people label their remarks with that name. */
const SETTING = /^[\w./-]+\s*[:=]/;
const STARTS_WITH_CODE = /^[\s*-]*`/;
const LABEL =
  /^(?:todo|note|nb|fixme|see|example|e\.g\.|safety|xxx|hack|warning|important)(?:\([\w .#-]+\))?:/i;

/** Whether one line of a comment, without the comment's signs, holds nothing but words. */
export function isProse(line: string): boolean {
  const text = line.replace(QUOTED, "word").trim().replace(/^(?:(?:[-*]|[-=─]{3,}) +|\.\.\.)/, "").replace(
    LABEL,
    "",
  )
    .trim();
  if (RULED_LINE.test(text)) return true;
  const isSetting = SETTING.test(text) && !STARTS_WITH_CODE.test(line);
  return FIRST_WORD.test(text) && !isSetting &&
    text.split(/\s+/).every((word) => word.length < 100 && (WORD.test(word) || SIGN.test(word)));
}
