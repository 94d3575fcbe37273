import type { Backtest } from "../backtest.ts";
import { isCommitCheck } from "../../lib/checks/commit/table.ts";
import { count } from "../../lib/words.ts";
import { usageFigures } from "../../lib/report/figures.ts";
import type { Suggestion } from "../suggestions.ts";
import {
  bar,
  costBlocks,
  isJudgedLocally,
  modelName,
  type ModelNames,
  NONE,
  percent,
  share,
  shareWithInterval,
  sweepRows,
} from "./cells.ts";
import { type Block, literal, type Page } from "./page.ts";
import { slipBlocks } from "./slips.ts";

export function historyPage(backtest: Backtest): Page {
  const { commits, source, checks, slips, cost, notes, usage } = backtest;
  const merges = backtest.first_parent ? "each merge as one change" : "merges left out";
  const names = source.flatMap((model, index) => [index > 0 ? " and " : "", ...modelName(model)]);
  const hasModel = source.length > 0;
  const warnings = checks.filter(({ id }) => id !== "gate" && id !== "select");
  const swept = checks.flatMap(({ id, sweep }) => sweepRows(id, sweep, ({ flagged }) => [flagged]));
  const spent = usageFigures(usage).join(" · ");
  const caveat = usage.cost_usd !== null && source.some(({ is_jev }) => !is_jev)
    ? " at Jev's price, though Jev did not answer"
    : "";
  return [
    { heading: `jevet eval: today's policy on the last ${count(commits, "commit")}, ${merges}` },
    { says: hasModel ? ["Answers: ", ...names, "."] : "Answers: none. Only the local checks are measured." },
    ...notes.map((note): Block => ({ says: ["Note: ", literal(note)], tone: "yellow" })),
    { heading: "Commits flagged" },
    {
      header: ["check", "local checks alone", ...hasModel ? [["with ", ...names], "not judged"] : []],
      rows: warnings.map(({ id, in_code, local, with_model, unavailable }) => [
        literal(id),
        in_code || isJudgedLocally(id, local.count) ? shareWithInterval(local) : "needs a model",
        ...with_model ? [shareWithInterval(with_model), String(unavailable)] : [],
      ]),
    },
    { says: "In brackets, 95% intervals. History has no labels: a flag may be right or wrong." },
    ...slipBlocks(slips, names),
    ...passBlocks(backtest, hasModel ? names : ["no model"]),
    ...swept.length > 0
      ? [
        { heading: ["Flagged at each threshold, with ", ...names] },
        { header: ["check", "threshold", "flagged"], rows: swept },
        { says: "For gate, to flag is to call for a human; for select, to run a task." },
      ]
      : [],
    ...suggestionBlocks(backtest, names),
    ...costBlocks([["this policy", cost]]),
    { says: spent ? ["This run: ", literal(spent), caveat] : "This run sent nothing." },
  ];
}

function passBlocks({ gate, tasks }: Backtest, names: ModelNames): Block[] {
  const skips = tasks && [...Object.entries(tasks.by_task), ["all tasks", tasks.skipped] as const];
  return [
    { heading: ["Gate and selection, with ", ...names] },
    {
      says: gate
        ? `The gate allows ${shareWithInterval(gate.allowed)}. Local vetoes stop ${share(gate.vetoed)}.`
        : "The policy has no gate.",
    },
    ...gate?.proved.count
      ? [{ says: `Code proves ${share(gate.proved)}, taking no commit for a fork's.` }]
      : [],
    skips
      ? { header: ["task", "skipped"], rows: skips.map(([id, skipped]) => [literal(id), bar(skipped)]) }
      : { says: "The policy has no tasks." },
  ];
}

function suggestionBlocks({ suggestions, flag_rate, yaml }: Backtest, names: ModelNames): Block[] {
  if (suggestions.length === 0) return [];
  return [
    { heading: [`Lowest thresholds that flag at most ${percent(flag_rate)}% of commits, with `, ...names] },
    {
      header: ["check", "threshold", "flagged", ""],
      rows: suggestions.map((
        suggestion,
      ) => [
        literal(suggestion.check),
        suggestion.threshold?.toFixed(2) ?? NONE,
        share(suggestion.flagged),
        remarkOn(suggestion),
      ]),
    },
    ...yaml
      ? [{ says: "A rate is not accuracy, so read some of what they flag. Merge into .jevet.yml:" }, { yaml }]
      : [],
  ];
}

function remarkOn({ check, threshold, rule }: Suggestion): string {
  if (threshold === null) return "no threshold meets the rate";
  return rule || isCommitCheck(check) ? "" : "no key of the policy sets this alone";
}
