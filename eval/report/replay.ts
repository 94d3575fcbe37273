import { METHOD_NAMES } from "../../lib/model/protocol.ts";
import { count, listOf } from "../../lib/words.ts";
import type { Detection } from "../detection.ts";
import type { CheckFigures, Evaluation } from "../replay.ts";
import { costBlocks, isJudgedLocally, modelName, NONE, share, shareWithInterval } from "./cells.ts";
import { missBlocks } from "./misses.ts";
import { type Block, literal, type Page, type Phrase } from "./page.ts";
import { sweepBlocks } from "./sweeps.ts";

export interface PageOptions {
  sweeps?: boolean;
  /** The command that records Jev; absent where it is recorded already. */
  recordJev?: string;
  /** The command that brings a model's recordings up to date. */
  record(model: string): string;
}

/** One evaluation for each model. The cost and the local checks are the first one's. */
export function replayPage(evaluations: readonly [Evaluation, ...Evaluation[]], options: PageOptions): Page {
  const { corpus, cost, checks, misses, below_floor, outcome } = evaluations[0];
  const { recordJev, sweeps } = options;
  const cases = count(corpus.cases, "case");
  const sizes = `${cases}, ${corpus.clean} clean; ${corpus.fit} to fit, ${corpus.report} to report`;
  const noJev = "Jev is not recorded yet, so no figure here is Jev's. With a key, run: ";
  return [
    { heading: ["jevet eval: the corpus ", literal(corpus.name), ` (${sizes})`] },
    ...recordJev ? [{ says: [noJev, literal(recordJev)], tone: "yellow" as const }] : [],
    ...costBlocks(cost.slice(0, sweeps ? undefined : 1).map((row) => [row.jobs, row])),
    ...localBlocks(checks),
    ...misses ? missBlocks(misses, "local", "Misses of the local checks alone") : [],
    ...evaluations.flatMap((each) => [...modelBlocks(each, options), ...staleBlocks(each, options)]),
    { heading: `Result: ${outcome}` },
    ...below_floor.map((breach): Block => ({ says: ["Below the floor: ", literal(breach)], tone: "red" })),
  ];
}

const DETECTION = ["check", "recall (95% interval)", "false alarms", "precision", "AUC", "Brier"];

function detectionRow(id: string, { recall, false_alarms, precision, auc, brier }: Detection): Phrase[] {
  const shares = [recall, false_alarms, precision].map(shareWithInterval);
  return [literal(id), ...shares, auc?.toFixed(2) ?? NONE, brier?.toFixed(3) ?? NONE];
}

/** A check that has no fault to find and flags nothing would fill a row with dashes. */
function hasLocalFigures({ id, local: { all } }: CheckFigures): boolean {
  return isJudgedLocally(id, all.precision.of) && all.recall.of + all.precision.of > 0;
}

function localBlocks(checks: readonly CheckFigures[]): Block[] {
  const select = checks.find(({ id }) => id === "select")?.local.all;
  return [
    { heading: "Local checks alone, on all cases" },
    {
      header: DETECTION,
      rows: checks.filter(hasLocalFigures).map(({ id, local }) => detectionRow(id, local.all)),
    },
    ...select ? [riskBlock("select", select)] : [],
  ];
}

function modelBlocks({ source, checks, misses }: Evaluation, { sweeps }: PageOptions): Block[] {
  if (!source) return [];
  const name = modelName(source);
  const methods = source.probabilities_from?.map((method) => METHOD_NAMES[method]).join(" and ");
  const asked = checks.flatMap(({ id, with_model }) =>
    with_model?.answered ? [{ id, both: with_model.report, alone: with_model.answered.report }] : []
  );
  const recorded = ["Recorded ", literal(source.recorded.join(" to ")), methods ? `, by ${methods}.` : "."];
  return [
    { heading: ["With ", ...name, ", on the report part"] },
    { says: [...recorded, " All but the last column include the local checks."] },
    {
      header: [...DETECTION, "model's AUC"],
      rows: asked.map(({ id, both, alone }) => [...detectionRow(id, both), alone.auc?.toFixed(2) ?? NONE]),
    },
    ...asked.flatMap(({ id, both }) => id === "gate" || id === "select" ? [riskBlock(id, both)] : []),
    ...sweeps ? sweepBlocks(checks, source) : [],
    ...misses ? missBlocks(misses, "with_model", ["Misses with ", ...name]) : [],
  ];
}

function riskBlock(id: "gate" | "select", { missed, passed }: Detection): Block {
  const what = id === "gate" ? "approvals" : "skips";
  return { says: `Wrong ${what}: ${shareWithInterval(missed)}. Right ${what}: ${share(passed)}.` };
}

function staleBlocks({ model, stale, misses }: Evaluation, { record }: PageOptions): Block[] {
  if (!model || stale.length === 0) return [];
  const cases = count(stale.length, "case");
  const rows = stale.map((item) => [literal(item.case), literal(listOf(item.questions, 8))]);
  return [
    { says: [`Stale or missing, and left out: ${cases}. Run: `, literal(record(model))], tone: "yellow" },
    ...misses ? [{ header: ["case", "questions"], rows }] : [],
  ];
}
