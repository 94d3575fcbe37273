import type { GateVerdict } from "../checks/gate/gate.ts";
import type { Report } from "../checks/report.ts";
import {
  findingsOf,
  isFlagged,
  labelOf,
  mildness,
  type Outcome,
  place,
  type Result,
} from "../checks/result.ts";
import type { SelectionPlan } from "../checks/select/selection_plan.ts";
import type { TaskVerdict } from "../checks/select/verdict.ts";
import { count } from "../words.ts";
import { changeFigures, packagesLine, scanFigures, usageFigures } from "./figures.ts";
import { fitBlocks } from "./fit.ts";
import { gateHeadline, gateReasons } from "./gate.ts";
import { type AnyReport, ledBy, partsOf, spelledOut } from "./remarks.ts";
import { inert } from "./terminal.ts";

const BADGES: Record<Outcome, string> = {
  fail: "❌ fail",
  warn: "⚠️ warn",
  unavailable: "❔ unavailable",
  pass: "✅ pass",
  skipped: "➖ skipped",
};

/** Users' text as a code span, in which no mention, link, tag or table cell can start. */
export function code(text: string): string {
  const safe = inert(text).replaceAll("`", "'").replace(
    /(\\+)(\|?)|\|/g,
    (all, slashes = "", bar) => bar === "" ? all : `${slashes}${slashes}\\|`,
  );
  return safe.trim() === "" ? "" : `\`${safe}\``;
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** How a host wants a report. */
export interface Framing {
  /** In place of the outcome's badge. */
  headline?: string;
  mostBytes?: number;
}

/** The report for a pull request, worst first, so that a cut loses the least. */
export function renderMarkdown(report: AnyReport, { headline, mostBytes }: Framing = {}): string {
  const rows = partsOf(report)
    .flatMap(({ sha, checks }) => checks.map((result) => ({ sha, result })))
    // A range would bury its findings under the checks that passed.
    .filter(({ sha, result }) => !sha || isFlagged(result) || result.outcome === "unavailable")
    .flatMap(({ sha, result }) => rowsOf(result, sha))
    .sort((a, b) => mildness(a.outcome) - mildness(b.outcome))
    .map(({ outcome, cells }) => [BADGES[outcome], ...cells]);
  const { gate, tasks, change }: Partial<Report> = report;
  const badge = rows.length > 0 || !change ? BADGES[report.outcome] : undefined;
  const blocks = [
    ["### jevet", headline ?? badge].filter(Boolean).join(": "),
    gate ? gateMarkdown(gate) : "",
    rows.length > 0 ? table(["outcome", "check", "source", "answer", "where", "why"], rows) : "",
    tasks ? tasksMarkdown(tasks) : "",
    bullets(report.notes),
    code([sizeFigures(report), ...usageFigures(report.usage)].join(" · ")),
  ];
  return fitBlocks(blocks.filter(Boolean), mostBytes);
}

function sizeFigures(report: AnyReport): string {
  if ("scan" in report) return scanFigures(report.scan);
  return "commits" in report ? count(report.commits.length, "commit") : changeFigures(report.change);
}

function rowsOf(result: Result, sha: string | undefined): { outcome: Outcome; cells: string[] }[] {
  const about = [code(labelOf(result)), result.source, result.probability?.toFixed(2) ?? ""];
  const row = (outcome: Outcome, where: string, why: string) => (
    { outcome, cells: [...about, code(where), code(ledBy(sha, why))] }
  );
  const findings = findingsOf(result);
  if (findings.length === 0) return [row(result.outcome, "", result.reason)];
  return findings.map((finding) => {
    const { blocks, location } = finding;
    return row(blocks ? "fail" : "warn", location ? place(location) : "", spelledOut(finding));
  });
}

function bullets(texts: readonly string[]): string {
  return texts.map((text) => `- ${code(text)}`).join("\n");
}

function gateMarkdown(gate: GateVerdict): string {
  return `**Gate:** ${gateHeadline(gate)}\n${bullets(gateReasons(gate))}`.trimEnd();
}

export function renderPlanMarkdown(plan: SelectionPlan, mostBytes?: number): string {
  const all = Object.values(plan.tasks);
  const blocks = [
    `### jevet: ${plan.status}, ${all.filter(({ run }) => run).length}/${all.length} tasks (${plan.mode})`,
    tasksMarkdown(plan.tasks),
    plan.packages?.length ? code(packagesLine(plan.packages)) : "",
    bullets(plan.notes),
    code(usageFigures(plan.usage).join(" · ")),
  ];
  return fitBlocks(blocks.filter(Boolean), mostBytes);
}

function tasksMarkdown(tasks: Record<string, TaskVerdict>): string {
  const word = (runs: boolean) => runs ? "run" : "skip";
  const rows = Object.entries(tasks)
    .map(([id, task]) => [code(id), word(task.run), word(task.proposed), code(task.reason)]);
  return table(["task", "effective", "proposed", "why"], rows);
}
