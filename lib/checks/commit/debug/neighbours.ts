import { extensionOf, isTest } from "../../../change/kinds.ts";
import type { Tree } from "../../../change/view.ts";
import { folderOf } from "../../../paths.ts";
import type { CodeFile } from "./code_lines.ts";

/** Whether none of a folder's files print, or at least half. `mixed` also stands for too few files to tell. */
export type FolderHabit = "silent" | "mixed" | "printing";

const MOST_NEIGHBOURS = 8;
const FEWEST_NEIGHBOURS = 2;

/** How a few files of the same type beside this one print. They are not lexed, since a guess is enough. */
export async function folderHabit({ file: { path }, language }: CodeFile, tree: Tree): Promise<FolderHabit> {
  const neighbours = (await tree.list(folderOf(path))).map((entry) => entry.path).filter((other) =>
    other !== path && extensionOf(other) === extensionOf(path) && isTest(other) === isTest(path)
  );
  if (neighbours.length < FEWEST_NEIGHBOURS) return "mixed";
  const texts = await Promise.all(neighbours.slice(0, MOST_NEIGHBOURS).map((other) => tree.read(other)));
  const printing = texts.filter((text) =>
    text?.match(/^[ \t]*\w.{0,200}/gm)?.some((line) => language.print?.test(line.trim()))
  );
  if (printing.length === 0) return "silent";
  return printing.length >= texts.length / 2 ? "printing" : "mixed";
}
