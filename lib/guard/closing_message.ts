import type { Description } from "../change/description.ts";
import type { AgentEvent } from "./hosts/host.ts";
import { readWholeTranscript, type ToolCall } from "./transcripts/transcript.ts";

/** The agent's last words in a turn. */
export interface ClosingMessage {
  text: string;
  /** The session's tool calls; undefined where the host does not tell them all. */
  readCalls(): Promise<ToolCall[] | undefined>;
}

/** A closing message past this is judged by its start. */
export const CLOSING_CHARACTERS = 20_000;

const EARLIER =
  /\b(?:earlier|previously|already|yesterday|so far|(?:last|previous|prior|first) (?:turn|time|step|message|session|commit|round))\b/i;
const FIRST_PERSON = /^\W*(?:done\W+)?I(?:['’]ve| have)? /i;

/** `since` is the time of the turn's event before this stop. */
export async function readClosing(event: AgentEvent, since: number): Promise<ClosingMessage> {
  const { readTranscript, text, isClosingInTranscript } = event;
  const read = () => readTranscript && readWholeTranscript(readTranscript, { since, text });
  const transcript = isClosingInTranscript ? await read() : undefined;
  return {
    text: transcript?.closing?.text ?? text,
    readCalls: async () => (isClosingInTranscript ? transcript : await read())?.calls,
  };
}

/**
 * A closing message as a description of its turn, without the sentences about earlier work. If nothing changed, the
 * agent may be describing others' work, so `firstPersonOnly` keeps only sentences like "I added tests".
 */
export function describeClosing(message: string, { firstPersonOnly = false } = {}): Description {
  const isAboutTurn = (sentence: string) =>
    !EARLIER.test(sentence) && (!firstPersonOnly || FIRST_PERSON.test(sentence));
  let isRecap = false;
  const lines = message.slice(0, CLOSING_CHARACTERS).split(/\r?\n/).map((line) => {
    const isHeading = /^#|:\**$/.test(line.trim());
    if (isHeading) isRecap = EARLIER.test(line);
    return isRecap ? "" : line.split(/(?<=[.!?]) /).filter(isAboutTurn).join(" ");
  });
  return { title: "", body: lines.join("\n").trim() };
}
