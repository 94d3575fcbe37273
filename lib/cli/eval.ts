import { JevetError } from "../errors.ts";
import type { Arguments, FlagName } from "./flags.ts";

/** The flags that mean nothing in each mode. */
const MISPLACED = {
  replay: ["flag-rate", "dry-run"],
  record: ["flag-rate", "offline"],
  history: ["corpus", "answers", "misses"],
} as const satisfies Record<string, readonly FlagName[]>;

export async function run({ flags }: Arguments): Promise<number> {
  const [mode, other] = (["replay", "record", "history"] as const).filter((name) => flags[name]);
  if (!mode || other) {
    throw new JevetError("give one of --replay, --record and --history N; see jevet eval --help");
  }
  const misplaced = MISPLACED[mode].find((name) => flags[name]);
  if (misplaced) throw new JevetError(`--${misplaced} does not go with --${mode}; leave it out`);
  if (mode === "history") return await (await import("./eval_history.ts")).runHistory(flags);
  if (mode === "record") return await (await import("./eval_record.ts")).runRecord(flags);
  return await (await import("./eval_replay.ts")).runReplay(flags);
}
