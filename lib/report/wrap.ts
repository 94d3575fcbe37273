// Never before `::`, which a CI runner obeys at the start of a line.
const BREAK = /(?<!\s)(?= \s*(?!::)\S)/;
// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[\d+m/g;

/** Breaks a line between words, and starts the later lines with `indent`. A longer word, such as a path, stays whole. */
export function wrap(line: string, width: number, indent = ""): string[] {
  if (line.length <= width) return [line];
  const lines: string[] = [];
  let used = 0;
  for (const word of line.split(BREAK)) {
    const size = word.replace(COLOUR, "").length;
    // A mark such as "✗" is not left alone on its line.
    if (lines.length > 0 && (used + size <= width || used < indent.length)) {
      lines[lines.length - 1] += word;
      used += size;
    } else {
      const start = lines.length > 0 ? indent + word.trimStart() : word;
      lines.push(start);
      used = size + start.length - word.length;
    }
  }
  return lines;
}

/** A report within a terminal's width, each long line going on a little further in. Without a width, it stays as it is. */
export function wrapReport(text: string, width: number | undefined): string {
  if (width === undefined) return text;
  return text.split("\n").flatMap((line) => {
    const bare = line.length > width ? line.replace(COLOUR, "") : "";
    return wrap(line, width, " ".repeat(bare.length - bare.trimStart().length + 2));
  }).join("\n");
}
