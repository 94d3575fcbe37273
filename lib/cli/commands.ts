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
const REPORT_FORMATS = ["text", "json"];

export const COMMANDS: Readonly<Record<string, Command>> = {
  check: {
    summary: "run everything that the policy configures on one change",
    usage: ["check [BASE [HEAD]]"],
    mostPositionals: 2,
    flags: [...ANY_CHANGE, "strict", "exclude", ...JUDGING],
    formats: REPORT_FORMATS,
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
    flags: ["range", "patch", "strict", "exclude", "amend-base", ...JUDGING],
    formats: REPORT_FORMATS,
    examples: ['jevet commit "$1"', "jevet commit --range origin/main..HEAD"],
    exits: "0 allowed (also when Jev fails), 20 blocked, 2 usage",
    load: () => import("./commit.ts"),
  },
};
