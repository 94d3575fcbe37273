import type { Finding } from "../checks/result.ts";
import { LIMITS } from "../limits.ts";
import { archiveFormatOf } from "../archives/formats.ts";
import { findInLargeFile, findInWholeArchive, noteIfPointer } from "./inside.ts";
import type { Scan } from "./scan.ts";

type Readable = Pick<Deno.FsFile, "readSync">;

/** Every file is read into this, one at a time. The system lends only the pages that are used. */
const buffer = new Uint8Array(LIMITS.wholeFileBytes);

/** Lets the progress line be drawn between files. */
const PAUSE_EVERY_MS = 100;
let pausedAt = performance.now();

/** `name` is the file's path in reports. */
export async function scanFile(scan: Scan, path: string, name: string): Promise<void> {
  using file = Deno.openSync(path);
  await scanOpenFile(scan, file, name);
}

export async function scanOpenFile(scan: Scan, file: Readable, name: string): Promise<void> {
  const fill = () => {
    let size = 0;
    for (let read; size < buffer.length && (read = file.readSync(buffer.subarray(size)));) size += read;
    scan.counts.bytes += size;
    return buffer.subarray(0, size);
  };
  const start = fill();
  noteIfPointer(scan, name, start);

  async function* chunks() {
    for (let chunk = start; chunk.length > 0; chunk = fill()) {
      yield chunk;
      await pauseNowAndThen();
    }
  }
  let findings: Finding[];
  if (start.length === buffer.length) findings = await findInLargeFile(scan, name, chunks());
  else if (archiveFormatOf(start)) findings = await findInWholeArchive(scan, name, start);
  else findings = await scan.finder.inBytes(name, start);
  for (const finding of findings) scan.findings.push(finding);
  scan.onFile?.(name, findings);
  scan.counts.files++;
  await pauseNowAndThen();
}

async function pauseNowAndThen(): Promise<void> {
  if (performance.now() - pausedAt < PAUSE_EVERY_MS) return;
  // Waiting for any call lets timers run, and `setTimeout` takes long to load.
  await Deno.stat(".").catch(() => {});
  pausedAt = performance.now();
}
