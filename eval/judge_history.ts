import type { Report } from "../lib/checks/report.ts";
import { inOrder } from "../lib/engine/in_order.ts";
import type { Session } from "../lib/engine/judge.ts";
import { JevetError } from "../lib/errors.ts";
import { type PastCommit, readCommits } from "../lib/git/history.ts";
import type { Repository } from "../lib/git/repository.ts";
import type { Transport } from "../lib/model/protocol.ts";
import type { ReplyOrigin } from "../lib/model/recordings.ts";
import { addUsage, noUsage, type Usage } from "../lib/model/tokens.ts";
import { commitInput, type Input } from "../lib/run/input.ts";
import { configuredJobs } from "../lib/run/jobs.ts";
import { copyOf } from "../lib/run/reports.ts";
import type { Run } from "../lib/run/run.ts";
import { type Bill, type MeteredRun, refusingTransport, runMetered } from "./cost.ts";
import { type Decision, decisionsOf } from "./decisions.ts";
import { withoutMergeHeading } from "./merge_message.ts";
import { type JudgedSlip, judgeSlip } from "./slips/figures.ts";
import { findSlips, readListedCommits } from "./slips/find.ts";

export interface HistoryOptions {
  repository: Repository;
  /** What selects the commits, as `git log` takes it. */
  revisions: readonly string[];
  firstParent: boolean;
  run: Run;
  session: Session;
  /** Whose endpoint the session's transport reaches. */
  endpoint: ReplyOrigin["endpoint"];
  onProgress(done: number): void;
}

/** What is kept of judging a history: never a diff. */
export interface JudgedHistory {
  decisions: Decision[];
  /** One for each commit that was judged. */
  bills: Bill[];
  slips: JudgedSlip[];
  /** The models that replied. */
  models: Set<string>;
  /** What went wrong, once for each commit that it went wrong for. */
  problems: string[];
  usage: Usage;
}

/** Judges each commit, and each slip that one repairs. Without a model it still plans the requests, to price them. */
export async function judgeHistory(options: HistoryOptions): Promise<JudgedHistory> {
  const { repository, revisions, firstParent, run, session, onProgress } = options;
  const { slips, failures } = await findSlips(repository, revisions, { firstParent, signal: session.signal });
  const slipsToJudge = Map.groupBy(slips, ({ commit }) => commit);
  const maskFor = (input?: Input) => (text: string) => run.scannerFor(session, input).maskCredentials(text);
  const judged: JudgedHistory = {
    decisions: [],
    bills: [],
    slips: [],
    models: new Set(),
    problems: failures.map((reason) => `not fully searched for slips: ${maskFor()(reason)}`),
    usage: noUsage(session.jev.model),
  };
  function keep({ sha, input, report, models, unanswered }: CommitRun): void {
    for (const slip of slipsToJudge.get(sha) ?? []) {
      judged.slips.push(copyOf(judgeSlip(slip, report, maskFor(input))));
    }
    slipsToJudge.delete(sha);
    for (const model of models) judged.models.add(model);
    // Having no model is no problem to report.
    if (unanswered[0] && !session.jev.isAbsent) {
      judged.problems.push(`without the model: ${unanswered[0].error.message}`);
    }
    judged.usage = addUsage(judged.usage, report.usage);
  }

  for await (const result of judgeCommits(readCommits(repository, revisions, { firstParent }), options)) {
    keep(result);
    if (isUnreadable(result.report)) {
      judged.problems.push(`left out: ${result.report.unread}`);
      continue;
    }
    judged.decisions.push(...copyOf(decisionsOf(result.report)));
    onProgress(judged.bills.push(result.bill));
  }
  // A slip may be a merge, or older than the chosen commits. Such a one has no part in their rates or their cost.
  const rest = readListedCommits(repository, [...slipsToJudge.keys()], firstParent);
  for await (const result of judgeCommits(rest, options)) keep(result);
  return judged;
}

interface CommitRun extends MeteredRun {
  sha: string;
  input: Input;
}

async function* judgeCommits(
  commits: AsyncIterable<PastCommit>,
  { run, session, endpoint, firstParent }: HistoryOptions,
): AsyncGenerator<CommitRun> {
  const jobs = configuredJobs(run.policy, { honourMarks: true });
  const { transport, whyNotAsked = "" } = session.jev;
  const labelled: Transport = transport
    ? async (request, deadline) => ({ ...await transport(request, deadline), endpoint })
    : refusingTransport(whyNotAsked);
  async function judge(commit: PastCommit): Promise<CommitRun> {
    const message = firstParent ? withoutMergeHeading(commit.message) : commit.message;
    const input = commitInput({ ...commit, message });
    const metered = await runMetered((watched) => run.judge(input, jobs, watched), session, labelled);
    return { sha: commit.sha, input, ...metered };
  }
  for await (const result of inOrder(commits, session, judge)) {
    if (session.signal?.aborted) throw new JevetError("interrupted; a re-run starts from the cached answers");
    yield result;
  }
}

function isUnreadable({ unread, change }: Report): boolean {
  return unread !== undefined && change.files === 0;
}
