import type { Checkpoint } from "./checkpoint.ts";
import type { StandingClaims } from "./claims.ts";
import type { Repository } from "../git/repository.ts";
import { sha256Hex } from "../hash.ts";
import type { PolicyFiles } from "./turn_policy.ts";
import type { Verdict } from "./verdict.ts";
import { modifiedAt, pathsIn, readStored, removeIfThere, writeWhole } from "../store.ts";

/** What the guard stores of one session of an agent in one work tree. */
export interface SessionState {
  /** The agent's display name. */
  agent: string;
  /** The masked prompts that make up the latest task, oldest first. */
  prompts: string[];
  /** How often findings went back to the agent since the user's last prompt. */
  feedbackSent: number;
  turn?: OpenTurn;
  /** The background tasks that were running at the latest stop. */
  background?: readonly string[];
  /** Why the latest prompt has no open turn. */
  failure?: string;
  /** The `filesStamp` of the work tree when the latest turn was judged. */
  judgedTree?: string;
  /** When the latest turn that changed something ended. */
  changedAt?: number;
  /** The files that its turns added. */
  createdFiles?: string[];
  /** The blob ids of the files that it left with no uncommitted work but its own. */
  ownVersions?: string[];
  /** The verdicts on turns without a stop, oldest first, kept for the next chance to tell the user. */
  untold?: Verdict[];
  /** Whether the latest turn was interrupted, so that the next one may finish and describe its work. */
  wasInterrupted?: boolean;
}

export interface OpenTurn extends PolicyFiles {
  /** The host's id for it, which a prompt in mid-turn repeats. */
  id?: string;
  start: Checkpoint;
  /** What `digestSettings` gave at the start. */
  watched: Record<string, string>;
  /** When its latest event came. */
  heardAt: number;
  /** A file that the host writes to while the agent works. */
  transcript?: string;
  /** Background tasks from before it, such as a development server, which it does not wait for. */
  inherited: readonly string[];
  /** The work tree at its latest interim verdict, to tell whether anything has changed since. */
  told?: Checkpoint;
  /** False where the closing message may describe other work: an interrupted turn's, or a fix after feedback. */
  checksClaims: boolean;
  /** The kinds of the credentials in its prompts. */
  promptSecrets?: string[];
  /** Whether the agent has feedback that it has not answered yet. */
  isSentBack?: boolean;
  standingClaims?: StandingClaims;
}

export const SESSION_LIMITS = {
  kept: 32,
  keptMs: 24 * 60 * 60_000,
  /** An open turn with no event or transcript write for this long counts as abandoned. */
  quietMs: 15 * 60_000,
} as const;

/** One session's private folder in the work tree's git directory. */
export class SessionStore {
  readonly #all: string;
  readonly #folder: string;
  /** Where its snapshots go. */
  readonly snapshots: string;

  constructor({ gitDir }: { gitDir: string }, agent: string, session: string) {
    this.#all = `${gitDir}/jevet/turns`;
    this.#folder = `${this.#all}/${sha256Hex(`${agent}\0${session}`).slice(0, 24)}`;
    this.snapshots = `${this.#folder}/snapshots`;
  }

  /** Waits for any other run on this session, as when a hook is installed twice. */
  async lock(): Promise<Disposable> {
    Deno.mkdirSync(this.#all, { recursive: true });
    Deno.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const file = Deno.openSync(`${this.#folder}/lock`, { create: true, write: true });
    await file.lock(true);
    return file;
  }

  read(): SessionState | undefined {
    const state = readState(this.#folder);
    // An older jevet stored the error in place of the policy's files.
    if (typeof state?.turn?.sources === "string") {
      Object.assign(state.turn, { sources: [], readErrors: { ".jevet.yml": state.turn.sources } });
    }
    // It also stored a single verdict, and no list.
    if (state?.untold) state.untold = [state.untold].flat();
    return state;
  }

  /** Saves, and removes the snapshots and the key of a turn that is no longer open. */
  write(state: SessionState): void {
    const [oldKey, key] = [this.read(), state].map((it) => it?.turn?.start.sensitive?.keyFile);
    if (oldKey && oldKey !== key) removeIfThere(oldKey);
    writeWhole(`${this.#folder}/${STATE_FILE}`, JSON.stringify(state));
    if (!state.turn) removeIfThere(this.snapshots);
  }

  /** The agents of the other sessions that may have changed the work tree since a time. */
  othersSince(time: number): string[] {
    return this.#others().flatMap((folder) => {
      const { agent, turn, changedAt = 0 } = readState(folder) ?? {};
      const aliveAt = turn ? Math.max(turn.heardAt, modifiedAt(turn.transcript)) : 0;
      return agent && (changedAt >= time || aliveAt >= time - SESSION_LIMITS.quietMs) ? [agent] : [];
    });
  }

  removeOldSessions(): void {
    const dated = this.#others().map((folder) => ({ folder, age: Date.now() - modifiedAt(folder) }));
    for (const [newer, { folder, age }] of dated.sort((a, b) => a.age - b.age).entries()) {
      if (age >= SESSION_LIMITS.keptMs || newer + 1 >= SESSION_LIMITS.kept) removeSession(folder);
    }
  }

  #others(): string[] {
    return pathsIn(this.#all).filter((folder) => folder !== this.#folder);
  }
}

/** The folders of these agents' sessions in every work tree, and of any session that does not name its agent. */
export function sessionFolders({ commonDir }: Repository, agents: readonly string[]): string[] {
  return [commonDir, ...pathsIn(`${commonDir}/worktrees`)]
    .flatMap((gitDir) => pathsIn(`${gitDir}/jevet/turns`))
    .filter((folder) => [...agents, undefined].includes(readState(folder)?.agent));
}

/** An open turn also has a key, which is kept outside the folder. */
export function removeSession(folder: string): void {
  const keyFile = readState(folder)?.turn?.start.sensitive?.keyFile;
  if (keyFile) removeIfThere(keyFile);
  removeIfThere(folder);
}

/** `SessionState` is stored as it is, so its fields keep their names. */
const STATE_FILE = "memory-1.json";

function readState(folder: string): SessionState | undefined {
  return readStored(`${folder}/${STATE_FILE}`);
}
