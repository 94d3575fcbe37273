import { LIMITS } from "../limits.ts";
import { type Bytes, joinBytes } from "../read.ts";

/** A stretch of git's output. One past the size limit keeps only its start, which holds a commit's message. */
export interface OutputRecord {
  text: string;
  whole: boolean;
}

/**
 * The texts between separators. Each is decoded alone: one character beyond Latin-1 doubles a string in memory, and
 * slows every search in it. The separator must not repeat its own first character.
 */
export async function* splitRecords(
  chunks: Bytes,
  separator: string,
  limit: number,
  shorten = (bytes: Uint8Array) => bytes,
): AsyncGenerator<OutputRecord> {
  const finder = new Finder(new TextEncoder().encode(separator));
  const decoder = new TextDecoder();
  let parts: Uint8Array[] = [];
  let size = 0;
  function keep(bytes: Uint8Array): void {
    if (size <= limit) parts.push(bytes);
    size += bytes.length;
    if (size > limit) parts = [joinBytes(parts, LIMITS.messageBytes)];
  }
  /** Decoding bytes in one piece is several times faster than decoding them as a stream. */
  function take(separatorBytes: number): OutputRecord {
    const whole = size <= limit;
    const bytes = joinBytes(parts, size - separatorBytes);
    parts = [];
    size = 0;
    // A record that was cut short may end in part of a character, which a stream's decoder holds back.
    return {
      text: whole ? decoder.decode(shorten(bytes)) : new TextDecoder().decode(bytes, { stream: true }),
      whole,
    };
  }
  for await (const chunk of chunks) {
    let start = 0;
    for (let end; (end = finder.endOfNext(chunk, start)) >= 0; start = end) {
      keep(chunk.subarray(start, end));
      yield take(finder.separator.length);
    }
    keep(chunk.subarray(start));
  }
  yield take(0);
}

const CHUNKS_AHEAD = 64;

/** The same stream, read some chunks before they are asked for, so that git need not wait for a busy reader. */
export async function* readAhead(chunks: AsyncGenerator<Uint8Array>): AsyncGenerator<Uint8Array> {
  await using source = chunks;
  const coming: Promise<IteratorResult<Uint8Array>>[] = [];
  while (true) {
    while (coming.length < CHUNKS_AHEAD) {
      coming.push(source.next());
      // A failure is thrown when its turn comes, not reported as unhandled before that.
      coming.at(-1)!.catch(() => {});
    }
    const { done, value } = await coming.shift()!;
    if (done) return;
    yield value;
  }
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
      // The built-in search spares a small change the wait for this loop to be optimised.
      if (matched === 0 && (at = chunk.indexOf(first, at)) < 0) break;
      const byte = chunk[at]!;
      matched = byte === first ? 1 : matched > 0 && byte === separator[matched] ? matched + 1 : 0;
    }
    this.#matched = matched % separator.length;
    return matched === separator.length ? at : -1;
  }
}
