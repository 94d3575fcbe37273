import type { Cost } from "../cost.ts";
import type { AnswerSource } from "../answer_source.ts";
import type { Share } from "../statistics.ts";
import { grouped } from "../../lib/words.ts";
import { type Block, type Literal, literal, type Phrase } from "./page.ts";

export const NONE = "–";

/** A rare event keeps a decimal, so that it does not read as never. */
export function percent(rate: number): string {
  const whole = Math.round(100 * rate);
  return rate > 0 && rate < 1 && (whole < 10 || whole === 100) ? (100 * rate).toFixed(1) : String(whole);
}

/** "9/12 75%". */
export function share({ count, of, rate }: Share): string {
  return rate === null ? NONE : `${count}/${of} ${percent(rate)}%`;
}

/** "9/12 75% (47–91)". */
export function shareWithInterval(value: Share): string {
  return value.interval ? `${share(value)} (${value.interval.map(percent).join("–")})` : NONE;
}

const BAR_WIDTH = 20;

export function bar(value: Share): string {
  const filled = Math.ceil(BAR_WIDTH * (value.rate ?? 0));
  return `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${share(value)}`;
}

export type ModelNames = readonly (string | Literal)[];

/** A model's name, marked as not Jev unless TypeSafe's own endpoint answered as Jev. */
export function modelName({ model, is_jev, custom_endpoint }: AnswerSource) {
  const notJev = custom_endpoint ? " (custom endpoint, not Jev)" : " (not Jev)";
  return [literal(model), is_jev ? "" : notJev];
}

/** Whether a check has a local figure to show. A rule is known to have one once code has flagged something for it. */
export function isJudgedLocally(id: string, flagged: number): boolean {
  return id.startsWith("rules.") ? flagged > 0 : id !== "select";
}

/** One check's sweep. Neighbouring thresholds with the same figures share a row. */
export function sweepRows<Point extends { threshold: number }>(
  id: string,
  points: readonly Point[],
  sharesOf: (point: Point) => Share[],
): Phrase[][] {
  const rows: { from: string; to?: string; bars: string[] }[] = [];
  for (const point of points) {
    const [last, bars, threshold] = [rows.at(-1), sharesOf(point).map(bar), point.threshold.toFixed(2)];
    if (last?.bars.join() === bars.join()) last.to = threshold;
    else rows.push({ from: threshold, bars });
  }
  return rows.map((
    { from, to, bars },
    at,
  ) => [at === 0 ? literal(id) : "", to ? `${from}–${to}` : from, ...bars]);
}

export function costBlocks(rows: readonly (readonly [Phrase, Cost])[]): Block[] {
  const isEstimated = rows.some(([, { basis }]) => basis === "estimated");
  const price = rows.some(([, cost]) => cost.usd_per_thousand !== null) ? ", at Jev's price" : "";
  return [
    { heading: "Cost" },
    {
      header: ["jobs", "changes", "requests", "median tokens", "mean", "p95", "per 1,000 changes"],
      rows: rows.map(([jobs, { changes, requests, tokens, usd_per_thousand: usd, basis }]) => [
        jobs,
        ...[changes, requests, tokens.median, tokens.mean, tokens.p95].map(grouped),
        usd === null ? "price unknown" : `$${usd.toFixed(3)} ${basis}`,
      ]),
    },
    ...isEstimated ? [{ says: `Estimated: jevet's own token count, which errs high${price}.` }] : [],
  ];
}
