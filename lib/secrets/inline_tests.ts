// Rust keeps its unit tests in the file that they test, so a path does not tell that a value is a test's.
import type { Hunk } from "../change/change.ts";

const OPENING = /^[+ ]#\[cfg\(test\)\]\r?\n[+ ]mod \w+ \{/m;
/** The module's closing brace, or the next item of the top level. */
const CLOSING = /\n[+ ][}a-z]/;

/** The offsets in the hunk's body between which a module of tests lies, if the hunk or its heading shows one. */
export function inlineTestsIn(
  path: string,
  { heading, body }: Pick<Hunk, "heading" | "body">,
): [start: number, end: number] | undefined {
  if (!path.endsWith(".rs")) return undefined;
  const opening = OPENING.exec(body);
  if (!opening && !/^mod tests? \{/.test(heading)) return undefined;
  const start = opening ? opening.index + opening[0].length : 0;
  const length = `\n${body.slice(start)}`.search(CLOSING);
  return [start, length < 0 ? body.length : start + length];
}
