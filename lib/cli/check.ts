import { configuredJobs } from "../sources/jobs.ts";
import { chooseChange } from "./change_source.ts";
import { commitOptions } from "./commit_options.ts";
import type { Arguments } from "./flags.ts";
import { judgeAndReport } from "./judging.ts";

export async function run(args: Arguments): Promise<number> {
  const chosen = await chooseChange(args);
  return await judgeAndReport(
    chosen,
    args.flags,
    await configuredJobs(chosen, await commitOptions(args.flags)),
  );
}
