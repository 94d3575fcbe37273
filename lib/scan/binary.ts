// Most of an image or a font is compressed, and decoding it as text takes far longer than to scan it.
import { decode } from "../change/text_file.ts";

/** What is kept on each side of some text, for the rest of a name or a value. */
const MARGIN = 128;
/** Git too calls a file binary if it has a NUL this early. */
const SNIFFED_BYTES = 8_000;
const BEYOND_ASCII = 0x80808080;

/** Printable ASCII and white space, and NUL since UTF-16 has one beside each of those. */
function isText(byte: number): boolean {
  return (byte >= 32 && byte < 127) || byte === 0 || byte === 9 || byte === 10 || byte === 13;
}

/** The parts of a binary file that may hold a credential. Undefined if that is much of the file, or it is not binary. */
export function textInBinary(bytes: Uint8Array): string | undefined {
  if (!bytes.subarray(0, SNIFFED_BYTES).includes(0)) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const parts: { start: number; end: number }[] = [];
  for (let at = nextAscii(view, 0); at < bytes.length; at = nextAscii(view, at)) {
    const start = at;
    while (at < bytes.length && isText(bytes[at]!)) at++;
    const last = parts.at(-1);
    if (at - start < 8) at = start + 4;
    else if (last && start - MARGIN <= last.end) last.end = at + MARGIN;
    else parts.push({ start: Math.max(0, start - MARGIN), end: at + MARGIN });
  }
  if (parts.reduce((sum, { start, end }) => sum + end - start, 0) > bytes.length / 2) return undefined;
  return parts.map(({ start, end }) => decode(bytes.subarray(start, end))).join("\n");
}

/**
 * Where eight ASCII bytes start, or the end. Steps of four miss no stretch of eleven, and a credential with the name
 * that gives it away is longer.
 */
function nextAscii(view: DataView, from: number): number {
  const size = view.byteLength;
  for (let at = from; at + 8 <= size; at += 4) {
    if (((view.getInt32(at) | view.getInt32(at + 4)) & BEYOND_ASCII) === 0) return at;
  }
  return size;
}
