import { type Change, changedLines } from "../../../change/change.ts";
import { isKind } from "../../../change/kinds.ts";
import type { Finding } from "../../result.ts";
import { hasAllowMark } from "../allow_mark.ts";
import { conflictMarkers } from "./conflict_markers.ts";
import { FAULTS, type Leftover } from "./faults.ts";
import { leftoversInCode } from "./code_leftovers.ts";
import type { LeftoverOptions } from "./leftovers.ts";
import { teamLeftovers } from "./team_patterns.ts";

/** The findings in those files of a change that may have some. */
export async function leftoverFindings(
  files: Change,
  change: Change,
  options: LeftoverOptions,
): Promise<Finding[]> {
  const { honourMarks, view = {}, said = { title: "", body: "" }, teamPatterns = [] } = options;
  const ofTeam = await teamLeftovers(files, teamPatterns, view);
  const wasMoved = movedLineTest(change);
  const commit = { said, filesChanged: change.length };
  const findings: Finding[] = [];
  for (const file of files) {
    const markers = (await conflictMarkers(file, view)).map((line): Leftover => ({
      line,
      ...FAULTS.conflict,
    }));
    const builtIn = markers.concat(await leftoversInCode(file, view, commit));
    const counted = builtIn.length > 0 && isKind(file.path, "fixture", "patch") ? [] : builtIn;
    // A line gets one finding, and the team's own name for it wins.
    const byLine = new Map(counted.concat(ofTeam.get(file) ?? []).map((each) => [each.line.number, each]));
    for (const [number, { line: { text }, reason, cure }] of [...byLine].sort(([a], [b]) => a - b)) {
      if (honourMarks && hasAllowMark(text)) continue;
      // A focus that moves to another test silences the rest just the same.
      if (reason !== FAULTS.focus.reason && wasMoved(text)) continue;
      findings.push({ reason, cure, location: { path: file.path, line: number }, quote: text });
    }
  }
  return findings;
}

/** Tells whether an added line was only moved or reformatted. Each removed line accounts for one added copy. */
function movedLineTest(change: Change): (text: string) => boolean {
  const withoutFormatting = (text: string) => text.replace(/[\s"'`;]+/g, "");
  let removed: Map<string, unknown[]> | undefined;
  return (text) => {
    removed ??= Map.groupBy(
      change.flatMap((file) => file.kind === "text" && file.removed > 0 ? changedLines(file, "-") : []),
      (line) => withoutFormatting(line.text),
    );
    return removed.get(withoutFormatting(text))?.pop() !== undefined;
  };
}
