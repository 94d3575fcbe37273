// Most of a picture or an archive is compressed. To decode and scan that costs ten times as much as text of its size.
import { LONGEST_NOISE } from "../change/change.ts";

const [NUL, LINE_FEED, AT] = [0, 10, 64];
const SIGNS = [43, 45, 32];
const HUNK_START = [LINE_FEED, AT, AT, 32];
/** No credential, with the name that marks it, is shorter. */
const SHORTEST_TEXT = 8;

/**
 * A patch in which the lines that hold nothing readable are emptied, in each hunk below its first NUL. So text files,
 * the first bytes of a binary and the numbers of lines stay as they are. This overwrites the bytes.
 */
export function withoutNoise(patch: Uint8Array): Uint8Array {
  let kept = 0;
  /** Where the bytes start that are kept and not yet moved up. */
  let unmoved = 0;
  const endOfLine = (from: number) => (patch.indexOf(LINE_FEED, from) + 1 || patch.length + 1) - 1;
  for (let end = firstHunkIn(patch), nul; (nul = patch.indexOf(NUL, end)) >= 0;) {
    for (end = endOfLine(nul); SIGNS.includes(patch[end + 1]!);) {
      const start = end + 2;
      end = endOfLine(start);
      if (!isNoise(patch, start, end)) continue;
      patch.copyWithin(kept, unmoved, start);
      kept += start - unmoved;
      unmoved = end;
    }
  }
  if (unmoved === 0) return patch;
  return patch.copyWithin(kept, unmoved).subarray(0, kept + patch.length - unmoved);
}

/** A commit's header and its list of files have NULs too. */
function firstHunkIn(patch: Uint8Array): number {
  for (let at = 0; (at = patch.indexOf(AT, at + 1)) >= 0;) {
    if (HUNK_START.every((byte, index) => patch[at - 1 + index] === byte)) return at;
  }
  return patch.length;
}

/** Text in any script lacks control characters, except that UTF-16 has NULs. */
function isNoise(bytes: Uint8Array, start: number, end: number): boolean {
  if (end - start > LONGEST_NOISE) return false;
  let control = start;
  while (control < end && (bytes[control]! > 31 || isReadable(bytes[control]!))) control++;
  if (control === end) return false;
  // Each try reads backwards, so most bytes are skipped.
  for (let from = start, at; from + SHORTEST_TEXT <= end; from = at + 1) {
    for (at = from + SHORTEST_TEXT - 1; isReadable(bytes[at]!); at--) if (at === from) return false;
  }
  return true;
}

function isReadable(byte: number): boolean {
  return byte < 127 && (byte > 31 || byte === NUL || byte === 9 || byte === 13);
}
