import type { Finding } from "../checks/result.ts";
import { streamBlobs, type StreamedBlob } from "../git/blob_stream.ts";
import { fetchBlobs, presentAmong } from "../git/partial_clone.ts";
import { type Git, GitError } from "../git/runner.ts";
import { LIMITS } from "../limits.ts";
import { count, listOf } from "../words.ts";
import { archiveFormatOf } from "../archives/formats.ts";
import { findInLargeFile, findInWholeArchive, noteIfPointer } from "./inside.ts";
import type { Scan } from "./scan.ts";
import { decode } from "../change/text_file.ts";

/** A blob at a path, with the commit that put it there and that commit's place in the history. */
export interface Version {
  path: string;
  id: string;
  commit?: string;
  order: number;
}

interface Options {
  git: Git;
  isPartial: boolean;
  keep(findings: readonly Finding[], version: Version): void;
}

/** Reads each blob once, and scans it under each of its paths, since a path decides what counts. `versions` are oldest first. */
export async function scanVersions(
  scan: Scan,
  versions: readonly Version[],
  options: Options,
): Promise<void> {
  const { git, isPartial, keep } = options;
  const missing: Version[] = [];
  let blobs = inReadingOrder(versions);
  if (isPartial) {
    const ids = new Set(versions.map(({ id }) => id));
    await fetchBlobs(git, ids);
    const present = await presentAmong(git, ids);
    for (const [version] of blobs) if (!present.has(version.id)) missing.push(version);
    blobs = blobs.filter(([{ id }]) => present.has(id));
  }

  const previous = { path: "", size: 0, buffer: new Uint8Array(LIMITS.wholeFileBytes) };
  async function scanBlob(
    { size, bytes, chunks }: StreamedBlob,
    [version, ...copies]: BlobUses,
  ): Promise<void> {
    const { path } = version;
    if (!bytes && !chunks) return void missing.push(version);
    scan.counts.files++;
    scan.counts.bytes += size;
    if (!bytes) {
      keep(await findInLargeFile(scan, path, chunks!), version);
      // A stream cannot be gone through twice.
      for (const copy of copies) blobs.push([copy]);
      return;
    }
    noteIfPointer(scan, path, bytes);
    if (archiveFormatOf(bytes)) {
      for (const use of [version, ...copies]) keep(await findInWholeArchive(scan, use.path, bytes), use);
      return;
    }
    if ([version, ...copies].every(({ path }) => scan.finder.isCleanBinary(path, bytes))) return;
    // The whole file is scanned when its changes show something, so that findings are those of a scan of the work tree.
    if (
      previous.path !== path || scan.finder.hasNews(path, previous.buffer.subarray(0, previous.size), bytes)
    ) {
      keep(scan.finder.inText(path, decode(bytes)), version);
    }
    for (const copy of copies) keep(scan.finder.inText(copy.path, decode(bytes)), copy);
    previous.buffer.set(bytes);
    Object.assign(previous, { path, size });
  }

  for (let done = 0; done < blobs.length;) {
    try {
      for await (const blob of streamBlobs(git, blobs.slice(done).map(([{ id }]) => id))) {
        await scanBlob(blob, blobs[done]!);
        done++;
      }
    } catch (error) {
      // Git ends at a damaged object, and is started again after it.
      if (!(error instanceof GitError)) throw error;
      missing.push(blobs[done++]![0]);
    }
  }
  if (missing.length === 0) return;
  const paths = listOf([...new Set(missing.map(({ path }) => path))]);
  const cure = isPartial ? "let this partial clone reach its remote, or scan a whole clone" : "run git fsck";
  scan.failures.push(`cannot read ${count(missing.length, "version")} of ${paths}; ${cure}`);
}

/** A blob's first version, then its first at each other path. */
type BlobUses = [Version, ...Version[]];

/** The versions of one file follow each other, so that each can be compared with the last, and git's cache helps. */
function inReadingOrder(versions: readonly Version[]): BlobUses[] {
  const blobs = Map.groupBy(versions, ({ id }) => id).values().map((uses) =>
    uses.length === 1 ? uses : Array.from(Map.groupBy(uses, ({ path }) => path).values(), ([first]) => first)
  ) as Iterable<BlobUses>;
  return [...Map.groupBy(blobs, ([{ path }]) => path).values()].flat();
}
