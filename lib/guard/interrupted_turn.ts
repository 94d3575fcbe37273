import type { LockedTree } from "./guarded_trees.ts";
import type { AgentEvent, GuardReply } from "./hosts/host.ts";
import { judgeTurn, type TurnEnding } from "./judge_turn.ts";
import { logTurn } from "./log.ts";
import { renderNotice, type TurnResult } from "./notice.ts";
import { isIdle } from "./verdict.ts";

/** Closes the open turns at an interruption or the session's end. Hosts allow only a moment, so the model is not asked. */
export async function closeOpenTurns({ kind }: AgentEvent, trees: LockedTree[]): Promise<GuardReply> {
  const isLate = kind === "end";
  const results = await Promise.all(trees.map(async (tree): Promise<TurnResult[]> => {
    const { state } = tree;
    const own = state.turn ? [await judgeInterrupted(tree, { isLate }, trees.length > 1)] : [];
    state.wasInterrupted ||= own.length > 0;
    state.turn = undefined;
    if (isLate) Object.assign(state, { prompts: [], untold: undefined });
    return own;
  }));
  return isLate ? {} : renderNotice(results.flat());
}

/** Judges a turn that never had its stop. The agent gets no feedback. */
export async function judgeInterrupted(
  tree: LockedTree,
  ending: TurnEnding,
  isOneOfSeveral = false,
): Promise<TurnResult> {
  const isSentBack = tree.state.turn?.isSentBack;
  const judged = await judgeTurn(tree, ending);
  const { report } = judged;
  // After feedback, the log's last word on the turn would otherwise be that findings were sent back.
  if (isIdle(report) && !isSentBack) return { report };
  report.notes.push(
    ending.isLate
      ? "this turn was cut short and judged later, so it may include your own edits"
      : "this turn was interrupted",
    ...isSentBack ? ["the agent never answered the findings that were sent back"] : [],
  );
  return { report, verdict: logTurn({ ...judged, isOneOfSeveral }) };
}
