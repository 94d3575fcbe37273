// Private keys whose armour was broken up on the way: by a log's prefix on each line, or by URL encoding.
import { type Hit, hitOf, matchAt } from "./hit.ts";
import { OTHER_KINDS } from "./kinds.ts";
import { hasBothCases, isPatterned, looksRandom } from "./values.ts";

const LINE = /[^\n]{0,500}(?:\n|$)/y;
const FULL_LINE = /(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6}){0,2}(?![A-Za-z0-9+/])/;
/** Header fields and a blank line may come before the first full line, and a tail and a checksum after the last. */
const MOST_OTHER_LINES = 4;

function holdsFullLine(text: string): boolean {
  const line = FULL_LINE.exec(text)?.[0];
  return line !== undefined && hasBothCases(line) && !isPatterned(line) && !/[\da-f]{24}/.test(line);
}

/** Where the body ends that follows a header on lines with other text; undefined if there is none. */
export function endOfLoggedBody(text: string, from: number): number | undefined {
  let end: number | undefined;
  for (let at = from, others = 0; others <= MOST_OTHER_LINES;) {
    const line = matchAt(LINE, text, at)?.[0];
    if (!line || /- ?BEGIN /.test(line)) break;
    const closing = /-{4,5} ?END [A-Z\d ]{3,40}-{0,5}/.exec(line);
    if (closing) return end && at + closing.index + closing[0].length;
    if (holdsFullLine(line)) [end, others] = [at + line.trimEnd().length, 0];
    else others++;
    at += line.length;
  }
  return end;
}

/** A line of such a body whose header is out of view: a run as wide as a key's, near another or near the armour. */
export function findLoggedLine(text: string, start: number, end: number): Hit | undefined {
  const run = text.slice(start, end);
  if (!holdsFullLine(run) || !(looksRandom(run) || run.includes("AAAA"))) return undefined;
  const isKeyLike = (near: string) => near.includes("PRIVATE KEY") || holdsFullLine(near);
  return isKeyLike(text.slice(end, end + 400)) || isKeyLike(text.slice(Math.max(0, start - 400), start))
    ? hitOf(OTHER_KINDS.keyBody, "quiet", start, end)
    : undefined;
}

/** The short last line of such a body, on the line before the `END` at the offset. */
export function findLoggedTail(text: string, at: number): Hit | undefined {
  const from = Math.max(0, at - 300);
  const match = /[^A-Za-z0-9+/]((?:[A-Za-z0-9+/=]{4}){1,19})["'}\r]{0,4}\n[^\n]*$/.exec(text.slice(from, at));
  if (!match || !(match[1]!.endsWith("=") || (hasBothCases(match[1]!) && looksRandom(match[1]!)))) {
    return undefined;
  }
  const start = from + match.index + 1;
  return hitOf(OTHER_KINDS.keyBody, "quiet", start, start + match[1]!.length);
}

const ENCODED =
  /BEGIN[A-Z\d%+ ]{0,30}PRIVATE[A-Z\d%+ ]{3,30}-{5}(?=%|\+)([\w%+/=,:.-]*)(?: [A-Z ]{3,40}-{5})?/y;

/** The URL-encoded key whose `BEGIN` is at the offset, and the offset up to which that was read. */
export function readEncoded(text: string, at: number): { hit?: Hit; end: number } | undefined {
  const match = text.endsWith("--", at) ? matchAt(ENCODED, text, at) : null;
  if (!match) return undefined;
  const end = at + match[0].length;
  const body = match[1]!.slice(0, 1000).replace(/%(?:25)?(?:2[BF]|3D)/gi, "+").replace(/%(?:25)?../g, " ");
  const line = /[A-Za-z0-9+/]{60,}/.exec(body)?.[0];
  return {
    hit: line ? hitOf(OTHER_KINDS.privateKey, isPatterned(line) ? "quiet" : "block", at, end) : undefined,
    end,
  };
}
