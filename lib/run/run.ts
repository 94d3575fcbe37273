import { pathsOf } from "../change/change.ts";
import { unjudged } from "../checks/local.ts";
import type { Report } from "../checks/report.ts";
import type { Result } from "../checks/result.ts";
import type { SelectOptions } from "../checks/select/select.ts";
import type { Subject } from "../checks/subject.ts";
import type { Session } from "../engine/judge.ts";
import { ObjectReader } from "../git/objects.ts";
import { filesAt, listFiles } from "../git/repository.ts";
import { openView } from "../git/view.ts";
import { loadPolicy, PolicyError, toPolicy } from "../policy/load.ts";
import { DEFAULT_POLICY, needSecrets, needsModel, type Policy } from "../policy/policy.ts";
import type { Rule } from "../policy/rule.ts";
import type { TextFile } from "../policy/yaml.ts";
import type { Scanner } from "../secrets/scanner.ts";
import { describeError } from "./describe_error.ts";
import type { Input, Origin } from "./input.ts";
import type { Jobs } from "./jobs.ts";
import { commonToBoth, withResults } from "./reports.ts";
import { scannerFor } from "./scanner.ts";
import type { SelectionReader } from "./selection.ts";
import { vet } from "./vet.ts";

/** Where the policy comes from, if not from the change's origin. */
export interface RunOptions {
  /** A file on disk. */
  config?: string;
  /** The policy's files, where the caller had to read them earlier. */
  files?: () => readonly TextFile[] | Promise<readonly TextFile[]>;
  /** Further files that steer this run. A change to one is a change to the policy. */
  steering?: readonly string[];
  /** For hooks, which must find credentials whatever else is broken. Otherwise a broken policy is an error. */
  fallsBack?: boolean;
  /** Whether to note the policy's globs that match no file, which takes a list of all files. */
  checksGlobs?: boolean;
}

/** Whether this is the result that tells of a broken policy. */
export function isPolicyGap({ id, source, outcome, rule }: Result): boolean {
  return !rule && id === "policy" && source === "local" && outcome === "unavailable";
}

/** The one way to a report: every command, the Action, the guard, `eval` and the library come through here. */
export class Run {
  readonly #origin: Origin;
  readonly #options: RunOptions;
  /** The scanner that learnt each judged change. */
  readonly #scanners = new WeakMap<Input, Scanner>();
  readonly #objects?: ObjectReader;
  #selection?: SelectionReader;
  readonly #rulesWithContext = new Map<Rule, Promise<Rule>>();

  /** `problem` says why `policy` is only what could be saved of the team's. */
  constructor(
    origin: Origin,
    readonly policy: Policy,
    { notes = [], problem, ...options }: RunOptions & { notes?: string[]; problem?: string } = {},
  ) {
    this.#origin = origin;
    this.#options = options;
    this.#objects = origin.repository && new ObjectReader(origin.repository.git);
    this.notes = notes;
    this.problem = problem;
  }

  /** What the user should know about the policy. */
  readonly notes: readonly string[];
  readonly problem?: string;

  /** Loads the policy for changes of this origin. */
  static async open(origin: Origin, options: RunOptions = {}): Promise<Run> {
    const { config, files, steering = [], fallsBack } = options;
    try {
      const { policy, notes } = files
        ? await toPolicy(await files()).then((policy) => ({ policy, notes: [...policy.notes] }))
        : await loadPolicy({
          config,
          repository: origin.repository,
          base: origin.policyCommit,
          folder: origin.folder,
        });
      return new Run(origin, { ...policy, files: [...policy.files, ...steering] }, { ...options, notes });
    } catch (error) {
      if (!fallsBack) throw error;
      const salvaged = error instanceof PolicyError ? error.salvaged : DEFAULT_POLICY;
      return new Run(origin, salvaged, { ...options, problem: describeError(error) });
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#objects?.[Symbol.asyncDispose]();
  }

  /** The report on one change, with the notes on it and on the policy. */
  async report(input: Input, jobs: Jobs, session: Session): Promise<Report> {
    const [report, globNotes] = await Promise.all([
      this.judge(input, jobs, session),
      this.#globNotes(input, jobs),
    ]);
    const hasNothingToRun = jobs.rules?.length === 0 && !jobs.commit && !jobs.gate;
    if (hasNothingToRun) {
      report.outcome = "skipped";
      report.notes.push("the policy has no rules; write some under rules in .jevet.yml");
    }
    return { ...report, notes: [...report.notes, ...input.notes ?? [], ...this.notes, ...globNotes] };
  }

  /** The report on one of many changes, without the notes that hold for all of them. */
  async judge(input: Input, jobs: Jobs, session: Session): Promise<Report> {
    if (this.problem) {
      return await this.#fallBack(input, jobs, session, { policy: this.policy, problem: this.problem });
    }
    try {
      return await this.#judgeUnder(this.policy, input, jobs, session);
    } catch (error) {
      if (!this.#options.fallsBack) throw error;
      const { secretPatterns, allowedSecrets } = this.policy;
      const policy = { ...DEFAULT_POLICY, secretPatterns, allowedSecrets };
      return await this.#fallBack(input, jobs, session, { policy, problem: describeError(error) });
    }
  }

  /** Masks as a report on the input does, for text that is shown or kept beside it. */
  scannerFor(session: { jev: Pick<Session["jev"], "key"> }, input?: Input): Scanner {
    return (input && this.#scanners.get(input)) ?? scannerFor(this.policy, session.jev);
  }

  /** Nothing is sent, since what the team masks or excludes may be in the part of the policy that failed. */
  async #fallBack(
    input: Input,
    jobs: Jobs,
    session: Session,
    { policy, problem }: { policy: Policy; problem: string },
  ) {
    const commit = { ...jobs.commit, strict: false, localOnly: true };
    const report = await this.#judgeUnder(policy, input, { commit }, session);
    return withResults(report, [
      unjudged("policy", "unavailable", `${problem}; only the default local checks ran`),
    ]);
  }

  async #judgeUnder(policy: Policy, input: Input, jobs: Jobs, session: Session): Promise<Report> {
    const subjectOf = (each: Input) => this.#withView(each);
    const needsHistory = jobs.commit || jobs.gate || needSecrets(jobs.rules);
    const [history, select, rules] = await Promise.all([
      input.commits && needsHistory
        ? import("./history_scan.ts").then(({ scanCommits }) =>
          scanCommits(input.commits!(), { policy, session, subjectOf })
        )
        : undefined,
      jobs.select && this.#readSelection(jobs.select, subjectOf(input)),
      Promise.all(jobs.rules?.map((rule) => this.#withContext(rule, input)) ?? []),
    ]);
    const subject = { ...subjectOf(input), ...history };
    const scanner = scannerFor(policy, session.jev);
    this.#scanners.set(input, scanner);
    const [report, other] = await Promise.all([
      vet(subject, { ...jobs, policy, rules, select }, session, scanner),
      input.orElse && this.#judgeUnder(policy, input.orElse, jobs, session),
    ]);
    return withResults(other ? commonToBoth(report, other) : report, input.results ?? []);
  }

  #withView({ subject, sides }: Input): Subject {
    const objects = this.#objects;
    return {
      ...subject,
      view: subject.view ?? (objects && sides && openView(objects, sides, this.#origin.repository!.root)),
    };
  }

  /** Context files are read from a commit, so neither the change nor a private edit on disk is in them. */
  #withContext(rule: Rule, { sides }: Input): Rule | Promise<Rule> {
    if (!needsModel(rule)) return rule;
    const source = rule.instruction?.path;
    if (source && this.policy.exclude?.has(source)) {
      return { ...rule, contextProblem: `it quotes ${source}, which is under exclude and so is never sent` };
    }
    if (!rule.contextFiles) return rule;
    return this.#rulesWithContext.getOrInsertComputed(rule, async () => {
      const { repository, policyCommit, revisions } = this.#origin;
      const base = policyCommit ?? revisions?.base ?? sides?.lastCommit ?? "HEAD";
      const { withContext } = await import("./rule_context.ts");
      return await withContext(rule, this.policy, repository && filesAt(repository.git, base));
    });
  }

  async #readSelection(options: SelectOptions, subject: Subject) {
    const { SelectionReader } = await import("./selection.ts");
    this.#selection ??= new SelectionReader(this.policy, this.#origin, this.#objects);
    return await this.#selection.read(options, subject);
  }

  /** Only the jobs that run have their globs looked at. */
  async #globNotes({ subject }: Input, { rules = [], gate, select }: Jobs): Promise<string[]> {
    const { repository, revisions } = this.#origin;
    const inUse = { ...this.policy, rules, gate: gate && this.policy.gate, tasks: select?.tasks };
    const sets = [
      inUse.gate?.humanPaths,
      ...rules.flatMap((rule) => [rule.paths, rule.trigger]),
      ...inUse.tasks?.map((task) => task.forcePaths) ?? [],
    ];
    if (!this.#options.checksGlobs || !repository || !sets.some((set) => set?.globs.length)) return [];
    const [{ unmatchedScopes }, tracked] = await Promise.all([
      import("../policy/unmatched_globs.ts"),
      listFiles(repository, revisions?.head),
    ]);
    return unmatchedScopes(inUse, [...subject.change.flatMap(pathsOf), ...tracked.map(({ path }) => path)]);
  }
}
