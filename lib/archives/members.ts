import { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { unpackTar } from "modern-tar";

/** A file in an archive. `read` throws if it is damaged or encrypted, and gives nothing if it has over `most` bytes. */
export interface Member {
  name: string;
  /** What reading it costs beyond its content. Entries of a zip may share their packed bytes. */
  packedSize?: number;
  read(most: number): Promise<Uint8Array | undefined>;
}

/** By format. A reader throws if the archive is damaged. */
export const READERS: Record<string, (archive: Uint8Array) => Promise<Member[]>> = {
  async zip(archive) {
    const options = { useWebWorkers: false, checkCrc32: true, strictness: "tolerant" } as const;
    const entries = await new ZipReader(new Uint8ArrayReader(archive), options).getEntries();
    return entries.filter(({ compressedSize }) => compressedSize > 0).map((entry) => ({
      name: entry.filename,
      packedSize: entry.compressedSize,
      async read(most) {
        // The library fails a member that outgrows the size that it states.
        if (entry.uncompressedSize > most) return undefined;
        if (!entry.directory) return new Uint8Array(await entry.arrayBuffer());
        if (entry.uncompressedSize > 0) throw new RangeError("a folder has content");
        return new Uint8Array();
      },
    }));
  },

  async tar(archive) {
    const entries = await unpackTar(archive, { strict: true });
    return entries.flatMap(({ header, data }) =>
      data ? { name: header.name, read: () => Promise.resolve(data) } : []
    );
  },

  async gzip(archive) {
    // Unlike `DecompressionStream`, this reads a file of several gzip members, as appending to a log makes.
    const { gunzipSync } = await import("node:zlib");
    const read = (most: number) =>
      Promise.try(() => gunzipSync(archive, { maxOutputLength: most })).catch((error) => {
        if (error.code === "ERR_BUFFER_TOO_LARGE") return undefined;
        throw error;
      });
    return [{ name: "", read }];
  },
};
