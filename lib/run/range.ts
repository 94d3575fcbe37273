import { describe } from "../change/description.ts";
import type { CommitReport, RangeReport } from "../checks/report.ts";
import { isFlagged, labelOf, type Outcome, type Result, worstOf } from "../checks/result.ts";
import type { Session } from "../engine/judge.ts";
import { JevetError } from "../errors.ts";
import type { PastCommit } from "../git/history.ts";
import { inOrder } from "../engine/in_order.ts";
import { addUsage, noUsage } from "../model/tokens.ts";
import { excerpt } from "../words.ts";
import { commitInput } from "./input.ts";
import type { Jobs } from "./jobs.ts";
import { copyOf } from "./reports.ts";
import { isPolicyGap, type Run } from "./run.ts";

/** Judges each commit against its own message. Only the verdicts are kept, never the diffs. */
export async function judgeRange(
  run: Run,
  history: AsyncIterable<PastCommit>,
  { jobs, session, onProgress }: { jobs: Jobs; session: Session; onProgress?: (judged: number) => void },
): Promise<RangeReport> {
  /** Most results of a check are the same as its last one with that outcome, and share its copy. */
  const latest = new Map<string, Partial<Record<Outcome, Result>>>();
  function keep(result: Result): Result {
    if (result.source !== "local" || isFlagged(result) || result.waiver) return copyOf(result);
    const known = latest.getOrInsert(labelOf(result), {});
    if (known[result.outcome]?.reason !== result.reason) known[result.outcome] = copyOf(result);
    return known[result.outcome]!;
  }
  const judging = inOrder(history, session, async (commit) => {
    const input = commitInput(commit);
    const { checks, unread, notes, usage } = await run.judge(input, jobs, session);
    const title = run.scannerFor(session, input).maskCredentials(describe(commit.message).title);
    const texts = copyOf({ sha: commit.sha, title: excerpt(title, 72), unread, notes });
    return { ...texts, isTag: commit.isTag, results: checks.map(keep), usage };
  });

  const commits: CommitReport[] = [];
  const notes = [...run.notes];
  const policyGaps = new Set<string>();
  let usage = noUsage(session.jev.model);
  for await (const { sha, title, isTag, results, unread, ...report } of judging) {
    // A broken policy is the same for every commit, and is told once.
    const checks = results.filter((result) => !isPolicyGap(result));
    for (const { reason } of results.filter(isPolicyGap)) policyGaps.add(reason);
    const outcome = worstOf(checks);
    if (isTag && outcome === "pass") continue;
    commits.push({ sha, title, outcome, unread, checks });
    for (const note of report.notes) notes.push(`${sha.slice(0, 10)}: ${note}`);
    usage = addUsage(usage, report.usage);
    onProgress?.(commits.length);
    if (session.signal?.aborted) break;
  }
  if (session.signal?.aborted && worstOf(commits) !== "fail") {
    throw new JevetError("interrupted before the end of the range");
  }
  const outcome = worstOf([...commits, { outcome: policyGaps.size > 0 ? "unavailable" : "pass" }]);
  return { version: 1, outcome, commits, notes: [...policyGaps, ...notes], usage };
}
