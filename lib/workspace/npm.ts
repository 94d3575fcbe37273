// The workspaces of npm, pnpm, Yarn and Bun.
import { foldersAbove, pathInFolder, resolvePath } from "../paths.ts";
import type { Tree } from "../change/view.ts";
import type { Dependency } from "../manifests/manifest.ts";
import { type PackageJson, readPackageJson } from "../manifests/package_json.ts";
import { type PnpmWorkspace, readPnpmWorkspace } from "../manifests/pnpm_workspace.ts";
import { foldersMatching, foldersWith, topmost } from "./folders.ts";
import { type DeclaredPackages, Package, readManifest } from "./package.ts";

const PNPM_FILE = "pnpm-workspace.yaml";
const LOCAL_PATH = /^(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?(?:\/|$)))(.*)/;
/** A package's name and range lie within this many characters of a selector's end. */
const SELECTOR_END = 300;
const ALIAS = /^(?:npm|workspace):(@?[a-z][^@]*)(?:@|$)/i;
const MAJOR_OF_ALIAS = /^npm:.[^@]*@[~^]?(\d+)(?:\.[\dx]+){0,2}$/;

export async function readNpm(tree: Tree, paths: readonly string[]): Promise<DeclaredPackages> {
  const manifestFolders = foldersWith(paths, "package.json");
  const pnpmFolders = foldersWith(paths, PNPM_FILE);
  const declared: DeclaredPackages = { packages: [], roots: [] };
  let rest = manifestFolders.union(pnpmFolders);
  for (let tops = topmost(rest); tops.length > 0; tops = topmost(rest)) {
    for (const root of tops) {
      // A template's package.json need not parse, and is of no concern unless it declares a workspace.
      const text = await tree.read(pathInFolder(root, "package.json"));
      if (!pnpmFolders.has(root) && text?.includes("workspaces") === false) continue;
      const pnpm = pnpmFolders.has(root)
        ? await readManifest(tree, pathInFolder(root, PNPM_FILE), readPnpmWorkspace)
        : undefined;
      const packages = await new NpmWorkspace(tree, manifestFolders, root, pnpm).read();
      if (packages.length > 0) declared.roots.push(root);
      for (const pkg of packages) declared.packages.push(pkg);
    }
    // A package.json that declares no workspace may have one below it.
    const roots = new Set(declared.roots);
    const isFree = (folder: string) => !foldersAbove(folder).some((above) => roots.has(above));
    rest = new Set(rest.difference(new Set(tops)).values().filter(isFree));
  }
  return declared;
}

class NpmWorkspace {
  readonly #byFolder = new Map<string, { pkg: Package; manifest: PackageJson }>();
  #membersByName = new Map<string, Package[]>();
  #catalogs = new Map<string, Dependency[]>();

  constructor(
    private readonly tree: Tree,
    private readonly manifestFolders: ReadonlySet<string>,
    private readonly root: string,
    private readonly pnpm?: PnpmWorkspace,
  ) {}

  async read(): Promise<Package[]> {
    const { pkg: root, manifest } = await this.#add(this.root, "unlisted");
    // In pnpm, an exclusion holds wherever it stands in the list.
    const isExclusion = (glob: string) => Number(glob.startsWith("!"));
    const pnpmGlobs = this.pnpm?.packages.toSorted((a, b) => isExclusion(a) - isExclusion(b)) ?? [];
    await this.#addMembers(this.root, pnpmGlobs.length > 0 ? pnpmGlobs : manifest.workspaces);
    const members = this.#packages().slice(1);
    if (members.length === 0) return [];
    this.#membersByName = Map.groupBy(members, ({ name }) => name);
    this.#catalogs = Map.groupBy([...manifest.catalogs, ...this.pnpm?.catalogs ?? []], ({ name }) => name);

    // Node finds the root's dependencies from every member, and an override reaches any member through a third party.
    for (const member of members) member.dependencies.add(root);
    const overrides = [...manifest.overrides, ...manifest.npmOverrides, ...this.pnpm?.overrides ?? []];
    for (const [selector, wanted] of overrides) {
      const name = /(?:@[^/@>]+\/)?[^/@>]+(?=(?:@[^>/]*)?$)/.exec(selector.slice(-SELECTOR_END))?.[0] ??
        selector;
      if (wanted.startsWith("workspace:") || LOCAL_PATH.test(wanted)) await this.#link(root, name, wanted);
    }
    // This loop also meets the packages that it adds.
    for (const { pkg, manifest } of this.#byFolder.values()) {
      for (const { name, wanted } of manifest.dependencies) await this.#link(pkg, name, wanted);
    }
    return this.#packages();
  }

  #packages(): Package[] {
    return Array.from(this.#byFolder.values(), ({ pkg }) => pkg);
  }

  async #add(folder: string, role: Package["role"]) {
    const manifest = this.manifestFolders.has(folder)
      ? await readManifest(this.tree, pathInFolder(folder, "package.json"), readPackageJson)
      : readPackageJson("{}");
    const entry = { pkg: new Package("npm", role, manifest.name || folder, folder), manifest };
    this.#byFolder.set(folder, entry);
    return entry;
  }

  /** In Yarn, a member may declare members of its own. */
  async #addMembers(parent: string, globs: readonly string[]): Promise<void> {
    if (globs.length === 0) return;
    for (const folder of foldersMatching(globs, parent, this.manifestFolders)) {
      if (this.#byFolder.has(folder)) continue;
      const { manifest } = await this.#add(folder, "member");
      if (!this.pnpm) await this.#addMembers(folder, manifest.workspaces);
    }
  }

  /** Whether a plain version range means the member depends on the tool and its settings, so it always counts. */
  async #link(from: Package, name: string, wanted: string): Promise<void> {
    const isFromCatalog = wanted.startsWith("catalog:");
    const specifiers = isFromCatalog
      ? this.#catalogs.get(name)?.map(({ wanted }) => wanted) ?? [""]
      : [wanted];
    for (const specifier of specifiers) {
      const path = LOCAL_PATH.exec(specifier)?.[1];
      if (path !== undefined) {
        await this.#linkPath(from, resolvePath(isFromCatalog ? this.root : from.folder, path));
        continue;
      }
      const members = this.#membersByName.get(ALIAS.exec(specifier)?.[1] ?? name) ??
        this.#membersByName.get(name) ?? this.#membersAt(specifier);
      for (const member of members) {
        if (!this.#isOtherRelease(specifier, member)) from.dependencies.add(member);
      }
      const isRoot = name === this.#byFolder.get(this.root)!.pkg.name;
      if (members.length === 0 && specifier.startsWith("workspace:") && !isRoot) {
        from.problem = `its dependency ${name} is not in the workspace`;
      }
    }
  }

  /** Projects test against their own older releases, which they take from the registry under an alias. */
  #isOtherRelease(specifier: string, { folder }: Package): boolean {
    const wanted = MAJOR_OF_ALIAS.exec(specifier)?.[1];
    const major = this.#byFolder.get(folder)!.manifest.version?.split(".")[0];
    return Number(wanted) < Number(major);
  }

  /** Yarn's `workspace:packages/a` gives the folder from the root. */
  #membersAt(specifier: string): Package[] {
    const folder = specifier.startsWith("workspace:") && pathInFolder(this.root, specifier.split(":")[1]!);
    const entry = folder ? this.#byFolder.get(folder) : undefined;
    return entry ? [entry.pkg] : [];
  }

  async #linkPath(from: Package, path: string | undefined): Promise<void> {
    if (path === undefined) return;
    if (!this.manifestFolders.has(path)) from.inputs.add(path);
    else from.dependencies.add((this.#byFolder.get(path) ?? await this.#add(path, "unlisted")).pkg);
  }
}
