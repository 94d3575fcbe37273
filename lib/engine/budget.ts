/** Sizes in estimated tokens. The estimate errs high, so real requests are smaller. */
export const BUDGET = {
  /** One change, all checks together: at most three cents. */
  run: 700_000,
  /** Jev is most accurate on small states, so parts grow past this only if they could not all be sent at once. */
  smallPart: 12_000,
  largePart: 24_000,
  /** Jev takes 32,000 for the state with the longest question, and 64,000 with all of them. */
  stateAndQuestion: 30_000,
  stateAndQuestions: 58_000,
  /** A question that needs the whole change is tried somewhat past the limit, since the estimate errs high. */
  whole: 40_000,
  question: 16_000,
  fileTable: 4_000,
  prose: 4_000,
  /** With less room than this for the diff, asking is pointless. */
  leastRoom: 1_000,
} as const;
