// Random values that are too short, or too full of signs, to make a run. They are never reported, so only text
// that is being masked pays for this pass.
import { withoutCommand } from "./assignments.ts";
import type { Hit } from "./hit.ts";
import { isPlainRun, isSignedNoise } from "./jumble.ts";
import { isLockedDigest } from "./public_values.ts";
import { findRandomValues, randomHit, SHORTEST, tokenAround } from "./random_values.ts";

const BREAKS = "\"'`\\,;:=<>()[]{}";
/** A longer word holds a run, or is code. */
const LONGEST = 80;
/** A longer token has been read as a run. */
const LONGEST_TOKEN = 40;

let inWord: Uint8Array | undefined;

function markWordCharacters(): Uint8Array {
  const marks = new Uint8Array(128).fill(1, 33, 127);
  for (let i = 0; i < BREAKS.length; i++) marks[BREAKS.charCodeAt(i)] = 0;
  return marks;
}

export function findShortValues(text: string): Hit[] {
  const marks = inWord ??= markWordCharacters();
  const hits: Hit[] = [];
  // Each try reads backwards, so most characters are skipped.
  for (let start = 0; start + SHORTEST <= text.length;) {
    let end = start + SHORTEST;
    let at = end - 1;
    while (at >= start && marks[text.charCodeAt(at)] === 1) at--;
    if (at < start) {
      while (end < text.length && marks[text.charCodeAt(end)] === 1) end++;
      if (end - start <= LONGEST && !isPlainRun(text, start, end)) hits.push(...readWord(text, start, end));
      at = end;
    }
    start = at + 1;
  }
  return hits;
}

function readWord(text: string, start: number, end: number): Hit[] {
  if (isSignedValue(text, start, end)) return [randomHit(text, start, end)];
  const hits: Hit[] = [];
  for (let at = start; at < end; at++) {
    const token = tokenAround(text, at, at);
    const length = token[1] - token[0];
    if (length >= SHORTEST && length <= LONGEST_TOKEN && !isPublic(text, token)) {
      hits.push(...findRandomValues(text, token));
    }
    at = token[1];
  }
  return hits;
}

/** A digest, or the last line of a certificate. A private key's is masked with the key. */
function isPublic(text: string, [start, end]: [number, number]): boolean {
  const after = text.slice(end, end + 24);
  return isLockedDigest(text, start) || after.includes("--END CERT") || after.includes("--END PUBLIC");
}

/** A whole value, quoted or assigned, that is noise. Unquoted, its signs may start a command. */
function isSignedValue(text: string, start: number, end: number): boolean {
  const value = text.slice(start, end);
  if (!isSignedNoise(value)) return false;
  const closer = text[end] ?? "\n";
  if ("\"'`".includes(closer)) return text[start - 1] === closer;
  const isAssigned = text[start - 1] === "=" || text.endsWith(": ", start);
  return isAssigned && " \r\n".includes(closer) && withoutCommand(value) === value;
}
