// The settings that send a JavaScript specifier to a path of the repository.
import { folderOf, joinPath } from "../../../../../paths.ts";
import { stringsIn } from "../../../../../words.ts";
import { remembered, type Tree } from "../../../../../change/view.ts";
import { type Lookup, readJson, rootsAround } from "../lookup.ts";
import { anyOf, hasFolder, nearestFile } from "../../tree_queries.ts";

/** Where a file of another package of the workspace is, if that package's folder has the last part of its name. */
export async function workspacePaths(specifier: string, from: string, tree: Tree): Promise<string[]> {
  const [, name, shortName, subpath] = /^(@[^/]+\/([^/]+))\/(.+)/.exec(specifier) ?? [];
  for (const root of name ? await rootsAround(tree, from, "packages libs") : []) {
    const folder = joinPath(root, shortName!);
    if (!await tree.entry(`${folder}/package.json`)) continue;
    const manifest = await readJson<{ name: unknown; exports: unknown }>(tree, `${folder}/package.json`);
    if (manifest.name !== name) continue;
    const paths = manifest.exports
      ? applyMap(manifest.exports, `./${subpath}`)
      : [subpath!, `src/${subpath}`];
    return paths.map((path) => joinPath(folder, path));
  }
  return [];
}

/** Where `imports` in package.json, or `paths` and `baseUrl` in tsconfig.json, send a specifier. */
export async function mappedPaths(specifier: string, from: string, tree: Tree): Promise<Lookup | undefined> {
  const manifest = await nearestFile(tree, from, "package.json");
  const { imports } = specifier.startsWith("#") ? await readJson<{ imports: unknown }>(tree, manifest) : {};
  const imported = applyMap(imports, specifier).filter((path) => path.startsWith("./"));
  if (imported.length > 0) return { paths: imported.map((path) => joinPath(folderOf(manifest!), path)) };

  const config = await nearestFile(tree, from, "tsconfig.json", "jsconfig.json");
  const { baseUrl, paths, pathsFolder = "" } = await compilerOptions(tree, config);
  const mapped = applyMap(paths, specifier).map((path) => joinPath(baseUrl ?? pathsFolder, path));
  const isAlias = /^(?:[~#$]|@\/)/.test(specifier);
  if (mapped.length === 0 && baseUrl !== undefined && !isAlias) mapped.push(joinPath(baseUrl, specifier));
  if (mapped.length === 0) return undefined;
  // Where the mapping finds nothing, an installed package of that name is used.
  const isLocal = () =>
    isAlias || anyOf(mapped, (path) => folderOf(path) !== baseUrl && hasFolder(tree, folderOf(path)));
  return { paths: mapped, isLocal };
}

/** The values of every key that matches, where `*` stands for any text. */
function applyMap(map: unknown, specifier: string): string[] {
  return Object.entries(map ?? {}).flatMap(([key, values]) => {
    const [start = "", end] = key.split("*");
    if (end === undefined) return key === specifier ? stringsIn(values) : [];
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) return [];
    const rest = specifier.slice(start.length, specifier.length - end.length);
    return stringsIn(values).map((value) => value.replace("*", () => rest));
  });
}

interface CompilerOptions {
  /** From the repository's root. */
  baseUrl?: string;
  paths?: unknown;
  /** The folder of the file that sets `paths`. */
  pathsFolder?: string;
}

const MOST_EXTENDED = 5;

function compilerOptions(tree: Tree, config: string | undefined, depth = 0): Promise<CompilerOptions> {
  return remembered(tree, `options ${depth} ${config}`, async () => {
    if (!config || depth > MOST_EXTENDED) return {};
    const json = await readJson<{ extends: unknown; compilerOptions: Record<string, unknown> }>(tree, config);
    const folder = folderOf(config);
    const options: CompilerOptions = {};
    for (const base of stringsIn(json.extends).filter((path) => path.startsWith("."))) {
      const path = joinPath(folder, base).replace(/(?:\.json)?$/, ".json");
      Object.assign(options, await compilerOptions(tree, path, depth + 1));
    }
    const { baseUrl, paths } = json.compilerOptions ?? {};
    if (typeof baseUrl === "string") options.baseUrl = joinPath(folder, baseUrl);
    return paths ? { ...options, paths, pathsFolder: folder } : options;
  });
}
