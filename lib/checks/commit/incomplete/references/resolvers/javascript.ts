import { extensionOf } from "../../../../../change/kinds.ts";
import { folderOf, joinPath, pathInFolder } from "../../../../../paths.ts";
import type { Tree } from "../../../../../change/view.ts";
import { type Resolver, rootsAround, underRoots, withEndings } from "../lookup.ts";
import { anyOf, firstExisting, nearestFile } from "../../tree_queries.ts";
import { mappedPaths, workspacePaths } from "./javascript_maps.ts";
import { unrooted } from "./unrooted.ts";

/** React Native picks a file by platform. */
const PLATFORMS = ["native", "ios", "android", "web"].flatMap((name) =>
  withEndings(name, ".ts .tsx .js .jsx")
);
const RARER = [
  ..."vue svelte json mjs cjs mts cts d.ts node coffee css scss less mdx".split(" "),
  ...PLATFORMS,
];
/** Aliases that a bundler or a framework usually sets for the folder of sources. */
const USUAL_ALIAS = /^(?:\/?@@?|~~?|\$lib)\//;
/** Modules that SvelteKit and Nuxt supply, whatever folders the project has. */
const FRAMEWORK_MODULE = /^(?:\$app|\$env|#app|#build)\//;
const LIKELIEST_NAMES = 2;
const SOURCE_FOLDERS = "src app src/lib resources/js app/javascript";

export const javascript: Resolver = async (reference, from, tree) => {
  // Webpack's loaders stand before a `!`.
  const specifier = reference.target.replace(/^.*!(?=\.)/, "").replace(/(?<=.)[?#].*/, "");
  // A colon or a `!` names a protocol or a plug-in, and frameworks write `$types` and `+types` themselves.
  if (/[:!*{<\\]|\/[$+]types\b|^\/\//.test(specifier)) return undefined;
  const filesOf = (path: string) => moduleFiles(path, from);
  if (/^\.\.?(?:\/|$)/.test(specifier)) return { paths: filesOf(joinPath(folderOf(from), specifier)) };
  if (!/^#|\//.test(specifier)) return undefined;

  const amongSources = async (path: string) =>
    underRoots(tree, await rootsAround(tree, from, SOURCE_FOLDERS), filesOf(path));
  if (USUAL_ALIAS.test(specifier)) {
    const path = specifier.replace(USUAL_ALIAS, "");
    // The usual place nearly always has the file, which saves trying the rarer names and parsing the settings.
    const roots = await rootsAround(tree, from, SOURCE_FOLDERS);
    for (const name of filesOf(path).slice(0, LIKELIEST_NAMES)) {
      if (await firstExisting(tree, roots.map((root) => joinPath(root, name)))) return undefined;
    }
    const { paths, isSatisfiedElsewhere } = await amongSources(path);
    const mapped = await firstExisting(tree, paths) ? undefined : await mappedPaths(specifier, from, tree);
    return mapped ? { paths: mapped.paths.flatMap(filesOf) } : { paths, isSatisfiedElsewhere };
  }
  if (specifier.startsWith("/")) return unrooted(reference, from, tree);
  const inWorkspace = await workspacePaths(specifier, from, tree);
  if (inWorkspace.length === 0 && await isDependency(specifier, from, tree)) return undefined;
  const mapped = await mappedPaths(specifier, from, tree);
  if (inWorkspace.length > 0) return { paths: [...inWorkspace, ...mapped?.paths ?? []].flatMap(filesOf) };
  if (mapped) return { ...mapped, paths: mapped.paths.flatMap(filesOf) };
  if (FRAMEWORK_MODULE.test(specifier)) return undefined;
  // A bundler's own settings may make an alias of a folder of sources, as `@components` or `services`.
  const guess = await amongSources(specifier.replace(/^[@~$#]/, ""));
  if (from.endsWith(".d.ts") || !await guess.isLocal()) return undefined;
  // A workspace shares the packages that any of its members asks for.
  const isInstalled = async () => (await tree.search([listingOf(specifier)], ["*package.json"])).length > 0;
  return { ...guess, isSatisfiedElsewhere: async () => await guess.isSatisfiedElsewhere() || isInstalled() };
};

/** How package.json lists the specifier's package. */
function listingOf(specifier: string): string {
  return `"${/^(?:@[^/]*\/)?[^/]*/.exec(specifier)![0]}":`;
}

async function isDependency(specifier: string, from: string, tree: Tree): Promise<boolean> {
  const isListedIn = async (path: string) => !!(await tree.read(path))?.includes(listingOf(specifier));
  return !specifier.startsWith("#") &&
    anyOf([await nearestFile(tree, from, "package.json") ?? "", "package.json"], isListedIn);
}

/** The files that a module's path may stand for. */
function moduleFiles(path: string, from: string): string[] {
  const isTypeScript = /^[cm]?ts/.test(extensionOf(from));
  const extensions = [...(isTypeScript ? "ts tsx js jsx" : "js jsx ts tsx").split(" "), ...RARER];
  const [, stem, prefix] = /^(.*)\.([cm]?)jsx?$/.exec(path) ?? [];
  const sources = stem ? withEndings(stem, `.${prefix}ts .tsx .jsx .d.${prefix}ts`) : [];
  const completed = [
    ...extensions.map((extension) => `${path}.${extension}`),
    ...extensions.map((extension) => pathInFolder(path, `index.${extension}`)),
    joinPath(path, "package.json"),
  ];
  if (stem) return isTypeScript ? [...sources, path, ...completed] : [path, ...sources, ...completed];
  return /\.(?:vue|svelte|astro|json|s?css|less|svg|png|jpe?g|html|mdx?|[cm]?tsx?)$/.test(path)
    ? [path, ...completed]
    : [...completed, path];
}
