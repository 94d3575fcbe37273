import { type FileChange, type Hunk, linesOf } from "../change/change.ts";
import { estimateTokens } from "../model/tokens.ts";

/** A masked file, or a stretch of one, with its cost. */
export interface Piece {
  file: FileChange;
  hunks: readonly Hunk[];
  tokens: number;
}

/** What one request shows of the diff. */
export type Part = readonly Piece[];

const HUNK_HEADER_TOKENS = 24;

export function toPiece(file: FileChange, hunks = file.hunks): Piece {
  const tokens = hunks.reduce((sum, hunk) => sum + hunkTokens(hunk), estimateTokens(fileHeader(file)));
  return { file, hunks, tokens };
}

function hunkTokens(hunk: Hunk): number {
  return HUNK_HEADER_TOKENS + estimateTokens(hunk.heading + hunk.body);
}

export function tokensOf(part: Part): number {
  return part.reduce((sum, piece) => sum + piece.tokens, 0);
}

/** Fills parts in order. A file stays whole if it fits a part; otherwise it is cut between hunks, then lines. */
export function* pack(pieces: Iterable<Piece>, room: number): Generator<Part> {
  function* fitting() {
    for (const piece of pieces) yield* piece.tokens <= room ? [piece] : cutFile(piece, room);
  }
  yield* batches(fitting(), room, (piece) => piece.tokens);
}

/** Consecutive items, as many at a time as fit. An item that cannot fit goes alone. */
export function* batches<T>(items: Iterable<T>, room: number, cost: (item: T) => number): Generator<T[]> {
  let batch: T[] = [];
  let used = 0;
  for (const item of items) {
    const tokens = cost(item);
    if (batch.length > 0 && used + tokens > room) {
      yield batch;
      [batch, used] = [[], 0];
    }
    batch.push(item);
    used += tokens;
  }
  if (batch.length > 0) yield batch;
}

/** Long paths must not leave a cut with no room at all. */
const LEAST_CUT = 60;

function* cutFile({ file, hunks }: Piece, room: number): Generator<Piece> {
  if (hunks.length === 0) yield toPiece(file, hunks);
  const forHunks = Math.max(LEAST_CUT, room - estimateTokens(fileHeader(file)));
  function* fitting() {
    for (const hunk of hunks) {
      yield* hunkTokens(hunk) <= forHunks ? [hunk] : cutHunk(hunk, forHunks - HUNK_HEADER_TOKENS);
    }
  }
  for (const batch of batches(fitting(), forHunks, hunkTokens)) yield toPiece(file, batch);
}

/** No character is estimated dearer than this. */
const MOST_TOKENS_PER_CHARACTER = 2.5;

function* cutHunk(hunk: Hunk, room: number): Generator<Hunk> {
  const width = Math.floor(room / MOST_TOKENS_PER_CHARACTER) - 2;
  function* rows() {
    let oldStart = hunk.oldStart;
    for (const { sign, text, number } of linesOf(hunk)) {
      const fits = text.length <= width || estimateTokens(text) + 2 <= room;
      for (const stretch of fits ? [text] : stretches(text, width)) {
        yield { oldStart, newStart: number, text: `${sign}${stretch}\n` };
      }
      if (sign !== "+") oldStart++;
    }
  }
  for (const batch of batches(rows(), room, (row) => estimateTokens(row.text))) {
    const { oldStart, newStart } = batch[0]!;
    // The heading says where the hunk starts, which may not be true of a later stretch, and it would take up room.
    yield { oldStart, newStart, heading: "", body: batch.map((row) => row.text).join("") };
  }
}

/** Cuts a line that no part can hold, never inside a surrogate pair. */
function* stretches(text: string, width: number): Generator<string> {
  for (let start = 0, end; start < text.length; start = end) {
    end = start + width - Number((text.codePointAt(start + width - 1) ?? 0) > 0xffff);
    yield text.slice(start, end);
  }
}

export function renderPart(part: Part): string {
  return part.map(({ file, hunks }) => fileHeader(file) + hunks.map(renderHunk).join("")).join("");
}

export function renderHunk({ oldStart, newStart, heading, body }: Hunk): string {
  return `@@ -${oldStart} +${newStart} @@${heading && ` ${heading}`}\n${body}`;
}

function fileHeader({ path, oldPath, status, oldMode, newMode }: FileChange): string {
  // Quoted, a line feed in a name cannot pose as a line of the diff.
  const name = (side: string, text: string) =>
    /[\n\r"]/.test(text) ? JSON.stringify(side + text) : side + text;
  const mode = oldMode === newMode || `${oldMode}${newMode}` === "100644"
    ? ""
    : `, mode ${oldMode || "none"} to ${newMode || "none"}`;
  const note = status === "modified" && !mode ? "" : `(${status}${mode})\n`;
  return `diff --git ${name("a/", oldPath)} ${name("b/", path)}\n${note}`;
}
