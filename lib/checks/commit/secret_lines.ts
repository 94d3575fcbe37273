// The lines of a hunk that each credential stands on.
import { type Change, changedLines, type FileChange, type Hunk, type Line } from "../../change/change.ts";
import type { Hit } from "../../secrets/hit.ts";
import { hasAllowMark } from "./allow_mark.ts";

/** A hit with the lines that it covers. */
interface LocatedHit {
  hit: Hit;
  lines: HitLine[];
}

/** The part of a hit on one line. */
interface HitLine extends Line {
  marked: boolean;
  /** The end of what comes before it on the line. */
  before: string;
}

/** Cuts each hit into its lines, in one walk over the hunk. */
export function locate(
  hits: readonly Hit[],
  { body, newStart }: Pick<Hunk, "body" | "newStart">,
): LocatedHit[] {
  let start = 0;
  let end = hits.length > 0 ? body.indexOf("\n") : 0;
  let number = newStart;
  let marked: boolean | undefined;
  const advance = () => {
    if (body[start] !== "-" && body[start] !== "\\") number++;
    [start, end, marked] = [end + 1, body.indexOf("\n", end + 1), undefined];
  };
  const textOf = (from: number, to: number) => body.slice(from, to).replaceAll("\0", "").trim();
  return hits.map((hit) => {
    while (end < hit.start) advance();
    const lines: HitLine[] = [];
    for (;; advance()) {
      const sign = body[start] === "+" ? "+" : body[start] === "-" ? "-" : " ";
      // To git, a file whose lines end in a bare CR is one line, and one mark must not cover all of it.
      marked ??= hasAllowMark(textOf(start, end)) && !textOf(start + 1, end).includes("\r");
      lines.push({
        sign,
        number,
        marked,
        before: body.slice(Math.max(start + 1, hit.start - 300), hit.start),
        text: textOf(Math.max(hit.start, start + 1), Math.min(hit.end, end)),
      });
      if (hit.end <= end + 1) return { hit, lines };
    }
  });
}

/** The credentials on removed lines, and the long words there, which a new name may turn into one. */
export function removedValues(
  change: Change,
  hunks: readonly { file?: FileChange; hits: LocatedHit[] }[],
): Set<string> {
  // A patch of several commits has a file more than once, and what one commit removes, another may have added.
  const byPath = Map.groupBy(change, ({ path }) => path);
  const older = new Set(
    change.filter((file) => (byPath.get(file.oldPath) ?? []).every((each) => each === file)),
  );
  const located = hunks.flatMap(({ file, hits }) => file && older.has(file) ? hits : []);
  const values = new Set<string>();
  for (const { lines } of located) for (const { sign, text } of lines) if (sign === "-") values.add(text);
  for (const file of [...older].filter((file) => file.hunks.some(({ body }) => /^-/m.test(body)))) {
    for (const { text } of changedLines(file, "-")) {
      for (const word of text.split(/[\s"'`,;]+/)) if (word.length >= 16) values.add(word);
    }
  }
  return values;
}
