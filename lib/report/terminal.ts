import { ignoringFailure, JevetError, messageOf } from "../errors.ts";

/** The codes that turn each style on and off. These few read well on light and dark terminals alike. */
const STYLES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39] } as const;

type Style = keyof typeof STYLES;

/** Colours a text, or leaves it as it is. */
export interface Paint {
  (style: Style, text: string): string;
  /** The columns of the terminal that it paints for. */
  width?: number;
}

export const PLAIN: Paint = (_style, text) => text;

type Stream = typeof Deno.stdout;

/** Whether colour and animation are wanted on the stream. */
function isAnimated(stream: Stream): boolean {
  return stream.isTerminal() && !Deno.env.has("NO_COLOR") && Deno.env.get("TERM") !== "dumb";
}

export function paintFor(stream: Stream): Paint {
  if (!stream.isTerminal()) return PLAIN;
  const paint: Paint = isAnimated(stream)
    ? (style, text) => `\x1b[${STYLES[style][0]}m${text}\x1b[${STYLES[style][1]}m`
    : (_style, text) => text;
  return Object.assign(paint, { width: terminalWidth(stream) });
}

/** Undefined where the stream is no terminal. */
export function terminalWidth(stream: Stream = Deno.stdout): number | undefined {
  return stream.isTerminal() && ignoringFailure(() => Deno.consoleSize().columns) || undefined;
}

// A CI runner obeys `##[` anywhere in a line. It obeys `::` only at the start, where reports put their own text.
// deno-lint-ignore no-control-regex
const UNSAFE = /[\0-\x08\n-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g;

/** Users' text as one harmless line: no escape sequence, no change of direction, no command for a CI runner. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function noteLine(note: string, paint: Paint): string {
  return paint("dim", `  note: ${inert(note)}`);
}

/** JSON on one line, safe to print and still the same JSON. */
export function jsonLine(value: unknown): string {
  return inert(JSON.stringify(value));
}

/** Writes all of a text. A reader that has gone, such as `head`, is no error, nor is a lost diagnostic. */
export function write(stream: Stream, text: string): void {
  try {
    for (let bytes = new TextEncoder().encode(text); bytes.length > 0;) {
      bytes = bytes.subarray(stream.writeSync(bytes));
    }
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe || stream === Deno.stderr) return;
    throw new JevetError(`cannot write the output: ${messageOf(error)}`);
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
  const animated = isAnimated(Deno.stderr);
  if (!animated && !log) return await work;
  let frame = 0;
  let done = false;
  // A timeout signal is lighter to load than `setInterval`, and does not keep the process alive.
  const later = () => AbortSignal.timeout(animated ? FRAME_MS : LOG_EVERY_MS).onabort = tick;
  function tick() {
    if (done) return;
    if (animated) write(Deno.stderr, `\r${FRAMES[frame++ % FRAMES.length]} ${inert(label())}\x1b[K`);
    else tell(label());
    later();
  }
  later();
  try {
    return await work;
  } finally {
    done = true;
    if (frame > 0) write(Deno.stderr, "\r\x1b[K");
  }
}
