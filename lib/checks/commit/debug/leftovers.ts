import { type Change, changedLines } from "../../../change/change.ts";
import { isGenerated } from "../../../change/kinds.ts";
import type { Finding } from "../../result.ts";
import { hasAllowMark } from "../allow_mark.ts";
import { languageOf } from "./languages.ts";

/** What a change adds that its author most likely meant to take out again. */
export function findLeftovers(change: Change, options: { honourMarks: boolean }): Finding[] {
  return change.flatMap((file) => {
    const language = languageOf(file.path);
    if (!language || file.kind !== "text" || isGenerated(file)) return [];
    return changedLines(file, "+")
      .filter(({ text }) => text.length < 500 && language.breakpoint?.test(text.trim()))
      .filter(({ text }) => !(options.honourMarks && hasAllowMark(text)))
      .map(({ text, number }) => ({
        reason: "a debugger statement was added",
        location: { path: file.path, line: number },
        quote: text,
      }));
  });
}
