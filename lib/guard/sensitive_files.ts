// A snapshot never copies a sensitive file. To tell a turn's lines in one from those that were there before, the guard
// keeps keyed hashes. The key is random and is kept outside the repository, so a copy of the git directory gives no way
// to test a guess at a short password.
import type { Change, FileChange } from "../change/change.ts";
import { emptyTree } from "../git/repository.ts";
import { diffFromDisk, type Snapshot } from "../git/snapshot.ts";
import { sha256Hex } from "../hash.ts";
import { textIfAny } from "../store.ts";
import { addedTexts, hunkRemoving, keepLines } from "./attribution/added_lines.ts";

/** What is stored of the sensitive files that git has no copy of. */
export interface SensitiveHashes {
  /** A temporary file that holds the key. */
  keyFile: string;
  files: [path: string, hashes: FileHashes][];
  /** The files that were past `HASHED_CHARACTERS`. */
  tooLarge: string[];
}

interface FileHashes {
  lines: string[];
  /** These tell an old credential on a rewritten line from a new one. */
  words: string[];
}

/** How much is hashed at a prompt, smallest files first. */
const HASHED_CHARACTERS = 1024 * 1024;
const WORD = /[\p{L}\p{N}]+/gu;

export async function hashSensitiveFiles(snapshot: Snapshot): Promise<SensitiveHashes | undefined> {
  if (snapshot.sensitive.length === 0) return undefined;
  const key = crypto.randomUUID();
  const keyFile = await Deno.makeTempFile({ prefix: "jevet-" });
  await Deno.writeTextFile(keyFile, key);
  const stored: SensitiveHashes = { keyFile, files: [], tooLarge: [] };
  const files = await readAsAdded(snapshot, snapshot.sensitive);
  const lengthOf = ({ hunks }: FileChange) => hunks[0]?.body.length ?? 0;
  let total = 0;
  for (const file of files.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    if ((total += lengthOf(file)) > HASHED_CHARACTERS) {
      stored.tooLarge.push(file.path);
      continue;
    }
    const lines = addedTexts(file);
    const words = [...new Set(lines.join("\n").match(WORD))];
    const hash = (text: string) => keyedHash(key, text);
    stored.files.push([file.path, { lines: lines.map(hash), words: words.map(hash).sort() }]);
  }
  return stored;
}

/** The sensitive files of a turn's start, as far as their hashes tell. */
export class HashedFiles {
  /** Those that cannot be compared: they were too large, or the key is gone, as after a restart. */
  readonly unknown: string[];
  readonly #files: ReadonlyMap<string, FileHashes>;
  readonly #hash: (text: string) => string;

  constructor({ keyFile = "", files = [], tooLarge = [] }: Partial<SensitiveHashes> = {}) {
    const key = textIfAny(keyFile);
    this.unknown = key ? tooLarge : [...tooLarge, ...files.map(([path]) => path)];
    this.#files = new Map(key ? files : []);
    this.#hash = (text) => keyedHash(key, text);
  }

  /** Takes a change from the turn's first tree, which lacks these files, and gives it with their real changes. */
  async correct(change: Change, now: Snapshot): Promise<Change> {
    const paths = new Set(this.#files.keys());
    const present = await readAsAdded(now, [...paths]);
    const gone = paths.difference(new Set(present.map(({ path }) => path)));
    const unhashed = change.filter(({ path }) => !paths.has(path) && !this.unknown.includes(path));
    const others = unhashed.map((file) => {
      const oldPath = file.status === "added" && [...gone].find((path) => this.#isMostlyFrom(file, path));
      if (!oldPath) return file;
      gone.delete(oldPath);
      return this.#compare({ ...file, oldPath, status: "renamed" });
    });
    const edited = present
      .filter((file) => addedTexts(file).map(this.#hash).join() !== this.#files.get(file.path)!.lines.join())
      .map((file) => this.#compare({ ...file, status: "modified", oldMode: file.newMode }));
    const deleted = Array.from(gone, (path): FileChange => {
      const entry = { path, oldPath: path, status: "deleted", oldMode: "100644", newMode: "" } as const;
      return { ...entry, kind: "text", hunks: [], added: 0, removed: this.#files.get(path)!.lines.length };
    });
    return [...others, ...edited, ...deleted];
  }

  /** A commit's or a stash's change, less the lines that these files had at the turn's start. */
  withoutOldLines(change: Change): Change {
    return change.filter(({ path }) => !this.unknown.includes(path)).flatMap((file) =>
      this.#files.has(file.path) ? [this.#newLines(file, file.path)].filter(({ added }) => added > 0) : file
    );
  }

  #newLines(file: FileChange, oldPath: string): FileChange {
    const old = new Set(this.#files.get(oldPath)!.lines);
    return keepLines([file], (text) => !old.has(this.#hash(text)))[0]!;
  }

  #isMostlyFrom(file: FileChange, oldPath: string): boolean {
    return this.#newLines(file, oldPath).added < file.added / 2;
  }

  /**
   * The old lines cannot be read back. In their place, each new line is also shown as removed, with only the words
   * that the file had before, so that the secret check takes a credential made of those words for an old one.
   */
  #compare(whole: FileChange): FileChange {
    const { lines, words } = this.#files.get(whole.oldPath)!;
    const file = this.#newLines(whole, whole.oldPath);
    const oldWords = new Set(words);
    const onlyOldWords = (text: string) =>
      text.replace(WORD, (word) => oldWords.has(this.#hash(word)) ? word : "");
    return {
      ...file,
      hunks: [...file.hunks, hunkRemoving(addedTexts(file).map(onlyOldWords))],
      removed: Math.max(0, lines.length - (whole.added - file.added)),
    };
  }
}

/** Each of the files that is on disk, as a change that adds all of its lines. */
async function readAsAdded(snapshot: Snapshot, paths: string[]): Promise<Change> {
  return paths.length > 0 ? await diffFromDisk(snapshot, await emptyTree(snapshot.git), paths) : [];
}

function keyedHash(key: string, text: string): string {
  return sha256Hex(`${key}${text.trimEnd()}`).slice(0, 16);
}
