import type { Report } from "../lib/checks/report.ts";
import { type SelectionPlan, toPlan } from "../lib/checks/select/selection_plan.ts";
import type { SelectOptions } from "../lib/checks/select/select.ts";
import { whyNotWhole } from "../lib/checks/subject.ts";
import { variable } from "../lib/environment.ts";
import type { EventComparison } from "../lib/hosts/github/comparison.ts";
import { saveReport, setOutputs } from "../lib/hosts/github/actions_runner.ts";
import type { Task } from "../lib/policy/policy.ts";
import { type Bypass, statusOf, toSelectorReport } from "../lib/report/selector_report.ts";
import type { OpenedChange } from "./event_change.ts";
import { diffBytes, type Job, NOT_SENT, whyTooLarge } from "./job.ts";

/** Why every task runs, whatever the change is. The order is jev-ci-selector's. */
export function bypassOf(job: Job): Bypass | undefined {
  const { inputs, event: { name, pullRequest } } = job;
  const testsPullRequest = pullRequest && (name === "pull_request" || name === "workflow_dispatch");
  if (!testsPullRequest && !inputs.selectOn.includes(name)) {
    return { code: "non-pull-request", reason: `tasks are not skipped on ${name}` };
  }
  if (inputs.forceAll) return { code: "force-all", reason: "every task was forced" };
  // A step with its own tasks keeps jev-ci-selector's bypasses, and a fork can rewrite those tasks.
  return inputs.tasks && modelBypassOf(job);
}

/** Why the model skips no task. */
function modelBypassOf({ inputs, event, keyProblem }: Job): Bypass | undefined {
  if (event.pullRequest?.isFork) return { code: "fork", reason: "the pull request comes from a fork" };
  if (keyProblem) return { code: "missing-api-key", reason: keyProblem };
  return inputs.maySend ? undefined : { code: "external-context-disabled", reason: NOT_SENT };
}

/** Why no task may be skipped on this change: it may not be what CI tests, or it was not read whole. */
export function doubtOf(
  { inputs }: Job,
  { doubt }: EventComparison,
  { input: { subject } }: OpenedChange,
): Bypass | undefined {
  if (doubt) return { code: "sha-incoherent", reason: doubt };
  const excess = whyTooLarge(subject.change, inputs) ?? whyNotWhole(subject);
  return excess ? { code: "diff-too-large", reason: excess } : undefined;
}

/** A selection about to be made. The commits are absent where git was not needed, or failed. */
export interface SelectionRequest {
  opened: OpenedChange;
  comparison?: EventComparison;
  tasks: readonly Task[];
  bypass?: Bypass;
  /** Why the policy could not be read. Every task runs then, too. */
  policyFault?: string;
}

export function selectOptions(job: Job, selection: SelectionRequest): SelectOptions & { skipBelow: number } {
  const { tasks, bypass, policyFault, opened } = selection;
  const { inputs } = job;
  return {
    tasks,
    skipBelow: inputs.skipBelow ?? opened.run.policy.skipBelow,
    shadow: inputs.shadow,
    bypass: bypass?.reason ?? policyFault,
    modelBypass: modelBypassOf(job)?.reason,
    protectsAllWorkflows: inputs.tasks !== undefined,
    ownWorkflow: /\.github\/workflows\/[^@]+/.exec(variable("GITHUB_WORKFLOW_REF") ?? "")?.[0],
  };
}

/** The plan when the policy cannot be read. The report's format has no nearer cause than `metadata-unavailable`. */
function withoutPolicy(plan: SelectionPlan): SelectionPlan {
  const cause = "metadata-unavailable";
  const tasks = Object.entries(plan.tasks).map(([id, task]) => [id, { ...task, cause }]);
  return { ...plan, status: "fallback", tasks: Object.fromEntries(tasks) };
}

/** Saves the selection report, and then sets the outputs that steer later jobs. */
export function publishPlan(
  job: Job,
  selection: SelectionRequest,
  report: Report,
  askedAt: number,
): SelectionPlan {
  const { inputs, event: { sha, pullRequest }, session: { jev, faults = [] } } = job;
  const { opened: { input: { subject: { change } } }, comparison, bypass } = selection;
  const expected = inputs.testedRef === "head" ? pullRequest?.head : pullRequest?.merge;
  const head = comparison?.revisions.head ?? expected ?? sha;
  const base = comparison?.revisions.base ?? pullRequest?.base ?? null;
  const made = toPlan(report, { ...selectOptions(job, selection), model: jev.model, base, head });
  const plan = selection.policyFault ? withoutPolicy(made) : { ...made, status: statusOf(made, bypass) };
  const saved = toSelectorReport(plan, {
    bypass: bypass ?? modelBypassOf(job),
    fault: faults.at(-1)?.fault,
    headSha: pullRequest?.head ?? sha,
    testedRef: inputs.testedRef,
    diff: comparison && { from: comparison.from, change, bytes: diffBytes(change) },
    model: { requested: jev.model, named: inputs.model },
    askedAt,
  });
  const run = Object.entries(plan.tasks).map(([id, task]) => [id, task.run] as const);
  const selected = run.filter(([, runs]) => runs).map(([id]) => id);
  const hasUseForPackages = !inputs.tasks || inputs.tasks.some(({ packages }) => packages.length > 0);
  setOutputs({
    // These come first, so that a task with the id `packages` keeps its output.
    ...plan.packages && hasUseForPackages && packageOutputs(plan.packages),
    "report-path": saveReport("report.json", JSON.stringify(saved, null, 2)),
    ...Object.fromEntries(run),
    run: Object.fromEntries(run),
    selected,
    matrix: { include: selected.map((task) => ({ task })) },
    "has-tasks": selected.length > 0,
  });
  return plan;
}

/** GitHub refuses a matrix of more jobs. */
const MOST_MATRIX_JOBS = 256;

/** Where there are too many packages for a job each, an entry names several, with spaces between them. */
function packageOutputs(packages: readonly string[]): Record<string, unknown> {
  const size = Math.ceil(packages.length / MOST_MATRIX_JOBS);
  const groups = Map.groupBy(packages, (_, at) => Math.floor(at / size));
  return {
    packages,
    "package-matrix": { include: Array.from(groups.values(), (names) => ({ package: names.join(" ") })) },
    "has-packages": packages.length > 0,
  };
}
