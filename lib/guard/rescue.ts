import { type Change, pathsOf } from "../change/change.ts";
import { baseName } from "../change/kinds.ts";
import { inBatches } from "../git/batches.ts";
import type { Repository } from "../git/repository.ts";
import { keepNewest, writeWhole } from "../store.ts";
import { listOf, shellWord } from "../words.ts";
import type { TurnSpan } from "./checkpoint.ts";
import { type EndedTurn, findDiscardedWork } from "./discarded_work.ts";

const PATCHES_KEPT = 200;
const PATCH_FLAGS = ["-r", "--patch", "--binary", "--no-renames", "--no-ext-diff", "--no-textconv"];

const NOT_DENIED = String.raw`(?<!(?:\bnot|\bnever|\bwithout|n['\u2019]t) (?:\w+ ){0,3})`;
const ASKS_TO_DISCARD = RegExp(
  `${NOT_DENIED}\\b(?:undo|revert|discard|roll ?back|throw away|delete|remove|drop)\\b(.{0,200})`,
  "gi",
);
/** "Revert the last commit" asks for no such thing. */
const ALL_WORK =
  /^ (?:(?:of|the) )*(?:everything|(?:(?:all|my|local|uncommitted|unstaged|of|the) )*(?:all|my|local|uncommitted|unstaged) (?:changes|edits|work))\b/i;

/** "Remove the import from a.ts" is about a part of the file, unlike "undo my changes in a.ts". */
const PART_OF_FILE = /(?<!\b(?:changes?|edits?|work) )\b(?:from|in) (?:the )?\S+/gi;

/** Saves what can be saved of discarded work, and warns of it unless the prompt asked for it to go. */
export async function rescueDiscardedWork(
  repository: Repository & { root: string },
  turn: EndedTurn,
): Promise<{ warnings: string[]; restore?: string }> {
  const { restorable, uncopied } = await findDiscardedWork(turn);
  const prompt = turn.state.prompts.at(-1) ?? "";
  const requests = Array.from(prompt.matchAll(ASKS_TO_DISCARD), ([, rest]) => rest!);
  const isAsked = (path: string) => requests.some((rest) => ALL_WORK.test(rest) || isAboutPath(rest, path));
  const warn = (paths: readonly string[], reason: string) => {
    const unasked = paths.filter((path) => !isAsked(path));
    return unasked.length > 0 ? [`${reason}: ${listOf(unasked, 10)}`] : [];
  };
  const reason = "uncommitted work from before this turn was discarded";
  const checkpoints = { start: turn.start, end: turn.now.checkpoint };
  return {
    warnings: [
      ...warn(restorable.map(({ path }) => path), reason),
      ...warn(uncopied, `${reason}, and jevet keeps no copy of sensitive, large or ignored files`),
    ],
    restore: restorable.length > 0 ? await saveRestorePatch(repository, restorable, checkpoints) : undefined,
  };
}

/** Whether the text is about all of this file or folder. Its name must not be part of a longer one. */
function isAboutPath(text: string, path: string): boolean {
  const name = RegExp.escape(baseName(path.replace(/\/$/, "")));
  const about = path.endsWith("/") ? text : text.replace(PART_OF_FILE, "");
  return RegExp(String.raw`(?<![\w.-])${name}(?![\w-]|\.\w)`).test(about);
}

/**
 * Saves a patch that takes these files from the turn's end back to its start, and gives the command that applies it.
 * Unlike copies of the files, a patch cannot overwrite what was written later. `repository` has the snapshot's runner.
 */
async function saveRestorePatch(
  { git, commonDir, root }: Repository & { root: string },
  files: Change,
  { start, end }: TurnSpan,
): Promise<string> {
  const folder = `${commonDir}/jevet/discarded`;
  const path = `${folder}/${start.at}-${end.tree.slice(0, 8)}.patch`;
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (const paths of inBatches(files.flatMap(pathsOf))) {
    // The patch goes through a file as bytes, since the user's files may be in any encoding.
    await git.run(["diff-tree", ...PATCH_FLAGS, `--output=${path}`, end.tree, start.tree, "--", ...paths]);
    parts.push(Deno.readFileSync(path));
  }
  writeWhole(path, await new Blob(parts).bytes());
  keepNewest(folder, PATCHES_KEPT);
  return ["git", "-C", root, "apply", "--whitespace=nowarn", path].map(shellWord).join(" ");
}
