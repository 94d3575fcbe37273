import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

/** Colours a text, or leaves it as it is. */
export type Paint = (style: Style, text: string) => string;

export const PLAIN: Paint = (_style, text) => text;

type Stream = typeof Deno.stdout;

/** Whether colour and animation are wanted on the stream. */
function isLively(stream: Stream): boolean {
  return stream.isTerminal() && !Deno.env.has("NO_COLOR") && Deno.env.get("TERM") !== "dumb";
}

export function paintFor(stream: Stream): Paint {
  return isLively(stream) ? (style, text) => styleText(style, text, { validateStream: false }) : PLAIN;
}

// A CI runner obeys `##[` anywhere in a line. It obeys `::` only at the start, where reports put their own text.
const UNSAFE = /(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]|#(?=#\[)/gu;

/** Users' text as one harmless line: no escape sequence, no change of direction, no command for a CI runner. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** JSON on one line, safe to print and still the same JSON. */
export function jsonLine(value: unknown): string {
  return inert(JSON.stringify(value));
}

/** Writes all of a text. A reader that has gone, such as `head`, is no error. */
export function write(stream: Stream, text: string): void {
  try {
    for (let bytes = new TextEncoder().encode(text); bytes.length > 0;) {
      bytes = bytes.subarray(stream.writeSync(bytes));
    }
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export function print(text: string): void {
  write(Deno.stdout, `${text}\n`);
}

/** One line of diagnostics. */
export function tell(text: string): void {
  write(Deno.stderr, `jevet: ${inert(text)}\n`);
}

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const LOG_EVERY_MS = 2_000;

/** Shows that work goes on: a spinner on a terminal, and with `log`, a line now and then elsewhere. */
export async function withProgress<T>(
  label: () => string,
  work: Promise<T>,
  { log = false } = {},
): Promise<T> {
  const lively = isLively(Deno.stderr);
  if (!lively && !log) return await work;
  let frame = 0;
  const spin = () => write(Deno.stderr, `\r${FRAMES[frame++ % FRAMES.length]} ${inert(label())}\x1b[K`);
  const timer = lively ? setInterval(spin, FRAME_MS) : setInterval(() => tell(label()), LOG_EVERY_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    if (frame > 0) write(Deno.stderr, "\r\x1b[K");
  }
}
