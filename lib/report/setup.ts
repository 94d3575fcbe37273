import type { Step } from "../setup/step.ts";
import { ignoringFailure } from "../store.ts";
import { inert, paintFor, print } from "./terminal.ts";
import { mark } from "./text.ts";

/** How wide standard output is; undefined where it is no terminal. */
export function terminalWidth(): number | undefined {
  return Deno.stdout.isTerminal() && ignoringFailure(() => Deno.consoleSize().columns) || undefined;
}

/** Breaks a line between words. A longer word, such as a path, stays whole. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    if (lines.length > 0 && lines.at(-1)!.length + 1 + word.length <= width) {
      lines[lines.length - 1] += ` ${word}`;
    } else lines.push(word);
  }
  return lines;
}

export function printParagraph(text: string): void {
  print(text.split("\n").flatMap((line) => wrap(line, terminalWidth() ?? Infinity)).join("\n"));
}

/** A step, with what is left to do beneath it. `label` is a column of its own. */
export function printStep({ outcome, text, cure, snippet = [] }: Step, label = ""): void {
  const paint = paintFor(Deno.stdout);
  const margin = " ".repeat(2 + label.length);
  const fitted = (line: string) => wrap(inert(line), (terminalWidth() ?? Infinity) - margin.length);
  const lines = [
    ...fitted(text),
    ...cure ? fitted(`→ ${cure}`) : [],
    ...snippet.map((line) => `  ${inert(line)}`),
  ];
  print(`${mark(outcome, paint)} ${label && paint("bold", label)}${lines.join(`\n${margin}`)}`);
}
