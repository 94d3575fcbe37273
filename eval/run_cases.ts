import type { Session } from "../lib/engine/judge.ts";
import { inOrder } from "../lib/engine/in_order.ts";
import type { Jobs } from "../lib/run/jobs.ts";
import { Run } from "../lib/run/run.ts";
import { JEV_PROFILE, type Profile } from "../lib/model/profiles.ts";
import type { Transport } from "../lib/model/protocol.ts";
import type { Case } from "./case_file.ts";
import { type MeteredRun, runMetered } from "./cost.ts";

export interface CaseRun extends MeteredRun {
  case: Case;
}

/** The commit checks and the policy's rules always run; the gate and selection, where the case has their labels. */
function jobsOf({ policy, gate, needs }: Case): Jobs {
  return { commit: {}, rules: policy.rules, gate: gate && {}, select: needs && { tasks: policy.tasks! } };
}

/** Runs the cases side by side, and yields them in order. Recording and replay differ in the transport alone. */
export function runCases(
  cases: readonly Case[],
  session: Session,
  transport: Transport,
): AsyncGenerator<CaseRun> {
  return inOrder(cases, session, async (item) => {
    const { policy, subject } = item;
    const judge = (metered: Session) => new Run({}, policy).judge({ subject }, jobsOf(item), metered);
    return { case: item, ...await runMetered(judge, session, transport) };
  });
}

/** A session for a transport that never waits. */
export function sessionWithoutNetwork(model: string, profile: Profile = JEV_PROFILE): Session {
  return { jev: { model, profile, whyNotAsked: "there is no network" }, deadlineMs: 60_000 };
}
