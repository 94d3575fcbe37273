// What a file holds or stands for, beyond its own bytes.
import { isPointer } from "../change/pointers.ts";
import type { Finding } from "../checks/result.ts";
import { LIMITS } from "../limits.ts";
import type { Bytes } from "../read.ts";
import { archiveFormatOf, endsAsZip, TELLING_BYTES, TOO_LARGE, ZIP_END_BYTES } from "../archives/formats.ts";
import type { Scan } from "./scan.ts";
import { addedHunk, decode } from "../change/text_file.ts";

const UNPACK_CURE = "unpack it and scan its files";
const LONGEST_POINTER = 1_024;

/** Notes a file that only points to its content. */
export function noteIfPointer(scan: Scan, path: string, bytes: Uint8Array): void {
  if (bytes.length > LONGEST_POINTER || !isPointer(addedHunk(decode(bytes)))) return;
  const reason = "a Git LFS or git-annex pointer, whose content is stored elsewhere";
  scan.noteUnread({ path, reason, cure: "fetch the content and scan the work tree" });
}

/** The findings in an archive's own bytes, and then the other values in its files. */
export async function findInWholeArchive(scan: Scan, path: string, bytes: Uint8Array): Promise<Finding[]> {
  const { unpack } = await import("../archives/unpack.ts");
  const findings = await scan.finder.inBytes(path, bytes);
  const known = new Set(findings.map(({ baseline_id }) => baseline_id));
  const isExcluded = (member: string) => scan.isExcluded(member) && ++scan.counts.excluded > 0;
  for await (const each of unpack(path, bytes, isExcluded)) {
    if ("reason" in each) scan.noteUnread({ ...each, cure: UNPACK_CURE });
    else {
      for (const finding of await scan.finder.inBytes(each.path, each.bytes)) {
        if (!known.has(finding.baseline_id)) findings.push(finding);
      }
    }
  }
  return findings;
}

/** For a file that is too large to read whole. Only an archive is held in memory. */
export async function findInLargeFile(scan: Scan, path: string, chunks: Bytes): Promise<Finding[]> {
  const stream = (async function* () {
    yield* chunks;
  })();
  const held: Uint8Array[] = [];
  let size = 0;
  async function holdUpTo(most: number): Promise<Uint8Array> {
    for (let next; size <= most && !(next = await stream.next()).done; size += next.value.length) {
      held.push(next.value.slice());
    }
    return await new Blob(held as BlobPart[]).bytes();
  }

  if (archiveFormatOf(await holdUpTo(TELLING_BYTES))) {
    const bytes = await holdUpTo(LIMITS.archiveBytes);
    if (size <= LIMITS.archiveBytes) return await findInWholeArchive(scan, path, bytes);
    scan.noteUnread({ path, reason: TOO_LARGE, cure: UNPACK_CURE });
  }
  let tail = new Uint8Array();
  async function* allChunks() {
    for (const source of [held.splice(0), stream]) {
      for await (const chunk of source) {
        tail = Uint8Array.of(...tail, ...chunk.subarray(-ZIP_END_BYTES)).subarray(-ZIP_END_BYTES);
        yield chunk;
      }
    }
  }
  const findings = await scan.finder.inStream(path, allChunks());
  if (endsAsZip(tail)) scan.noteUnread({ path, reason: "a zip behind a large program", cure: UNPACK_CURE });
  return findings;
}
