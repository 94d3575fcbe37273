import type { Report } from "../lib/checks/report.ts";
import type { Session } from "../lib/engine/judge.ts";
import { JEV_PROFILE, type Profile } from "../lib/model/profiles.ts";
import { JevError, type JevRequest, type Reply, type Transport } from "../lib/model/protocol.ts";
import { isJev, type ReplyOrigin } from "../lib/model/recordings.ts";
import { estimateRequest } from "../lib/model/tokens.ts";
import { percentile, rounded, sum } from "./statistics.ts";

/** What one change costs when nothing is cached. */
export interface Bill {
  requests: number;
  tokens: number;
  /** Whether Jev stated every figure. Any other server's count says nothing of Jev's price. */
  billed: boolean;
}

/** One change's run, with what passed through its transport. */
export interface MeteredRun {
  report: Report;
  bill: Bill;
  /** The models that replied. */
  models: Set<string>;
  /** The requests that were neither answered nor refused as too big. */
  unanswered: { request: JevRequest; error: JevError }[];
}

/** The engine, exactly as a command runs it, with the transport watched. A reply is billed only if it names TypeSafe's endpoint. */
export async function runMetered(
  judge: (session: Session) => Promise<Report>,
  session: Session,
  inner: Transport,
): Promise<MeteredRun> {
  const bill = { requests: 0, tokens: 0, billed: true };
  const seen: Omit<MeteredRun, "report"> = { bill, models: new Set(), unanswered: [] };
  const charge = (request: JevRequest, stated: number | null) => {
    bill.tokens += stated ?? estimateRequest(request, session.jev.profile);
    bill.billed &&= stated !== null;
  };
  const transport: Transport = async (request, deadline) => {
    bill.requests++;
    try {
      const reply: Reply & ReplyOrigin = await inner(request, deadline);
      seen.models.add(reply.model);
      charge(request, isJev(reply) ? reply.inputTokens : null);
      return reply;
    } catch (error) {
      if (error instanceof JevError && error.fault !== "too big") {
        seen.unanswered.push({ request, error });
        charge(request, null);
      }
      throw error;
    }
  };
  const report = await judge({ ...session, jev: { ...session.jev, transport }, trustsAnyModel: true });
  return { report, ...seen };
}

/** Sends nothing, so that a run shows what it would ask. */
export function refusingTransport(reason: string): Transport {
  return () => Promise.reject(new JevError("not sent", reason));
}

export interface Cost {
  changes: number;
  requests: number;
  /** For one change. */
  tokens: { median: number; mean: number; p95: number };
  /** Null where the model's price is not known. */
  usd_per_thousand: number | null;
  basis: "billed" | "estimated";
}

export function costOf(bills: readonly Bill[], { dollarsPerToken }: Profile = JEV_PROFILE): Cost {
  const tokens = bills.map((bill) => bill.tokens);
  const mean = sum(tokens) / Math.max(1, bills.length);
  return {
    changes: bills.length,
    requests: sum(bills.map((bill) => bill.requests)),
    tokens: { median: percentile(tokens, 0.5), mean: Math.round(mean), p95: percentile(tokens, 0.95) },
    usd_per_thousand: dollarsPerToken ? rounded(1000 * mean * dollarsPerToken) : null,
    basis: mean > 0 && bills.every((bill) => bill.billed) ? "billed" : "estimated",
  };
}
