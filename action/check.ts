import type { Report } from "../lib/checks/report.ts";
import { describeError } from "../lib/cli/complain.ts";
import { JevetError } from "../lib/errors.ts";
import { conclude } from "../lib/hosts/github/conclusion.ts";
import { onLinesOf } from "../lib/hosts/github/head_lines.ts";
import { saveReport, setOutputs } from "../lib/hosts/github/runner.ts";
import { renderSarif } from "../lib/report/sarif.ts";
import { jsonLine } from "../lib/report/terminal.ts";
import type { Chosen } from "../lib/sources/chosen.ts";
import { configuredJobs, vetChosen, type Wanted } from "../lib/sources/jobs.ts";
import { choose, find, type Found } from "./choose.ts";
import { planGate } from "./gate.ts";
import { isDeniedKey, type Job, NOT_SENT, whyTooLarge, withoutJev } from "./job.ts";
import { Publisher } from "./publish.ts";
import { bypassOf, doubtOf, handOver, optionsFor } from "./selection.ts";

/** The outputs that are set beside the tasks'. */
const OWN_OUTPUTS = [
  "conclusion",
  "ai-approval-allowed",
  "confidence",
  "head-sha",
  "json-path",
  "sarif-path",
];

/** `command: check`, `rules` and `gate`. */
export async function runCheck(job: Job): Promise<number> {
  const { inputs, event } = job;
  const found = await find(job);
  const publisher = await Publisher.start(job, found.written);
  try {
    const chosen = await choose(job, found);
    const report = await judge(job, { found, chosen, publisher });
    // Neutral would satisfy branch protection, so cancelling must not pass for an outage.
    if (job.session.signal?.aborted) throw new JevetError("the job was cancelled; run it again");
    const ending = conclude(report, {
      failOn: inputs.failOn,
      required: inputs.strict ? chosen.policy.rules : [],
      isGate: inputs.command === "gate",
      lacksSecrets: isDeniedKey(job),
      isPullRequest: event.pullRequest !== undefined,
      rejection: job.faults.find(({ fault }) => fault === "bad key")?.message,
    });
    const head = event.pullRequest?.head ?? event.sha;
    await publisher.finish(await onLinesOf(head, report, found.comparison), ending);
    setOutputs({
      conclusion: ending.conclusion,
      status: ending.status,
      "ai-approval-allowed": report.gate?.ai_approval_allowed ?? false,
      confidence: report.gate?.confidence ?? "",
      "head-sha": head,
      "tested-sha": found.comparison.revisions.head,
      "json-path": saveReport("jevet.json", jsonLine(report)),
      "sarif-path": saveReport("jevet.sarif", renderSarif(report)),
    });
    return Number(ending.conclusion === "failure");
  } catch (error) {
    await publisher.fail(describeError(error));
    throw error;
  }
}

async function judge(
  job: Job,
  { found: { comparison }, chosen, publisher }: { found: Found; chosen: Chosen; publisher: Publisher },
): Promise<Report> {
  const wanted = await jobsOf(job, chosen);
  const gate = wanted.gate && await planGate(job, chosen, publisher);
  const selection = wanted.select &&
    {
      chosen,
      comparison,
      tasks: wanted.select.tasks,
      bypass: bypassOf(job) ?? doubtOf(job, comparison, chosen),
    };
  const excess = whyTooLarge(chosen.subject.change, job.inputs);

  const askedAt = performance.now();
  const report = await vetChosen(
    chosen,
    {
      ...wanted,
      gate: gate && !gate.settled ? { threshold: gate.threshold } : undefined,
      select: selection && optionsFor(job, selection),
    },
    excess ? withoutJev(job.session, excess) : job.session,
  );
  report.gate ??= gate?.settled;
  if (report.gate) gate?.keep?.(report.gate);
  report.notes.push(...gate?.notes ?? []);
  if (selection) handOver(job, selection, report, askedAt);
  return report;
}

/** What the command runs. A job that cannot be done as it is set up is an error, not a quiet pass. */
async function jobsOf(job: Job, chosen: Chosen): Promise<Wanted> {
  const { inputs, event: { pullRequest }, keyProblem } = job;
  const { rules, tasks } = chosen.policy;
  const clash = tasks?.find(({ id }) => OWN_OUTPUTS.includes(id.toLowerCase()));
  if (clash) throw new JevetError(`the task "${clash.id}" has the name of an output; choose another`);

  const isKeyMissing = keyProblem !== undefined && inputs.maySend && !pullRequest?.lacksSecrets;
  const whyLocal = !inputs.maySend ? NOT_SENT : isKeyMissing ? keyProblem : undefined;
  const wanted: Wanted = inputs.command === "check"
    ? await configuredJobs(chosen, { strict: inputs.strict, localOnly: whyLocal !== undefined })
    : { rules, gate: inputs.command === "gate" ? {} : undefined };
  if (isDeniedKey(job)) wanted.commit ??= { only: ["secret"], localOnly: true };
  if (isKeyMissing && (rules.length > 0 || (wanted.gate && pullRequest))) {
    const needy = rules.length > 0 ? "the policy's rules need" : "the gate needs";
    throw new JevetError(`${needy} Jev, so pass a repository secret as the input api-key (${keyProblem})`);
  }
  if (whyLocal && wanted.commit) chosen.notes.push(`only local checks ran (${whyLocal})`);
  if (inputs.command === "rules" && rules.length === 0) chosen.notes.push("the policy has no rules");
  return wanted;
}
