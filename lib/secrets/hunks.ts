import { findBuiltIn } from "./built_in.ts";
import type { Hit } from "./hit.ts";

/** A hunk, known by its identity: to hash its body would cost a tenth of the scan. */
export interface Lines {
  readonly body: string;
}

const scanned = new WeakMap<Lines, readonly Hit[]>();

/** Scans for the built-in kinds, which need no policy. So a caller can do it while git is still writing the rest. */
export function scanAhead(hunks: readonly Lines[]): void {
  for (const hunk of hunks) scanned.set(hunk, findBuiltInHunk(hunk));
}

export function findBuiltInHunk(hunk: Lines): readonly Hit[] {
  return scanned.get(hunk) ?? findBuiltIn(withoutSigns(hunk.body));
}

/** `+` and `-` are characters of base64, so signs become spaces. Offsets stay as they are. */
export function withoutSigns(body: string): string {
  return body.replace(/(?<![^\n])[+-]/g, " ");
}
