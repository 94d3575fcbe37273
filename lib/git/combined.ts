import type { Change, Hunk } from "../change/change.ts";
import { toFileChange } from "./hunks.ts";
import { unquote } from "./patch_file.ts";

/**
 * Reads a merge's combined diff, keeping the hunks that have a line new to every parent. Each line of content starts
 * with one sign per parent, so it cannot be taken for a header.
 */
export function parseCombined(output: string, parents: number): Change {
  const patch = `\n${output.slice(output.indexOf("\0\0") + 2)}`;
  return patch.split("\ndiff --cc ").slice(1).flatMap((section) => {
    const [header = "", ...texts] = section.split("\n@@@");
    if (texts.length === 0) return [];
    const hunks = texts.map((text) => toHunk(text, parents, ownSign)).filter(({ body }) =>
      countOf("+", body) > 0
    );
    const mergedHunks = texts.map((text) => toHunk(text, parents, firstParentSign));
    const path = unquote(header.slice(0, header.indexOf("\n")));
    const bodies = hunks.map(({ body }) => body).join("");
    const lines = { headers: [], hunks, added: countOf("+", bodies), removed: countOf("-", bodies) };
    const file = toFileChange({ path, oldPath: path, status: "modified", oldMode: "", newMode: "" }, [lines]);
    return [{ ...file, mergedHunks }];
  });
}

/** A line counts as added only if it is new to every parent. */
function ownSign(signs: string): string {
  if (signs.includes("-")) return "-";
  return signs.includes(" ") ? " " : "+";
}

/** A line that only another parent had has no sign, and is left out. */
function firstParentSign(signs: string): string {
  return signs[0] === " " && signs.includes("-") ? "" : signs[0]!;
}

function toHunk(text: string, parents: number, signOf: (signs: string) => string): Hunk {
  const [ranges = "", ...lines] = text.replace(/\n$/, "").split("\n");
  const [oldStart = 1, newStart = 1] = [/-(\d+)/, /\+(\d+)/].map((side) => Number(side.exec(ranges)?.[1]));
  const body = lines.map((line) => {
    const sign = signOf(line.slice(0, parents));
    return sign ? `${sign}${line.slice(parents)}\n` : "";
  });
  return { oldStart, newStart, heading: "", body: body.join("") };
}

function countOf(sign: "+" | "-", body: string): number {
  return `\n${body}`.split(`\n${sign}`).length - 1;
}
