import type { FileEntry } from "../change/change.ts";
import { pathInFolder } from "../paths.ts";
import type { FoundLine, SearchOptions, Tree, TreeEntry } from "../change/view.ts";
import { JevetError } from "../errors.ts";
import { grep } from "./grep.ts";
import type { GitObject, ObjectReader } from "./objects.ts";
import { listFiles } from "./repository.ts";

/** A folder's entries by name. */
export type Folder = ReadonlyMap<string, TreeEntry>;

export const KINDS: Record<string, TreeEntry["kind"]> = {
  40000: "folder",
  120000: "link",
  160000: "submodule",
};

const decoder = new TextDecoder();

/** A tree that is read one folder at a time, so that a look-up costs the same in a repository of any size. */
export abstract class LazyTree implements Tree {
  readonly facts = new Map<string, unknown>();
  readonly #folders = new Map<string, Promise<Folder>>();
  readonly #texts = new Map<string, Promise<string | undefined>>();

  /** `known` has the entries that a diff has told already, by path. They spare reading the folders above them. */
  constructor(
    protected readonly objects: ObjectReader,
    private readonly known?: ReadonlyMap<string, TreeEntry>,
  ) {}

  protected abstract readFolder(path: string): Promise<Folder>;
  abstract files(): Promise<readonly TreeEntry[]>;
  abstract search(
    words: readonly string[],
    globs: readonly string[],
    options?: SearchOptions,
  ): Promise<FoundLine[]>;

  protected readContent(
    { id }: TreeEntry,
    most?: number,
  ): Promise<Pick<GitObject, "size" | "bytes"> | undefined> {
    return this.objects.read(id!, most);
  }

  folder(path: string): Promise<Folder> {
    return this.#folders.getOrInsertComputed(path, () => this.readFolder(path));
  }

  async entry(path: string): Promise<TreeEntry | undefined> {
    if (path === "") return { path, kind: "folder" };
    const [parent, name] = splitPath(path);
    return this.known?.get(path) ?? (await this.folder(parent)).get(name);
  }

  async list(folder: string): Promise<TreeEntry[]> {
    return [...(await this.folder(folder)).values()];
  }

  read(path: string): Promise<string | undefined> {
    return this.#texts.getOrInsertComputed(path, async () => {
      const bytes = (await this.#content(path))?.bytes;
      return bytes && decoder.decode(bytes);
    });
  }

  async bytes(path: string, most: number): Promise<Uint8Array | undefined> {
    const entry = await this.entry(path);
    return entry?.kind === "file" ? (await this.readContent(entry, most))?.bytes : undefined;
  }

  async size(path: string): Promise<number | undefined> {
    return (await this.#content(path))?.size;
  }

  async #content(path: string) {
    const entry = await this.entry(path);
    return entry?.kind === "file" || entry?.kind === "link" ? await this.readContent(entry) : undefined;
  }
}

/** A tree that the reader has kept is parsed once for each path that it stands at. */
const parsedTrees = new WeakMap<GitObject, Map<string, Folder>>();

/** The files of a commit or a tree; with neither, what comes before a first commit. */
export class CommittedTree extends LazyTree {
  constructor(
    objects: ObjectReader,
    private readonly revision?: string,
    known?: ReadonlyMap<string, TreeEntry>,
  ) {
    super(objects, known);
  }

  protected async readFolder(path: string): Promise<Folder> {
    if (!this.revision) return new Map();
    const entry = path === "" ? { kind: "folder", id: `${this.revision}^{tree}` } : await this.entry(path);
    if (entry?.kind !== "folder") return new Map();
    const tree = await this.objects.read(entry.id!);
    if (!tree?.bytes) throw new JevetError(`cannot read the folder "${path}/" from git; run git fetch`);
    const parsed = parsedTrees.getOrInsertComputed(tree, () => new Map());
    return parsed.getOrInsertComputed(path, () => parseTree(path, tree.bytes!, tree.id.length / 2));
  }

  async files(): Promise<TreeEntry[]> {
    const files = this.revision ? await listFiles({ git: this.objects.git }, this.revision) : [];
    return files.map(({ path, isLink }) => ({ path, kind: isLink ? "link" : "file" }));
  }

  async search(
    words: readonly string[],
    globs: readonly string[],
    options?: SearchOptions,
  ): Promise<FoundLine[]> {
    if (!this.revision) return [];
    // Git's threads queue for the object store, so more of them double the cost and save no time.
    const place = ["--threads=1", this.revision];
    return await grep(this.objects.git, place, { ...options, words, globs, prefix: `${this.revision}:` });
  }
}

/** Each entry of a tree object is `MODE NAME`, a NUL, and the id as bytes. */
function parseTree(folder: string, bytes: Uint8Array, idBytes: number): Folder {
  const entries = new Map<string, TreeEntry>();
  const hex = bytes.toHex();
  const ids: string[] = [];
  // With the ids left out, one call decodes all the names.
  const headers = new Uint8Array(bytes.length);
  for (let from = 0, to = 0; from < bytes.length; to++) {
    if ((headers[to] = bytes[from++]!) === 0) ids.push(hex.slice(2 * from, 2 * (from += idBytes)));
  }
  decoder.decode(headers).split("\0", ids.length).forEach((header, index) => {
    const space = header.indexOf(" ");
    const name = header.slice(space + 1);
    const kind = KINDS[Number(header.slice(0, space))] ?? "file";
    entries.set(name, { path: pathInFolder(folder, name), kind, id: ids[index] });
  });
  return entries;
}

/** The entries of a change's files on one side of it, by path. */
export function entriesIn(change: readonly FileEntry[], side: "old" | "new"): Map<string, TreeEntry> {
  const entries = new Map<string, TreeEntry>();
  for (const file of change) {
    const { path, mode, id } = side === "old"
      ? { path: file.oldPath, mode: file.oldMode, id: file.oldId }
      : { path: file.path, mode: file.newMode, id: file.newId };
    if (mode !== "") entries.set(path, { path, kind: KINDS[mode] ?? "file", id });
  }
  return entries;
}

export function splitPath(path: string): [parent: string, name: string] {
  const slash = path.lastIndexOf("/");
  return [path.slice(0, Math.max(slash, 0)), path.slice(slash + 1)];
}
