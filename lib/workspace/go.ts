// Go's packages. Every file counts, whatever its build tags, since a task may be run with any of them.
import { folderOf, foldersAbove, pathBelow, pathInFolder, resolvePath } from "../paths.ts";
import type { FoundLine, Tree } from "../change/view.ts";
import { LIMITS } from "../limits.ts";
import { type GoMod, readGoMod } from "../manifests/go_mod.ts";
import { foldersAtAndAbove, foldersWith, isWithin } from "./folders.ts";
import { type DeclaredPackages, Package, readManifest } from "./package.ts";
import { addPathsIn, findLines, isGoTest, RELATIVE_PATH_WORDS } from "./source_lines.ts";

/** `./...` passes over these folders, although their packages can be imported. */
const PASSED_OVER = /(?:^|\/)(?:testdata|vendor|[._][^/]*)(?:\/|$)/;
const EMBED = /^\s*\/\/go:embed\s(.*)/;

export async function readGo(tree: Tree, paths: readonly string[]): Promise<DeclaredPackages> {
  const modules = new Map<string, GoMod>();
  for (const folder of foldersWith(paths, "go.mod")) {
    if (PASSED_OVER.test(folder)) continue;
    modules.set(folder, await readManifest(tree, pathInFolder(folder, "go.mod"), readGoMod));
  }
  if (modules.size === 0) return { packages: [], roots: [] };
  const byFolder = packagesByFolder(paths, modules);
  const replacements = await localReplacements(tree, modules, foldersWith(paths, "go.work"));
  const prefixes = Map.groupBy(
    [...Array.from(modules, ([folder, { name = folder }]) => ({ name, folder })), ...replacements],
    ({ name }) => name,
  );
  const foldersByModule = new Map(
    prefixes.entries().map(([name, all]) => [name, [...new Set(all.map(({ folder }) => folder))]]),
  );

  const words = [
    ...foldersByModule.keys().flatMap((name) => [`"${name}`, `\`${name}`]),
    "//go:embed",
    ...RELATIVE_PATH_WORDS,
  ];
  for (const line of await findLines(tree, words, ["*.go", "*.c", "*.h", "*.cc", "*.cpp", "*.s"])) {
    const pkg = byFolder.get(folderOf(line.path));
    if (!pkg) continue;
    addEmbeds(pkg, line);
    await addPathsIn(pkg, line, tree);
    const edges = isGoTest(line.path) ? pkg.testDependencies : pkg.dependencies;
    for (const folder of foldersImported(line.text, foldersByModule)) {
      const imported = byFolder.get(folder);
      if (imported) edges.add(imported);
      // It may lie in a submodule.
      else if ((await tree.entry(folder))?.kind !== "folder") pkg.inputs.add(folder);
    }
  }
  const byModule = Map.groupBy(
    byFolder.values(),
    ({ folder }) => foldersAtAndAbove(folder).find((above) => modules.has(above))!,
  );
  for (const replacement of replacements) linkReplacement(byModule, replacement, modules);
  for (const pkg of byFolder.values()) {
    // Tests build the programs in their own testdata.
    const holder = pkg.role === "unlisted" && foldersAbove(pkg.folder).map((above) => byFolder.get(above));
    if (holder) holder.find((above) => above && above.role !== "unlisted")?.testDependencies.add(pkg);
  }
  return { packages: [...byFolder.values()], roots: [...modules.keys()] };
}

/** Any string that is an import path counts: `go run` and `go generate` name packages too. */
function foldersImported(line: string, foldersByModule: ReadonlyMap<string, string[]>): string[] {
  const strings = Array.from(line.matchAll(/["`]([^"`\s]+)(?=["`])/g), ([, text]) => text!);
  return strings.filter((text) => text.length <= LIMITS.pathCharacters).flatMap((text) =>
    foldersAtAndAbove(text).flatMap((name) =>
      foldersByModule.get(name)?.flatMap((folder) => resolvePath(folder, text.slice(name.length)) ?? []) ?? []
    )
  );
}

function packagesByFolder(paths: readonly string[], modules: ReadonlyMap<string, GoMod>) {
  const byFolder = new Map<string, Package>();
  for (const path of paths.filter((path) => path.endsWith(".go"))) {
    const folder = folderOf(path);
    const root = byFolder.has(folder) ? undefined : foldersAbove(path).find((above) => modules.has(above));
    if (root === undefined) continue;
    const below = pathBelow(root, folder);
    const name = [modules.get(root)!.name ?? root, below].filter(Boolean).join("/");
    const role = folder === "" ? "root" : "member";
    byFolder.set(folder, new Package("go", PASSED_OVER.test(folder) ? "unlisted" : role, name, folder));
  }
  return byFolder;
}

/** A module that a folder stands in for. `user` is the folder of the go.mod or go.work that says so. */
interface Replacement {
  name: string;
  folder: string;
  user: string;
  /** A go.work holds for all the modules below it. */
  isShared: boolean;
}

async function localReplacements(
  tree: Tree,
  modules: ReadonlyMap<string, GoMod>,
  workFolders: ReadonlySet<string>,
): Promise<Replacement[]> {
  const files = [...modules];
  for (const folder of workFolders) {
    files.push([folder, await readManifest(tree, pathInFolder(folder, "go.work"), readGoMod)]);
  }
  return files.flatMap(([user, { name: module, replacements }]) =>
    replacements.flatMap(({ name, newName, newVersion }) => {
      const folder = newVersion ? undefined : resolvePath(user, newName.replaceAll("\\", "/"));
      return folder === undefined ? [] : { name, folder, user, isShared: module === undefined };
    })
  );
}

/**
 * A copy of someone else's module may be imported by third parties, whose source is not here. So all that is built
 * with such a copy, or with a module that cannot be read, depends on the whole of it.
 */
function linkReplacement(
  byModule: ReadonlyMap<string, Package[]>,
  { name, folder, user, isShared }: Replacement,
  modules: ReadonlyMap<string, GoMod>,
): void {
  const ownerOf = (path: string) =>
    /^(?:(?:github|gitlab|bitbucket)\.\w+\/[^/]+|[^/.]+\.[^/]+)?/.exec(path)![0];
  const users = isShared ? [...byModule.keys()].filter((module) => isWithin(user, module)) : [user];
  for (const pkg of users.flatMap((module) => byModule.get(module) ?? [])) {
    if (!modules.has(folder) || ownerOf(pkg.name) !== ownerOf(name)) pkg.inputs.add(folder);
  }
}

/** A pattern may reach into the folders of other packages. All that lies under its fixed start counts. */
function addEmbeds(pkg: Package, { text }: FoundLine): void {
  for (const pattern of EMBED.exec(text)?.[1]?.match(/"[^"]*"|`[^`]*`|\S+/g) ?? []) {
    const fixed = pattern.replace(/["`]/g, "").replace(/^all:/, "").replace(/(?<=^|\/)[^/]*[*?[\\].*/, "");
    const isOnlyFiles = fixed === "" && /^[^/]*\.\w+$/.test(pattern);
    if (!isOnlyFiles) pkg.inputs.add(resolvePath(pkg.folder, fixed) ?? pkg.folder);
  }
}
