import type { Change } from "../change/change.ts";
import type { SelectionPlan } from "../checks/select/selection_plan.ts";
import type { TaskVerdict } from "../checks/select/verdict.ts";
import { DEFAULT_MODEL, type JevFault } from "../model/protocol.ts";

const FAILURES = ["git-fetch-failed", "git-read-failed", "sha-incoherent", "diff-too-large"] as const;

/** Why every task runs: in jev-ci-selector's code, and in words. */
export interface Bypass {
  code:
    | "non-pull-request"
    | "force-all"
    | "fork"
    | "missing-api-key"
    | "external-context-disabled"
    | typeof FAILURES[number];
  reason: string;
}

/** What the report holds besides the plan. */
interface RunFacts {
  bypass?: Bypass;
  /** The last thing that went wrong with a request. */
  fault?: JevFault;
  headSha: string;
  testedRef: "merge" | "head";
  diff?: { from: string; change: Change; bytes: number };
  model: { requested: string; named?: string };
  /** When the asking began, on the clock of `performance.now()`. */
  askedAt: number;
}

const FAULT_CODES: Partial<Record<JevFault, string>> = {
  stopped: "jev-timeout",
  malformed: "invalid-response",
  "too big": "context-too-large",
};

/** A bypass that nobody chose is a fallback. */
export function statusOf({ status }: SelectionPlan, bypass: Bypass | undefined): SelectionPlan["status"] {
  if (!bypass) return status;
  return FAILURES.some((code) => code === bypass.code) ? "fallback" : "bypassed";
}

/** A plan as version 5 of jev-ci-selector's report, which workflows already read. What is not measured is null. */
export function toSelectorReport(plan: SelectionPlan, facts: RunFacts): Record<string, unknown> {
  const { diff, model, askedAt } = facts;
  const { usage } = plan;
  const base = plan.base_sha ?? plan.tested_sha;
  const wasAsked = usage.requests > 0;
  const now = performance.now();
  const tasks = Object.entries(plan.tasks).map(([id, task]) => [id, {
    proposed_run: UNDECIDED.includes(task.cause) ? null : task.proposed,
    run: task.run,
    reasons: [codeOf(task, facts), ...plan.mode === "shadow" ? ["shadow-mode"] : []],
  }]);
  const isAnswered = Object.values(plan.tasks).some(({ probability }) => probability !== null);
  const isUnanswered = Object.values(plan.tasks).some(({ cause }) => cause === "not-judged");
  return {
    version: 5,
    mode: plan.mode,
    status: plan.status,
    base_sha: base,
    head_sha: facts.headSha,
    tested_sha: plan.tested_sha,
    tested_ref: facts.testedRef,
    diff_base_sha: diff?.from ?? null,
    metadata_sha: base,
    selection_hash: plan.selection_hash,
    skip_below: plan.skip_below,
    diff_hash: null,
    diff_bytes: diff?.bytes ?? null,
    changed_path_count: diff?.change.length ?? null,
    model: {
      requested: model.requested,
      expected: [model.named, model.requested, usage.model].find(isJevRelease) ?? DEFAULT_MODEL,
      returned: isAnswered && isJevRelease(usage.model) ? usage.model : null,
    },
    durations_ms: {
      collection: Math.round(askedAt),
      jev: wasAsked ? Math.round(now - askedAt) : null,
      total: Math.round(now),
    },
    // The schema wants a figure for output tokens, which are not billed and not counted.
    usage: wasAsked ? { input_tokens: usage.input_tokens, output_tokens: 0 } : null,
    tasks: Object.fromEntries(tasks),
    job_metadata: {},
    observation_error: isUnanswered && facts.fault ? faultCode(facts.fault) : null,
    observation: null,
  };
}

const UNDECIDED: readonly TaskVerdict["cause"][] = ["bypassed", "protected-path", "withheld", "not-judged"];

const DECIDED_BY_PATHS: readonly TaskVerdict["cause"][] = [
  "ignored-paths",
  "packages-affected",
  "outside-packages",
  "packages-unaffected",
];

function isJevRelease(model: string | undefined): boolean {
  return /^jev-\d+\.\d+\.\d+$/.test(model ?? "");
}

function faultCode(fault: JevFault): string {
  return FAULT_CODES[fault] ?? "jev-error";
}

/** The schema's list of reasons is closed, so each of jevet's own takes the nearest. */
function codeOf({ cause }: TaskVerdict, { bypass, fault, diff }: RunFacts): string {
  if (cause === "bypassed") return bypass?.code ?? "unrepresentable-change";
  if (DECIDED_BY_PATHS.includes(cause)) return "path-match";
  if (cause === "not-judged") return fault ? faultCode(fault) : "observation-incomplete";
  if (cause === "untrusted-model") return "observation-incomplete";
  if (cause !== "withheld") return cause.replace(/^model-/, "jev-");
  const kind = diff?.change.find((file) => file.kind !== "text")?.kind;
  return `${kind ?? "unrepresentable"}-change`;
}
