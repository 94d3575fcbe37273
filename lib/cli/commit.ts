import { describe } from "../change/description.ts";
import { unjudged } from "../checks/local.ts";
import type { Report } from "../checks/report.ts";
import { findingsOf, worstOf } from "../checks/result.ts";
import { type Jobs, scannerFor } from "../engine/vet.ts";
import { JevetError } from "../errors.ts";
import { openRepository, type Repository } from "../git/repository.ts";
import { Git } from "../git/runner.ts";
import { keepMessage } from "../hosts/git_hook/keep_message.ts";
import { type PendingCommit, readMessage, readPending } from "../hosts/git_hook/pending.ts";
import { vetReadings } from "../hosts/git_hook/verdict.ts";
import { DEFAULT_MODEL } from "../jev/protocol.ts";
import { noUsage } from "../jev/tokens.ts";
import { LIMITS } from "../limits.ts";
import { loadPolicy } from "../policy/load.ts";
import { DEFAULT_POLICY } from "../policy/policy.ts";
import { readInput } from "../read.ts";
import { withProgress, write } from "../report/terminal.ts";
import { commitOptions } from "./commit_options.ts";
import { describeError } from "./complain.ts";
import type { Arguments, Flags } from "./flags.ts";
import { printReport } from "./output.ts";
import { BLOCKED, type CliSession, DEADLINES_MS, interruption, openSession } from "./session.ts";

export async function run({ flags, positionals: [messageFile] }: Arguments): Promise<number> {
  if (flags.range !== undefined) {
    if (messageFile || flags.patch || flags["amend-base"]) {
      throw new JevetError("--range takes no message file, --patch or --amend-base");
    }
    return await (await import("./commit_range.ts")).runRange(flags.range, flags);
  }
  if (!messageFile) {
    throw new JevetError("name the message file, or give --range A..B; see jevet commit --help");
  }
  if (messageFile === "-" && flags.patch === "-") {
    throw new JevetError("only one of the message and the patch can be standard input");
  }
  // With `commit -v`, the file holds the whole diff as well.
  const raw = await readInput(messageFile, { what: "the message file", limit: LIMITS.patchBytes });
  if (flags.patch) return await judgeCommit(await fromPatch(flags.patch, raw), flags);

  interruption();
  try {
    const git = new Git();
    const opening = openRepository(git);
    const pending = await readPending(git, opening, { raw, forceAmend: flags["amend-base"] ?? false });
    return await judgeCommit({ ...pending, repository: await opening }, flags);
  } catch (error) {
    // A broken hook must not stop people from committing.
    printReport(unavailable(describeError(error)), flags, { isHook: true });
    return 0;
  }
}

type Commit = PendingCommit & { repository: Repository | undefined };

async function fromPatch(path: string, raw: string): Promise<Commit> {
  const { readPatch, repositoryIfAny } = await import("./change_source.ts");
  const [change, repository, message] = await Promise.all([
    readPatch(path),
    repositoryIfAny(),
    readMessage(new Git(), raw),
  ]);
  return { message, readings: [{ change, description: describe(message) }], amend: false, repository };
}

async function judgeCommit(commit: Commit, flags: Flags): Promise<number> {
  const session = await openSession(flags, commit.repository, DEADLINES_MS.hook);
  const { report, jobs } = await withProgress(
    () => `asking ${session.jev.model}`,
    vetCommit(commit, flags, session),
  );
  printReport(report, flags, { isHook: true, dryRun: session.dryRun });
  if (report.outcome !== "fail") return 0;

  if (commit.repository && !flags.patch) {
    const blocking = report.checks.filter((result) =>
      findingsOf(result).some(({ blocks, location }) => blocks && !location)
    );
    const holdsSecret = blocking.some(({ id }) => id === "secret");
    const message = holdsSecret ? scannerFor(jobs.policy, session.jev).mask(commit.message) : commit.message;
    write(
      Deno.stderr,
      `${
        keepMessage(commit.repository.gitDir, message, { amend: commit.amend, edit: blocking.length > 0 })
      }\n`,
    );
  }
  return BLOCKED;
}

async function vetCommit(
  { readings, repository }: Commit,
  flags: Flags,
  session: CliSession,
): Promise<{ report: Report; jobs: Jobs }> {
  const commit = { ...await commitOptions(flags), honourMarks: true };
  try {
    const jobs = { policy: (await loadPolicy({ config: flags.config, repository })).policy, commit };
    return { report: await vetReadings(readings, jobs, session), jobs };
  } catch (error) {
    // Nothing is sent: the team's own patterns, which would mask it, are in the policy that failed.
    const jobs = { policy: DEFAULT_POLICY, commit: { ...commit, strict: false, localOnly: true } };
    const report = await vetReadings(readings, jobs, session);
    const reason = `${describeError(error)}; only the default local checks ran`;
    const checks = [...report.checks, unjudged("policy", "unavailable", reason)];
    return { report: { ...report, checks, outcome: worstOf(checks) }, jobs };
  }
}

function unavailable(reason: string): Report {
  const checks = [unjudged("secret", "unavailable", reason)];
  return {
    version: 1,
    outcome: "unavailable",
    checks,
    change: { files: 0, added: 0, removed: 0 },
    notes: [],
    usage: noUsage(DEFAULT_MODEL),
  };
}
