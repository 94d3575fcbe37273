import { filesStamp, hasChanged, takeCheckpoint } from "./checkpoint.ts";
import { readClosing } from "./closing_message.ts";
import { renderFeedback, toSendBack } from "./feedback.ts";
import type { LockedTree } from "./guarded_trees.ts";
import type { AgentEvent, GuardReply } from "./hosts/host.ts";
import { type JudgedTurn, judgeTurn, unjudgedTurn } from "./judge_turn.ts";
import { logTurn } from "./log.ts";
import { renderNotice, type TurnResult } from "./notice.ts";
import { isIdle } from "./verdict.ts";

/** A third of the time that the host allows for a stop. */
const DEADLINE_MS = 20_000;
const MOST_FEEDBACK = 2;

/** Judges the turn when the agent stops. It stays open for its background tasks, or if findings go back to the agent. */
export async function endTurn(event: AgentEvent, trees: LockedTree[]): Promise<GuardReply> {
  // A background task may never end, so the user gets a verdict now. The agent may not be done, so it gets no feedback.
  const isInterim = trees.some(({ state: { turn } }) =>
    turn && event.background?.some((task) => !turn.inherited.includes(task))
  );
  const judged = await judgeTrees(event, trees, isInterim);
  const round = 1 + Math.max(...trees.map(({ state }) => state.feedbackSent));
  const mayGoOn = !event.isInterrupted && !isInterim;
  const withFindings = judged.filter((each) => mayGoOn && toSendBack(each).length > 0);
  const isSentBack = withFindings.length > 0 && round <= MOST_FEEDBACK;
  const feedback = isSentBack ? renderFeedback(withFindings) : undefined;
  const note = isSentBack
    ? `sent back to the agent (${round} of ${MOST_FEEDBACK})`
    : `still failing after ${MOST_FEEDBACK} rounds of feedback`;
  for (const { report } of withFindings) report.notes.push(note);

  const isOnlyAboutClaims = withFindings.flatMap(toSendBack).every(({ id }) => id === "contradiction");
  const results = judged.map((each): TurnResult => {
    const { report, checkpoint, standingClaims, tree: { state } } = each;
    if (isInterim) {
      report.notes.push("this is the verdict so far: the turn stays open while its background tasks run");
    }
    const verdict = isInterim && isIdle(report) ? undefined : logTurn(each);
    const turn = state.turn && { ...state.turn, heardAt: Date.now() };
    state.background = event.background;
    state.wasInterrupted = event.isInterrupted;
    if (isSentBack) {
      state.turn = turn &&
        { ...turn, checksClaims: turn.checksClaims && isOnlyAboutClaims, standingClaims, isSentBack };
      if (turn) state.feedbackSent = round;
      return { report, verdict };
    }
    state.turn = turn && isInterim ? { ...turn, told: checkpoint, isSentBack: false } : undefined;
    const { untold } = state;
    state.untold = undefined;
    return { report, verdict, untold };
  });
  return { ...renderNotice(results), feedback };
}

/** The closing message goes with the first work tree that changed. */
async function judgeTrees(event: AgentEvent, trees: LockedTree[], isInterim: boolean): Promise<JudgedTurn[]> {
  const open = trees.filter(({ state }) => state.turn);
  const [closing, ...checkpoints] = await Promise.all([
    open[0] && !isInterim ? readClosing(event, open[0].state.turn!.heardAt) : undefined,
    // A failure comes again when the turn is judged, and is reported there.
    ...open.map(({ repository, store }) =>
      takeCheckpoint(repository, store.snapshots).catch(() => undefined)
    ),
  ]);
  const changed = open.filter(({ state }, at) =>
    !checkpoints[at] || hasChanged(state.turn!.start, checkpoints[at].checkpoint)
  );
  const judged = await Promise.all(trees.map((tree) => {
    if (!tree.state.turn) return withoutOpenTurn(tree);
    return judgeTurn(tree, {
      now: checkpoints[open.indexOf(tree)],
      closing: tree === (changed[0] ?? open[0]) ? closing : undefined,
      isShared: changed.length > 1,
      deadlineMs: DEADLINE_MS,
    });
  }));
  return judged.flatMap((each) => each ? { ...each, isOneOfSeveral: trees.length > 1 } : []);
}

/** Undefined where a turn that was judged stops again and nothing is new. */
async function withoutOpenTurn(tree: LockedTree): Promise<JudgedTurn | undefined> {
  const { failure, judgedTree } = tree.state;
  if (failure) return unjudgedTurn(tree, `no snapshot was taken: ${failure}`);
  if (!judgedTree) {
    return unjudgedTurn(tree, "there is no snapshot from this turn's prompt; the next turn will have one");
  }
  const { checkpoint } = await takeCheckpoint(tree.repository, tree.store.snapshots);
  if (filesStamp(checkpoint) === judgedTree) return undefined;
  const reason = "the agent went on after its turn was judged; jevet check judges all uncommitted work";
  return unjudgedTurn(tree, reason);
}
