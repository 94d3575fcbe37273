// A diff shows only an archive's packed bytes, so the files in it are read here for the scan for credentials.
import { archiveFormatOf } from "../archives/formats.ts";
import type { FileChange } from "../change/change.ts";
import { addedHunk, decode, fileWith } from "../change/text_file.ts";
import type { Tree, View } from "../change/view.ts";
import { findSecrets } from "../checks/commit/secret.ts";
import { LIMITS, sizeLabel } from "../limits.ts";
import type { Scanner } from "../secrets/scanner.ts";

interface Options {
  view: View;
  isExcluded(path: string): boolean;
  newScanner(): Scanner;
}

const CURE = "unpack it and scan its files, or add it to commit.exclude in .jevet.yml";
const TOO_MUCH = `the change's archives hold over ${sizeLabel(LIMITS.archiveBytes)}`;

/**
 * The files in these binaries that bring a credential, each as if it were added, and as unread files the archives that
 * could not be unpacked. A credential that the archive held before is not brought by this change.
 */
export async function readArchives(
  binaries: readonly FileChange[],
  { view, isExcluded, newScanner }: Options,
): Promise<FileChange[]> {
  const found: FileChange[] = [];
  let bytesLeft = LIMITS.archiveBytes;
  const unread = (path: string, reason: string) => ({
    ...fileWith(path, "added", []),
    unread: `${reason}; ${CURE}`,
  });
  const credentialsIn = (file: FileChange) =>
    findSecrets([file], "", { scanner: newScanner(), allowed: new Set(), honourMarks: false })
      .map(({ baseline_id }) => baseline_id);

  async function* filesIn(tree: Tree, path: string): AsyncGenerator<FileChange> {
    const archive = await tree.bytes(path, LIMITS.archiveBytes);
    if (!archive || !archiveFormatOf(archive)) return;
    if (bytesLeft <= 0) return yield unread(path, TOO_MUCH);
    const { unpack } = await import("../archives/unpack.ts");
    for await (const each of unpack(path, archive, isExcluded)) {
      if ("reason" in each) yield unread(each.path, each.reason);
      else {
        bytesLeft -= each.bytes.length;
        yield fileWith(each.path, "added", [addedHunk(decode(each.bytes))]);
      }
    }
  }

  /** A tar shows its files' lines in the diff too, where they are reported already. */
  async function knownCredentials(binary: FileChange) {
    const known = credentialsIn(binary);
    if (binary.status === "added") return new Set(known);
    for await (const file of filesIn(view.before, binary.oldPath)) known.push(...credentialsIn(file));
    return new Set(known);
  }

  for (const binary of binaries.filter(({ path }) => !isExcluded(path))) {
    let known: Set<string | undefined> | undefined;
    for await (const file of filesIn(view.after, binary.path)) {
      const credentials = credentialsIn(file);
      if (credentials.length > 0) known ??= await knownCredentials(binary);
      if (file.unread || credentials.some((id) => !known!.has(id))) found.push(file);
    }
  }
  return found;
}
