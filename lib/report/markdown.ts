import type { GateVerdict } from "../checks/gate/gate.ts";
import { explain } from "../checks/local.ts";
import type { Report } from "../checks/report.ts";
import { findingsOf, mildness, type Outcome, place } from "../checks/result.ts";
import type { TaskVerdict } from "../checks/select/select.ts";
import { changeFigures, usageFigures } from "./figures.ts";
import { gateHeadline, gateReasons } from "./gate.ts";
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
  const safe = inert(text).replaceAll("`", "'").replace(/(\\*)\|/g, "$1$1\\|");
  return safe.trim() === "" ? "" : `\`${safe}\``;
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** The report for a pull request, worst first, so that a host that must cut it loses the least. */
export function renderMarkdown(report: Omit<Report, "change"> & Partial<Report>): string {
  const rows = report.checks.toSorted((a, b) => mildness(a.outcome) - mildness(b.outcome)).flatMap(
    (result) => {
      const lead = (
        outcome: Outcome,
      ) => [BADGES[outcome], code(result.id), result.source, result.probability?.toFixed(2) ?? ""];
      const findings = findingsOf(result);
      if (findings.length === 0) return [[...lead(result.outcome), "", code(result.reason)]];
      return findings.map((finding) => {
        const why = explain(finding) + (finding.fingerprint ? ` (fingerprint ${finding.fingerprint})` : "");
        return [
          ...lead(finding.blocks ? "fail" : "warn"),
          code(finding.location ? place(finding.location) : ""),
          code(why),
        ];
      });
    },
  );
  const figures = [...report.change ? [changeFigures(report.change)] : [], ...usageFigures(report.usage)];
  return [
    `### jevet${rows.length > 0 ? `: ${BADGES[report.outcome]}` : ""}`,
    report.gate && gateMarkdown(report.gate),
    rows.length > 0 && table(["outcome", "check", "source", "answer", "where", "why"], rows),
    report.tasks && tasksMarkdown(report.tasks),
    report.notes.map((note) => `- ${code(note)}`).join("\n"),
    code(figures.join(" · ")),
  ].filter(Boolean).join("\n\n");
}

function gateMarkdown(gate: GateVerdict): string {
  return [`**Gate:** ${gateHeadline(gate)}`, ...gateReasons(gate).map((reason) => `- ${code(reason)}`)].join(
    "\n",
  );
}

export function tasksMarkdown(tasks: Record<string, TaskVerdict>): string {
  const word = (runs: boolean) => runs ? "run" : "skip";
  const rows = Object.entries(tasks).map((
    [id, task],
  ) => [code(id), word(task.run), word(task.proposed), code(task.reason)]);
  return table(["task", "effective", "proposed", "why"], rows);
}
