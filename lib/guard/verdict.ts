import type { ChangeSize } from "../change/change.ts";
import { unavailableByReason } from "../checks/local.ts";
import type { Report } from "../checks/report.ts";
import { findingsOf, type Location, type Outcome, place } from "../checks/result.ts";
import { grouped, listOf } from "../words.ts";
import { changeFigures } from "../report/figures.ts";
import { inert, noteLine, type Paint } from "../report/terminal.ts";
import { mark } from "../report/text.ts";
import { wrapReport } from "../report/wrap.ts";

/** A turn's report as the log keeps it: paths and reasons, and no line of a file, a prompt or a message. */
export interface Verdict {
  /** ISO 8601, in UTC. */
  time: string;
  agent: string;
  outcome: Outcome;
  change: ChangeSize;
  /** What was found, and what could not be judged. */
  entries: Entry[];
  /** How many further entries there were. */
  more: number;
  notes: string[];
  /** Shared by the verdicts on one turn in one work tree, of which the latest counts. An older jevet gave none. */
  turn?: string;
  /** The command that brings back the work that the turn discarded. */
  restore?: string;
}

interface Entry {
  id: string;
  outcome: Outcome;
  probability: number | null;
  reason: string;
  location?: Location;
}

const MOST_ENTRIES = 30;

/** Whether a turn changed nothing and has no finding. */
export function isIdle({ outcome, change }: Report): boolean {
  return outcome === "pass" && change.files === 0;
}

export function toVerdict(report: Report, agent: string): Verdict {
  const found = report.checks.flatMap((result) =>
    findingsOf(result).map(({ reason, location, blocks }): Entry => (
      { id: result.id, outcome: blocks ? "fail" : "warn", probability: result.probability, reason, location }
    ))
  );

  const entries = [
    ...found.filter(({ outcome }) => outcome === "fail"),
    ...Array.from(unavailableByReason(report.checks), ([reason, group]): Entry => (
      { id: listOf(group.map(({ id }) => id)), outcome: "unavailable", probability: null, reason }
    )),
    ...found.filter(({ outcome }) => outcome === "warn"),
  ];
  return {
    time: new Date().toISOString(),
    agent,
    outcome: isIdle(report) ? "skipped" : report.outcome,
    change: report.change,
    entries: entries.slice(0, MOST_ENTRIES),
    more: Math.max(0, entries.length - MOST_ENTRIES),
    notes: report.notes,
  };
}

export function renderVerdict(verdict: Verdict, paint: Paint): string {
  const { time, agent, outcome, change, entries, more, notes } = verdict;
  const size = change.files > 0 ? changeFigures(change) : outcome !== "unavailable" && "nothing changed";
  const details = inert([localTime(time), agent, size].filter(Boolean).join(" · "));
  const text = [
    `${mark(outcome, paint)} ${paint("bold", outcome)}  ${paint("dim", details)}`,
    ...entries.map(({ id, outcome, location, reason }) => {
      const text = inert(location ? `${place(location)}  ${reason}` : reason);
      return `  ${mark(outcome, paint)} ${text}  ${paint("dim", inert(`[${id}]`))}`;
    }),
    ...more > 0 ? [`    and ${grouped(more)} more`] : [],
    ...notes.map((note) => noteLine(note, paint)),
  ].join("\n");
  return [wrapReport(text, paint.width), ...restoreLines(verdict)].join("\n");
}

/** The command has a line of its own, which is never wrapped. */
export function restoreLines({ restore }: Verdict): string[] {
  return restore
    ? ["  To put the discarded files back as they were at the prompt:", `    ${inert(restore)}`]
    : [];
}

function localTime(time: string): string {
  const date = new Date(time);
  const shifted = new Date(Number(date) - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}
