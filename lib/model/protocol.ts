import type { Deadline } from "./deadline.ts";
import type { Profile } from "./profiles.ts";

/** Text, or named texts. */
export type Instructions = string | Record<string, unknown>;

/** A typed question about the state. */
export type Question =
  | { type: "noul"; instructions: Instructions; criteria?: { true?: string; false?: string } }
  | { type: "choice"; instructions: Instructions; criteria: Record<string, string | null> }
  | { type: "score"; instructions: Instructions; criteria: string[] };

export type Answer =
  | { type: "noul"; noul: number }
  | { type: "choice"; choice: string; confidence?: number; probabilities?: Record<string, number> }
  | { type: "score"; score: number; confidence?: number };

/** The body of a System One request. */
export interface JevRequest {
  model: string;
  state: Record<string, unknown>;
  questions: Record<string, Question>;
}

/** A validated reply. A question whose answer was missing or out of range is absent from `answers`. */
export interface Reply {
  model: string;
  answers: Record<string, Answer>;
  /** What was billed; null where the server does not say. */
  inputTokens: number | null;
  /** Set for a chat model. */
  method?: Method;
  cached?: boolean;
}

/** Where a chat model's probabilities come from: those of its answer's token, or figures that it writes. */
export const METHODS = ["logprobs", "structured_output"] as const;
export type Method = typeof METHODS[number];
export const METHOD_NAMES = { logprobs: "log-probabilities", structured_output: "structured output" };

/** Carries one request to whatever answers it. It fails with a `JevError`. */
export type Transport = (request: JevRequest, deadline: Deadline) => Promise<Reply>;

/** How a run reaches the model. */
export interface Jev {
  model: string;
  profile: Profile;
  /** Absent where the model cannot be asked; `whyNotAsked` then gives the reason. */
  transport?: Transport;
  whyNotAsked?: string;
  /** Set where the user has set up no model or has turned it off, which is no fault. */
  isAbsent?: boolean;
  /** The API key, so that it can be masked if the change holds it. */
  key?: string;
}

export const DEFAULT_MODEL = "jev-1.14.0";

export type JevFault =
  | "bad key"
  | "no credit"
  | "blocked"
  | "too big"
  | "overloaded"
  | "rate limited"
  | "refused"
  | "unreachable"
  | "malformed"
  | "stopped"
  | "not sent";

/** Why a request has no reply. The message is jevet's own: a server's text can repeat the diff. */
export class JevError extends Error {
  override name = "JevError";
  constructor(readonly fault: JevFault, message: string, readonly cached = false) {
    super(message);
  }
}

export function tooBig(name = "the model", cached = false): JevError {
  return new JevError("too big", `${TOO_LARGE}: ${name} refused the request's size`, cached);
}

const TOO_LARGE = "the change is too large to evaluate";

/** The request is over a window that the server's owner can raise, so the cache does not remember the refusal. */
export class WindowError extends JevError {
  constructor(cause: string) {
    super("too big", `${TOO_LARGE}: ${cause}`);
  }
}

/** A yes-or-no question with a description of each answer. */
export function noul(instructions: Instructions, yes: string, no: string): Question {
  return { type: "noul", instructions, criteria: { true: yes, false: no } };
}

/** The top of a question's scale: a score's last level, or else a probability of 1. */
export function highestAnswer(question: Question): number {
  return question.type === "score" ? question.criteria.length - 1 : 1;
}
