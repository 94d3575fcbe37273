import { unavailableByReason } from "../checks/local.ts";
import type { RangeReport, Report } from "../checks/report.ts";
import {
  type Finding,
  findingsOf,
  isFlagged,
  labelOf,
  type Outcome,
  place,
  type Result,
} from "../checks/result.ts";
import { capitalised, count, grouped } from "../words.ts";
import { changeFigures, duration, notJudgedLine, usageFigures } from "./figures.ts";
import { gateHeadline, gateReasons } from "./gate.ts";
import { taskLines } from "./selection.ts";
import { inert, noteLine, type Paint } from "./terminal.ts";
import { wrapReport } from "./wrap.ts";

export interface TextOptions {
  paint: Paint;
  elapsedMs: number;
  /** A hook blocks a commit or lets it through; other commands pass or fail. */
  isHook?: boolean;
  /** A notice on an agent's turn, whose reader has no base branch and ran no command. */
  isGuard?: boolean;
}

const COLOURS = {
  fail: "red",
  warn: "yellow",
  pass: "green",
  unavailable: "yellow",
  skipped: "dim",
} as const;
const MARKS: Record<Outcome, string> = { fail: "✗", warn: "!", pass: "✓", unavailable: "?", skipped: "-" };
const BAR_CELLS = 12;
const MOST_FINDINGS_SHOWN = 20;
const MOST_NOTES_SHOWN = 20;
const MOST_GAPS_SHOWN = 3;

export function mark(outcome: Outcome, paint: Paint): string {
  // Thin yellow strokes vanish on a light background.
  return paint("bold", paint(COLOURS[outcome], MARKS[outcome]));
}

/** The report for a person. With nothing to show, it is one line. */
export function renderText(report: Report, options: TextOptions): string {
  const { paint } = options;
  const { gate, tasks } = report;
  // A change that could not be read has no size to give.
  const isUnread = report.change.files === 0 && report.outcome === "unavailable";
  const figures = [
    ...isUnread ? [] : [changeFigures(report.change)],
    ...usageFigures(report.usage),
    duration(options.elapsedMs),
  ];
  const header = paint("dim", inert(figures.join(" · ")));
  const gaps = gapsOf(report.checks);
  const verdict = `${mark(report.outcome, paint)} ${verdictOf(report.checks, options)}`;
  const notes = report.notes.filter((note) => !report.checks.some(({ reason }) => reason === note))
    .map((note) => noteLine(note, paint));
  if (!report.checks.some(isFlagged) && gaps.length <= 1 && !gate && !tasks) {
    const line = `jevet ${verdict}${gaps.map((gap) => `; ${gap}`).join("")}  ${header}`;
    return wrapReport([line, ...notes].join("\n"), paint.width);
  }
  const blocks = [
    bars(report.checks, paint),
    findingLines(report.checks, options),
    gate
      ? [`  gate: ${gateHeadline(gate)}`, ...gateReasons(gate).map((reason) => `    - ${inert(reason)}`)]
      : [],
    taskLines(tasks ?? {}, paint),
    [...gaps.map((gap) => `  ${mark("unavailable", paint)} ${gap}`), ...notes],
  ];
  const body = blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  const text = [
    `${paint("bold", "jevet")}  ${header}`,
    ...body,
    [verdict, ...secretAdvice(report.checks, options)].join("\n"),
  ].join("\n\n");
  return wrapReport(text, paint.width);
}

/** A range's report: each commit with something to show, then the sum. */
export function renderRangeText(
  { commits, outcome, usage, notes }: RangeReport,
  options: TextOptions,
): string {
  const { paint } = options;
  const all = commits.flatMap(({ checks }) => checks);
  const isLocalGap = ({ outcome, source }: Result) => outcome === "unavailable" && source === "local";
  const modelGaps = gapsOf(all.filter((result) => !isLocalGap(result))).slice(0, MOST_GAPS_SHOWN);
  const figures = [...usageFigures(usage), duration(options.elapsedMs)].join(" · ");
  const tally = (wanted: Outcome) => grouped(commits.filter((commit) => commit.outcome === wanted).length);
  const unread = commits.filter((commit) => commit.unread).length;
  const sum = `${count(commits.length, "commit")}: ${tally("fail")} blocked, ${tally("warn")} with warnings` +
    (unread > 0 ? `, ${grouped(unread)} not fully scanned` : "");
  const text = [
    ...commits.flatMap(({ sha, title, checks, outcome }) => {
      const gaps = checks.filter(isLocalGap);
      if (!isFlagged({ outcome }) && gaps.length === 0) return [];
      const lines = [
        ...findingLines(checks, options),
        ...gapsOf(gaps).map((gap) => `  ${mark("unavailable", paint)} ${gap}`),
      ];
      return [`${paint("bold", sha.slice(0, 10))} ${inert(title)}`, ...lines, ""];
    }),
    ...modelGaps.map((gap) => `${mark("unavailable", paint)} ${gap}`),
    ...notes.slice(0, MOST_NOTES_SHOWN).map((note) => paint("dim", `note: ${inert(note)}`)),
    ...notes.length > MOST_NOTES_SHOWN
      ? [paint("dim", `and ${count(notes.length - MOST_NOTES_SHOWN, "more note")}`)]
      : [],
    `jevet ${mark(outcome, paint)} ${sum}  ${paint("dim", inert(figures))}`,
    ...secretAdvice(all, options),
  ].join("\n");
  return wrapReport(text, paint.width);
}

function bars(results: readonly Result[], paint: Paint): string[] {
  const answered = results.filter(({ probability }) => probability !== null);
  const width = Math.max(0, ...answered.map((result) => labelOf(result).length));
  return answered.map(({ outcome, probability, ...result }) => {
    const filled = Math.round((probability ?? 0) * BAR_CELLS);
    const bar = paint(COLOURS[outcome], "█".repeat(filled)) + paint("dim", "░".repeat(BAR_CELLS - filled));
    const label = inert(labelOf(result).padEnd(width));
    return `  ${mark(outcome, paint)} ${label}  ${bar} ${probability?.toFixed(2)}`;
  });
}

function findingLines(results: readonly Result[], { paint, isGuard }: TextOptions): string[] {
  const rest = isGuard ? "" : "; --format json lists them all";
  return results.flatMap((result) => {
    const findings = findingsOf(result);
    const more = findings.length - MOST_FINDINGS_SHOWN;
    const shown = findings.slice(0, MOST_FINDINGS_SHOWN);
    const lines = shown.flatMap((finding, index) => [
      ...findingText(result, finding, paint),
      // Findings with one cure share its line, and a blocking credential has advice of its own at the end.
      ...finding.cure && finding.cure !== shown[index + 1]?.cure && !(finding.blocks && finding.fingerprint)
        ? [`    ${paint("dim", "→")} ${inert(capitalised(finding.cure))}`]
        : [],
    ]);
    return more > 0 ? [...lines, `    and ${grouped(more)} more${rest}`] : lines;
  });
}

export function findingText(
  result: Result,
  { location, reason, quote, blocks, fingerprint, revoke }: Finding,
  paint: Paint,
): string[] {
  const where = location ? `${paint("bold", inert(place(location)))}  ` : "";
  const tag = `[${labelOf(result)}, ${result.source}${fingerprint ? `, fingerprint ${fingerprint}` : ""}]`;
  return [
    `  ${mark(blocks ? "fail" : "warn", paint)} ${where}${inert(reason)}  ${paint("dim", inert(tag))}`,
    ...quote ? [`    ${paint("dim", "│")} ${inert(quote)}`] : [],
    ...revoke && blocks ? [`    ${paint("dim", "→")} Revoke it at ${revoke}`] : [],
  ];
}

/** What was not judged, with each cause said once. */
function gapsOf(results: readonly Result[]): string[] {
  const isAnswered = ({ source, outcome, probability }: Result) =>
    probability !== null || (source !== "local" && outcome !== "unavailable" && outcome !== "skipped");
  const onlyLocal = !results.some(isAnswered) && results.some(({ source }) => source === "local");
  return Array.from(unavailableByReason(results), ([reason, group]) => {
    const isWithoutModel = onlyLocal && group.every(({ source, rule }) => source !== "local" && !rule);
    return inert(isWithoutModel ? `only local checks ran (${reason})` : notJudgedLine(reason, group));
  });
}

function verdictOf(results: readonly Result[], { isHook }: TextOptions): string {
  const findings = results.flatMap(findingsOf);
  const failures = findings.filter(({ blocks }) => blocks).length;
  if (failures > 0) {
    const cause = hasCredential(results) ? "a credential was added" : count(failures, "failing finding");
    const breaksRule = results.some(({ rule, outcome }) => rule && outcome === "fail");
    const mode = hasCredential(results) || breaksRule ? "" : " in strict mode";
    return isHook ? `blocked: ${cause}${mode}` : `failed: ${cause}`;
  }
  if (findings.length > 0) return `${count(findings.length, "warning")}${isHook ? ", commit allowed" : ""}`;
  if (results.some(({ outcome }) => outcome === "unavailable")) {
    return isHook ? "commit allowed" : "no findings";
  }
  if (results.length === 0) return "no check ran";
  return results.every(({ source }) => source === "local") ? "clean (local checks)" : "clean";
}

function hasCredential(results: readonly Result[]): boolean {
  return results.some(({ findings, id, outcome, rule }) =>
    outcome === "fail" &&
    (id === "secret" && !rule && findings || findings?.some(({ fingerprint }) => fingerprint))
  );
}

function secretAdvice(results: readonly Result[], { isHook, isGuard }: TextOptions): string[] {
  if (!hasCredential(results)) return [];
  const where = isGuard ? " yourself, before your next prompt" : ", on the base branch";
  const allow = isHook
    ? 'put "jevet: allow" in a comment on its line, or its fingerprint under secrets.allow in .jevet.yml'
    : `put its fingerprint under secrets.allow in .jevet.yml${where}`;
  return ["  Remove it and rotate it.", `  If it is no secret, ${allow}.`];
}
