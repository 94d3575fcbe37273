import { type FileChange, type Line, linesOf } from "../../../change/change.ts";
import { isDocs } from "../../../change/kinds.ts";

/** The first added marker of each conflict that was left unresolved. */
export function conflictMarkers(file: FileChange): Line[] {
  const markers: Line[] = [];
  let inConflict = false;
  for (const hunk of file.hunks) {
    if (!hunk.body.includes("+<<<<<<< ") && !hunk.body.includes("+>>>>>>> ")) continue;
    const lines = linesOf(hunk).filter((line) => line.sign !== "-");
    lines.forEach((line, index) => {
      const opens = line.text.startsWith("<<<<<<< ");
      if (!opens && !line.text.startsWith(">>>>>>> ")) return;
      const isSample = opens && isDocs(file.path) && /^(?:```|~~~)/.test(lines[index - 1]?.text ?? "");
      // Edit formats and banners borrow the signs, but git never writes these labels.
      const isBorrowed = /^.{8}(?:SEARCH|REPLACE|ORIGINAL|UPDATED)\s*$|(?:<<<|>>>)\s*$/.test(
        line.text.slice(0, 200),
      );
      if (line.sign === "+" && (opens || !inConflict) && !isSample && !isBorrowed) markers.push(line);
      inConflict = opens;
    });
  }
  return markers;
}
