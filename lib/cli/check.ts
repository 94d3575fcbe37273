import { describeTasksOf } from "../sources/chosen.ts";
import { chooseChange } from "./change_source.ts";
import { commitOptions } from "./commit_options.ts";
import type { Arguments } from "./flags.ts";
import { judgeAndReport } from "./judging.ts";

export async function run(args: Arguments): Promise<number> {
  const chosen = await chooseChange(args);
  const { rules, gate, tasks } = chosen.policy;
  return await judgeAndReport(chosen, args.flags, {
    commit: await commitOptions(args.flags),
    rules,
    gate: gate && {},
    select: tasks && { tasks: await describeTasksOf(tasks, chosen) },
  });
}
