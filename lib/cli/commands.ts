import { REPORT_FORMATS } from "../report/formats.ts";
import { PLAN_FORMATS } from "../report/selection.ts";
import type { Arguments, FlagName } from "./flags.ts";

/** A command: what help says of it, which flags it takes, and the module that runs it. */
export interface Command {
  summary: string;
  /** Each way to call it, after `jevet`. */
  usage: readonly string[];
  mostPositionals: number;
  flags: readonly FlagName[];
  /** The values of `--format`; the first is the default. */
  formats?: readonly string[];
  examples: readonly string[];
  exits: string;
  load(): Promise<{ run(args: Arguments): Promise<number> }>;
}

const JUDGING: readonly FlagName[] = ["config", "format", "offline", "dry-run", "no-cache", "model"];
const ANY_CHANGE: readonly FlagName[] = ["base", "head", "staged", "patch", "title", "body"];
const REPORTS = ["text", ...Object.keys(REPORT_FORMATS)];

export const COMMANDS: Readonly<Record<string, Command>> = {
  check: {
    summary: "run everything that the policy configures on one change",
    usage: ["check [BASE [HEAD]]"],
    mostPositionals: 2,
    flags: [...ANY_CHANGE, "strict", "exclude", "fail-on", ...JUDGING, "output"],
    formats: REPORTS,
    examples: [
      "jevet check",
      "jevet check main --title 'Retry failed uploads'",
      "git diff | jevet check --patch -",
    ],
    exits: "0 pass or warn, 1 a failing check, 2 error",
    load: () => import("./check.ts"),
  },
  commit: {
    summary: "the commit-msg hook: check a message against its diff, and block secrets",
    usage: ["commit MSGFILE", "commit --range A..B"],
    mostPositionals: 1,
    flags: ["range", "patch", "strict", "exclude", "amend-base", ...JUDGING, "output"],
    formats: REPORTS,
    examples: ['jevet commit "$1"', "jevet commit --range origin/main..HEAD"],
    exits: "0 allowed (also when Jev fails), 20 blocked, 2 usage",
    load: () => import("./commit.ts"),
  },
  gate: {
    summary: "decide whether an AI reviewer's approval is enough",
    usage: ["gate BASE HEAD"],
    mostPositionals: 2,
    flags: ["base", "head", "threshold", "merge-base", ...JUDGING],
    formats: ["text", "json"],
    examples: ["jevet gate main HEAD --merge-base", "jevet gate --base main --head HEAD --format json"],
    exits: "0 allow, 1 human review, 2 no decision",
    load: () => import("./gate.ts"),
  },
  rules: {
    summary: "run the policy's plain-language rules",
    usage: ["rules [BASE [HEAD]]"],
    mostPositionals: 2,
    flags: [...ANY_CHANGE, "rule", "fail-on", "strict", ...JUDGING, "output"],
    formats: REPORTS,
    examples: ["jevet rules", "jevet rules main --rule raw_sql --format markdown"],
    exits: "0 pass or warn, 1 a failing rule, 2 error",
    load: () => import("./rules.ts"),
  },
  select: {
    summary: "pick the CI tasks that a change needs",
    usage: ["select BASE [HEAD]", "select analyze REPORT RESULTS"],
    mostPositionals: 3,
    flags: ["base", "head", "tasks", "skip-below", "mode", "force-all", ...JUDGING, "output"],
    formats: ["text", ...Object.keys(PLAN_FORMATS)],
    examples: [
      "jevet select main --format json",
      "jevet select main --mode shadow --output plan.json",
      "jevet select analyze plan.json results.json",
    ],
    exits: "0 a plan, 2 invalid tasks or usage",
    load: () => import("./select.ts"),
  },
};
