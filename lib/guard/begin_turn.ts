import { describeError } from "../run/describe_error.ts";
import { hasChanged, takeCheckpoint } from "./checkpoint.ts";
import { FEEDBACK_LEAD } from "./feedback.ts";
import type { LockedTree } from "./guarded_trees.ts";
import type { AgentEvent } from "./hosts/host.ts";
import { hashSensitiveFiles } from "./sensitive_files.ts";
import { SESSION_LIMITS } from "./sessions.ts";
import { digestSettings } from "./settings_edits.ts";
import { secretKindsIn } from "./conversation_secrets.ts";
import { dependsOnEarlierPrompts, withPrompt } from "./task.ts";
import { openRun, type PolicyFiles, readPolicyFiles } from "./turn_policy.ts";

/** The user is waiting, so a turn that had no stop gets only this long for its questions. */
const LATE_DEADLINE_MS = 4_000;
const MOST_UNTOLD = 50;

/** Records the task and the work tree when a prompt arrives. */
export async function beginTurn(event: AgentEvent, tree: LockedTree): Promise<void> {
  const { repository, store, state } = tree;
  const isHuman = !event.isMachineMade && !event.text.includes(FEEDBACK_LEAD);

  const isStale = state.turn && state.turn.heardAt < Date.now() - SESSION_LIMITS.keptMs;
  const open = isStale ? undefined : state.turn;
  if (open && (!isHuman || event.isMidTurn || (event.turn && event.turn === open.id))) {
    open.heardAt = Date.now();
    if (!isHuman) return;
    const { masked, secrets } = await readPrompt(event.text, tree, open);
    state.prompts = withPrompt(state.prompts, masked);
    open.promptSecrets = [...open.promptSecrets ?? [], ...secrets];
    return;
  }

  state.failure = undefined;
  const reading = readPolicyFiles(repository);
  const [now, policyFiles, watched, prompt] = await Promise.all([
    takeCheckpoint(repository, store.snapshots).catch((error) => void (state.failure = describeError(error))),
    reading,
    digestSettings(repository.root),
    reading.then((files) => readPrompt(event.text, tree, files)),
  ]).catch((error) => {
    state.turn = undefined;
    throw error;
  });
  const isInterrupting = open && now && hasChanged(open.told ?? open.start, now.checkpoint);
  if (isInterrupting || (now && open?.isSentBack)) {
    const { judgeInterrupted } = await import("./interrupted_turn.ts");
    const { verdict } = await judgeInterrupted(tree, { now, isLate: true, deadlineMs: LATE_DEADLINE_MS });
    if (verdict) state.untold = [...state.untold ?? [], verdict].slice(-MOST_UNTOLD);
  }
  if (isHuman) state.feedbackSent = 0;
  if (isHuman || state.prompts.length === 0) {
    const continuesTask = open || state.wasInterrupted || dependsOnEarlierPrompts(prompt.masked);
    state.prompts = withPrompt(continuesTask ? state.prompts : [], prompt.masked);
  }
  // If the last turn was cut short before it changed anything, no verdict has reported its prompt's credentials.
  const unreportedSecrets = open && !isInterrupting && !open.told && !open.isSentBack
    ? open.promptSecrets
    : [];
  state.turn = now && {
    id: event.turn,
    start: { ...now.checkpoint, sensitive: await hashSensitiveFiles(now.snapshot) },
    ...policyFiles,
    watched,
    heardAt: Date.now(),
    transcript: event.transcript,
    inherited: state.background ?? [],
    checksClaims: !isInterrupting && !state.wasInterrupted,
    promptSecrets: [...unreportedSecrets ?? [], ...isHuman ? prompt.secrets : []],
  };
  state.judgedTree = state.wasInterrupted = undefined;
  store.removeOldSessions();
}

/** The prompt with its credentials masked, and the kinds of those credentials. */
async function readPrompt(text: string, { repository, connect }: LockedTree, files: PolicyFiles) {
  const [run, session] = await Promise.all([openRun(repository, files), connect(repository)]);
  const scanner = run.scannerFor(session);
  const masked = scanner.mask(text);
  return { masked, secrets: masked === text ? [] : secretKindsIn(text, scanner) };
}
