import { type Hunk, linesOf, sizeOf } from "../change/change.ts";
import type { Ask, Judged, Judgements, PartAnswer } from "../checks/check.ts";
import { startDeadline } from "../model/deadline.ts";
import type { Jev } from "../model/protocol.ts";
import { noUsage, type Usage } from "../model/tokens.ts";
import type { Scanner } from "../secrets/scanner.ts";
import { listOf } from "../words.ts";
import { Meter, type RequestFault } from "./meter.ts";
import { type Enclosing, Outgoing } from "./outgoing.ts";
import { type Call, planCalls } from "./plan.ts";
import { type Exchange, sendCall } from "./send.ts";
import { type Flag, trace } from "./trace.ts";

/** The means and the time for asking. */
export interface Session {
  jev: Jev;
  /** For all of one change's requests together, retries included. */
  deadlineMs: number;
  /** Stops the asking early; its reason is shown to the user. */
  signal?: AbortSignal;
  /** Collects what goes wrong with requests. */
  faults?: RequestFault[];
  /** For measuring a model, which has to come before a team trusts it. */
  trustsAnyModel?: boolean;
}

/** Tracing resends a part, so it is bounded apart from the run's budget. */
const MOST_PARTS_TRACED = 8;

/** Puts every check's questions to the model in one plan. Whatever fails becomes a gap, and is not thrown. */
export async function judge(
  asks: readonly Ask[],
  session: Session,
  { scanner, enclosing, localWork }: { scanner: Scanner; enclosing?: Enclosing; localWork?: Promise<void> },
): Promise<{ judged: Judgements; usage: Usage; answeredBy?: string[] }> {
  const { model, profile, transport, whyNotAsked } = session.jev;
  const unasked = (gap?: string) => ({ judged: () => ({ answers: [], gap }), usage: noUsage(model) });
  if (!transport) return unasked(whyNotAsked);

  const outgoing = new Outgoing(scanner, enclosing);
  outgoing.learn([...new Set(asks.flatMap(({ question, evidence }) => [question, evidence.facts]))]);
  const { calls, gaps } = planCalls(asks, outgoing, profile);
  // All masking is done by now, and a pattern may have failed on any part of it.
  if (scanner.failedPatterns.length > 0) {
    return unasked(`nothing was sent, since masking is incomplete: ${scanner.failedPatterns.join("; ")}`);
  }
  // The deadline is the model's, so it starts once the work on this machine is done.
  const meter = new Meter({ model, profile, transport }, startDeadline(session, localWork), session.faults);
  const exchanges = (await Promise.all(calls.map((call) => sendCall(call, meter)))).flat();
  const answers = await tracedAnswers(exchanges, meter);
  const byAsk = Map.groupBy(exchanges, ({ posed }) => posed.ask);
  const judged = (ask: Ask): Judged => {
    const own = byAsk.get(ask) ?? [];
    const cause = own.find(({ failure }) => failure)?.failure ?? gaps.get(ask);
    const answered = own.filter((exchange) => answers.has(exchange));
    return {
      answers: answered.map((exchange) => answers.get(exchange)!),
      gap: cause && cause + coverage(ask, answered.map(({ call }) => call), outgoing),
    };
  };
  return { judged, usage: meter.usage, answeredBy: [...meter.models] };
}

/** The answers, with the findings among them traced to their places. */
async function tracedAnswers(
  exchanges: readonly Exchange[],
  meter: Meter,
): Promise<Map<Exchange, PartAnswer>> {
  const answers = new Map<Exchange, PartAnswer>();
  const flagged: (Flag & { call: Call; traced: PartAnswer })[] = [];
  for (const exchange of exchanges) {
    const { call, posed, answer } = exchange;
    if (!answer) continue;
    const traced = { answer, locations: [] };
    answers.set(exchange, traced);
    if (posed.ask.isFinding?.(answer)) flagged.push({ call, posed, answer, traced });
  }
  await Promise.all([...Map.groupBy(flagged, ({ call }) => call)].map(async ([call, flags], index) => {
    const places = await trace(call, flags, index < MOST_PARTS_TRACED ? meter : undefined);
    flags.forEach(({ traced }, at) => traced.locations = places[at]!);
  }));
  return answers;
}

/** How much of a question's evidence was judged, in words; nothing if that is none or all of it. */
function coverage(
  { evidence: { shown }, reach }: Ask,
  answered: readonly Call[],
  outgoing: Outgoing,
): string {
  if (answered.length === 0 || reach !== "parts") return "";
  const seen = Map.groupBy(answered.flatMap(({ part }) => part), ({ file }) => file.path);
  let judged = 0;
  const unseen = shown.filter((file) => {
    const pieces = seen.get(outgoing.path(file.path));
    if (!pieces) return true;
    // Each stretch of a line that was cut passes for a line, so the characters must add up too.
    const share = Math.min(...(["lines", "characters"] as const).map((unit) => {
      const all = changedIn(outgoing.piece(file).hunks)[unit];
      return all === 0 ? 1 : pieces.reduce((sum, { hunks }) => sum + changedIn(hunks)[unit], 0) / all;
    }));
    judged += share * (file.added + file.removed);
    return share < 1;
  });
  if (unseen.length === 0) return "";
  const { added, removed } = sizeOf(shown);
  const percent = Math.min(99, Math.floor(100 * judged / Math.max(1, added + removed)));
  const names = listOf(unseen.map(({ path }) => path));
  return `; ${percent}% of the changed lines were judged, and not all of ${names}`;
}

type Amount = Record<"lines" | "characters", number>;

const changedCounts = new WeakMap<readonly Hunk[], Amount>();

function changedIn(hunks: readonly Hunk[]): Amount {
  return changedCounts.getOrInsertComputed(hunks, () => {
    const changed = hunks.flatMap(linesOf).filter((line) => line.sign !== " ");
    return { lines: changed.length, characters: changed.reduce((sum, { text }) => sum + text.length, 0) };
  });
}
