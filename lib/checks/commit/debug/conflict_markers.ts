import { type FileChange, type Line, linesOf } from "../../../change/change.ts";
import { isDocs, isTest } from "../../../change/kinds.ts";
import type { View } from "../../../change/view.ts";
import { sourceOf } from "../../../syntax/changed_source.ts";
import { CONFLICT_CLOSES, CONFLICT_OPENS, hasConflictSign } from "./suspect_lines.ts";

/** Edit formats and banners borrow the signs, but git never writes these labels. */
const BORROWED = /^.{8}(?:SEARCH|REPLACE|ORIGINAL|UPDATED)\s*$|^.{8,200}(?:<<<|>>>)\s*$/;

/** The first added marker of each conflict that was left unresolved. */
export async function conflictMarkers(file: FileChange, view: Partial<View>): Promise<Line[]> {
  const markers: Line[] = [];
  let inConflict = false;
  for (const hunk of file.hunks) {
    if (!hasConflictSign(hunk.body)) continue;
    // A marker is a sample in a test's string, or in a code fence that was added with it.
    const source = isTest(file.path) ? await sourceOf(file, "after", view) : undefined;
    const isSample = ({ number }: Line) => (source?.lines.get(number)?.kind ?? "code") !== "code";
    const hasFences = isDocs(file.path);
    let fenced = false;
    for (const line of linesOf(hunk).filter((line) => line.sign === "+")) {
      if (hasFences && /^(?:```|~~~(?!~))/.test(line.text)) fenced = !fenced;
      const opens = line.text.startsWith(CONFLICT_OPENS);
      if (!opens && !line.text.startsWith(CONFLICT_CLOSES)) continue;
      if ((opens || !inConflict) && !fenced && !isSample(line) && !BORROWED.test(line.text)) {
        markers.push(line);
      }
      inConflict = opens;
    }
  }
  return markers;
}
