import type { Step } from "../setup/step.ts";
import { inert, paintFor, print, terminalWidth } from "./terminal.ts";
import { mark } from "./text.ts";
import { wrap } from "./wrap.ts";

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
