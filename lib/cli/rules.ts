import { JevetError } from "../errors.ts";
import { unknownName } from "../words.ts";
import { chooseChange } from "./change_source.ts";
import type { Arguments } from "./flags.ts";
import { judgeAndReport } from "./judging.ts";

export async function run(args: Arguments): Promise<number> {
  const chosen = await chooseChange(args);
  const { rules } = chosen.policy;
  const wanted = args.flags.rule;
  const ids = rules.map(({ id }) => id);
  const stray = wanted?.find((id) => !ids.includes(id));
  if (stray !== undefined) {
    throw new JevetError(ids.length > 0 ? unknownName("rule", stray, ids) : "the policy has no rules");
  }
  if (ids.length === 0) chosen.notes.push("the policy has no rules; write some under rules in .jevet.yml");
  return await judgeAndReport(chosen, args.flags, {
    rules: rules.filter(({ id }) => wanted?.includes(id) ?? true),
  });
}
