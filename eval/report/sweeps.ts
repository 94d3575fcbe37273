import { listOf } from "../../lib/words.ts";
import type { AnswerSource } from "../answer_source.ts";
import type { CheckFigures } from "../replay.ts";
import { modelName, shareWithInterval, sweepRows } from "./cells.ts";
import { type Block, literal } from "./page.ts";

/** With fewer faults or clean cases than this to fit on, a sweep shows only chance. */
const FEWEST_TO_SWEEP = 3;

/** The figures at other thresholds, and the threshold that fits each check best. */
export function sweepBlocks(checks: readonly CheckFigures[], source: AnswerSource): Block[] {
  const name = modelName(source);
  const { swept = [], scarce = [] } = Object.groupBy(
    checks.flatMap(({ id, with_model }) => with_model?.answered ? [{ id, ...with_model }] : []),
    ({ fit }) => Math.min(fit.recall.of, fit.false_alarms.of) < FEWEST_TO_SWEEP ? "scarce" : "swept",
  );
  const header = ["check", "threshold", "recall", "false alarms"];
  const points = swept.flatMap(({ id, sweep }) =>
    sweepRows(id, sweep.points, ({ recall, false_alarms }) => [recall, false_alarms])
  );
  const fitted = swept.flatMap(({ id, sweep: { fitted } }) => {
    if (!fitted) return [];
    const { threshold, recall, false_alarms } = fitted;
    return [[literal(id), threshold.toFixed(2), ...[recall, false_alarms].map(shareWithInterval)]];
  });
  const fittedHeading = ["Thresholds fitted to ", ...name, ", tried on the report part"];
  const tooFew = `Not swept, with under ${FEWEST_TO_SWEEP} faults or clean cases to fit on: `;
  return [
    { heading: ["Threshold sweep with ", ...name, ", on the fit part"] },
    ...points.length > 0 ? [{ header, rows: points }] : [],
    ...scarce.length > 0 ? [{ says: [tooFew, literal(listOf(scarce.map(({ id }) => id), 8))] }] : [],
    ...fitted.length > 0 ? [{ heading: fittedHeading }, { header, rows: fitted }] : [],
  ];
}
