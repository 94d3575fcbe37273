import { JevetError } from "../lib/errors.ts";
import { grouped } from "../lib/words.ts";
import { expand } from "./placeholders.ts";

/** The most text that one case's `@repeat` blocks may come to. */
const MOST_REPEATED_CHARACTERS = 16_000_000;

/** A mistake in a patch, with its line counted from 0. */
export class PatchMistake extends JevetError {
  constructor(readonly index: number, problem: string) {
    super(problem);
  }
}

interface WrittenLine {
  text: string;
  index: number;
}

interface FileDraft {
  header: WrittenLine;
  hunks: { start?: number; heading: string; lines: string[] }[];
}

/** A case's patch as git would write it. The short form has `=== path` for a file, and needs no line counts. */
export function toGitPatch(written: string, seed: number): string {
  if (/^(?:diff --git|\+\+\+) /m.test(written) && !written.trimStart().startsWith("=== ")) {
    return expand(written, seed);
  }
  const files: FileDraft[] = [];
  for (const line of unrolled(written.replace(/\n+$/, "").split("\n"))) {
    const { text, index } = line;
    const hunks = files.at(-1)?.hunks;
    if (text.startsWith("=== ")) files.push({ header: line, hunks: [] });
    else if (!hunks) {
      if (text.trim()) {
        throw new PatchMistake(index, 'start with "=== path", or paste the output of git diff');
      }
    } else if (text.startsWith("@@")) {
      const [, start, heading = ""] = /^@@ *(\d+\b)? *(.*)/s.exec(text)!;
      if (Number(start) === 0) throw new PatchMistake(index, "lines are numbered from 1");
      if (/^-\d/.test(heading)) {
        throw new PatchMistake(index, 'write "@@ LINE" with no counts, or paste all of git diff');
      }
      hunks.push({ start: start ? Number(start) : undefined, heading, lines: [] });
    } else if (/^(?:[-+ ]|$)/.test(text)) {
      if (hunks.length === 0) hunks.push({ heading: "", lines: [] });
      const sign = text[0] ?? " ";
      hunks.at(-1)!.lines.push(...expand(text.slice(1), seed).split("\n").map((part) => sign + part));
    } else throw new PatchMistake(index, 'a line of a hunk starts with "+", "-" or a space');
  }
  return files.map(renderFile).join("");
}

/** Writes out what lies between `@repeat N` and `@end` N times, with `<<n>>` counting from 1. */
function unrolled(texts: readonly string[]): WrittenLine[] {
  const lines: WrittenLine[] = [];
  let room = MOST_REPEATED_CHARACTERS;
  for (let index = 0; index < texts.length; index++) {
    const times = Number(/^@repeat (\d+) *$/.exec(texts[index]!)?.[1]);
    if (Number.isNaN(times)) {
      lines.push({ text: texts[index]!, index });
      continue;
    }
    const end = texts.indexOf("@end", index);
    if (end < 0) throw new PatchMistake(index, '"@repeat" has no "@end"');
    const block = texts.slice(index + 1, end);
    if ((room -= times * (block.join("\n").length + 1)) < 0) {
      const most = grouped(MOST_REPEATED_CHARACTERS);
      throw new PatchMistake(index, `repeats past ${most} characters; lower the count`);
    }
    for (let n = 1; n <= times; n++) {
      block.forEach((text, at) =>
        lines.push({ text: text.replaceAll("<<n>>", String(n)), index: index + 1 + at })
      );
    }
    index = end;
  }
  return lines;
}

/** A file with only added lines is new, and one with only removed lines is deleted, unless a hunk says where it is. */
function renderFile({ header, hunks }: FileDraft): string {
  const isBinary = header.text.trimEnd().endsWith(" (binary)");
  const [from = "", to = from] = header.text.slice(4).trim().replace(/ \(binary\)$/, "").split(" -> ");
  const signs = new Set(hunks.flatMap(({ lines }) => lines.map((line) => line[0])));
  if (signs.has("+") || signs.has("-") ? isBinary : !isBinary && from === to) {
    const problem = 'a file has either lines with "+" or "-", or "(binary)" after its path';
    throw new PatchMistake(header.index, problem);
  }
  const isAll = (sign: string) => signs.size === 1 && signs.has(sign) && from === to && !hunks[0]!.start;
  const before = isAll("+") ? "/dev/null" : `a/${from}`;
  const after = isAll("-") ? "/dev/null" : `b/${to}`;

  let next = 1;
  let growth = 0;
  const bodies = hunks.map(({ start = next, heading, lines }) => {
    const [old, fresh] = ["+", "-"].map((other) => lines.filter((line) => line[0] !== other).length);
    const range = (first: number, length = 0) => `${length === 0 ? first - 1 : first},${length}`;
    const top = `@@ -${range(start, old)} +${range(Math.max(1, start + growth), fresh)} @@ ${heading}`;
    next = start + old! + 10;
    growth += fresh! - old!;
    return [top, ...lines].join("\n");
  });
  return [
    `diff --git a/${from} b/${to}`,
    ...from === to ? [] : [`rename from ${from}`, `rename to ${to}`],
    ...isBinary
      ? [`Binary files ${before} and ${after} differ`]
      : [`--- ${before}`, `+++ ${after}`, ...bodies],
    "",
  ].join("\n");
}
