import { type Answer, JevError } from "../model/protocol.ts";
import { BUDGET } from "./budget.ts";
import type { Meter } from "./meter.ts";
import { pack, renderPart, tokensOf } from "./pieces.ts";
import { type Call, type Posed, questionTokens } from "./plan.ts";

/** What became of one question in one request: its answer, or why it has none. */
export interface Exchange {
  call: Call;
  posed: Posed;
  answer?: Answer;
  failure?: string;
}

/** A server that refuses everything as too big must not draw endless requests. */
const MOST_SPLITS = 5;

/** Sends a call, and splits it for as long as the server finds it too big. */
export async function sendCall(call: Call, meter: Meter, splits = 0): Promise<Exchange[]> {
  const answers = await meter.send({
    state: { ...call.fields, diff: renderPart(call.part) },
    questions: Object.fromEntries(call.posed.map(({ id, question }) => [id, question])),
  });
  if (!(answers instanceof JevError)) {
    return call.posed.map((posed) => ({
      call,
      posed,
      answer: answers.get(posed.id),
      failure: answers.has(posed.id) ? undefined : "the reply has no usable answer",
    }));
  }
  const smaller = answers.fault === "too big" && splits < MOST_SPLITS ? split(call) : [];
  const retried = new Set(smaller.flatMap(({ posed }) => posed));
  const lost = call.posed.flatMap((posed) =>
    retried.has(posed) ? [] : { call, posed, failure: answers.message }
  );
  return [...lost, ...(await Promise.all(smaller.map((half) => sendCall(half, meter, splits + 1)))).flat()];
}

/** The refusal does not say which limit was hit, so the larger of the questions and the diff is halved. */
function split(call: Call): Call[] {
  const diffTokens = tokensOf(call.part);
  if (call.posed.length > 1 && questionTokens(call.posed) > Math.max(diffTokens, BUDGET.leastRoom)) {
    const middle = call.posed.length >> 1;
    return [call.posed.slice(0, middle), call.posed.slice(middle)].map((posed) => ({ ...call, posed }));
  }
  // A little over half, or the remainders would make a third part.
  const parts = [...pack(call.part, diffTokens * 0.6)];
  if (parts.length < 2) return [];
  return parts.flatMap((part, index) => {
    const posed = call.posed.filter(({ ask }) =>
      ask.reach === "parts" || (ask.reach === "once" && index === 0)
    );
    return posed.length > 0 ? [{ ...call, part, posed }] : [];
  });
}
