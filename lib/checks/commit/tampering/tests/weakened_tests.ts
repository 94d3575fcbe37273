import { type Change, type FileChange, type Hunk, type Line, linesOf } from "../../../../change/change.ts";
import { baseName, isTest } from "../../../../change/kinds.ts";
import type { View } from "../../../../change/view.ts";
import { sourceOf } from "../../../../syntax/changed_source.ts";
import type { SourceLine } from "../../../../syntax/lines.ts";
import { isHiddenByName } from "../file_roles.ts";
import { FEW_LINES, type Weakening, withoutMatches } from "../weakening.ts";
import { STRENGTH, strengthOf } from "./assertions.ts";
import { editsToCase } from "./case_edits.ts";
import { readTestFile, type TestFile } from "./outline.ts";
import { type FileOutlines, pairCases } from "./pairs.ts";
import { SourceEdits } from "./source_edits.ts";
import { findLostRows } from "./table_rows.ts";
import { findSwitchedOff, skippedLines } from "./switched_off.ts";

interface Options {
  change: Change;
  view: Partial<View>;
  /** Whether a commit takes lines from tests and gives them none. */
  onlyRemoves?: boolean;
}

/** Tests that were deleted, switched off or made to demand less. */
export async function findWeakenedTests(
  files: Change,
  { change, view, onlyRemoves }: Options,
): Promise<Weakening[]> {
  const outlines = await Promise.all(files.map((file) => readOutlines(file, view)));
  const testOnly = new Set(outlines.filter(changesOnlyTests).map(({ file }) => file));
  const source = new SourceEdits(change, (file) => testOnly.has(file));
  const added = addedAssertions(outlines);
  const restOfChange = { source, onlyRemoves, addedKeys: new Set(added.map(({ key }) => key)) };
  // A test that loses its mark or its prefix becomes a function that nothing calls.
  const addedToCases = new Set(added.flatMap(({ key, name }) => name ? key : []));
  const { pairs, replaced, lost } = pairCases(outlines, addedToCases);

  const newComments = new Map(
    outlines.map(({ file, old, now }) => [file, now.comments.difference(old.comments)]),
  );
  const isCommentedOut = (file: FileChange, { text }: SourceLine) => newComments.get(file)!.has(text.trim());
  const outsideCases = outlines.filter(({ file, old, now }) =>
    isTest(file.oldPath) &&
    (now.lines.length > 0 || (old.cases.length === 0 && isTest(baseName(file.oldPath)))) &&
    !source.deletesSubjectOf(file.oldPath)
  )
    .map(({ file, old, now }) => ({ file, old: old.rest, now: now.rest }));
  const edits = [...pairs, ...source.isEmpty ? replaced : [], ...outsideCases].flatMap(({ file, old, now }) =>
    editsToCase(old, now, restOfChange).map(({ fault, line, isGone, isCommon }): Weakening => {
      const edit = { fault, file, line: isGone ? placeOfGone(file, line) : line, name: now.name };
      if (isGone && isCommentedOut(file, line)) return edit;
      if (fault === "loosened") return { ...edit, isCommon };
      const isReworked = !now.name || now.name !== old.name || file.added > FEW_LINES;
      return { ...edit, isCommon: isCommon || isReworked };
    })
  );
  const skipped = new Set(lost.length > 0 ? outlines.flatMap(({ old }) => skippedLines(old)) : []);
  const deletions = lost.flatMap(({ file, test }): Weakening[] => {
    if (source.deletesSubjectOf(file.oldPath) || source.removesNameIn(test.text)) return [];
    const provedNothing = skipped.has(test.lines[0]!) ||
      test.assertions.every((assertion) => strengthOf(assertion) === STRENGTH.nothing);
    const header = test.lines.find(({ text }) => text.includes(test.name)) ?? test.lines[0]!;
    // Its body is still there: in a comment, under another name or without its mark.
    const isSetAside = isCommentedOut(file, header) ||
      (file.removed <= 1 && file.added <= 1 && test.lines.length > 1);
    const fault = isSetAside ? "skipped" : "deleted";
    const isCommon = provedNothing ||
      !(isSetAside || (onlyRemoves && !source.concerns(file.oldPath, test.text)));
    return [{ fault, file, line: placeOfGone(file, header), name: test.name, isCommon }];
  });
  return [
    ...[...edits, ...deletions].map((weakening) => ({ ...weakening, followsCode: !source.isEmpty })),
    ...outlines.flatMap(({ file, old, now }) =>
      file.status === "added" ? [] : findSwitchedOff(file, old, now)
    ),
    ...source.isEmpty ? findLostRows(files) : [],
  ];
}

/** The assertions that are new to their case, each with that case's name. */
function addedAssertions(outlines: readonly FileOutlines[]): { key: string; name: string }[] {
  return outlines.flatMap(({ old, now }) => {
    const assertionsOnlyIn = (one: TestFile, other: TestFile) =>
      withoutMatches([one.rest, ...one.cases], [other.rest, ...other.cases], ({ text }) => text)
        .flatMap(({ name, assertions }) => assertions.map(({ key }) => ({ key, name })));
    const [gained, lost] = [assertionsOnlyIn(now, old), assertionsOnlyIn(old, now)];
    return withoutMatches(gained, lost, ({ name, key }) => `${name} ${key}`);
  });
}

async function readOutlines(file: FileChange, view: Partial<View>): Promise<FileOutlines> {
  const [before, after] = await Promise.all([sourceOf(file, "before", view), sourceOf(file, "after", view)]);
  const now = readTestFile(isHiddenByName(file) ? [] : [...after.lines.values()]);
  return { file, old: readTestFile([...before.lines.values()]), now };
}

/** Whether a file of both code and tests changed only from its first test on. */
function changesOnlyTests({ file, old }: FileOutlines): boolean {
  const start = old.lines.find(({ code }) => code.includes("#[cfg(test)]")) ?? old.cases[0]?.lines[0];
  const first = file.hunks[0] && linesOf(file.hunks[0]).find(({ sign }) => sign !== " ");
  return start !== undefined && first !== undefined && first.number >= start.number;
}

const oldLines = new WeakMap<Hunk, Line[]>();

/** Where a line of the old file would be in the new one. */
function placeOfGone({ hunks }: FileChange, { number, text }: SourceLine): Weakening["line"] {
  const hunk = hunks.findLast(({ oldStart }) => oldStart <= number);
  if (!hunk) return { number, text };
  const lines = oldLines.getOrInsertComputed(hunk, () => linesOf(hunk).filter(({ sign }) => sign !== "+"));
  return { number: lines[number - hunk.oldStart]?.number ?? number, text };
}
