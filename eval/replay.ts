import { STAND_IN } from "../lib/model/names.ts";
import { DEFAULT_MODEL, type Method } from "../lib/model/protocol.ts";
import type { Recordings } from "../lib/model/recordings.ts";
import { replaying } from "../lib/model/recordings_transport.ts";
import type { Floor } from "./case_file.ts";
import type { Corpus } from "./corpus.ts";
import { type Cost, costOf, refusingTransport } from "./cost.ts";
import { checksOf } from "./decisions.ts";
import {
  asIfNoModel,
  type BySplit,
  detectionOf,
  type Observation,
  observe,
  type Sweep,
  sweepOf,
} from "./detection.ts";
import { type CaseRun, runCases, sessionWithoutNetwork } from "./run_cases.ts";
import { type AnswerSource, answerSourceOf } from "./answer_source.ts";

/** Whose answers the `with_model` figures rest on. */
export interface RecordedSource extends AnswerSource {
  /** The first and the last day of recording. */
  recorded: string[];
  /** For a chat model. */
  probabilities_from?: Method[];
}

export interface CheckFigures {
  id: string;
  local: BySplit;
  /** `answered` covers only the decisions that code left to the model; it is null if there are none. */
  with_model: (BySplit & { sweep: Sweep; answered: BySplit | null }) | null;
}

/** A decision that differs from its label. */
export interface Miss {
  source: "local" | "with_model";
  check: string;
  kind: "missed" | "false alarm";
  case: string;
  task?: string;
  answer: number | null;
  note?: string;
}

/** What a corpus shows with one model. This is the JSON of `eval --replay` and `eval --record`. */
export interface Evaluation {
  version: 1;
  outcome: "pass" | "fail";
  corpus: { name: string; cases: number; clean: number; fit: number; report: number };
  /** The model whose recordings were read, even if all of them are stale. */
  model: string | null;
  source: RecordedSource | null;
  /** With Jev: for all cases, then by the jobs that ran. */
  cost: (Cost & { jobs: string })[];
  checks: CheckFigures[];
  /** The cases that ask something which is not recorded. They are left out of the `with_model` figures. */
  stale: { case: string; questions: string[] }[];
  /** How many recordings no case asks for. */
  unused: number;
  below_floor: string[];
  misses?: Miss[];
}

const NO_RECORDING = refusingTransport("no recording is used");

/** Measures a corpus from one model's recordings. Without any, only the local checks are measured. */
export async function replay({ name, cases, floor }: Corpus, recordings?: Recordings): Promise<Evaluation> {
  const used = new Set<string>();
  const transport = recordings ? replaying(recordings, used) : NO_RECORDING;
  const session = sessionWithoutNetwork(recordings?.model ?? DEFAULT_MODEL, recordings?.profile);
  const runs = await Array.fromAsync(runCases(cases, session, transport));
  // Another model's requests are cut to its own limits, so they do not show what Jev would cost.
  const pricedRuns = session.jev.profile.dollarsPerToken ? runs : await Array.fromAsync(
    runCases(cases, sessionWithoutNetwork(DEFAULT_MODEL), NO_RECORDING),
  );
  const stale = recordings ? runs.filter(({ unanswered }) => unanswered.length > 0) : [];

  const seen = runs.map((run) => ({ run, items: observe(run.case, run.report) }));
  const local = seen.flatMap(({ items }) => items.map(asIfNoModel));
  const source = recordings && used.size > 0 ? recordedSource(recordings, used) : null;
  const answered = source ? seen.flatMap(({ run, items }) => run.unanswered.length > 0 ? [] : items) : [];
  const order = checksOf(cases.flatMap(({ policy }) => policy.rules));
  const checks = order.flatMap((id) => {
    const isOwn = ({ check }: Observation) => check === id;
    if (!local.some(isOwn)) return [];
    return {
      id,
      local: detectionOf(local.filter(isOwn)),
      with_model: modelFigures(id, answered.filter(isOwn)),
    };
  });

  const belowFloor = belowFloorOf(floor, checks);
  const fit = cases.filter(({ split }) => split === "fit").length;
  const clean = cases.filter(({ faults, gate }) => faults.length === 0 && gate !== "human").length;
  // Anyone can record the stand-in again. A real model takes a key or hours, so its gaps are only reported.
  const failsAsStale = stale.length > 0 && recordings?.model === STAND_IN;
  return {
    version: 1,
    outcome: failsAsStale || belowFloor.length > 0 ? "fail" : "pass",
    corpus: { name, cases: cases.length, clean, fit, report: cases.length - fit },
    model: recordings?.model ?? null,
    source,
    cost: costsOf(pricedRuns),
    checks,
    stale: stale.map((run) => ({
      case: run.case.id,
      questions: [...new Set(run.unanswered.flatMap(({ request }) => Object.keys(request.questions)))]
        .sort(),
    })),
    unused: (recordings?.entries.size ?? 0) - used.size,
    below_floor: belowFloor,
    misses: [...missesOf(local, "local", order), ...missesOf(answered, "with_model", order)],
  };
}

function modelFigures(check: string, seen: readonly Observation[]): CheckFigures["with_model"] {
  if (seen.length === 0) return null;
  const asked = seen.filter(({ answer }) => answer !== null);
  const answered = asked.length > 0 ? detectionOf(asked) : null;
  return { ...detectionOf(seen), sweep: sweepOf(check, seen), answered };
}

function recordedSource({ model, entries }: Recordings, used: ReadonlySet<string>): RecordedSource {
  const replies = [...used].map((hash) => entries.get(hash)!);
  const dates = replies.map(({ date }) => date).sort();
  const methods = [...new Set(replies.flatMap(({ method }) => method ?? []))].sort();
  return {
    ...answerSourceOf(model, replies),
    recorded: [...new Set([dates[0]!, dates.at(-1)!])],
    ...methods.length > 0 && { probabilities_from: methods },
  };
}

function costsOf(runs: readonly CaseRun[]): Evaluation["cost"] {
  const jobsIn = ({ case: { policy, gate, needs } }: CaseRun) =>
    ["commit", policy.rules.length > 0 && "rules", gate && "gate", needs && "select"]
      .filter(Boolean).join(" + ");
  const groups = [...Map.groupBy(runs, jobsIn)].sort(([a], [b]) => a < b ? -1 : 1);
  return [...groups.length > 1 ? [["all", runs] as const] : [], ...groups].map(([jobs, group]) => (
    { jobs, ...costOf(group.map(({ bill }) => bill)) }
  ));
}

function belowFloorOf(floor: Floor, checks: readonly CheckFigures[]): string[] {
  return Object.entries(floor).flatMap(([id, { caught = 0, false_alarms: alarms = Infinity }]) => {
    const now = checks.find((check) => check.id === id)?.local.all;
    const [found, raised] = [now?.recall.count ?? 0, now?.false_alarms.count ?? 0];
    return [
      ...found < caught ? [`${id}: caught ${found}, and the floor is ${caught}`] : [],
      ...raised > alarms ? [`${id}: false alarms ${raised}, and the floor allows ${alarms}`] : [],
    ];
  });
}

function missesOf(seen: readonly Observation[], source: Miss["source"], order: readonly string[]): Miss[] {
  // With no model every task runs, which is no miss worth listing.
  const isByDesign = ({ check, flagged }: Observation) => source === "local" && check === "select" && flagged;
  return seen.filter((item) => item.flagged !== item.truth && !isByDesign(item))
    .sort((a, b) => order.indexOf(a.check) - order.indexOf(b.check))
    .map((item) => ({
      source,
      check: item.check,
      kind: item.truth ? "missed" : "false alarm",
      case: item.case.id,
      task: item.check === "select" ? item.id : undefined,
      answer: item.answer,
      note: item.case.note,
    }));
}
