import { FAIL_ON } from "../checks/failing.ts";

/** A flag: its help, and the name of its value if it takes one. */
export interface Flag {
  help: string;
  value?: string;
  short?: string;
  multiple?: true;
  choices?: readonly string[];
  /** The command in which it takes no value. */
  switchIn?: string;
}

/** Every flag, defined once. Commands pick theirs by name. */
export const FLAGS = {
  directory: { short: "C", value: "DIR", help: "run as if started in DIR" },
  config: { value: "FILE", help: "use FILE as the policy, in place of .jevet.yml" },
  format: { value: "FORMAT", help: "how to print the result" },
  output: { value: "FILE", help: "save the report to FILE, as JSON or in --format, and print it as text" },
  offline: { help: "ask no model, and fetch nothing" },
  "dry-run": { help: "show what would be sent to the model and its cost, and send nothing" },
  "no-cache": { help: "neither use nor keep cached answers" },
  model: { value: "NAME", help: "the model to ask (default: JEV_MODEL, else jev-1.14.0)" },
  help: { short: "h", help: "show this help" },
  version: { help: "show the version" },

  base: { value: "REV", help: "the same as BASE: the revision to compare with" },
  head: { value: "REV", help: "the same as HEAD: the revision to judge" },
  staged: { help: "judge only what is staged" },
  patch: { value: "FILE", help: "judge the patch in FILE; - is standard input" },
  title: { value: "TEXT", help: "the change's title" },
  body: { value: "TEXT", help: "the change's description" },

  strict: { help: "fail on the commit checks' warnings, and on rules that could not be judged" },
  exclude: {
    value: "GLOB",
    multiple: true,
    help: "skip matching files, even if they hold a credential; * also matches /",
  },
  "amend-base": { help: "judge the commit as an amend, against HEAD's parent" },
  range: { value: "A..B", help: "judge each commit of the range against its own message" },

  "pre-push": { help: "as the pre-push hook: judge each commit being pushed" },
  "secrets-only": { help: "only scan for credentials: what is staged, a range or a push" },

  all: { help: "the same as --history" },
  accept: { help: "add the findings to .jevet-baseline, so that only new ones fail" },

  rule: { value: "ID", multiple: true, help: "run only this rule" },
  list: { help: "show the rules, and what rules_from left out, and judge nothing" },
  "fail-on": {
    value: "WHEN",
    choices: FAIL_ON,
    help: "exit 1 on a failure (the default), on a warning too, or never",
  },

  threshold: { value: "P", help: "allow if the model is this sure (default: gate.threshold, else 0.95)" },
  fork: { help: "the change comes from a fork, so the gate does not trust its new tests" },
  "merge-base": { help: "compare HEAD with its merge base, as a pull request does" },

  tasks: { value: "FILE", switchIn: "init", help: "read the tasks from FILE on disk" },
  "skip-below": {
    value: "P",
    help: "skip a task that is less likely than this to be affected (default: select.skip_below, else 0.05)",
  },
  mode: {
    value: "MODE",
    choices: ["enforce", "shadow"],
    help: "skip tasks (the default), or run all and only say what could be skipped",
  },
  "force-all": { help: "run every task" },

  replay: { help: "measure on example cases, from recorded answers, with no key or network" },
  record: { help: "ask the model about the cases whose answers are not recorded yet" },
  history: {
    value: "N",
    switchIn: "scan",
    help:
      "show how often jevet would have flagged the last N commits, and which later-repaired mistakes it would have caught",
  },
  "first-parent": { help: "with --history: count a merged pull request as one change" },
  corpus: { value: "PATH", help: "use the cases in PATH" },
  answers: { value: "DIR", help: "keep the recordings in DIR" },
  misses: { help: "list the cases that were judged wrongly" },
  sweeps: { help: "show the figures at other thresholds, and the cost by job" },
  "flag-rate": { value: "P", help: "suggest thresholds that flag this share of commits (default: 0.05)" },
  yes: { help: "do not ask before spending" },

  last: { value: "N", help: "how many verdicts to show (default: 20)" },
  "exit-code": { help: "exit 1 if a turn in the log failed and was not mended" },

  agent: {
    value: "NAME",
    multiple: true,
    help: "guard this agent: claude, codex, copilot, cursor, gemini or opencode",
  },
  github: { help: "write a GitHub workflow" },
  policy: { help: "write a starter .jevet.yml that fits this repository" },
  uninstall: { help: "undo what init wrote" },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

type ValueOf<F> = F extends { multiple: true } ? string[]
  : F extends { choices: readonly (infer Choice)[] } ? Choice
  : F extends { value: string } ? string
  : boolean;

/** The flags that were given. */
export type Flags = { [Name in FlagName]?: ValueOf<typeof FLAGS[Name]> };

/** What a command is run with. */
export interface Arguments {
  flags: Flags;
  positionals: string[];
}
