import type { GateVerdict } from "../lib/checks/gate/gate.ts";
import { GitHubError } from "../lib/hosts/github/api.ts";
import type { CheckRun } from "../lib/hosts/github/check_run.ts";
import { GateRecord, NO_RECORD } from "../lib/hosts/github/gate_record.ts";
import { DEFAULT_GATE } from "../lib/policy/policy.ts";
import { withoutModel } from "../lib/run/session.ts";
import type { OpenedChange } from "./event_change.ts";
import type { Job } from "./job.ts";
import type { Publisher } from "./publish.ts";

/** How long another run that is asking Jev has to record its verdict. */
const LONGEST_WAIT_MS = 20_000;
const POLL_MS = 2000;

const NOT_KEPT = "without a Check Run to keep the gate's verdict, a re-run asks the model again";
const UNRECORDED =
  "another run asked the model about these commits and has recorded no verdict; re-run once it has ended, or push a new commit (an empty one will do)";

/** The gate's part in one run. */
export interface GatePlan {
  threshold: number;
  /** The verdict, where Jev is not to be asked for one. */
  settled?: GateVerdict;
  /** Puts the verdict where later runs will find it. */
  keep?: (verdict: GateVerdict) => void;
  notes?: string[];
}

/** Jev's answers vary a little, so it is asked once for a pull request's commits and policy. */
export async function planGate(
  job: Job,
  { run, input }: OpenedChange,
  publisher: Publisher,
): Promise<GatePlan> {
  const { inputs, event: { pullRequest }, session } = job;
  const { checkRun, outage } = publisher;
  const threshold = inputs.threshold ?? (run.policy.gate ?? DEFAULT_GATE).threshold;
  const undecided = (why: string) => (
    { threshold, settled: { ai_approval_allowed: false, confidence: null, threshold, undecided: why } }
  );
  if (!pullRequest) return undecided("the gate allows only a whole pull request");
  const localOnly = !session.jev.transport;
  if (localOnly && !run.policy.gate?.allow?.length) return { threshold };
  // Vetoes are checked before any record is read, since a workflow that the change adds could have written one.
  const unasked = withoutModel(session, "not asked yet");
  const local = await run.judge(input, { gate: { threshold, localOnly } }, unasked);
  // A proof comes out the same every time, so it needs no record.
  if (localOnly || local.gate?.reasons || local.gate?.proofs) return { threshold, settled: local.gate };
  if (outage) {
    return undecided(`cannot start the Check Run that keeps the verdict: ${outage}; re-run the job`);
  }
  if (!checkRun) return { threshold, notes: [NOT_KEPT] };

  const { model, key } = session.jev;
  const dependsOn = [input.revisions?.base, pullRequest.head, inputs.config, model, threshold];
  const record = new GateRecord(dependsOn, key);
  const keep = (verdict: GateVerdict) => checkRun.text = record.write(verdict);
  try {
    const patienceMs = Math.min(inputs.deadlineMs, LONGEST_WAIT_MS);
    const { verdict: settled, isAsking } = await waitForEarlierRuns(record, checkRun, patienceMs);
    if (isAsking) return undecided(UNRECORDED);
    if (settled) return { threshold, settled, keep, notes: ["the gate's verdict is that of an earlier run"] };
    checkRun.text = NO_RECORD;
    await checkRun.announce(record.claim());
    return { threshold, keep };
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    return undecided(`cannot reach the record of verdicts: ${error.message}; re-run the job`);
  }
}

async function waitForEarlierRuns(record: GateRecord, checkRun: CheckRun, patienceMs: number) {
  for (let waitedMs = POLL_MS;; waitedMs += POLL_MS) {
    const found = record.findIn(await checkRun.earlierTexts());
    if (!found.isAsking || waitedMs > patienceMs) return found;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
