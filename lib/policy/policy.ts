import type { PathSet } from "../change/globs.ts";
import type { TeamPattern } from "../secrets/scanner.ts";
import type { CommitCheckId } from "./commit_check_ids.ts";
import type { ModelRule, Rule } from "./rule.ts";

/** What a team has asked of jevet, whichever files it was written in. */
export interface Policy {
  /** The names of the files that it came from. */
  files: readonly string[];
  /** Told to Jev with every question. */
  context: string;
  /** Mistakes that leave the rest of it in force, each with its file, line and cure. */
  notes: readonly string[];
  /** Private files: no job sends them, and of the commit checks only `secret` reads them. */
  exclude?: PathSet;
  commit: CommitPolicy;
  strict: boolean;
  /** A commit check warns when Jev's answer is at or above this, where the default is not wanted. */
  commitThresholds: Partial<Record<CommitCheckId, number>>;
  secretPatterns: readonly TeamPattern[];
  /** The fingerprints under `secrets.allow`, and the ids in the baseline. */
  allowedSecrets: ReadonlySet<string>;
  /** Present where the gate is configured. */
  gate?: Gate;
  rules: readonly Rule[];
  /** What the `rules_from` files say besides their rules. */
  leftSentences?: readonly LeftSentence[];
  /** Further tests, and the changelogs, for the facts that rules may cite. */
  testPaths?: PathSet;
  changelogPaths?: PathSet;
  tasks?: readonly Task[];
  /** A task is skipped when every part of the change scores below this. */
  skipBelow: number;
  /** Besides Jev, the models that may allow a change or skip a task. */
  trustedModels: readonly string[];
  /** Whether failing findings go back to a coding agent. */
  guardFeedback: boolean;
}

export interface LeftSentence {
  path: string;
  line: number;
  text: string;
  /** Why it is no rule, as the end of a sentence about it. */
  reason: string;
}

export interface CommitPolicy {
  /** Files that all the commit checks pass over. The other jobs still send them. */
  exclude?: PathSet;
  /** The ids of the checks that are turned off. */
  checksOff: ReadonlySet<string>;
  /** The team's own debugging calls. Each pattern is for one line, and has no `g` flag. */
  leftovers: readonly { name: string; pattern: RegExp }[];
}

/** The kinds of change that code can prove. */
export const PROOF_KINDS = ["docs", "comments", "formatting", "new_tests"] as const;
export type ProofKind = typeof PROOF_KINDS[number];

export interface Gate {
  threshold: number;
  /** A change that is proved to be only of these kinds is allowed with no model. */
  allow?: readonly ProofKind[];
  humanPaths?: PathSet;
}

export const DEFAULT_GATE: Gate = { threshold: 0.95 };

/** A CI task that may be skipped. */
export interface Task {
  id: string;
  /** It may be empty where there are `packages`. */
  description: string;
  /** Names or patterns. With any, the package graph decides the task, and the model is not asked. */
  packages: readonly string[];
  always: boolean;
  forcePaths: PathSet;
  ignorePaths: PathSet;
  contextFiles: readonly string[];
  jobs: readonly { workflow: string; job?: string }[];
}

/** A task, with what the repository says about how it runs. */
export interface DescribedTask extends Task {
  /** Its jobs, scripts and context files, as Jev is told them. */
  details?: Record<string, unknown>;
  /** Why those could not be read in full. */
  problem?: string;
  /** The folders of the local actions that it uses. */
  actionFolders?: readonly string[];
  /** The workflows, scripts and context files that it uses. */
  files?: ReadonlySet<string>;
  /** The workflows that can bear on its jobs. Absent if any can. */
  workflows?: readonly string[];
}

export const DEFAULT_POLICY: Policy = {
  files: [],
  context: "",
  notes: [],
  commit: { checksOff: new Set(), leftovers: [] },
  strict: false,
  commitThresholds: {},
  secretPatterns: [],
  allowedSecrets: new Set(),
  rules: [],
  skipBelow: 0.05,
  trustedModels: [],
  guardFeedback: false,
};

/** Whether the policy came from this file. Case is ignored, as some file systems do. */
export function isSourceOf({ files }: Policy, path: string): boolean {
  return files.some((name) => name.toLowerCase() === path.toLowerCase());
}

export function needsModel(rule: Rule): rule is ModelRule {
  return "question" in rule;
}

export function scansSecrets(rule: Rule): boolean {
  return needsModel(rule) && rule.scansSecrets === true;
}

/** Whether the rules depend on the change's credentials. A waiver does, since it holds only where there are none. */
export function needSecrets(rules: readonly Rule[] = []): boolean {
  return rules.some((rule) => scansSecrets(rule) || rule.waiver);
}

/** Whether a commit check runs, where a command may name the `only` ones that it wants. */
export function isCheckOn(id: CommitCheckId, policy: Policy, only?: readonly CommitCheckId[]): boolean {
  return !policy.commit.checksOff.has(id) && (only?.includes(id) ?? true);
}

/** Adds rules, each in the place of any earlier one with its id. */
export function withRules(policy: Policy, rules: readonly Rule[]): Policy {
  const byId = new Map([...policy.rules, ...rules].map((rule) => [rule.id, rule]));
  return { ...policy, rules: [...byId.values()] };
}
