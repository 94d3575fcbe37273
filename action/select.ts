import { describeError } from "../lib/run/describe_error.ts";
import { JevetError } from "../lib/errors.ts";
import { FetchError } from "../lib/git/fetch.ts";
import { setOutputs, SUMMARY_BYTES, writeSummary } from "../lib/hosts/github/actions_runner.ts";
import { TooLargeError } from "../lib/limits.ts";
import { PolicyError } from "../lib/policy/load.ts";
import { DEFAULT_POLICY, type Task } from "../lib/policy/policy.ts";
import { annotation } from "../lib/report/annotations.ts";
import { renderPlanMarkdown } from "../lib/report/markdown.ts";
import { renderPlan } from "../lib/report/selection.ts";
import type { Bypass } from "../lib/report/selector_report.ts";
import { PLAIN, print } from "../lib/report/terminal.ts";
import { Run } from "../lib/run/run.ts";
import { fetchEvent, openChange } from "./event_change.ts";
import type { Job } from "./job.ts";
import { bypassOf, doubtOf, publishPlan, type SelectionRequest, selectOptions } from "./selection.ts";

/** `command: select`. It posts nothing, so a token that reads the contents is enough. */
export async function runSelect(job: Job): Promise<number> {
  const selection = await prepare(job);
  const askedAt = performance.now();
  await using run = selection.opened.run;
  const jobs = { select: selectOptions(job, selection) };
  const report = await run.report(selection.opened.input, jobs, job.session);
  const plan = publishPlan(job, selection, report, askedAt);
  setOutputs({ status: plan.status, "tested-sha": plan.tested_sha });
  print(renderPlan(plan, PLAIN));
  const doubted = Object.values(plan.tasks).find(({ cause }) =>
    cause === "not-judged" || cause === "bypassed"
  );
  if (selection.policyFault) print(annotation("error", `every task runs: ${selection.policyFault}`));
  else if (plan.status === "fallback" && doubted) {
    print(annotation("warning", `tasks run unjudged: ${doubted.reason}`));
  }
  writeSummary(renderPlanMarkdown(plan, SUMMARY_BYTES));
  return 0;
}

async function prepare(job: Job): Promise<SelectionRequest> {
  const given = job.inputs.tasks;
  const bypass = bypassOf(job);
  if (given && bypass) return runningEveryTask(given, bypass);
  try {
    const fetched = await fetchEvent(job);
    const opened = await openChange(job, fetched);
    const { tasks } = opened;
    if (!tasks) {
      throw new JevetError(
        "there are no tasks: give the input tasks, or commit them under tasks in .jevet.yml",
      );
    }
    const { comparison } = fetched;
    return { opened, comparison, tasks, bypass: bypass ?? doubtOf(job, comparison, opened) };
  } catch (error) {
    // Tasks that only the policy names cannot be told to run, so then the step must fail.
    if (!given || !(error instanceof JevetError)) throw error;
    if (error instanceof PolicyError) {
      const why = "the policy may name secrets to mask, so nothing is sent until it is mended";
      return { ...runningEveryTask(given), policyFault: `${why}: ${describeError(error)}` };
    }
    const other = error instanceof TooLargeError ? "diff-too-large" : "git-read-failed";
    const code = error instanceof FetchError ? "git-fetch-failed" : other;
    return runningEveryTask(given, { code, reason: describeError(error) });
  }
}

function runningEveryTask(tasks: readonly Task[], bypass?: Bypass): SelectionRequest {
  return { opened: { run: new Run({}, DEFAULT_POLICY), input: { subject: { change: [] } } }, tasks, bypass };
}
