import type { Deadline } from "../model/deadline.ts";
import { answeringModel } from "../model/names.ts";
import type { Profile } from "../model/profiles.ts";
import { type Answer, JevError, type JevRequest, type Reply, type Transport } from "../model/protocol.ts";
import { addUsage, costOfTokens, estimateRequest, noUsage, type Usage } from "../model/tokens.ts";

/** What is kept of an error. The error itself would keep its whole change in memory, through its stack. */
export type RequestFault = Pick<JevError, "fault" | "message">;

/** Sends one run's requests and adds up what they cost. */
export class Meter {
  usage: Usage;
  /** The models that have answered. */
  readonly models = new Set<string>();
  readonly profile: Profile;
  readonly #model: string;
  readonly #transport: Transport;
  readonly #deadline: Deadline;

  constructor(
    { model, profile, transport }: { model: string; profile: Profile; transport: Transport },
    deadline: Deadline,
    readonly faults: RequestFault[] = [],
  ) {
    this.usage = noUsage(model);
    this.profile = profile;
    this.#model = model;
    this.#transport = transport;
    this.#deadline = deadline;
  }

  /** The answers by question id, or why there are none. */
  async send(body: Omit<JevRequest, "model">): Promise<Map<string, Answer> | JevError> {
    try {
      const reply = await this.#transport({ model: this.#model, ...body }, this.#deadline);
      this.#count(reply, reply.cached ? 0 : reply.inputTokens ?? estimateRequest(body, this.profile));
      return new Map(Object.entries(reply.answers));
    } catch (error) {
      if (!(error instanceof JevError)) throw error;
      this.faults.push({ fault: error.fault, message: error.message });
      if (error.fault !== "not sent" && !error.cached) {
        const cost_usd = costOfTokens(0, this.profile, this.#model);
        this.usage = addUsage(this.usage, { requests: 1, cost_usd });
      }
      return error;
    }
  }

  #count({ model, cached, method }: Reply, tokens: number): void {
    const answering = answeringModel(this.#model, model);
    this.models.add(answering);
    this.usage = addUsage(this.usage, {
      model,
      [cached ? "cached" : "requests"]: 1,
      input_tokens: tokens,
      cost_usd: costOfTokens(tokens, this.profile, answering),
      probabilities_from: method && [method],
    });
  }
}
