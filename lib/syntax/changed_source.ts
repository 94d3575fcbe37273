import { type FileChange, type Hunk, type Line, linesOf, sideOf } from "../change/change.ts";
import { remembered, type Tree, type View } from "../change/view.ts";
import { LIMITS } from "../limits.ts";
import { lexFragment } from "./fragment.ts";
import { type Language, languageOf } from "./languages.ts";
import { lex } from "./lex.ts";
import { type SourceLine, sourceLines } from "./lines.ts";
import type { Lexed } from "./token.ts";

export type Side = "before" | "after";

/** A changed file as it was, or as it is. */
export interface FileSource {
  /** The whole file with its tokens. Absent where only its hunks are known. */
  whole?: Lexed;
  /** Its lines by number, in order: all of them, or else those that the hunks show. */
  lines: ReadonlyMap<number, SourceLine>;
}

/** A line of a hunk, taken apart. Its `number` is as `linesOf` gives it. */
export type HunkLine = Line & SourceLine;

type Sources = WeakMap<FileChange, { language: Language | undefined; source: Promise<FileSource> }>;

/** A patch file has no trees to keep its sources. */
const sourcesOfPatch: Record<Side, Sources> = { before: new WeakMap(), after: new WeakMap() };

/**
 * Lexes one side of a changed file, once. It has no lines if the file is in no known language or lacks that side.
 * This reads the whole file, so first test its hunks for a sign that it matters. With `language`, a file can be read
 * as another than its own, such as a template as HTML.
 */
export function sourceOf(
  file: FileChange,
  side: Side,
  view: Partial<View>,
  language = languageOf(side === "before" ? file.oldPath : file.path),
): Promise<FileSource> {
  const tree = view[side];
  const sources: Sources = tree ? remembered(tree, `sources ${side}`, () => new Map()) : sourcesOfPatch[side];
  const known = sources.get(file);
  if (known && known.language === language) return known.source;
  const source = lexSide(file, { side, tree, language });
  sources.set(file, { language, source });
  return source;
}

/** The lines of one of the file's hunks, taken apart. With `only`, the other side is neither read nor given. */
export async function hunkLines(
  file: FileChange,
  hunk: Hunk,
  view: Partial<View>,
  only?: Side,
): Promise<HunkLine[]> {
  const read = (side: Side, isNeeded: boolean) => isNeeded ? sourceOf(file, side, view) : undefined;
  const [before, after] = await Promise.all([
    read("before", only === "before" || (!only && file.removed > 0)),
    read("after", only !== "before"),
  ]);
  let oldNumber = hunk.oldStart;
  return linesOf(hunk).flatMap((line) => {
    const old = line.sign === "+" ? undefined : before?.lines.get(oldNumber);
    if (line.sign !== "+") oldNumber++;
    const source = (line.sign !== "-" && after?.lines.get(line.number)) || old;
    return source ? [{ ...source, ...line }] : [];
  });
}

/** Consecutive lines of one side of a file. */
interface HunkSide {
  start: number;
  texts: string[];
}

async function lexSide(
  file: FileChange,
  { side, tree, language }: { side: Side; tree: Tree | undefined; language: Language | undefined },
): Promise<FileSource> {
  const path = side === "before" ? file.oldPath : file.path;
  const [absent, alone] = side === "before" ? ["added", "deleted"] : ["deleted", "added"];
  if (!language || file.kind !== "text" || file.status === absent) return { lines: new Map() };

  const shown = file.hunks.map((hunk) => stretchOf(hunk, side));
  const isAllShown = file.status === alone && shown.length === 1 && shown[0]!.start === 1;
  const text = isAllShown ? joinLines(shown[0]!) : await tree?.read(path);
  if (text !== undefined && text.length <= LIMITS.sourceBytes && agreesWithHunks(text, shown)) {
    const whole = lex(text, language);
    let lines: FileSource["lines"] | undefined;
    return {
      whole,
      get lines() {
        return lines ??= byNumber(sourceLines(whole));
      },
    };
  }
  const lines = shown.flatMap(withinLimit)
    .flatMap((stretch) =>
      sourceLines(lexFragment(joinLines(stretch), language, stretch.start <= 1), stretch.start)
    );
  return { lines: byNumber(lines) };
}

function stretchOf(hunk: Hunk, side: Side): HunkSide {
  const [start, sign] = side === "before" ? [hunk.oldStart, "-" as const] : [hunk.newStart, "+" as const];
  return { start, texts: sideOf(hunk, sign).split("\n").slice(0, -1) };
}

function joinLines({ texts }: HunkSide): string {
  return texts.map((text) => `${text}\n`).join("");
}

/** A file on disk may have changed since the diff was made, and a filter may have changed what the diff shows. */
function agreesWithHunks(text: string, shown: HunkSide[]): boolean {
  const lines = text.split("\n");
  return shown.every(({ start, texts }) =>
    texts.every((text, index) => lines[start - 1 + index]?.trim() === text.trim())
  );
}

const LINES_PER_PIECE = 1000;

/** Cuts a stretch that is too large for the lexer into pieces, and empties its longest lines. */
function withinLimit({ start, texts }: HunkSide): HunkSide[] {
  if (texts.reduce((sum, text) => sum + text.length + 1, 0) <= LIMITS.sourceBytes) return [{ start, texts }];
  const short = texts.map((text) => text.length < LIMITS.sourceBytes / LINES_PER_PIECE - 1 ? text : "");
  const pieces: HunkSide[] = [];
  for (let first = 0; first < short.length; first += LINES_PER_PIECE) {
    pieces.push({ start: start + first, texts: short.slice(first, first + LINES_PER_PIECE) });
  }
  return pieces;
}

function byNumber(lines: SourceLine[]): Map<number, SourceLine> {
  return new Map(lines.map((line) => [line.number, line]));
}
