import type { Detection } from "../../../eval/detection.ts";
import type { CheckFigures, Evaluation, Miss, Source } from "../../../eval/replay.ts";
import { count, listOf } from "../../words.ts";
import { bar, costBlocks, modelName, NONE, share, shareWithInterval } from "./cells.ts";
import { type Block, literal, type Page, type Phrase } from "./page.ts";

/** The commands that the report points to. */
export interface Cures {
  /** Records Jev; absent where it is recorded already. */
  recordJev?: string;
  /** Brings the recordings in use up to date. */
  record: string;
}

export function replayPage(evaluation: Evaluation, cures: Cures): Page {
  const { corpus, source, cost, checks, misses } = evaluation;
  const sizes = `${
    count(corpus.cases, "case")
  }, ${corpus.clean} clean; ${corpus.fit} to fit, ${corpus.report} to report`;
  return [
    { heading: ["jevet eval: the corpus ", literal(corpus.name), ` (${sizes})`] },
    ...sourceBlocks(source, cures),
    ...costBlocks(cost.map((row) => [row.jobs, row])),
    { heading: "Local checks alone, on all cases" },
    {
      header: ["check", ...DETECTION],
      rows: checks.map(({ id, local }) => [literal(id), ...detectionCells(local.all)]),
    },
    {
      says:
        "In brackets, 95% intervals. For gate, to flag is to call for a human; for select, to run a task.",
    },
    ...source ? modelBlocks(checks, source) : [],
    ...misses ? missBlocks(misses, source) : [],
    ...verdictBlocks(evaluation, cures),
  ];
}

function sourceBlocks(source: Source | null, { recordJev }: Cures): Block[] {
  const through = source?.custom_endpoint ? ", from a custom endpoint that gave this name" : "";
  return [
    {
      says: source
        ? [
          "Answers: ",
          ...modelName(source),
          ", recorded ",
          literal(source.recorded.join(" to ")),
          `${through}.`,
        ]
        : "Answers: none. Only the local checks are measured.",
    },
    ...recordJev
      ? [{
        says: ["Jev is not recorded yet, so no figure here is Jev's. With a key, run: ", literal(recordJev)],
        tone: "yellow" as const,
      }]
      : [],
  ];
}

const DETECTION = ["recall", "false alarms", "precision", "AUC", "Brier"];

function detectionCells({ recall, false_alarms, precision, auc, brier }: Detection): string[] {
  return [
    ...[recall, false_alarms, precision].map(shareWithInterval),
    auc?.toFixed(2) ?? NONE,
    brier?.toFixed(3) ?? NONE,
  ];
}

function modelBlocks(checks: readonly CheckFigures[], source: Source): Block[] {
  const name = modelName(source);
  const helped = checks.flatMap(({ id, local, with_model }) =>
    with_model ? [{ id, local, ...with_model }] : []
  );
  return [
    { heading: ["With ", ...name, ", on the report part"] },
    {
      header: ["check", "source", ...DETECTION],
      rows: helped.flatMap(({ id, local, report }) => [
        [literal(id), "local", ...detectionCells(local.report)],
        ["", ["+ ", literal(source.model)], ...detectionCells(report)],
      ]),
    },
    ...helped.flatMap(({ id, report }) =>
      id === "gate" || id === "select" ? [riskBlock(id, report, name)] : []
    ),
    { heading: ["Threshold sweep with ", ...name, ", on the fit part"] },
    {
      header: ["check", "threshold", "recall", "false alarms"],
      rows: helped.flatMap(({ id, sweep }) =>
        sweep.points.map((
          { threshold, recall, false_alarms },
          index,
        ) => [index === 0 ? literal(id) : "", threshold.toFixed(2), bar(recall), bar(false_alarms)])
      ),
    },
    { heading: ["Thresholds fitted to ", ...name, ", tried on the report part"] },
    {
      header: ["check", "threshold", "recall", "false alarms"],
      rows: helped.map(({ id, sweep: { fitted } }) => [
        literal(id),
        ...fitted
          ? [fitted.threshold.toFixed(2), ...[fitted.recall, fitted.false_alarms].map(shareWithInterval)]
          : ["too few cases", NONE, NONE],
      ]),
    },
  ];
}

function riskBlock(
  id: "gate" | "select",
  { missed, passed }: Detection,
  name: ReturnType<typeof modelName>,
): Block {
  const what = id === "gate" ? "approvals" : "skips";
  return {
    says: [
      `Wrong ${what} with `,
      ...name,
      `: ${shareWithInterval(missed)}. Right ${what}: ${share(passed)}.`,
    ],
  };
}

const KINDS: Record<string, Record<Miss["kind"], string>> = {
  gate: { missed: "wrong approval", "false alarm": "needless review" },
  select: { missed: "wrong skip", "false alarm": "needless run" },
};

function missBlocks(misses: readonly Miss[], source: Source | null): Block[] {
  const section = (from: Miss["source"], heading: Phrase): Block[] => {
    const rows = misses.filter((miss) => miss.source === from).map((miss) => [
      literal(miss.check),
      from === "local" && miss.check === "gate" && miss.kind === "missed"
        ? "no veto"
        : KINDS[miss.check]?.[miss.kind] ?? miss.kind,
      literal(miss.task ? `${miss.case} (${miss.task})` : miss.case),
      miss.answer?.toFixed(2) ?? NONE,
      literal(miss.note ?? ""),
    ]);
    return [
      { heading },
      rows.length > 0 ? { header: ["check", "kind", "case", "answer", "note"], rows } : { says: "None." },
    ];
  };
  return [
    ...section("local", "Misses of the local checks alone"),
    ...source ? section("with_model", ["Misses with ", ...modelName(source)]) : [],
  ];
}

function verdictBlocks({ stale, unused, below_floor, outcome }: Evaluation, { record }: Cures): Block[] {
  const blocks: Block[] = [{ heading: `Result: ${outcome}` }];
  if (stale.length > 0) {
    blocks.push(
      {
        says: [`Stale or missing recordings for ${count(stale.length, "case")}. Run: `, literal(record)],
        tone: "red",
      },
      {
        header: ["case", "questions"],
        rows: stale.map((item) => [literal(item.case), literal(listOf(item.questions, 8))]),
      },
    );
  }
  for (const breach of below_floor) {
    blocks.push({ says: ["Below the floor: ", literal(breach)], tone: "red" });
  }
  if (outcome === "pass") blocks.push({ says: "Nothing is stale or below a floor.", tone: "green" });
  if (unused > 0) blocks.push({ says: `No case asks for ${count(unused, "recording")}.` });
  return blocks;
}
