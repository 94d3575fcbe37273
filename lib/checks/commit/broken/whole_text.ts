import { type FileChange, sideOf } from "../../../change/change.ts";
import type { View } from "../../../change/view.ts";

/** The whole file after the change. A new one is all in its hunk, so even a patch file shows it. */
export async function textAfter(file: FileChange, { after }: Partial<View>): Promise<string | undefined> {
  if (file.status !== "added") return await after?.read(file.path);
  return file.hunks.map((hunk) => sideOf(hunk, "+")).join("").replace(/^\ufeff/, "");
}

export function textOfLine(text: string, line: number): string {
  return text.split("\n", line)[line - 1] ?? "";
}
