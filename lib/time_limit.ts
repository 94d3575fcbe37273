// deno-lint-ignore-file no-process-global -- importing node:process would slow every start
import type { Context, Script } from "node:vm";
import { JevetError } from "./errors.ts";
import { LIMITS } from "./limits.ts";

let sandbox: { script: Script; context: Context } | undefined;

/** Runs a user's regular expression, and stops it if it runs away. Each call has a cost, so batch the work. */
export function withinTimeLimit<T>(what: string, work: () => T): T {
  if (!sandbox) {
    const vm = process.getBuiltinModule("node:vm");
    sandbox = { script: new vm.Script("work()"), context: vm.createContext({}) };
  }
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: LIMITS.patternMs });
  } catch (error) {
    if ((error as { code?: string } | null)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new JevetError(
      `${what} ran for over ${
        LIMITS.patternMs / 1000
      } s: simplify it, and avoid nested repeats such as (a+)+`,
    );
  }
}
