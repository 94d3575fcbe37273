import type { FileEntry } from "../change/change.ts";
import type { FoundLine, SearchOptions, TreeEntry } from "../change/view.ts";
import { LIMITS } from "../limits.ts";
import { grep } from "./grep.ts";
import type { ObjectReader } from "./objects.ts";
import { entriesIn, type Folder, LazyTree, splitPath } from "./trees.ts";

/** The index, known as a commit with the staged change laid over it, since an index cannot be read by folder. */
export class StagedTree extends LazyTree {
  /** By folder and name, what the change puts there; undefined for what it takes away. */
  readonly #changed = new Map<string, Map<string, TreeEntry | undefined>>();

  constructor(objects: ObjectReader, private readonly base: LazyTree, change: readonly FileEntry[]) {
    const entries = entriesIn(change, "new");
    super(objects, entries);
    for (const { oldPath, status } of change) {
      if (status === "deleted" || status === "renamed") this.#put(oldPath, undefined);
    }
    for (const [path, entry] of entries) this.#put(path, entry);
  }

  #put(path: string, entry: TreeEntry | undefined): void {
    const [parent, name] = splitPath(path);
    if (parent !== "" && !this.#changed.has(parent)) this.#put(parent, { path: parent, kind: "folder" });
    this.#changed.getOrInsertComputed(parent, () => new Map()).set(name, entry);
  }

  protected async readFolder(path: string): Promise<Folder> {
    const entries = new Map(await this.base.folder(path));
    for (const [name, entry] of this.#changed.get(path) ?? []) {
      // Git keeps no empty folders.
      const isGone = !entry || (entry.kind === "folder" && (await this.folder(entry.path)).size === 0);
      if (isGone) entries.delete(name);
      else entries.set(name, entry);
    }
    return entries;
  }

  async files(): Promise<TreeEntry[]> {
    const isChanged = ([parent, name]: [string, string]) => this.#changed.get(parent)?.has(name);
    const kept = (await this.base.files()).filter(({ path }) => !isChanged(splitPath(path)));
    const put = [...this.#changed.values()].flatMap((entries) => [...entries.values()]);
    return [...kept, ...put.flatMap((entry) => entry && entry.kind !== "folder" ? entry : [])];
  }

  search(words: readonly string[], globs: readonly string[], options?: SearchOptions): Promise<FoundLine[]> {
    return grep(this.objects.git, ["--cached"], { ...options, words, globs });
  }
}

/** The work tree, whose changed files are in no blob yet. */
export class WorkTree extends StagedTree {
  readonly #onDisk: ReadonlySet<string>;

  constructor(
    objects: ObjectReader,
    base: LazyTree,
    change: readonly FileEntry[],
    private readonly root: string,
  ) {
    super(objects, base, change);
    this.#onDisk = new Set(change.map(({ path }) => path));
  }

  protected override async readContent(entry: TreeEntry, most: number = LIMITS.wholeFileBytes) {
    if (!this.#onDisk.has(entry.path)) return await super.readContent(entry, most);
    const path = `${this.root}/${entry.path}`;
    const { size, isSymlink } = await Deno.lstat(path);
    if (isSymlink) return { size, bytes: new TextEncoder().encode(await Deno.readLink(path)) };
    return { size, bytes: size <= most ? await Deno.readFile(path) : undefined };
  }

  override search(
    words: readonly string[],
    globs: readonly string[],
    options?: SearchOptions,
  ): Promise<FoundLine[]> {
    return grep(this.objects.git, ["--untracked"], { ...options, words, globs });
  }
}
