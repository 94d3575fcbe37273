import { folderOf, foldersAbove, resolvePath } from "../paths.ts";
import type { Tree, TreeEntry } from "../change/view.ts";
import { readCargo } from "./cargo.ts";
import { isWithin } from "./folders.ts";
import { readGo } from "./go.ts";
import { readNpm } from "./npm.ts";
import { linkNpmImports } from "./npm_imports.ts";
import type { DeclaredPackages, Package } from "./package.ts";
import { addPathsIn, findLines, RELATIVE_PATH_WORDS } from "./source_lines.ts";

/** The packages of one tree, in all of its workspaces. */
export class Workspace {
  readonly packages: Package[];
  /** The packages that a task can name. */
  readonly named: readonly Package[];
  readonly #byFolder: ReadonlyMap<string, Package[]>;
  readonly #roots: ReadonlySet<string>;

  private constructor(declared: readonly DeclaredPackages[]) {
    this.packages = declared.flatMap(({ packages }) => packages);
    this.named = this.packages.filter(({ role }) => role !== "unlisted");
    this.#byFolder = Map.groupBy(this.packages, ({ folder }) => folder);
    this.#roots = new Set(declared.flatMap(({ roots }) => roots));
  }

  /**
   * It runs nothing, and throws a JevetError where a manifest cannot be read. For the tree before a change, `later` is
   * the workspace after it.
   */
  static async read(tree: Tree, later?: Workspace): Promise<Workspace> {
    const files = await tree.files();
    const paths = files.map(({ path }) => path);
    const declared = [];
    for (const read of [readNpm, readCargo, readGo]) declared.push(await read(tree, paths));
    const workspace = new Workspace(declared);
    await workspace.#addRustPaths(tree);
    await workspace.#addLinks(tree, files);
    workspace.#linkInputs();
    // With no package gone, the later tree has every import that still matters, and the search is slow.
    if (later && workspace.named.every((pkg) => later.#has(pkg))) return workspace;
    for (const pkg of await linkNpmImports(tree, paths, workspace)) workspace.packages.push(pkg);
    return workspace;
  }

  /**
   * The packages that a file is part of, nearest first. A package of npm or Cargo also holds the packages inside its
   * folder, which are often its tests' data. If none of them is a member, the file is outside every member.
   */
  holdersOf(path: string): Package[] {
    const holders: Package[] = [];
    for (const folder of foldersAbove(path)) {
      const here = this.#byFolder.get(folder) ?? [];
      const isRoot = this.#roots.has(folder);
      if (isRoot) holders.push(...here.filter((pkg) => isGoSourceOf(pkg, path)));
      const members = holders.filter(({ role }) => role === "member");
      // A workspace's own files are outside its members, even where a package of another tool lies around it.
      if (isRoot && members.length === 0) break;
      const hasGoHolder = isRoot || members.some(({ tool }) => tool === "go");
      const holds = ({ tool, role }: Package) => tool === "go" ? !hasGoHolder : !isRoot || role === "member";
      holders.push(...here.filter(holds));
    }
    return holders;
  }

  #has({ name, folder }: Package): boolean {
    return this.#byFolder.get(folder)?.some((pkg) => pkg.name === name) ?? false;
  }

  /** Like `holdersOf`, with the package at the top of a workspace for what no other holds. */
  #usersOf(path: string): Package[] {
    const holders = this.holdersOf(path);
    return holders.length > 0
      ? holders
      : foldersAbove(path).flatMap((above) => this.#byFolder.get(above) ?? []);
  }

  async #addRustPaths(tree: Tree): Promise<void> {
    if (!this.packages.some(({ tool }) => tool === "cargo")) return;
    for (const line of await findLines(tree, RELATIVE_PATH_WORDS, ["*.rs", "*Cargo.toml"])) {
      const crate = this.#usersOf(line.path).find(({ tool }) => tool === "cargo");
      if (crate) await addPathsIn(crate, line, tree);
    }
  }

  async #addLinks(tree: Tree, files: readonly TreeEntry[]): Promise<void> {
    for (const { path } of files.filter(({ kind }) => kind === "link")) {
      const users = this.#usersOf(path).filter(({ role, folder }) => role !== "unlisted" || folder !== "");
      if (users.length === 0) continue;
      const target = resolvePath(folderOf(path), await tree.read(path) ?? "");
      for (const pkg of users) if (target !== undefined) pkg.inputs.add(target);
    }
  }

  /** What a package reads in another may be built there, as a web client is before a server embeds it. */
  #linkInputs(): void {
    for (const pkg of this.packages) {
      for (const input of pkg.inputs) {
        // A path in a manifest is known already, as a dependency of the right kind.
        if (this.#byFolder.get(input)?.some((other) => other.tool === "cargo" && pkg.dependsOn(other))) {
          pkg.inputs.delete(input);
          continue;
        }
        for (const builder of this.#buildersOf(input, pkg)) pkg.dependencies.add(builder);
      }
      for (const input of pkg.testInputs) {
        for (const builder of this.#buildersOf(input, pkg)) pkg.testDependencies.add(builder);
      }
    }
  }

  #buildersOf(input: string, reader: Package): Package[] {
    return this.holdersOf(`${input}/any`).filter(({ tool, folder }) =>
      tool !== "go" && !isWithin(folder, reader.folder)
    );
  }
}

/** The other files at the top of a Go module, such as go.mod and the Makefile, serve all of its packages. */
function isGoSourceOf({ tool, folder }: Package, path: string): boolean {
  return tool === "go" && folderOf(path) === folder && path.endsWith(".go");
}
