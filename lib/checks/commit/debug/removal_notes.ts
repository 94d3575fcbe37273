const REMOVE_ME = [
  /(?:^|[:,;.!-] *|\b(?:TODO|FIXME|XXX|please|to) )\s*(?:remove|delete|revert|undo|drop)\b.{0,40}\bbefore (?:merg|commit|push)/i,
  /^\W*(?:[A-Z]{3,5}(?:\(\w+\))?\W+)?(?:(?:do not|don'?t) (?:commit|merge|submit)(?: this| me)?(?:\W*$|[:!]| -)|nocommit\b)/i,
  /(?:^\W*(?:[A-Z]{3,5}(?:\(\w+\))?\W+)?|[,;:.!-] +)(?:remove|delete) (?:me\W*$|(?:this )?debug)/i,
];

/** Whether a comment says that it, or the code beside it, is not to be committed. */
export function asksForRemoval(comment: string): boolean {
  return comment !== "" && REMOVE_ME.some((pattern) => pattern.test(comment));
}
