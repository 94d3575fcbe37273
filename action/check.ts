import type { GateVerdict } from "../lib/checks/gate/gate.ts";
import type { Report } from "../lib/checks/report.ts";
import { describeError } from "../lib/run/describe_error.ts";
import { JevetError } from "../lib/errors.ts";
import { conclude } from "../lib/hosts/github/conclusion.ts";
import { withHeadLineNumbers } from "../lib/hosts/github/head_line_numbers.ts";
import { saveReport, setOutputs } from "../lib/hosts/github/actions_runner.ts";
import { needsModel } from "../lib/policy/policy.ts";
import { renderSarif } from "../lib/report/sarif.ts";
import { jsonLine } from "../lib/report/terminal.ts";
import { configuredJobs, type Jobs } from "../lib/run/jobs.ts";
import { refusalIn, withoutModel } from "../lib/run/session.ts";
import { settleApproval } from "./approve.ts";
import { type FetchedEvent, fetchEvent, openChange, type OpenedChange } from "./event_change.ts";
import { planGate } from "./gate.ts";
import { type Job, NOT_SENT, whyTooLarge } from "./job.ts";
import { Publisher } from "./publish.ts";
import { hasOnlyRulesInCode, isDeniedKey, isKeyForgotten, whyKeyIsNeeded } from "./missing_key.ts";
import { rulesFor } from "./rules.ts";
import { bypassOf, doubtOf, publishPlan, selectOptions } from "./selection.ts";

/** The outputs that are set beside the tasks'. */
const OWN_OUTPUTS = "conclusion ai-approval-allowed confidence head-sha json-path sarif-path".split(" ");

/** `command: check`, `rules` and `gate`. */
export async function runCheck(job: Job): Promise<number> {
  let approved: GateVerdict | undefined;
  try {
    const { gate, hasFailed } = await judgeAndPublish(job);
    if (gate?.ai_approval_allowed && !hasFailed) approved = gate;
    return Number(hasFailed);
  } finally {
    // A run that ends without a verdict takes an earlier approval back too.
    if (job.inputs.approves) await settleApproval(job, approved);
  }
}

async function judgeAndPublish(job: Job): Promise<{ gate?: GateVerdict; hasFailed: boolean }> {
  const { inputs, event } = job;
  const fetched = await fetchEvent(job);
  const publisher = await Publisher.start(job, fetched.basePolicy);
  try {
    const opened = await openChange(job, fetched);
    await using run = opened.run;
    const report = await judgeChange(job, { fetched, opened, publisher });
    // An outage ends as neutral, which satisfies branch protection, so a cancelled job must fail instead.
    if (job.session.signal?.aborted) throw new JevetError("the job was cancelled; run it again");
    const result = conclude(report, {
      failOn: inputs.failOn,
      required: inputs.strict ? run.policy.rules : [],
      isGate: inputs.command === "gate",
      lacksSecrets: isDeniedKey(job) && !hasOnlyRulesInCode(run.policy),
      isPullRequest: event.pullRequest !== undefined,
      rejection: whyKeyIsNeeded(job, run.policy) ?? refusalIn(job.session),
    });
    const head = event.pullRequest?.head ?? event.sha;
    await publisher.finish(await withHeadLineNumbers(head, report, fetched.comparison), result);
    setOutputs({
      conclusion: result.conclusion,
      status: result.status,
      "ai-approval-allowed": report.gate?.ai_approval_allowed ?? false,
      confidence: report.gate?.confidence ?? "",
      "head-sha": head,
      "tested-sha": fetched.comparison.revisions.head,
      "json-path": saveReport("jevet.json", jsonLine(report)),
      "sarif-path": saveReport("jevet.sarif", renderSarif(report)),
    });
    return { gate: report.gate, hasFailed: result.conclusion === "failure" };
  } catch (error) {
    await publisher.fail(describeError(error));
    throw error;
  }
}

async function judgeChange(
  job: Job,
  { fetched, opened, publisher }: { fetched: FetchedEvent; opened: OpenedChange; publisher: Publisher },
): Promise<Report> {
  const { comparison } = fetched;
  const wanted = checksToRun(job, opened);
  const { rules, notes } = await rulesFor(job, wanted.rules ?? [], fetched);
  const gate = wanted.gate && await planGate(job, opened, publisher);
  const bypass = bypassOf(job) ?? doubtOf(job, comparison, opened);
  const selection = wanted.select && { opened, comparison, tasks: wanted.select.tasks, bypass };
  const excess = whyTooLarge(opened.input.subject.change, job.inputs);

  const session = excess ? withoutModel(job.session, excess) : job.session;
  const askedAt = performance.now();
  const jobs = {
    ...wanted,
    rules,
    gate: gate && !gate.settled ? { threshold: gate.threshold } : undefined,
    select: selection && selectOptions(job, selection),
  };
  const report = await opened.run.report(opened.input, jobs, session);
  report.gate ??= gate?.settled;
  if (report.gate) gate?.keep?.(report.gate);
  report.notes.push(...notes, ...gate?.notes ?? []);
  if (selection) publishPlan(job, selection, report, askedAt);
  return report;
}

/** What the command runs. A job that cannot be done as it is set up is an error, not a quiet pass. */
function checksToRun(job: Job, { run: { policy }, input, tasks }: OpenedChange): Jobs {
  const { inputs, keyProblem } = job;
  const rules = inputs.command === "gate" ? [] : policy.rules;
  const clash = tasks?.find(({ id }) => OWN_OUTPUTS.includes(id.toLowerCase()));
  if (clash) throw new JevetError(`the task "${clash.id}" has the name of an output; choose another`);

  const goesWithoutKey = isKeyForgotten(job) || hasOnlyRulesInCode(policy);
  const noKey = goesWithoutKey ? keyProblem : undefined;
  const whyLocal = inputs.maySend ? noKey : NOT_SENT;
  const wanted: Jobs = inputs.command === "check"
    ? configuredJobs({ ...policy, tasks }, { strict: inputs.strict, localOnly: whyLocal !== undefined })
    : { rules, gate: inputs.command === "gate" ? {} : undefined };
  if (isDeniedKey(job)) wanted.commit ??= { only: ["secret"], localOnly: true };
  // Where there are rules in code, they are judged and reported before the step fails for the key.
  const need = whyKeyIsNeeded(job, policy);
  if (need && rules.every(needsModel)) throw new JevetError(need);
  if (inputs.approves && !wanted.gate) {
    input.notes?.push("nothing is approved, as the base's policy has no gate");
  }
  if (whyLocal && wanted.commit) input.notes?.push(`only local checks ran (${whyLocal})`);
  return wanted;
}
