// A rebase or a cherry-pick that stops at a conflict commits the resolution as part of someone else's commit.
import type { Change, FileChange } from "../../change/change.ts";
import { LOG } from "../../git/history.ts";
import type { Repository } from "../../git/repository.ts";
import { addedTexts, hunkRemoving, isAddedBy } from "./added_lines.ts";
import type { Move } from "./reflog.ts";
import { changesOf } from "./turn_commits.ts";

const RESOLVED = /^[^:]*\((?:continue|cherry-pick)\):/;
const COPIED = /^(?:[^:]*\((?:continue|cherry-pick|pick|amend)\)|cherry-pick):/;

/** The lines that such commits add and their originals did not, as a change that takes them out. */
export async function readUndoneResolutions(repository: Repository, moves: readonly Move[]): Promise<Change> {
  const { git } = repository;

  const copies = new Set(moves.flatMap(({ action, to }) => COPIED.test(action) ? to : []));
  const undone: FileChange[] = [];
  for (const { to } of moves.filter(({ action }) => RESOLVED.test(action))) {
    // A copy keeps its original's author and date.
    const author = (await git.run([...LOG, "-1", "--format=%at %ae", to, "--"])).trim();
    const since = `--max-age=${parseInt(author)}`;
    const rows = await git.run([...LOG, "--all", "--reflog", since, "--format=%H %at %ae", "--"]);
    const originals = rows.split("\n").filter((row) => row.endsWith(` ${author}`))
      .map((row) => row.split(" ")[0]!).filter((id) => !copies.has(id));
    if (originals.length === 0) continue;
    const isOriginal = isAddedBy(await changesOf(repository, originals));
    for (const file of await changesOf(repository, [to])) {
      undone.push({ ...file, hunks: [hunkRemoving(addedTexts(file).filter((text) => !isOriginal(text)))] });
    }
  }
  return undone;
}
