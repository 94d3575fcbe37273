// A test key or a default that a project has chosen to keep gets copied into file after file.
import { baseName, extensionOf } from "../../change/kinds.ts";
import type { Tree } from "../../change/view.ts";
import type { Finding } from "../result.ts";

/** A shorter value may be in the tree by chance, as a name or a word. */
const SHORTEST = 16;
/** Git takes hundreds of bytes of memory for each character that it searches for. */
const MOST_SEARCHED = 500;
const MOST_VALUES = 100;
const MOST_FILES_READ = 20;

/** The findings whose value, given by its lines, is in a file of the same type in the tree. */
export async function findCopies(values: ReadonlyMap<Finding, string[]>, tree: Tree): Promise<Finding[]> {
  const sought = [...values].slice(0, MOST_VALUES).flatMap(([finding, lines]) => {
    const { path } = finding.location!;
    // Keys of one type start and end alike.
    const middle = lines[lines.length >> 1]!.slice(-MOST_SEARCHED);
    const glob = `*${extensionOf(path) ? `.${extensionOf(path)}` : baseName(path)}`;
    return middle.length >= SHORTEST ? { finding, lines, middle, glob } : [];
  });
  const found = await tree.search(sought.map(({ middle }) => middle), sought.map(({ glob }) => glob));
  const paths = [...new Set(found.map(({ path }) => path))].slice(0, MOST_FILES_READ);
  const texts = await Promise.all(paths.map((path) => tree.read(path)));
  return sought.filter(({ lines }) => texts.some((text) => lines.every((line) => text?.includes(line))))
    .map(({ finding }) => finding);
}
