import type { Change } from "../../lib/change/change.ts";
import { parsePatchFile } from "../../lib/git/patch_file.ts";

/**
 * A change for a pure check's test, from each file's hunk lines (`+added`, `-removed`, ` context`). A file with
 * only added lines is new, and one with only removed lines is deleted.
 */
export function changeOf(files: Record<string, string[]>): Change {
  return parsePatchFile(
    Object.entries(files).map(([path, lines]) => {
      const before = lines.filter((line) => !line.startsWith("+")).length;
      const after = lines.filter((line) => !line.startsWith("-")).length;
      return [
        `--- ${before ? `a/${path}` : "/dev/null"}`,
        `+++ ${after ? `b/${path}` : "/dev/null"}`,
        `@@ -${Math.min(before, 1)},${before} +${Math.min(after, 1)},${after} @@`,
        ...lines,
        "",
      ].join("\n");
    }).join(""),
  );
}
