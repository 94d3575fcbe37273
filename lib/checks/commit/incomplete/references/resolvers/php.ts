import { folderOf, joinPath } from "../../../../../paths.ts";
import { stringsIn } from "../../../../../words.ts";
import { readJson, type Resolver, withEndings } from "../lookup.ts";
import { anyOf, globsAround, hasFolder, nearestFile } from "../../tree_queries.ts";

type Composer = Record<"autoload" | "autoload-dev", { "psr-4"?: object }>;

/** Follows the PSR-4 prefixes of composer.json. */
export const phpClass: Resolver = async ({ target }, from, tree) => {
  const manifest = await nearestFile(tree, from, "composer.json");
  const composer = await readJson<Composer>(tree, manifest);
  const prefixes = [composer.autoload, composer["autoload-dev"]].flatMap((part) =>
    Object.entries(part?.["psr-4"] ?? {})
  );
  const places = prefixes.filter(([prefix]) => prefix && target.startsWith(prefix)).flatMap(
    ([prefix, folders]) => {
      const names = target.slice(prefix.length).split("\\");
      return stringsIn(folders).map((folder) => ({ root: joinPath(folderOf(manifest!), folder), names }));
    },
  );
  if (places.length === 0) return undefined;
  const name = places[0]!.names.at(-1)!;
  return {
    paths: places.flatMap(({ root, names }) => withEndings(joinPath(root, ...names), ".php /")),
    // Packages of one vendor may share a prefix, so the first name after it must be a folder here.
    isLocal: () =>
      target.startsWith("App\\") ||
      anyOf(places, ({ root, names }) => hasFolder(tree, joinPath(root, names.length > 1 ? names[0]! : ""))),
    async isSatisfiedElsewhere() {
      // PHP loads a class only when it is used.
      const uses = (await tree.read(from))?.match(new RegExp(`\\b${name}\\b`, "g")) ?? [];
      if (uses.length < 2) return true;
      const namespace = `namespace ${target.slice(0, -name.length - 1)};`;
      const declaration = new RegExp(`\\b(?:class|interface|trait|enum) ${name}\\b`);
      const lines = await tree.search([` ${name}`], await globsAround(tree, from, ["*.php"]));
      const declaring = lines.filter(({ text }) => declaration.test(text));
      return anyOf(declaring, async ({ path }) => !!(await tree.read(path))?.includes(namespace));
    },
  };
};

export const bladeView: Resolver = async ({ target }, from, tree) => {
  const artisan = await nearestFile(tree, from, "artisan");
  if (!artisan) return undefined;
  const views = joinPath(folderOf(artisan), "resources/views");
  const paths = withEndings(joinPath(views, target.replaceAll(".", "/")), ".blade.php .php .twig");
  return { paths, isLocal: () => hasFolder(tree, views) };
};
