// From what a chat model gave to typed answers. Nothing here trusts the shape of a reply.
import type { Answer, JevRequest, Question } from "../protocol.ts";
import { asObject, upTo } from "../reply.ts";
import { numberedKey, optionsOf } from "./prompts.ts";

/** With less of the probability on the options, the model set out to write something else. */
const LEAST_ON_OPTIONS = 0.5;

/** `candidates` are the likeliest first tokens. An option gets the probability of all its spellings. */
export function answerFromLogprobs(question: Question, candidates: readonly unknown[]): Answer | undefined {
  const weights = optionsOf(question).map(({ key }) =>
    candidates.reduce((sum: number, candidate) => {
      const { token, logprob } = asObject(candidate) ?? {};
      const isOption = String(token).trim().toLowerCase() === key.toLowerCase();
      return isOption && typeof logprob === "number" ? sum + Math.exp(logprob) : sum;
    }, 0)
  );
  return toAnswer(question, weights);
}

/** The JSON Schema of the reply to `jsonPrompt`. It has no bounds on numbers, which Anthropic does not take. */
export function answersSchema({ questions }: JevRequest): object {
  const strictObject = (entries: [string, object][]) => ({
    type: "object",
    properties: Object.fromEntries(entries),
    required: entries.map(([name]) => name),
    additionalProperties: false,
  });
  return strictObject(
    Object.values(questions).map((question, index) => [
      numberedKey(index),
      strictObject(optionsOf(question).map(({ key }) => [key, { type: "number" }])),
    ]),
  );
}

export function answersFromJson(
  { questions }: JevRequest,
  json: unknown,
): Record<string, Answer | undefined> {
  return Object.fromEntries(
    Object.entries(questions).map(([id, question], index) => {
      const given = asObject(asObject(json)?.[numberedKey(index)]);
      return [id, toAnswer(question, optionsOf(question).map(({ key }) => upTo(1, given?.[key]) ?? NaN))];
    }),
  );
}

/** `weights` are in the order of the options, and need not add up to 1. */
function toAnswer(question: Question, weights: readonly number[]): Answer | undefined {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (!(total >= LEAST_ON_OPTIONS)) return undefined;
  const shares = weights.map((weight) => weight / total);
  const confidence = Math.max(...shares);
  if (question.type === "noul") return { type: "noul", noul: shares[0]! };
  if (question.type === "score") {
    return { type: "score", score: shares.reduce((sum, share, level) => sum + share * level, 0), confidence };
  }
  const labels = Object.keys(question.criteria);
  const probabilities = Object.fromEntries(labels.map((label, index) => [label, shares[index]!]));
  return { type: "choice", choice: labels[shares.indexOf(confidence)]!, confidence, probabilities };
}
