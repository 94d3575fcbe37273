import { type Change, changedLines, type FileChange, type Hunk, linesOf } from "../../change/change.ts";

type LineTest = (text: string) => boolean;

export function addedTexts(file: FileChange): string[] {
  return changedLines(file, "+").map(({ text }) => text);
}

/** A hunk that removes these lines, from no particular place. */
export function hunkRemoving(texts: readonly string[]): Hunk {
  return { oldStart: 1, newStart: 1, heading: "", body: texts.map((text) => `-${text}\n`).join("") };
}

/** Whether the change adds a line with this text, to any file. */
export function isAddedBy(change: Change): LineTest {
  const texts = new Set(change.flatMap(addedTexts).map((text) => text.trimEnd()));
  return (text) => texts.has(text.trimEnd());
}

/** The change, with the added lines that fail the test turned into context. */
export function keepLines(change: Change, isKept: LineTest): Change {
  return change.map((file) => {
    let added = 0;
    const hunks = file.hunks.map((hunk) => {
      const lines = linesOf(hunk).map(({ sign, text }) =>
        `${sign === "+" && !isKept(text) ? " " : sign}${text}\n`
      );
      added += lines.filter((line) => line[0] === "+").length;
      return { ...hunk, body: lines.join("") };
    });
    return { ...file, hunks, added };
  });
}
