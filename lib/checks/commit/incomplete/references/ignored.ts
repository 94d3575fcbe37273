import type { IgnoreRule } from "../../../../change/gitignore.ts";
import { extensionOf } from "../../../../change/kinds.ts";
import { folderOf } from "../../../../paths.ts";
import type { Tree } from "../../../../change/view.ts";
import { anyOf } from "../tree_queries.ts";

/** Folders that stock ignore files list, and that people also keep source in. */
const COMMON_SOURCE_FOLDER =
  /^(?:lib|data|logs?|models?|cache|storage|uploads?|downloads|media|env|debug|coverage|reports?|backups?|parts|var|db|tests?|packages)\/?$/i;
const SOURCE = /(?<!\.d)\.(?:tsx?|jsx|vue|svelte|py|rb|rs|go|java|kt|php)$|\bsrc\/.*\.js$/;
/** Tools write their output near the top of a project or of its sources. */
const DEEP_IN_SOURCE = /\bsrc\/.*\/.*\//;
/** A rule such as `*.png` or `*.jar` is meant for screenshots and output, not for these. */
const NEVER_BUILT = /\.(?:png|jpe?g|gif|svg|webp|ico|patch)$|gradle-wrapper\.jar$/;

export async function ruleIgnoring(tree: Tree, path: string): Promise<IgnoreRule | undefined> {
  const { gitignoreRule } = await import("../../../../change/gitignore.ts");
  const rule = await gitignoreRule(tree, path);
  return rule?.verdict === "ignored" ? rule : undefined;
}

/** Whether a rule says that the file which `from` refers to, at one of the paths, is to stay out of the repository. */
export async function isIgnoredOnPurpose(
  tree: Tree,
  paths: readonly string[],
  from: string,
): Promise<boolean> {
  const judged = new Set<string>();
  for (const path of paths) {
    const rule = await ruleIgnoring(tree, path);
    // `*.js` says nothing about an import that a `.ts` file would satisfy.
    if (!rule || (path !== paths[0] && /\*\.[\w.[\]]+$/.test(rule.pattern))) continue;
    // A rule is judged by the likeliest path that it hides.
    if (judged.has(rule.pattern)) continue;
    judged.add(rule.pattern);
    if (!isTooBroad(rule, path) && !await isBrokenNearby(tree, rule, path, from)) return true;
  }
  return false;
}

/** Whether tracked files break the rule: the one that refers, or those of the same kind beside the path. */
async function isBrokenNearby(
  tree: Tree,
  { pattern }: IgnoreRule,
  path: string,
  from: string,
): Promise<boolean> {
  const misses = async (tracked: string) => (await ruleIgnoring(tree, tracked))?.pattern !== pattern;
  if (!pattern.includes("*") && !await misses(from)) return true;
  const kindOf = (file: string) => extensionOf(file).replace(/(?<=^[jt]s)x$/, "");
  const neighbours = (await tree.list(folderOf(path))).map(({ path }) => path)
    .filter((other) => kindOf(other) !== "" && kindOf(other) === kindOf(path));
  return neighbours.length >= 2 && !await anyOf(neighbours, misses);
}

/** Whether a rule that is meant for other files also hides this one, as `lib/` does with source further down. */
function isTooBroad({ file, pattern }: IgnoreRule, path: string): boolean {
  // In the file's own folder, such a rule is meant for just these files.
  if (/^\*\.?\w+$/.test(pattern)) {
    return NEVER_BUILT.test(path) && (file === ".gitignore" || folderOf(file) !== folderOf(path));
  }
  const below = path.slice(file.length - ".gitignore".length);
  const folder = pattern.toLowerCase().replace(/\/?$/, "/");
  const start = `/${below.toLowerCase()}`.indexOf(`/${folder}`);
  if (start <= 0 || !SOURCE.test(below)) return false;
  return COMMON_SOURCE_FOLDER.test(pattern) ||
    (/^\w+\/$/.test(folder) && DEEP_IN_SOURCE.test(below.slice(0, start)));
}
