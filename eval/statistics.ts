/** A share with its counts. With a total of 0 there is no rate. */
export interface Share {
  count: number;
  of: number;
  rate: number | null;
  /** Wilson's 95% interval, which holds at small counts and at 0%. */
  interval: [number, number] | null;
}

const Z = 1.959964;

export function rounded(value: number): number {
  return Number(value.toFixed(4));
}

export function shareOf<Item>(items: readonly Item[], counts: (item: Item) => boolean): Share {
  const count = items.filter(counts).length;
  const of = items.length;
  if (of === 0) return { count, of, rate: null, interval: null };
  const centre = count + Z * Z / 2;
  const spread = Z * Math.sqrt(count * (of - count) / of + Z * Z / 4);
  const bound = (sign: number) => rounded(Math.max(0, centre + sign * spread) / (of + Z * Z));
  return { count, of, rate: rounded(count / of), interval: [bound(-1), bound(1)] };
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The value at a share of the way through, by nearest rank; 0 of none. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? 0;
}

/** A score from 0 to 1, and what was true. */
export interface Scored {
  score: number;
  truth: boolean;
}

/** The chance that a fault scores above a clean case, a tie counting half. It needs both. */
export function auc(items: readonly Scored[]): number | null {
  let [clean, faults, wins] = [0, 0, 0];
  const ascending = items.toSorted((a, b) => a.score - b.score);
  for (const tied of Map.groupBy(ascending, ({ score }) => score).values()) {
    const faulty = tied.filter(({ truth }) => truth).length;
    wins += faulty * (clean + (tied.length - faulty) / 2);
    clean += tied.length - faulty;
    faults += faulty;
  }
  return clean * faults === 0 ? null : rounded(wins / (clean * faults));
}

/** The mean squared distance from score to truth. */
export function brier(items: readonly Scored[]): number | null {
  const errors = items.map(({ score, truth }) => (score - Number(truth)) ** 2);
  return items.length === 0 ? null : rounded(sum(errors) / items.length);
}
