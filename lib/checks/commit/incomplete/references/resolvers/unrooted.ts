// Paths whose starting folder the text does not tell: a server's root, a job's working folder, a folder of templates.
import { baseName, isKind } from "../../../../../change/kinds.ts";
import { folderOf, joinPath } from "../../../../../paths.ts";
import type { Tree, TreeEntry } from "../../../../../change/view.ts";
import { allWhere, firstExisting, hasFolder, hasPathEndingIn, pathsEndingIn } from "../../tree_queries.ts";
import { NOT_A_PATH, type Resolver, rootsAround, SERVED_FOLDERS, sourcesOf } from "../lookup.ts";
import { foldersOfPeers, kindOf } from "../peers.ts";

/** Files that no program writes while it runs. */
const WRITTEN_BY_HAND =
  /\.(?:[cm]?[jt]sx?|py|rb|php|rs|(?:ba)?sh|ps1|sql|[st]?css|twig|j2|hbs|tmpl|conf|cc?|[ch]pp|h|swift|ui|qml|nix|patch)$|dockerfile[^/]*$/i;
/** These are as often a program's output or its user's input, so they count only among peers that are tracked. */
const DATA = /\.(?:json|ya?ml|toml|txt|md|csv|log|db|ini|lock)$/;
const SCRIPT = /\.(?:sh|bash|ps1)$|dockerfile/i;
const TEST_DATA = /(?:^|\/)(?:_*fixtures?_*|test[-_]?data|tests?\/(?:data|resources|assets))\//i;
const LISTS_ANY_PATHS = /fixture|mock|stories|\btesting\/|(?:lint|rubocop|codecov|labeler|dependabot)[^/]*$/i;
/** What stands before a path whose file is surely loaded: an attribute, a loading call or an interpreter. */
const LOADS =
  /(?:\b(?:src|href|poster)=["']|<file[^<>]*>|url\(["']?|(?:render|[Tt]emplate|view|[Aa]sset|static|include(?!s)|icon|image_tag|require|__dirname)\w*(?:[(,][^;()]*| ?= ?| )["']|\b(?:node|tsx|python3?|(?:ba)?sh|source|ruby|php) )$/;
/** How a shell script names its own folder. */
const OWN_FOLDER = /(?:\$\{?(?:SCRIPT_?DIR|DIR|HERE)\}?|dirname [^)]*\))"?$/i;
/** Servers answer these addresses with what they compute, store or take from packages. */
const ROUTE = /(?:^|\/)(?:api|v\d|uploads?|media|data|files?|downloads?|te?mp|libs?|admin)\//;
/** A server may offer any folder under one of these names. */
const MOUNT = /^(?:static|assets|public|app)\/(?=.*\/)/;

/** Looks for the folder that the path means: under the usual roots, where its peers are, and then anywhere. */
export const unrooted: Resolver = async (reference, from, tree) => {
  const { target, lead } = reference;
  const isAsset = /^(?:media|font|html)$/.test(kindOf(target));
  const isTestData = TEST_DATA.test(target);
  const isSource = isAsset || isTestData || WRITTEN_BY_HAND.test(target);
  const isData = !isSource && DATA.test(target);
  if (NOT_A_PATH.test(target) || (!isSource && !/\/|\.xml$/.test(target))) return undefined;
  // Other paths in a test are made up.
  if (!isTestData && (isKind(from, "test") || LISTS_ANY_PATHS.test(from))) return undefined;

  const name = target.replace(/^[~@]{0,2}\/|^\.\//, "");
  const roots = await rootsAround(tree, from, SERVED_FOLDERS);
  const guesses = roots.flatMap((root) => sourcesOf(joinPath(root, name)));
  if (await firstExisting(tree, guesses)) return undefined;
  if (isData && (await foldersOfPeers(reference, from, tree)).length === 0) return undefined;

  const isLoaded = LOADS.test(lead) || OWN_FOLDER.test(lead) || /dockerfile/i.test(name);
  // A script may have changed its folder.
  const startsAtRoot = target.startsWith("./")
    ? !SCRIPT.test(from)
    : target !== name && kindOf(name) === "media";
  const isWholeAddress = isAsset && startsAtRoot && !/[+.] ?.$|[}>]$/.test(lead);
  const hasPlace = isSource && (name.includes("/") || isLoaded || startsAtRoot);
  let folders = hasPlace
    ? await withItsKind(name, roots.map((root) => folderOf(joinPath(root, name))), tree)
    : [];
  if (folders.length === 0) folders = await foldersOfPeers(reference, from, tree);
  const mayLieAnywhere = isLoaded || isWholeAddress || !isSource;
  if (folders.length === 0 && name.includes("/") && !ROUTE.test(name) && mayLieAnywhere) {
    const namedAlike = await pathsEndingIn(tree, `${folderOf(name.replace(MOUNT, ""))}/`);
    folders = await withItsKind(name, namedAlike, tree);
    if (folders.length === 0 && isSource) folders = await forgottenFolders(name, roots, tree);
  }

  const isSatisfiedElsewhere = () => hasPathEndingIn(tree, sourcesOf(baseName(name)));
  const paths = folders.flatMap((folder) => sourcesOf(joinPath(folder, baseName(name))));
  if (paths.length > 0) return { paths, isSatisfiedElsewhere };
  // A program may as well write a picture or a page, so that a file on disk proves nothing by itself.
  const mayBeOutput = !isLoaded && !WRITTEN_BY_HAND.test(name) && /^\w/.test(target) && isKind(from, "code");
  return isSource && !mayBeOutput
    ? { paths: guesses, isLocal: () => false, isSatisfiedElsewhere }
    : undefined;
};

/** The folders that hold other files of the name's kind. A script may lie among any. */
function withItsKind(name: string, folders: readonly string[], tree: Tree): Promise<string[]> {
  const isAlike = ({ path }: TreeEntry) => SCRIPT.test(name) || kindOf(path) === kindOf(name);
  return allWhere(folders, async (folder) => (await tree.list(folder)).some(isAlike));
}

/** The path's folder under each root that has the start of it. The rest may have been forgotten with the file. */
async function forgottenFolders(name: string, roots: readonly string[], tree: Tree): Promise<string[]> {
  const top = /^\w+(?=\/.*\/)/.exec(name)?.[0];
  const likely = top ? await allWhere(roots, (root) => hasFolder(tree, joinPath(root, top))) : [];
  return likely.map((root) => folderOf(joinPath(root, name)));
}
