import { baseName } from "../change/kinds.ts";
import { LIMITS } from "../limits.ts";
import { archiveFormatOf, TOO_LARGE } from "./formats.ts";
import { type Member, READERS } from "./members.ts";

const TOO_DEEP = `an archive inside ${LIMITS.archiveDepth} others`;
const UNREADABLE = "an archive that is encrypted, damaged or packed in a rare way";

/** A file from an archive, with a path such as `app.jar!/config.yml`; or an archive, and why it was not wholly read. */
export type Unpacked = { path: string; bytes: Uint8Array } | { path: string; reason: string };

/** The files in an archive and in the archives inside it, one at a time. Excluded ones are not read. */
export async function* unpack(
  archivePath: string,
  archive: Uint8Array,
  isExcluded: (path: string) => boolean,
): AsyncGenerator<Unpacked> {
  let bytesLeft: number = LIMITS.archiveBytes;

  async function* visit(path: string, bytes: Uint8Array, depth: number): AsyncGenerator<Unpacked> {
    const format = archiveFormatOf(bytes);
    if (!format) return yield { path, bytes };
    if (!READERS[format]) return yield { path, reason: `an archive in the ${format} format` };
    if (depth === LIMITS.archiveDepth) return yield { path, reason: TOO_DEEP };
    const members = await READERS[format](bytes).catch(() => undefined);
    // A damaged tar still holds its files as they are.
    if (!members) return yield* [{ path, reason: UNREADABLE }, { path, bytes }];
    let isWhole = true;
    for (const member of members) {
      if (bytesLeft <= 0) return;
      if (member.name && isExcluded(pathOf(path, member))) continue;
      const content = await member.read(bytesLeft).catch(() => {
        isWhole = false;
        return new Uint8Array();
      });
      // A tar's members were counted with it.
      if (format !== "tar") {
        bytesLeft -= content ? Math.max(content.length, member.packedSize ?? 0) : Infinity;
      }
      if (content?.length) yield* visit(pathOf(path, member, content), content, depth + 1);
    }
    if (!isWhole) yield { path, reason: UNREADABLE };
  }

  yield* visit(archivePath, archive, 0);
  if (bytesLeft <= 0) yield { path: archivePath, reason: TOO_LARGE };
}

/** What gzip holds has the name of the file less its ending, and a tar there needs no name of its own. */
function pathOf(archivePath: string, { name }: Member, content?: Uint8Array): string {
  if (name) return `${archivePath}!/${name.replace(/^\.?\//, "")}`;
  if (content && archiveFormatOf(content)) return archivePath;
  return `${archivePath}!/${baseName(archivePath).replace(/\.gz$/i, "")}`;
}
