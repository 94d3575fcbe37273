import type { Change } from "../change/change.ts";
import { ALL_EXCLUDED } from "../checks/commit/commit.ts";
import { COMMIT_TABLE } from "../checks/commit/table.ts";
import { resultIfFound, unjudged } from "../checks/local.ts";
import type { Report } from "../checks/report.ts";
import { findingsOf, isFlagged, type Result } from "../checks/result.ts";
import type { Policy } from "../policy/policy.ts";
import { describeError } from "../run/describe_error.ts";
import { joined, unjudgedReport, withResults } from "../run/reports.ts";
import { listOf } from "../words.ts";
import { readTurnChange, type TurnChange } from "./attribution/turn_change.ts";
import { type Checkpoint, type CurrentState, filesStamp, takeCheckpoint } from "./checkpoint.ts";
import { judgeClaims, type StandingClaims } from "./claims.ts";
import type { ClosingMessage } from "./closing_message.ts";
import type { LockedTree } from "./guarded_trees.ts";
import { rescueDiscardedWork } from "./rescue.ts";
import { digestSettings, findSettingsEdits } from "./settings_edits.ts";
import { secretKindsIn, warnOfSecrets } from "./conversation_secrets.ts";
import { taskOf } from "./task.ts";
import { openRun } from "./turn_policy.ts";
import { markWithheld } from "./withheld.ts";

/** How a turn comes to be judged. */
export interface TurnEnding {
  /** The work tree now, where it is recorded already. */
  now?: CurrentState;
  closing?: ClosingMessage;
  /** Whether the closing message also describes changes to other work trees, so that this diff cannot disprove it. */
  isShared?: boolean;
  /** Whether the user may have edited files since the agent last did. */
  isLate?: boolean;
  deadlineMs?: number;
}

export interface JudgedTurn {
  tree: LockedTree;
  report: Report;
  isOneOfSeveral?: boolean;
  wantsFeedback?: boolean;
  checkpoint?: Checkpoint;
  /** The reasons of the findings about runs that did not pass as the agent says. */
  falseRuns?: string[];
  standingClaims?: StandingClaims;
  /** The command that brings back discarded work. */
  restore?: string;
}

const LINE_CHECKS = [...COMMIT_TABLE].flatMap(([id, { about }]) => about === "lines" ? [id] : []);

/** Judges the tree's open turn, and records in the session's state what it changed. */
export function judgeTurn(tree: LockedTree, ending: TurnEnding): Promise<JudgedTurn> {
  return judgeOrThrow(tree, ending).catch((error) => unjudgedTurn(tree, describeError(error)));
}

export function unjudgedTurn(tree: LockedTree, reason: string): JudgedTurn {
  return { tree, report: unjudgedReport("turn", reason) };
}

async function judgeOrThrow(tree: LockedTree, ending: TurnEnding): Promise<JudgedTurn> {
  const { state } = tree;
  const turn = state.turn!;
  const { start } = turn;
  const now = ending.now ?? await takeCheckpoint(tree.repository, tree.store.snapshots);
  const { checkpoint, snapshot } = now;
  const repository = { ...tree.repository, git: snapshot.git };
  await using run = await openRun(repository, turn);
  const [byAgent, digests, session] = await Promise.all([
    readTurnChange(repository, start, now),
    digestSettings(repository.root),
    tree.connect(repository, ending.deadlineMs),
  ]);
  const { policy } = run;
  const { commits, filtered, unseen } = byAgent;
  const scanner = run.scannerFor(session);
  const mask = (text: string) => scanner.maskCredentials(text);
  const files = { ...state, start, end: snapshot, isLate: ending.isLate };
  const change = markWithheld([...byAgent.change, ...filtered], files);
  const settingsEdits = findSettingsEdits(byAgent, { before: turn.watched, after: digests, policy, mask });
  const isChanged = change.length + settingsEdits.length + unseen.length > 0;
  const whyUnattributed = isChanged && describeOverlap(tree.store.othersSince(start.at)) ||
    byAgent.whyUnattributed;
  // A failure of the rescue or the claims must not hide a credential.
  const failures: string[] = [];
  const noteFailure = (error: unknown) => void failures.push(describeError(error));
  const rescued = await rescueDiscardedWork(repository, { state, start, now, change }).catch(noteFailure);

  const sides = { before: start.tree, after: { revision: checkpoint.tree }, lastCommit: start.head };
  const otherMessages = commits.map(({ message }) => message);
  const subject = { change, task: taskOf(state.prompts) ?? "", otherMessages };
  const results = [
    ...resultIfFound("discarded", rescued?.warnings.map((reason) => ({ reason: mask(reason) })) ?? []),
    ...resultIfFound("secret", [
      ...warnOfSecrets(turn.promptSecrets ?? [], "your prompt"),
      ...warnOfSecrets(secretKindsIn(ending.closing?.text ?? "", scanner), "the agent's closing message"),
    ]),
    ...resultIfFound("policy", settingsEdits),
  ];
  const [linesReport, claims] = await Promise.all([
    run.report(
      { subject, sides, results, commits: () => commits },
      { commit: { only: LINE_CHECKS, localOnly: true }, rules: whyUnattributed ? [] : policy.rules },
      session,
    ),
    ending.closing && !whyUnattributed
      ? judgeClaims(ending.closing, {
        run,
        session,
        turn,
        change,
        sides,
        // A true claim may be about lines that were not read.
        isDiffWhole: !ending.isShared && unseen.length + filtered.length === 0,
        // Once a session has done work, the claims of a turn that changed nothing may well be about that work.
        isNothingDone: !state.changedAt && change.length + commits.length + byAgent.changedByGit.size === 0,
      }).catch(noteFailure)
      : undefined,
  ]);
  if (isChanged) state.changedAt = checkpoint.at;
  state.judgedTree = filesStamp(checkpoint);
  state.createdFiles = [...new Set([...state.createdFiles ?? [], ...createdIn(change)])];

  const gaps = [whyUnattributed, ...whyUnchecked(byAgent, policy), ...failures]
    .flatMap((why) => why ? unjudged("turn", "unavailable", mask(why)) : []);
  const report = withResults(claims ? joined(linesReport, claims.report) : linesReport, gaps);
  report.notes = report.notes.filter((note) => note !== ALL_EXCLUDED);
  if (whyUnattributed) {
    Object.assign(report, { outcome: "unavailable", checks: report.checks.map(asWarning) });
  }
  const wantsFeedback = policy.guardFeedback && !whyUnattributed;
  const restore = rescued?.restore;
  return { standingClaims: turn.standingClaims, ...claims, tree, report, wantsFeedback, checkpoint, restore };
}

function createdIn(change: Change): string[] {
  return change.flatMap(({ path, status, withheld }) => status === "added" && !withheld ? path : []);
}

/** What the local checks could not read. Each rule names the files that it missed itself. */
function whyUnchecked({ change, filtered, unseen }: TurnChange, policy: Policy): string[] {
  const isChecked = (path: string) => !policy.exclude?.has(path) && !policy.commit.exclude?.has(path);
  const paths = [...change, ...filtered].map(({ path }) => path);
  const names = listOf(filtered.map(({ path }) => path).filter(isChecked));
  return [
    ...unseen,
    names && `filtered by git, so never read, and perhaps changed: ${names}`,
    paths.length > 0 && paths.every((path) => policy.commit.exclude?.has(path)) ? ALL_EXCLUDED : "",
  ];
}

function describeOverlap(agents: readonly string[]): string | undefined {
  if (agents.length === 0) return undefined;
  return `this turn overlaps one of another session (${listOf([...new Set(agents)])}) in this work tree, ` +
    "so their changes cannot be told apart and neither gets feedback";
}

function asWarning(result: Result): Result {
  if (!isFlagged(result)) return result;
  const findings = findingsOf(result).map((finding) => ({ ...finding, blocks: false }));
  return { ...result, outcome: "warn", findings };
}
