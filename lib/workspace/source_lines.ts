// What source files say of other folders. One search finds the few lines that matter, where reading each file of a
// large repository would take seconds.
import { folderOf, foldersAbove, resolvePath } from "../paths.ts";
import type { FoundLine, Tree } from "../change/view.ts";
import { LIMITS, TooLargeError } from "../limits.ts";
import { count } from "../words.ts";
import { isWithin } from "./folders.ts";
import type { Package } from "./package.ts";

/** A line that holds a relative path holds one of these. */
export const RELATIVE_PATH_WORDS = ["../", '".."', "'..'"];
/** It may follow a variable, as in `$CARGO_MANIFEST_DIR/../web`, but no other part of a path. */
const RELATIVE_PATH = /(?<![\w.-]|(?<!\$\w*)[\w.]\/)(?:\.\/)?\.\.\/[^\s"'`);,]*/g;
const BETWEEN_PARTS = /["'](?:, ?|\)\.join\()["']/g;
const COMMENT_WITHOUT_STRING = /^\s*\/\/(?!go:)[^"]*$/;

/** Every line that holds one of the words. */
export async function findLines(tree: Tree, words: string[], globs: string[]): Promise<FoundLine[]> {
  const lines = await tree.search(words, globs, { most: LIMITS.workspaceLines + 1, withBinaries: true });
  if (lines.length <= LIMITS.workspaceLines) return lines;
  throw new TooLargeError("the workspace", `${count(LIMITS.workspaceLines, "import")} of its own packages`);
}

/** The paths with `../` in a line, where `join("..", "a")` is read as `"../a"`. */
export function relativePathsIn(line: string): RegExpExecArray[] {
  const joined = /["']\.\.["']/.test(line) ? line.replace(BETWEEN_PARTS, "/") : line;
  return [...joined.matchAll(RELATIVE_PATH)];
}

export function isGoTest(path: string): boolean {
  return path.endsWith("_test.go");
}

/**
 * Adds to a package's inputs what a line names by a path with `../`, as in `include_str!` or a test's fixtures.
 * Such a path starts from the file or from the package. Of one that is completed at run time, the part that exists
 * counts.
 */
export async function addPathsIn(pkg: Package, { path, text }: FoundLine, tree: Tree): Promise<void> {
  if (COMMENT_WITHOUT_STRING.test(text)) return;
  for (const [relative] of relativePathsIn(text)) {
    for (const start of new Set([folderOf(path), pkg.folder])) {
      const target = resolvePath(start, relative);
      if (target === undefined || isWithin(pkg.folder, target) && pkg.folder !== "") continue;
      for (const known of [target, ...foldersAbove(target)]) {
        if (isWithin(known, pkg.folder)) break;
        if (!await tree.entry(known)) continue;
        (isGoTest(path) ? pkg.testInputs : pkg.inputs).add(known);
        break;
      }
    }
  }
}
