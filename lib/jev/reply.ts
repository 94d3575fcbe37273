import * as z from "zod/mini";
import { type Answer, JevError, type JevRequest, type Question, type Reply } from "./protocol.ts";

const share = z.number().check(z.gte(0), z.lte(1));

const answerSchema = z.union([
  z.object({ type: z.literal("noul"), noul: share }),
  z.object({
    type: z.literal("choice"),
    choice: z.string(),
    confidence: z.optional(share),
    probabilities: z.optional(z.record(z.string(), share)),
  }),
  z.object({ type: z.literal("score"), score: z.number().check(z.gte(0)), confidence: z.optional(share) }),
]);

const replySchema = z.object({
  model: z.optional(z.string().check(z.maxLength(200))),
  answers: z.record(z.string(), z.unknown()),
  // A wrong bill does not spoil the answers.
  usage: z.catch(z.nullable(z.object({ input_tokens: z.int().check(z.gte(0)) })), null),
});

/** Validates a reply's JSON against the questions that were asked. */
export function parseReply(json: unknown, request: JevRequest): Reply {
  const { data } = replySchema.safeParse(json);
  if (!data) throw new JevError("malformed", "the reply is not a System One reply; check TYPESAFE_BASE_URL");
  const answers = Object.entries(request.questions).flatMap(([id, question]) => {
    const answer = answerSchema.safeParse(data.answers[id]).data;
    return answer && fits(answer, question) ? [[id, answer] as const] : [];
  });
  return {
    model: data.model ?? request.model,
    answers: Object.fromEntries(answers),
    inputTokens: data.usage?.input_tokens ?? null,
  };
}

function fits(answer: Answer, question: Question): boolean {
  if (answer.type === "choice" && question.type === "choice") {
    return Object.hasOwn(question.criteria, answer.choice);
  }
  if (answer.type === "score" && question.type === "score") {
    return answer.score <= question.criteria.length - 1;
  }
  return answer.type === question.type;
}

/** A reply in its wire form, as the cache and the recordings keep it. */
export function toWire({ model, answers, inputTokens }: Reply): Record<string, unknown> {
  return { model, answers, usage: { input_tokens: inputTokens } };
}

export function answersAll(reply: Reply, request: JevRequest): boolean {
  return Object.keys(reply.answers).length === Object.keys(request.questions).length;
}
