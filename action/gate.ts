import type { GateVerdict } from "../lib/checks/gate/gate.ts";
import { vet } from "../lib/engine/vet.ts";
import { messageOf } from "../lib/errors.ts";
import type { CheckRun } from "../lib/hosts/github/check_run.ts";
import { GateRecord } from "../lib/hosts/github/gate_record.ts";
import { DEFAULT_GATE } from "../lib/policy/policy.ts";
import type { Chosen } from "../lib/sources/chosen.ts";
import { type Job, withoutJev } from "./job.ts";

/** The gate's part in one run. */
export interface GatePlan {
  threshold: number;
  /** The verdict, where Jev is not to be asked for one. */
  settled?: GateVerdict;
  record?: GateRecord;
  notes: string[];
}

/** Jev's answers vary a little, so it is asked once for a pull request's commits and policy. */
export async function planGate(job: Job, chosen: Chosen, checkRun: CheckRun | undefined): Promise<GatePlan> {
  const { inputs, event: { pullRequest }, session } = job;
  const { subject, policy, revisions } = chosen;
  const threshold = inputs.threshold ?? (policy.gate ?? DEFAULT_GATE).threshold;
  const undecided = (why: string) => ({
    threshold,
    settled: { ai_approval_allowed: false, confidence: null, threshold, undecided: why },
    notes: [],
  });
  if (!pullRequest) return undecided("the gate allows only a whole pull request");
  if (typeof session.jev.transport === "string") return { threshold, notes: [] };
  // No record outweighs a veto, such as that of an added workflow which could have written the record.
  const local = await vet(subject, { policy, gate: { threshold } }, withoutJev(session, "not asked yet"));
  if (local.gate?.reasons) return { threshold, settled: local.gate, notes: [] };
  if (!checkRun) {
    return { threshold, notes: ["without a Check Run to keep the gate's verdict, a re-run asks Jev again"] };
  }

  const { model, key } = session.jev;
  const record = new GateRecord([revisions?.base, pullRequest.head, inputs.config, model, threshold], key);
  const earlier = await checkRun.earlierTexts().catch(messageOf);
  if (typeof earlier === "string") return undecided(`cannot look for an earlier verdict: ${earlier}`);
  const settled = record.findIn(earlier);
  return {
    threshold,
    settled,
    record,
    notes: settled ? ["the gate's verdict is that of an earlier run"] : [],
  };
}
