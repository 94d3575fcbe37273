// What JavaScript packages use of each other without declaring it: by a relative path, by a name that the package
// manager hoists, or by an alias in a shared tsconfig.json.
import { parse } from "jsonc-parser";
import { folderOf, foldersAbove, resolvePath } from "../paths.ts";
import type { FoundLine, Tree } from "../change/view.ts";
import { ignoringFailure } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { foldersAtAndAbove } from "./folders.ts";
import { Package } from "./package.ts";
import { findLines, RELATIVE_PATH_WORDS, relativePathsIn } from "./source_lines.ts";

const SOURCES = (
  ".js .jsx .ts .tsx .[cm][jt]s .vue .svelte .astro .mdx .html .css .scss .less .sh package.json config*.json rc.json"
).split(" ").map((ending) => `*${ending}`);
const TYPESCRIPT_SETTINGS = /(?:^|\/)[jt]sconfig[\w.-]*\.json$/;
const TEST_FILE = /\.(?:test|spec)\.\w+$/;
const COMMENT = /^\s*(?:\/\/(?!\/ *<reference)|\* )/;
const IMPORT_KEYWORDS = ["from", "import", "require", "mock", "@use", "extends", "types"];
const BEFORE_IMPORT = RegExp(`(?<!\\w)(?:${IMPORT_KEYWORDS.join("|")})(?:\\.resolve)?["( :=]{0,4}$`);
const MOST_NAMES_SEARCHED = 30;
const STRING = /["'`]([^"'`\s]+)(?=["'`])/g;

/** Links the packages by what their files name. Gives a package for each outside folder that links two of them. */
export async function linkNpmImports(
  tree: Tree,
  paths: readonly string[],
  workspace: { packages: readonly Package[]; holdersOf(path: string): Package[] },
): Promise<Package[]> {
  const members = workspace.packages.filter(({ tool, role }) => tool === "npm" && role === "member");
  if (members.length === 0) return [];
  const owners = new Owners(members);
  const hasCrates = workspace.packages.some(({ tool }) => tool === "cargo");
  const names = Map.groupBy([
    ...members.map(({ name, folder }) => ({ name, path: folder })),
    ...await readAliases(
      tree,
      paths.filter((path) => TYPESCRIPT_SETTINGS.test(path) && owners.of(path)?.role !== "member"),
    ),
  ], ({ name }) => name);
  for (const line of await findLines(tree, searchWords([...names.keys()]), SOURCES)) {
    const pkg = owners.of(line.path);
    if (!pkg || COMMENT.test(line.text)) continue;
    const named = importedNames(line).flatMap((name) => names.get(name)?.map(({ path }) => path) ?? []);
    const edges = TEST_FILE.test(line.path) ? pkg.testDependencies : pkg.dependencies;
    for (const path of [...named, ...relativeTargets(line, pkg)]) {
      const used = owners.of(path);
      if (used && used !== pkg) edges.add(used);
      // It may be built by another tool, as WebAssembly is from a crate.
      const [holder] = hasCrates ? workspace.holdersOf(`${path}/any`) : [];
      if (holder?.tool === "cargo") edges.add(holder);
    }
  }
  return [...owners.outside.values()];
}

/** Gives each path its nearest member, or else a package that stands for the topmost folder that holds no member. */
class Owners {
  readonly outside = new Map<string, Package>();
  readonly #known = new Map<string, Package | undefined>();
  readonly #members: ReadonlyMap<string, Package>;
  readonly #aroundMembers: ReadonlySet<string>;

  constructor(members: readonly Package[]) {
    this.#members = new Map(members.map((pkg) => [pkg.folder, pkg]));
    this.#aroundMembers = new Set(members.flatMap(({ folder }) => foldersAbove(folder)));
  }

  of(path: string): Package | undefined {
    return this.#known.getOrInsertComputed(path, () => {
      const places = foldersAtAndAbove(path);
      const member = places.map((place) => this.#members.get(place)).find(Boolean);
      // An import may leave out a file's extension.
      const top = places.findLast((place) => !this.#aroundMembers.has(place))?.replace(/(?<=[^/])\.\w+$/, "");
      if (member || top === undefined) return member;
      return this.outside.getOrInsertComputed(top, () => new Package("npm", "unlisted", top, top));
    });
  }
}

/** Git's search slows with each word. So a scope stands for all of its names, and many names for any import. */
function searchWords(names: readonly string[]): string[] {
  const starts = [...new Set(names.map((name) => name.split("/")[0]!))];
  const quoted = (texts: string[]) => texts.flatMap((text) => [`"${text}`, `'${text}`]);
  const imports = starts.length > MOST_NAMES_SEARCHED
    ? [...quoted(["@"]), ...IMPORT_KEYWORDS]
    : quoted(starts);
  return [...RELATIVE_PATH_WORDS, ...imports];
}

/** The names that a line may import, and each start of one. A name without a scope may be any word, so it needs a keyword. */
function importedNames({ path, text }: FoundLine): string[] {
  // A manifest's dependencies are known already, and to define an alias is not to use it.
  const values = path.endsWith(".json") ? text.replace(/"@[^"]*":/g, "") : text;
  return values.matchAll(STRING).filter(({ 1: name, index }) =>
    name!.length <= LIMITS.pathCharacters &&
    (name!.startsWith("@") || followsKeyword(values, index))
  ).flatMap(([, name]) => foldersAtAndAbove(name!)).toArray();
}

/** An import starts from its file. Any other path may also start from the package, where its scripts run. */
function relativeTargets({ path, text }: FoundLine, pkg: Package): string[] {
  return relativePathsIn(text).flatMap(({ 0: relative, index, input }) => {
    const starts = followsKeyword(input, index - 1) ? [folderOf(path)] : [folderOf(path), pkg.folder];
    return starts.flatMap((start) => resolvePath(start, relative) ?? []);
  });
}

function followsKeyword(text: string, quoteAt: number): boolean {
  return BEFORE_IMPORT.test(text.slice(Math.max(0, quoteAt - 20), quoteAt));
}

/** The entries of `compilerOptions.paths`, without their wildcards. */
async function readAliases(tree: Tree, settingsFiles: readonly string[]) {
  const aliases = [];
  const fixedStart = (pattern: unknown) => typeof pattern === "string" ? pattern.replace(/\/?\*.*/, "") : "";
  for (const file of settingsFiles) {
    const text = await tree.read(file) ?? "";
    const { baseUrl, paths } = ignoringFailure(() => parse(text).compilerOptions) ?? {};
    for (const [alias, targets] of Object.entries(paths ?? {})) {
      for (const target of fixedStart(alias) ? [targets].flat() : []) {
        const path = resolvePath(folderOf(file), `${fixedStart(baseUrl)}/${fixedStart(target)}`);
        if (path !== undefined) aliases.push({ name: fixedStart(alias), path });
      }
    }
  }
  return aliases;
}
