import { type Change, changedLines, type FileChange } from "../../../change/change.ts";
import type { View } from "../../../change/view.ts";
import type { Finding } from "../../result.ts";
import { mayChangeBalance } from "./balance.ts";
import { formatOf, mayChangeStructure } from "./formats.ts";
import { hasOddLineEnd } from "./line_ends.ts";

/** The files that the change leaves unreadable to their own tools. Most are cleared by their hunks alone. */
export async function findBrokenFiles(change: Change, view: Partial<View>): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const file of change.map(withMergedLines)) {
    if (file.kind !== "text" || file.status === "deleted" || file.newMode === "120000") continue;
    const format = formatOf(file.path);
    if (format && mayChangeStructure(file, format)) {
      const { findUnparsableData } = await import("./data.ts");
      findings.push(...await findUnparsableData(file, format, view).catch(passOverIfTooDeep));
    } else if (!format && (mayChangeBalance(file) || hasOddLineEnd(file))) {
      const { findBrokenCode } = await import("./broken_code.ts");
      findings.push(...await findBrokenCode(file, view));
    }
  }
  return findings;
}

/** Keeping both sides of a conflict adds no line of its own, and often loses the bracket or comma between them. */
function withMergedLines(file: FileChange): FileChange {
  if (!file.mergedHunks || file.status === "added") return file;
  const merged = { ...file, hunks: file.mergedHunks };
  return { ...merged, added: changedLines(merged, "+").length, removed: changedLines(merged, "-").length };
}

/** Some parsers recurse, and one file that overflows their stack must not hide the others. */
function passOverIfTooDeep(error: unknown): Finding[] {
  if (error instanceof RangeError) return [];
  throw error;
}
