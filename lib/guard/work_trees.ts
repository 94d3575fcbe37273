// A work tree that the agent makes in mid-turn has no snapshot from the prompt, so its first commit is used.
import { folderOf } from "../paths.ts";
import type { Repository } from "../git/repository.ts";
import { exists, namesIn, textIfAny } from "../store.ts";
import { readFirstPosition } from "./attribution/reflog.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { AgentEvent } from "./hosts/host.ts";
import type { SessionState } from "./sessions.ts";
import { digestSettings } from "./settings_edits.ts";

export interface LinkedWorkTree {
  /** Git's name for it. */
  name: string;
  gitDir: string;
  root: string;
}

export function listWorkTrees({ commonDir }: Repository): LinkedWorkTree[] {
  return namesIn(`${commonDir}/worktrees`).flatMap((name) => {
    const gitDir = `${commonDir}/worktrees/${name}`;
    const link = textIfAny(`${gitDir}/gitdir`).trim();
    if (!link) return [];
    const root = folderOf(link.startsWith(".") ? `${gitDir}/${link}` : link);
    return { name, gitDir, root };
  });
}

/** The work trees that are newer than the checkpoint, and in which no session has had an event. */
export function unguardedSince(repository: Repository, { workTrees }: Checkpoint): LinkedWorkTree[] {
  return listWorkTrees(repository).filter(({ name, gitDir }) =>
    !workTrees.includes(name) && !exists(`${gitDir}/jevet`)
  );
}

/** The user may add a work tree while the agent works, and what is done there must not count as the agent's. */
export async function isMadeByAgent({ name, root }: LinkedWorkTree, event: AgentEvent): Promise<boolean> {
  if (event.workTreesFolder && root.includes(`/${event.workTreesFolder}/`)) return true;
  const { calls = [] } = await event.readTranscript?.().catch(() => undefined) ?? {};
  return calls.some(({ input: { command } }) =>
    String(command).match(/(?<=\bworktree add )[^;&|\n]*/g)?.some((words) =>
      words.split(/[\s/"']/).includes(name)
    )
  );
}

/** The state of a session in a work tree that its open turn made. `parent` is its state where it was prompted. */
export async function stateAtCreation(
  repository: Repository & { root: string },
  parent: SessionState,
): Promise<Partial<SessionState>> {
  const { prompts, feedbackSent, turn } = parent;
  const first = await readFirstPosition(repository.git);
  if (!first) return { failure: "the work tree was made during the turn, and has no reflog" };
  const { at, second, stashes, recent } = turn!.start;
  const tree = (await repository.git.run(["rev-parse", `${first.head}^{tree}`])).trim();
  const workTrees = namesIn(`${repository.commonDir}/worktrees`);
  const clean = { leftOut: [], unread: [], filtered: [], untracked: [], isUnfinished: false };
  const start = { at, second, stashes, recent, ...first, tree, workTrees, ...clean };
  const watched = await digestSettings(repository.root);
  return { prompts, feedbackSent, turn: { ...turn!, start, watched, told: undefined, promptSecrets: [] } };
}
