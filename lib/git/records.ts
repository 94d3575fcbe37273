import type { Bytes } from "../read.ts";

/** A stretch of git's output. One past the size limit keeps only its start. */
export interface OutputRecord {
  text: string;
  whole: boolean;
}

const KEPT_OF_TOO_LARGE = 1 << 20;

/**
 * The texts between separators, whose first character must not recur in them. Each is decoded alone: one character
 * beyond Latin-1 doubles a string in memory, and slows every search in it.
 */
export async function* splitRecords(
  chunks: Bytes,
  separator: string,
  limit: number,
): AsyncGenerator<OutputRecord> {
  const finder = new Finder(new TextEncoder().encode(separator));
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  function keep(bytes: Uint8Array, stream: boolean): void {
    size += bytes.length;
    text = size <= limit ? text + decoder.decode(bytes, { stream }) : text.slice(0, KEPT_OF_TOO_LARGE);
  }
  for await (const chunk of chunks) {
    let start = 0;
    for (let end; (end = finder.endOfNext(chunk, start)) >= 0; start = end) {
      keep(chunk.subarray(start, end), false);
      yield { text: size <= limit ? text.slice(0, -separator.length) : text, whole: size <= limit };
      [text, size] = ["", 0];
      // What a record that was cut short left in the decoder.
      decoder.decode();
    }
    keep(chunk.subarray(start), true);
  }
  yield { text: text + decoder.decode(), whole: size <= limit };
}

/** Finds a separator in a stream, also where it lies across two chunks. */
class Finder {
  #matched = 0;

  constructor(readonly separator: Uint8Array) {}

  endOfNext(chunk: Uint8Array, from: number): number {
    const { separator } = this;
    const first = separator[0]!;
    let matched = this.#matched;
    let at = from;
    for (; at < chunk.length && matched < separator.length; at++) {
      const byte = chunk[at]!;
      matched = byte === first ? 1 : matched > 0 && byte === separator[matched] ? matched + 1 : 0;
    }
    this.#matched = matched % separator.length;
    return matched === separator.length ? at : -1;
  }
}
