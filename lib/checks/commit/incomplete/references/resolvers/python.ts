import { baseName, isKind } from "../../../../../change/kinds.ts";
import { folderOf, joinPath, pathInFolder } from "../../../../../paths.ts";
import { remembered, type Tree } from "../../../../../change/view.ts";
import { type Lookup, type Resolver, rootsAround, withEndings } from "../lookup.ts";
import {
  allWhere,
  anyOf,
  apparentReferencesIn,
  exists,
  firstExisting,
  firstWhere,
  hasFolder,
  hasPathEndingIn,
} from "../../tree_queries.ts";

/** A module, a package, or what a compiled module is built from. */
const MODULE_ENDINGS = ".py /__init__.py / .pyi .pyx .c .cpp";
/** With one of these, a package may have names that its text does not show. */
const DYNAMIC_NAMES = /import \*|__getattr__|globals\(\)|sys\.modules|__path__|setattr\(|lazy/i;

export const python: Resolver = async ({ target, member }, from, tree) => {
  const dots = /^\.*/.exec(target)![0].length;
  const module = target.slice(dots).replaceAll(".", "/");
  const lookup = dots > 0
    ? { paths: withEndings(joinPath(folderOf(from), "../".repeat(dots - 1), module), MODULE_ENDINGS) }
    : await remembered(tree, `python ${module} ${from}`, () => absoluteLookup(module, from, tree));
  if (!member) return module ? lookup : undefined;

  const found = await firstExisting(tree, lookup.paths);
  if (!found || !/\/(?:__init__\.py)?$/.test(found) || /^[A-Z]|^__/.test(member)) return undefined;
  const paths = withEndings(joinPath(folderOf(found), member), MODULE_ENDINGS);
  if (await firstExisting(tree, paths) || await definesName(tree, folderOf(found), member)) return undefined;
  const isSatisfiedElsewhere = async () =>
    dots === 0 && await hasPathEndingIn(tree, withEndings(`${module}/${member}`, MODULE_ENDINGS));
  return { ...lookup, paths, isSatisfiedElsewhere };
};

async function absoluteLookup(module: string, from: string, tree: Tree): Promise<Lookup> {
  const [top = "", second] = module.split("/");
  const names = withEndings(module, MODULE_ENDINGS);
  const roots = (await rootsAround(tree, from, "src")).toReversed();
  // A project's folder often has the name of the package in it.
  const root = await firstWhere(roots, (root) => isPackage(tree, joinPath(root, top))) ??
    await firstWhere(roots, (root) => hasFolder(tree, joinPath(root, top)));
  const src = root === undefined && second && await renamedPackage(top, from, tree);
  if (src) return { paths: withEndings(src + module.slice(top.length), MODULE_ENDINGS) };
  const isLocal = () =>
    root === undefined
      ? !second && isNamedAsOwn(top, from)
      : remembered(tree, `own ${top} ${from}`, () => isOwnPackage(root, top, from, tree));
  // A package's own folder is seldom on the search path.
  const likely = second && await isLocal()
    ? [root!]
    : await allWhere(roots, async (root) => !await isPackage(tree, root));
  const paths = likely.flatMap((root) => names.map((name) => pathInFolder(root, name)));
  return { paths, isLocal, isSatisfiedElsewhere: () => hasPathEndingIn(tree, names) };
}

/** Whether a module has a name that no installed package would have, such as `utils`, or `train_utils` in train.py. */
function isNamedAsOwn(module: string, from: string): boolean {
  return /^(?:utils?|helpers?|common|constants)$/.test(module) ||
    module.startsWith(baseName(from).replace(/\.py$/, "_"));
}

/**
 * A folder may only share its name with an installed package, as `alembic/` and `docker/` do. It is what is imported
 * if it is a package of the top level, or if the file imports something else from it that is there.
 */
async function isOwnPackage(root: string, name: string, from: string, tree: Tree): Promise<boolean> {
  const folder = pathInFolder(root, name);
  // Folders of tests are named after what they test, such as `email`.
  if (await isPackage(tree, folder) && !await isPackage(tree, root) && !isKind(`${root}/`, "test")) {
    return true;
  }
  return anyOf(await apparentReferencesIn(tree, from), async ({ target, member }) => {
    const [top, second = member] = target.split(".");
    return top === name && !!await firstExisting(tree, withEndings(`${folder}/${second}`, ".py /"));
  });
}

/** The `src` folder, if a build installs it under this name: it has most of what the file imports from there. */
async function renamedPackage(name: string, from: string, tree: Tree): Promise<string | undefined> {
  const src = /^(?:.*\/)?src(?=\/)/.exec(from)?.[0];
  if (!src || !await isPackage(tree, src)) return undefined;
  const own = (await apparentReferencesIn(tree, from)).filter(({ target }) => target.startsWith(`${name}.`));
  const paths = new Set(own.map(({ target }) => src + target.slice(name.length).replaceAll(".", "/")));
  const found = await allWhere([...paths], (path) => exists(tree, `${path}.py`));
  return found.length > Math.max(2, paths.size / 2) ? src : undefined;
}

async function isPackage(tree: Tree, folder: string): Promise<boolean> {
  return folder !== "" && await exists(tree, `${folder}/__init__.py`);
}

/** Whether the package's `__init__.py` has the name, other than by importing a module of that name from itself. */
async function definesName(tree: Tree, folder: string, name: string): Promise<boolean> {
  const text = await tree.read(joinPath(folder, "__init__.py")) ?? "";
  const rest = text.replace(
    /^from \. import (?:\([^()]*\)|.*)|^__all__ = \[[^[\]]*\]/gm,
    (statement) => statement.match(/ as \w+/g)?.join("") ?? "",
  );
  return DYNAMIC_NAMES.test(rest) || new RegExp(`\\b${RegExp.escape(name)}\\b`).test(rest);
}
