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
  /** Its own words for a flag that means something else in another command. */
  flagHelp?: Partial<Record<FlagName, string>>;
  /** The values of `--format`; the first is the default. */
  formats?: readonly string[];
  examples: readonly string[];
  exits: string;
  load(): Promise<{ run(args: Arguments, commands: typeof COMMANDS): Promise<number> }>;
}

const JUDGING: readonly FlagName[] = ["config", "format", "offline", "dry-run", "no-cache", "model"];
const ANY_CHANGE: readonly FlagName[] = ["base", "head", "staged", "patch", "title", "body"];
const REPORTS = ["text", ...Object.keys(REPORT_FORMATS)];

export const COMMANDS: Readonly<Record<string, Command>> = {
  check: {
    summary: "check a change: the commit checks, and all that .jevet.yml asks for",
    usage: ["check [BASE [HEAD]]"],
    mostPositionals: 2,
    flags: [...ANY_CHANGE, "strict", "exclude", "fail-on", "fork", ...JUDGING, "output"],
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
    summary: "check a commit, a push or a range of commits; the git hooks run this",
    usage: [
      "commit MSGFILE",
      "commit --range A..B",
      "commit --pre-push [REMOTE [URL]]",
      "commit --secrets-only",
    ],
    mostPositionals: 2,
    flags: [
      "range",
      "pre-push",
      "secrets-only",
      "patch",
      "strict",
      "exclude",
      "amend-base",
      ...JUDGING,
      "output",
    ],
    formats: REPORTS,
    examples: ['jevet commit "$1"', "jevet commit --range origin/main..HEAD"],
    exits:
      "0 allowed (even if the model fails), 20 blocked, 2 wrong usage, or a range that was not fully scanned",
    load: () => import("./commit.ts"),
  },
  scan: {
    summary: "find the credentials that are already in files or in history",
    usage: ["scan [PATH...]", "scan -", "scan --history [DIR]"],
    mostPositionals: Infinity,
    flags: ["history", "all", "accept", "exclude", "config", "format", "offline", "output"],
    flagHelp: {
      history: "scan every commit, tag and stash, and not the files on disk",
      offline: "fetch nothing that a partial clone lacks",
    },
    formats: REPORTS,
    examples: ["jevet scan", "jevet scan --history --accept", "docker logs api | jevet scan -"],
    exits: "0 nothing blocks, 20 a blocking credential, 2 something could not be scanned",
    load: () => import("./scan.ts"),
  },
  gate: {
    summary: "decide whether a change needs a person's review",
    usage: ["gate BASE HEAD"],
    mostPositionals: 2,
    flags: ["base", "head", "threshold", "merge-base", "fork", ...JUDGING],
    formats: ["text", "json"],
    examples: ["jevet gate main HEAD --merge-base", "jevet gate --base main --head HEAD --format json"],
    exits: "0 allow, 1 human review, 2 no decision",
    load: () => import("./gate.ts"),
  },
  rules: {
    summary: "run your team's rules from .jevet.yml",
    usage: ["rules [BASE [HEAD]]"],
    mostPositionals: 2,
    flags: [...ANY_CHANGE, "rule", "list", "fail-on", "strict", ...JUDGING, "output"],
    flagHelp: { strict: "fail on rules that could not be judged" },
    formats: REPORTS,
    examples: ["jevet rules", "jevet rules --list", "jevet rules main --rule raw_sql --format markdown"],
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
    exits: "0 done, 2 invalid tasks or wrong usage",
    load: () => import("./select.ts"),
  },
  guard: {
    summary: "check each turn of a coding agent, as its hook, or show the results",
    usage: ["guard claude|codex|copilot|cursor|gemini|opencode", "guard log [--exit-code]"],
    mostPositionals: 1,
    flags: ["last", "exit-code", "strict", "format", "offline", "no-cache", "model"],
    flagHelp: { strict: "with --exit-code, a turn with a warning fails too" },
    formats: ["text", "json"],
    examples: ["jevet init --agent claude", "jevet guard log --last 5"],
    exits:
      "always 0 as a hook. With log --exit-code, 1 if a turn failed, and 2 if one was not judged or the log is empty",
    load: () => import("./guard.ts"),
  },
  eval: {
    summary: "measure what jevet costs and catches",
    usage: ["eval --history N [--first-parent]", "eval --replay", "eval --record"],
    mostPositionals: 0,
    flags: [
      "replay",
      "record",
      "history",
      "first-parent",
      "corpus",
      "answers",
      "misses",
      "sweeps",
      "flag-rate",
      "yes",
      ...JUDGING,
      "output",
    ],
    formats: ["text", "json", "markdown"],
    examples: ["jevet eval --history 200 --offline", "jevet eval --replay --misses"],
    exits: "0 done, 1 a check did worse than the corpus's floor, 2 error",
    load: () => import("./eval.ts"),
  },
  init: {
    summary: "install the git hooks, and with flags set up agents, CI or .jevet.yml",
    usage: ["init"],
    mostPositionals: 0,
    flags: ["pre-push", "agent", "github", "policy", "tasks", "uninstall"],
    flagHelp: {
      "pre-push": "run every commit check on a push, not only the scan for credentials",
      tasks: "draft CI tasks from the workflows and the workspace",
    },
    examples: ["jevet init", "jevet init --pre-push --agent claude --policy", "jevet init --uninstall"],
    exits: "0 done, 2 error",
    load: () => import("./init.ts"),
  },
  login: {
    summary: "keep an API key in the system's credential store",
    usage: ["login"],
    mostPositionals: 0,
    flags: [],
    examples: ["jevet login", "pass show typesafe | jevet login"],
    exits: "0 done, 2 error",
    load: () => import("./login.ts"),
  },
  logout: {
    summary: "remove the stored API keys",
    usage: ["logout"],
    mostPositionals: 0,
    flags: [],
    examples: ["jevet logout"],
    exits: "0 done, 2 error",
    load: () => import("./logout.ts"),
  },
  doctor: {
    summary: "check git, the policy, the hooks, the key and the model",
    usage: ["doctor"],
    mostPositionals: 0,
    flags: ["config", "offline", "model"],
    examples: ["jevet doctor", "jevet doctor --offline"],
    exits: "0 all is well, 2 something needs mending",
    load: () => import("./doctor.ts"),
  },
  completions: {
    summary: "print a shell's completion script",
    usage: ["completions bash|zsh|fish"],
    mostPositionals: 1,
    flags: [],
    examples: [
      "source <(jevet completions bash)",
      "jevet completions fish > ~/.config/fish/completions/jevet.fish",
    ],
    exits: "0 done, 2 error",
    load: () => import("./completions.ts"),
  },
};
