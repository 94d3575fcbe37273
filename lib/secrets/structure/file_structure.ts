// What a file's structure says of the lines in its hunks.
import type { FileChange } from "../../change/change.ts";
import { isKind } from "../../change/kinds.ts";
import { isSensitive } from "../../change/sendable.ts";
import { rememberedByText } from "../../remember.ts";
import { apartFrom, type Hit, hitOf, mostSevere } from "../hit.ts";
import { OTHER_KINDS } from "../kinds.ts";
import { type Format, formatOf } from "./formats.ts";
import { hitsInHunks, patchOf, sidesOf } from "./line_hits.ts";
import { isPatchFile, patchedFilesIn } from "./patch_text.ts";

export type ScannedFile = Pick<FileChange, "path" | "oldPath" | "status" | "hunks">;

/** Files that change often, and whose tools give them a structure with no place for a secret. */
const TOOL_FILE =
  /(?:^|\/)(?:\.github\/workflows\/|(?:package|composer|deno|[jt]sconfig[\w.-]*)\.json$|(?:docker-)?compose[\w.-]*$|\.pre-commit-config|pubspec\.yaml$)/;

/** One file is asked about several times in a row, and in a scan of history for each of its versions. */
let lastAsked: { path: string; oldPath: string; format?: Format } | undefined;

function formatOfFile({ path, oldPath }: Pick<ScannedFile, "path" | "oldPath">): Format | undefined {
  if (lastAsked?.path !== path || lastAsked.oldPath !== oldPath) {
    lastAsked = { path, oldPath, format: formatOfPaths(path, oldPath) };
  }
  return lastAsked.format;
}

function formatOfPaths(path: string, oldPath: string): Format | undefined {
  if (isPatchFile(path)) return PATCH;
  const format = formatOf(path) ?? (oldPath === path ? undefined : formatOf(oldPath));
  if (!format || isKind(path, "lockfile") || TOOL_FILE.test(path)) return undefined;
  // Translations are large, change often, and use every word.
  return path.endsWith(".json") && isKind(path, "translation") ? undefined : format;
}

/** Whether the structure or the purpose of a file with this path can make a value secret. */
export function hasStructure(path: string): boolean {
  return formatOfFile({ path, oldPath: path }) !== undefined || isSensitive(path);
}

/** Whether the scanner should be given the file's whole text, since its hunks may not show what is secret. */
export function needsWholeFile(file: ScannedFile): boolean {
  if (file.status === "added" || file.status === "deleted") return false;
  const sign = formatOfFile(file)?.needsFile;
  return sign !== undefined && !isKind(file.path, "translation") &&
    file.hunks.some(({ body }) => sign.test(body));
}

/** In a range of commits, what one commit leaves is what the next one starts from. */
const finders = new Map<Format, Format["find"]>();

/** The hits in each hunk, by the structure of the file's text before and after the change. */
export function findInWholeFile(file: ScannedFile, texts: readonly string[]): Hit[][] {
  const format = formatOfFile(file);
  if (!format) return [];
  const patch = patchOf(file.hunks);
  // A hunk that removes nothing lies wholly in the last text.
  const shown = patch.includes("\n-") || patch.startsWith("-") ? texts : texts.slice(-1);
  const telling = shown.filter((text) => (format.bearsOn?.(text, patch) ?? true) && showsSigns(format, text));
  return hitsInHunks(
    file.hunks,
    telling,
    finders.getOrInsertComputed(format, () => rememberedByText(format.find)),
  );
}

/** The hits in each hunk, by the structure that the hunks show. Where that is too little, more is masked. */
export function findInPatch(file: ScannedFile): Hit[][] {
  const format = formatOfFile(file);
  if (!format) return [];
  const patch = patchOf(file.hunks);
  const found = showsSigns(format, patch) ? hitsInHunks(file.hunks, sidesOf(patch), format.find) : [];
  const showsHeader = format.hasHeader && file.hunks[0]?.newStart === 1;
  if (!format.doubtful || showsHeader || !needsWholeFile(file)) return found;
  return file.hunks.map((hunk, index) => {
    const [doubtful = []] = hitsInHunks([hunk], sidesOf(hunk.body), (text) => findDoubtful(format, text));
    return doubtful.concat(found[index] ?? []);
  });
}

function findDoubtful({ doubtful, inDoubt }: Format, side: string): Hit[] {
  const text = inDoubt ? inDoubt.exec(side)?.[0] ?? "" : side;
  return Array.from(
    text.matchAll(doubtful!),
    ({ 0: value, index }) => hitOf(OTHER_KINDS.doubtful, "quiet", index, index + value.length),
  );
}

/** A patch that is kept as a file. Without the whole of it, what comes before a file's header may be anything. */
const PATCH: Format = {
  find: findInPatchText,
  signs: [],
  needsFile: /./,
  inDoubt: /^[^]*?(?=\n\+\+\+ |$)/,
  doubtful: /(?<=^[-+ ]).+/gm,
};

/** What the patched files' paths and structure say of the hunks in a patch's text. */
function findInPatchText(text: string): Hit[] {
  return patchedFilesIn(text).flatMap((file) => {
    // To follow patches of patches would take quadratic time.
    const isOpaque = isSensitive(file.path) || isPatchFile(file.path);
    const hits = isOpaque ? file.hunks.map(({ body }) => findDoubtful(PATCH, body)) : findInPatch(file);
    return file.hunks.flatMap(({ offset }, index) =>
      (hits[index] ?? []).map((hit) => ({ ...hit, start: hit.start + offset, end: hit.end + offset }))
    );
  });
}

function showsSigns({ signs }: Format, text: string): boolean {
  return signs.every((sign) => sign.test(text));
}

/**
 * Joins the hits that a hunk's lines give to those of the structure. A line's own hit is kept where both report a
 * value, since it names the kind. It is dropped where the structure says that the value is encrypted, unless it blocks.
 */
export function withStructure(hits: Hit[], structural: readonly Hit[] = []): Hit[] {
  if (structural.length === 0) return hits;
  const sealed = structural.filter(({ kind }) => kind === OTHER_KINDS.sealed.id);
  const unsealed = new Set(apartFrom(hits, sealed));
  const kept = hits.filter((hit) => hit.blocks || unsealed.has(hit));
  return mostSevere(kept.concat(apartFrom(structural, kept.filter((hit) => !hit.quiet))));
}
