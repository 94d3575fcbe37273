import ignore from "ignore";
import { foldersAbove, pathBelow, pathInFolder } from "../paths.ts";
import { remembered, type Tree } from "./view.ts";

/** What a `.gitignore` says of a path: `excepted` where a `!` line names it. */
export interface IgnoreRule {
  verdict: "ignored" | "excepted";
  file: string;
  /** The line that ignores it. */
  pattern: string;
}

/** The rule of the nearest `.gitignore` in the tree that speaks of a path. A folder ends in `/`. */
export async function gitignoreRule(tree: Tree, path: string): Promise<IgnoreRule | undefined> {
  for (const folder of foldersAbove(path.replace(/\/$/, ""))) {
    const file = pathInFolder(folder, ".gitignore");
    const rules = await remembered(
      tree,
      `rules ${file}`,
      async () => ignore({ ignorecase: false, allowRelativePaths: true }).add(await tree.read(file) ?? ""),
    );
    const { ignored, unignored, rule } = rules.test(pathBelow(folder, path));
    if (ignored || unignored) {
      return { verdict: ignored ? "ignored" : "excepted", file, pattern: rule?.pattern.trim() ?? "" };
    }
  }
}

export async function gitignoreVerdict(tree: Tree, path: string): Promise<IgnoreRule["verdict"] | undefined> {
  return (await gitignoreRule(tree, path))?.verdict;
}
