import { JevetError } from "../../lib/errors.ts";
import { inBatches } from "../../lib/git/batches.ts";
import { LOG, type PastCommit, readCommits } from "../../lib/git/history.ts";
import { splitRecords } from "../../lib/git/records.ts";
import type { Repository } from "../../lib/git/repository.ts";
import { LIMITS } from "../../lib/limits.ts";
import { copyOf } from "../../lib/run/reports.ts";
import { withoutMergeHeading } from "../merge_message.ts";
import { SYNTAX_SUBJECT, traceBrokenSyntax } from "./broken_syntax.ts";
import { FORGOTTEN_FILE_SUBJECT, traceForgottenFiles } from "./forgotten_files.ts";
import { LEFTOVER_SUBJECT, traceLeftovers } from "./leftovers.ts";
import { EarlierHistory } from "./earlier_history.ts";
import type { Slip } from "./slip.ts";
import { LOCKFILE_SUBJECT, traceStaleLockfiles } from "./stale_lockfiles.ts";
import { STRAY_FILE_SUBJECT, traceStrayFiles } from "./stray_files.ts";

// None of these may use jevet's checks, since they decide what the checks are measured against.
const TRACERS = [
  { subject: LEFTOVER_SUBJECT, trace: traceLeftovers },
  { subject: FORGOTTEN_FILE_SUBJECT, trace: traceForgottenFiles },
  { subject: LOCKFILE_SUBJECT, trace: traceStaleLockfiles },
  { subject: STRAY_FILE_SUBJECT, trace: traceStrayFiles },
  { subject: SYNTAX_SUBJECT, trace: traceBrokenSyntax },
];

export interface RepairedSlip extends Slip {
  /** The commit that repaired it. */
  repair: string;
}

export interface FoundSlips {
  /** A commit has at most one of each kind. */
  slips: RepairedSlip[];
  /** For each repair that git could not trace, the reason. */
  failures: string[];
}

const LONGEST_SUBJECT = 200;

/** The commits, in the order given. */
export async function* readListedCommits(
  repository: Repository,
  ids: readonly string[],
  firstParent = false,
): AsyncGenerator<PastCommit> {
  for (const batch of inBatches(ids)) {
    yield* readCommits(repository, ["--no-walk=unsorted", ...batch], { firstParent });
  }
}

/** The slips that were repaired by the commits that `git log` selects for `revisions`. */
export async function findSlips(
  repository: Repository,
  revisions: readonly string[],
  { firstParent = false, signal }: { firstParent?: boolean; signal?: AbortSignal } = {},
): Promise<FoundSlips> {
  const selection = firstParent ? ["--first-parent", ...revisions] : revisions;
  const repairs = await readLikelyRepairs(repository, selection);
  const slips = new Map<string, RepairedSlip>();
  const failures: string[] = [];
  for await (const commit of readListedCommits(repository, [...repairs.keys()], firstParent)) {
    const { sha, parents: [parent], change } = commit;
    const unread = commit.unread ?? change.find((file) => file.unread)?.unread;
    if (signal?.aborted) break;
    if (unread) failures.push(unread);
    if (!parent) continue;
    const { subject, time } = repairs.get(sha)!;
    const history = new EarlierHistory(repository, { tip: parent, time, firstParent });
    try {
      for (const { trace } of TRACERS.filter((tracer) => tracer.subject.test(subject))) {
        for await (const slip of trace({ commit: sha, subject, change }, history)) {
          slips.getOrInsert(`${slip.commit} ${slip.kind}`, copyOf({ ...slip, repair: sha }));
        }
      }
    } catch (error) {
      if (!(error instanceof JevetError)) throw error;
      failures.push(error.message);
    }
  }
  return { slips: [...slips.values()], failures };
}

/** The subject and time of each commit that may be a repair. */
async function readLikelyRepairs({ git }: Repository, revisions: readonly string[]) {
  const log = git.stream([...LOG, "-z", "--format=%H %ct %B", ...revisions, "--"]);
  const repairs = new Map<string, { subject: string; time: number }>();
  for await (const { text } of splitRecords(log, "\0", LIMITS.messageBytes)) {
    const [, sha = "", time, message = ""] = /^(\w+) (\d+) (.*)/s.exec(text) ?? [];
    const subject = withoutMergeHeading(message).split("\n", 1)[0]!.slice(0, LONGEST_SUBJECT);
    if (TRACERS.some((tracer) => tracer.subject.test(subject))) {
      repairs.set(sha, { subject, time: Number(time) });
    }
  }
  return repairs;
}
