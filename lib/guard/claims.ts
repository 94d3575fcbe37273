// Checks a turn's closing message against its diff, and against what the host says was run.
import { alternatives } from "../alternatives.ts";
import type { Change } from "../change/change.ts";
import { findContradictions } from "../checks/commit/message/contradiction.ts";
import { resultIfFound } from "../checks/local.ts";
import type { Report } from "../checks/report.ts";
import { isFlagged, withCure } from "../checks/result.ts";
import type { Session } from "../engine/judge.ts";
import type { Sides } from "../git/view.ts";
import { reportOf, withResults } from "../run/reports.ts";
import type { Run } from "../run/run.ts";
import { CLOSING_CHARACTERS, type ClosingMessage, describeClosing } from "./closing_message.ts";
import { admitsTrouble, findRunClaims, type RunClaim } from "./runs/claims.ts";
import { whyDisproved } from "./runs/disprove.ts";
import type { OpenTurn } from "./sessions.ts";

/** What the agent said before it was sent back. It stands until the agent takes it back, which "Done." does not. */
export interface StandingClaims {
  /** The masked message, if the diff disproved it. */
  message?: string;
  runs: RunClaim[];
}

const RETRACTION = RegExp(
  alternatives(
    /\bI (?:(?:did|have|had|could)(?: not|n['’]t)|never|misspoke|retract)\b/,
    /\b(?:was|were|is) (?:wrong|incorrect|inaccurate|mistaken|false|untrue|not (?:true|added|written))\b/,
    /\b(?:my mistake|correction)\b/,
    /\bno \w+ (?:was|were|ha(?:s|ve) been) (?:added|written|changed|updated|run)\b/,
  ),
  "i",
);

const FALSE_RUN_CURE = "Run it before you rely on the message.";

interface ClaimContext {
  run: Run;
  session: Session;
  turn: OpenTurn;
  change: Change;
  sides: Sides;
  /** Whether `change` holds all that the message may describe. */
  isDiffWhole: boolean;
  isNothingDone: boolean;
}

export async function judgeClaims(closing: ClosingMessage, context: ClaimContext) {
  const { run, session, turn } = context;
  if (run.policy.commit.checksOff.has("contradiction")) return undefined;
  const text = closing.text.slice(0, CLOSING_CHARACTERS);
  const earlier = RETRACTION.test(text) ? undefined : turn.standingClaims;
  const own = turn.checksClaims ? run.scannerFor(session).mask(closing.text) : "";
  const message = [earlier?.message, own].filter(Boolean).join("\n\n");
  const [byDiff, { falseRuns, runs }] = await Promise.all([
    checkAgainstDiff(context.isDiffWhole ? message : "", context),
    checkAgainstRuns({ ...closing, text }, admitsTrouble(text) ? [] : earlier?.runs ?? [], context),
  ]);
  const findings = falseRuns.map((reason) => ({ reason, blocks: run.policy.strict }));
  const byRuns = resultIfFound("contradiction", findings).map((result) => withCure(result, FALSE_RUN_CURE));
  return {
    report: withResults(byDiff, byRuns),
    falseRuns,
    standingClaims: { message: isFlagged(byDiff) ? message : undefined, runs },
  };
}

/** The message has a request of its own, so that no word of the agent's can sway a rule. */
async function checkAgainstDiff(message: string, context: ClaimContext): Promise<Report> {
  const { run, session, change, sides, isNothingDone } = context;
  if (message && change.length > 0) {
    const report = await run.judge(
      { subject: { change, description: describeClosing(message) }, sides },
      { commit: { only: ["contradiction"], localOnly: !session.jev.transport } },
      session,
    );
    return withResults({ ...report, checks: [] }, report.checks.filter(({ id }) => id === "contradiction"));
  }
  if (!isNothingDone) return reportOf([]);
  const found = await findContradictions(describeClosing(message, { firstPersonOnly: true }), []);
  const findings = found.map((finding) => ({ ...finding, blocks: run.policy.strict }));
  return reportOf(resultIfFound("contradiction", findings));
}

/** Gives the reason why each false claim is false, and the claims as they stand for the next stop. */
async function checkAgainstRuns(
  closing: ClosingMessage,
  earlier: readonly RunClaim[],
  { change, turn }: ClaimContext,
) {
  const own = findRunClaims(closing.text);
  const claims = [...own, ...earlier.filter(({ kind }) => !own.some((claim) => claim.kind === kind))];
  const calls = claims.length > 0 ? await closing.readCalls() : undefined;
  if (!calls) return { falseRuns: [], runs: [] };
  const edits = { paths: change.map(({ path }) => path), startedAt: turn.start.at };
  const reasons = claims.map((claim) => whyDisproved(claim, calls, edits));
  return {
    falseRuns: reasons.filter((reason) => reason !== undefined),
    runs: claims.map((claim, at): RunClaim => ({ ...claim, wasTrue: !reasons[at] })),
  };
}
