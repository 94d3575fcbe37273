/** A run of changed lines with its context. */
export interface Hunk {
  oldStart: number;
  newStart: number;
  /** The nearest definition above the hunk. Git cuts it at 80 bytes, possibly inside a credential. */
  heading: string;
  /** The lines as a patch has them: each starts with `+`, `-`, a space or `\`, and ends in a line feed. */
  body: string;
}

export type FileStatus = "added" | "deleted" | "modified" | "renamed" | "copied" | "type changed";

/** Which file changed, and how. */
export interface FileEntry {
  /** The path after the change; for a deleted file, the path before it. */
  path: string;
  /** Differs from `path` only for a rename or a copy. */
  oldPath: string;
  status: FileStatus;
  /** Octal git modes; empty where the side is absent or the patch does not say. */
  oldMode: string;
  newMode: string;
  /** The blob ids; absent where the side is, and in a patch file. */
  oldId?: string;
  newId?: string;
}

/** In a binary's hunks, a line of up to this many bytes is empty if it held nothing readable. */
export const LONGEST_NOISE = 2_000;

/** One changed file with its lines. */
export interface FileChange extends FileEntry {
  /**
   * A binary from git keeps its hunks, for the secret scan. One from a patch file has none. Nor has a work tree's
   * file that git filters, since it may be the plain text of an encrypted one.
   */
  kind: "text" | "binary" | "submodule" | "filtered";
  hunks: readonly Hunk[];
  /** A merge's `hunks` add only what neither side had. These also add the lines that the other side brought. */
  mergedHunks?: readonly Hunk[];
  added: number;
  removed: number;
  /** Why git's diff of it could not be read. It then has no hunks, or hunks that show the whole file as added. */
  unread?: string;
  /** Why its lines stay on the machine although its path and kind would let them be sent, such as `excluded`. */
  withheld?: string;
}

/** The files that differ between two states of a repository. */
export type Change = readonly FileChange[];

/** One line of a hunk, without its sign and line feed. */
export interface Line {
  sign: "+" | "-" | " ";
  text: string;
  /** Its number in the new file; for a removed line, the number of the line that follows it there. */
  number: number;
}

/** The lines of a hunk. Only a line feed ends a line, as in git. */
export function linesOf(hunk: Hunk): Line[] {
  const lines: Line[] = [];
  const { body } = hunk;
  let number = hunk.newStart;
  for (let start = 0, end; (end = body.indexOf("\n", start)) >= 0; start = end + 1) {
    const first = body[start];
    if (first === "\\") continue;
    const sign = first === "+" || first === "-" ? first : " ";
    lines.push({ sign, text: body.slice(start + 1, end), number: sign === "-" ? number : number++ });
  }
  return lines;
}

/** The text that a hunk shows of the file as it was (`-`) or as it is (`+`). Each line ends in a line feed. */
export function sideOf({ body }: Hunk, side: "+" | "-"): string {
  const otherSide = side === "+" ? "-" : "+";
  const lines: string[] = [];
  for (let start = 0, end; (end = body.indexOf("\n", start)) >= 0; start = end + 1) {
    const sign = body[start];
    if (sign !== otherSide && sign !== "\\") lines.push(body.slice(Math.min(start + 1, end), end + 1));
  }
  return lines.join("");
}

/** The lines that a file gains (`+`) or loses (`-`). */
export function changedLines(file: FileChange, sign: "+" | "-"): Line[] {
  return file.hunks.flatMap((hunk) => linesOf(hunk).filter((line) => line.sign === sign));
}

/** Both names of a renamed file, else its one name. */
export function pathsOf(file: FileEntry): string[] {
  return file.oldPath === file.path ? [file.path] : [file.path, file.oldPath];
}

/** How much a change holds. */
export interface ChangeSize {
  files: number;
  added: number;
  removed: number;
}

export function sizeOf(change: Change): ChangeSize {
  const size = { files: change.length, added: 0, removed: 0 };
  for (const file of change.filter((file) => file.kind === "text")) {
    size.added += file.added;
    size.removed += file.removed;
  }
  return size;
}
