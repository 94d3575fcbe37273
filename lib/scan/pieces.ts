import type { Bytes } from "../read.ts";
import { countLineFeeds, decode } from "../change/text_file.ts";

/** A stretch of a file. Neighbours overlap, and each reports only the lines of which it sees the surroundings. */
export interface Piece {
  text: string;
  /** The number in the file of the line that the text starts with. */
  startLine: number;
  firstLine: number;
  lastLine: number;
}

const PIECE_BYTES = 1 << 21;
/** Half of this is several times the longest private key. */
const OVERLAP_BYTES = 131_072;
const LONGEST_HEADER = 4_096;
const LINE_FEED = 10;
/** Where a line is too long to keep whole, it is cut after one of these, which no token holds. */
const SEPARATORS = new TextEncoder().encode(` ,"'\0`);

/** Cuts a stream of any length into pieces of at most `size` bytes. Every piece has the first line, as a table needs. */
export async function* piecesOf(chunks: Bytes, size = PIECE_BYTES): AsyncGenerator<Piece> {
  const buffer = new Uint8Array(size);
  let filled = 0;
  let [startLine, firstLine] = [1, 1];
  let header: string | undefined;
  const withHeader = (text: string) => ({
    text: (header ?? "") + text,
    startLine: startLine - (header ? 1 : 0),
  });
  for await (let chunk of chunks) {
    while (filled + chunk.length > size) {
      buffer.set(chunk.subarray(0, size - filled), filled);
      chunk = chunk.subarray(size - filled);
      const end = cutBefore(buffer, size);
      const next = cutBefore(buffer, end - OVERLAP_BYTES);
      const text = decode(buffer.subarray(0, end));
      const endLine = startLine + countLineFeeds(text);
      const lineAt = (offset: number) => endLine - countLineFeeds(decode(buffer.subarray(offset, end)));
      const lastLine = lineAt(end - OVERLAP_BYTES / 2);
      yield { ...withHeader(text), firstLine, lastLine };
      header ??= decode(buffer.subarray(0, buffer.subarray(0, LONGEST_HEADER).indexOf(LINE_FEED) + 1));
      [startLine, firstLine] = [lineAt(next), lastLine];
      buffer.copyWithin(0, next);
      filled = size - next;
    }
    buffer.set(chunk, filled);
    filled += chunk.length;
  }
  yield { ...withHeader(decode(buffer.subarray(0, filled))), firstLine, lastLine: Infinity };
}

/** An offset a little before `limit` that splits no line, or else no token. */
function cutBefore(bytes: Uint8Array, limit: number): number {
  const from = limit - OVERLAP_BYTES / 2;
  const near = bytes.subarray(from, limit);
  const lineFeed = near.lastIndexOf(LINE_FEED);
  const last = lineFeed >= 0 ? lineFeed : near.findLastIndex((byte) => SEPARATORS.includes(byte));
  return last >= 0 ? from + last + 1 : limit;
}
