// A host's own record of a session. It is read at a stop, and no part of it but the closing message is kept or sent.
import { readOptionalFile } from "../../read.ts";
import { ignoringFailure } from "../../errors.ts";

export interface Transcript {
  /** The calls of the whole session, in any order. */
  calls: ToolCall[];
  /** The agent's latest words, unless it has called a tool since. */
  closing?: { text: string; at: number };
}

export interface ToolCall {
  tool: string;
  /** Its arguments, as the model gave them. */
  input: Readonly<Record<string, unknown>>;
  /** When it ended, or else when it began, in milliseconds since the epoch. */
  at: number;
  /** Absent where the host does not tell, as for a command that is still running. */
  hasFailed?: boolean;
  output?: string;
}

/** One line of a transcript file. No host promises a shape, so a reader that throws has read nothing. */
// deno-lint-ignore no-explicit-any
export type Row = any;

const TRANSCRIPT_BYTES = 64 * 1024 * 1024;
const EMPTY: Transcript = { calls: [] };
const WAIT = { mostMs: 3_000, pauseMs: 100 };

/** The rows of a JSON Lines file. The last may be half written. */
export async function readRows(path: string): Promise<Row[]> {
  const text = await readOptionalFile(path, { what: "the transcript", limit: TRANSCRIPT_BYTES });
  if (text === undefined) throw new Deno.errors.NotFound(path);
  return text.split("\n").flatMap((line) => line && ignoringFailure(() => JSON.parse(line)) || []);
}

/**
 * The transcript, once it holds a closing message from after `since` that agrees with the host's `text`. Hosts write
 * it a little late, and without its end the last test run could be missing. Undefined if it cannot be had whole.
 */
export async function readWholeTranscript(
  read: () => Promise<Transcript>,
  { since, text }: { since: number; text: string },
): Promise<Transcript | undefined> {
  const limit = Date.now() + WAIT.mostMs;
  // A file that is not there yet may still be written.
  const emptyIfAbsent = (error: unknown) => error instanceof Deno.errors.NotFound ? EMPTY : undefined;
  for (let isLastTry = false; !isLastTry;) {
    isLastTry = Date.now() > limit;
    const transcript = await read().catch(emptyIfAbsent);
    if (!transcript) return undefined;
    const { closing } = transcript;
    if (closing && closing.at >= since && (!text || text.trim().endsWith(closing.text.trim()))) {
      return transcript;
    }
    await new Promise((resolve) => setTimeout(resolve, WAIT.pauseMs));
  }
}
