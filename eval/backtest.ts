import type { Usage } from "../lib/model/tokens.ts";
import { needsModel } from "../lib/policy/policy.ts";
import { count } from "../lib/words.ts";
import { type AnswerSource, answerSourceOf } from "./answer_source.ts";
import { type Cost, costOf } from "./cost.ts";
import { checkOfRule, checksOf, type Decision, flaggedAt, sweptThresholds } from "./decisions.ts";
import { type HistoryOptions, judgeHistory } from "./judge_history.ts";
import { type SlipFigures, slipFiguresOf } from "./slips/figures.ts";
import { type Share, shareOf } from "./statistics.ts";
import { suggest, type Suggestion, toYaml } from "./suggestions.ts";

/** How often one check flags. The shares with the model leave out what it could not judge. */
export interface FlagRates {
  id: string;
  /** Set for a rule that code decides, so that a local share of nothing is a result. */
  in_code?: true;
  local: Share;
  /** At the policy's thresholds; null where no model answered. */
  with_model: Share | null;
  sweep: { threshold: number; flagged: Share }[];
  unavailable: number;
}

/** What the policy would have done. This is the JSON of `eval --history`. */
export interface Backtest {
  version: 1;
  commits: number;
  /** Whether each merge was judged as one change, in place of the commits that it brought in. */
  first_parent: boolean;
  /** The models that replied. */
  source: AnswerSource[];
  checks: FlagRates[];
  slips: SlipFigures;
  /** Of all commits; one that was not judged is not allowed. */
  gate: { allowed: Share; proved: Share; vetoed: Share } | null;
  tasks: { skipped: Share; by_task: Record<string, Share> } | null;
  /** With nothing cached. */
  cost: Cost;
  flag_rate: number;
  suggestions: Suggestion[];
  yaml: string;
  notes: string[];
  /** What this run spent. */
  usage: Usage;
}

/** The figures of a history under today's policy. `flagRate` is the share of commits to suggest thresholds for. */
export async function backtest(options: HistoryOptions, flagRate: number): Promise<Backtest> {
  const { run: { policy }, endpoint, firstParent } = options;
  const { decisions, bills, slips, models, problems, usage } = await judgeHistory(options);
  const byCheck = Map.groupBy(decisions, ({ check }) => check);
  const suggestions = suggest(byCheck, policy, flagRate);
  const [gate, tasks] = [byCheck.get("gate"), byCheck.get("select")];
  const inCode = new Set(policy.rules.flatMap((rule) => needsModel(rule) ? [] : checkOfRule(rule.id)));
  const passed = (items: Decision[]) => shareOf(items, ({ flagged }) => !flagged);
  return {
    version: 1,
    commits: bills.length,
    first_parent: firstParent,
    source: [...models].sort().map((model) => answerSourceOf(model, [{ endpoint }])),
    checks: checksOf(policy.rules).flatMap((id) =>
      byCheck.has(id)
        ? [{ ...flagRatesOf(id, byCheck.get(id)!, models.size > 0), in_code: inCode.has(id) || undefined }]
        : []
    ),
    slips: slipFiguresOf(slips, models.size > 0),
    gate: gate
      ? {
        allowed: passed(gate),
        proved: shareOf(gate, ({ proved }) => proved === true),
        vetoed: shareOf(gate, ({ locally }) => locally),
      }
      : null,
    tasks: tasks
      ? {
        skipped: passed(tasks),
        by_task: Object.fromEntries(
          Map.groupBy(tasks, ({ id }) => id).entries().map(([id, own]) => [id, passed(own)]),
        ),
      }
      : null,
    cost: costOf(bills, options.session.jev.profile),
    flag_rate: flagRate,
    suggestions,
    yaml: toYaml(suggestions),
    notes: [...Map.groupBy(problems, (text) => text)].map(([text, all]) =>
      `${count(all.length, "commit")} ${text}`
    ),
    usage,
  };
}

function flagRatesOf(id: string, all: readonly Decision[], hasModel: boolean): FlagRates {
  const judged = all.filter(({ whyUnanswered }) => whyUnanswered === undefined);
  const thresholds = judged.some(({ answer }) => answer !== null) ? sweptThresholds(id) : [];
  return {
    id,
    local: shareOf(all, ({ locally }) => locally),
    with_model: hasModel ? shareOf(judged, ({ flagged }) => flagged) : null,
    sweep: thresholds.map((threshold) => ({
      threshold,
      flagged: shareOf(judged, (item) => flaggedAt(item, threshold)),
    })),
    unavailable: all.length - judged.length,
  };
}
