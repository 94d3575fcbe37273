// Where the text does not tell whether a name is a file of the repository, the names like it in the same file do.
import { baseName, extensionOf, isImageOrFont } from "../../../../change/kinds.ts";
import { folderOf } from "../../../../paths.ts";
import { remembered, type Tree } from "../../../../change/view.ts";
import type { Reference } from "../../../../syntax/imports/references.ts";
import { apparentReferencesIn, pathsEndingIn } from "../tree_queries.ts";

const LEAST_PEERS = 2;
/** The share of the peers that must be files of the repository. */
const LEAST_FOUND = 0.75;

/** The extension, but one word for all fonts, and one for all pictures and sounds. */
export function kindOf(path: string): string {
  if (/\.(?:woff2?|[ot]tf|eot)$/.test(path)) return "font";
  return isImageOrFont(path) || /\.(?:svg|mp[34]|wav|ogg|webm)$/.test(path) ? "media" : extensionOf(path);
}

/** Peers name the same kind of file in the same folder. Without a folder, they also follow the same word. */
function shapeOf({ form, target, lead }: Reference): string {
  return `${form} ${kindOf(target)} ${folderOf(target) || lead.match(/\w+/g)?.at(-1)}`;
}

/** The folders that hold the files which the reference's peers name. None if too few of those are in the tree. */
export async function foldersOfPeers(reference: Reference, from: string, tree: Tree): Promise<string[]> {
  const references = await apparentReferencesIn(tree, from);
  const shape = shapeOf(reference);
  const peers = remembered(tree, `shapes ${from}`, () => Map.groupBy(references, shapeOf)).get(shape) ?? [];
  return remembered(tree, `peers ${from} ${shape}`, async () => {
    // The reference itself is among the names.
    const names = [...new Set(peers.map(({ target }) => baseName(target)))];
    const least = Math.max(LEAST_PEERS, (names.length - 1) * LEAST_FOUND);
    const found = names.length > least
      ? await Promise.all(names.map((name) => pathsEndingIn(tree, name)))
      : [];
    if (found.filter((paths) => paths.length > 0).length < least) return [];
    const byFolder = [...Map.groupBy(found.flat(), folderOf)];
    return byFolder.sort(([, a], [, b]) => b.length - a.length).map(([folder]) => folder);
  });
}
