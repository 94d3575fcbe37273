import type { Change } from "../../change/change.ts";
import { textOf } from "../../change/description.ts";
import { LIMITS, sizeLabel, TooLargeError } from "../../limits.ts";
import { listOf } from "../../words.ts";
import { localResult, unjudged } from "../local.ts";
import { isFlagged, type Result } from "../result.ts";
import { describeUnread, type Subject } from "../subject.ts";
import { COMMIT_TABLE, type CommitCheckId, type Inputs } from "./table.ts";

/** The local side of the commit checks. */
export function checkInCode(
  ids: readonly CommitCheckId[],
  subject: Subject,
  inputs: Inputs & { strict: boolean },
): Map<CommitCheckId, Result> {
  const results = new Map<CommitCheckId, Result>();
  for (const id of ids) {
    const skip = whySkipped(id, subject, results.get("filler"));
    results.set(id, skip ? unjudged(id, "skipped", skip) : resultOf(id, subject, inputs));
  }
  return results;
}

function resultOf(id: CommitCheckId, subject: Subject, inputs: Inputs & { strict: boolean }): Result {
  const { about, find, clean } = COMMIT_TABLE[id];
  if (about === "message" && textOf(inputs.said).length > LIMITS.messageBytes) {
    return unjudged(
      id,
      "unavailable",
      new TooLargeError("the message", sizeLabel(LIMITS.messageBytes)).message,
    );
  }
  const findings = find(inputs);
  if (id !== "secret") {
    return localResult(
      id,
      inputs.strict ? findings.map((finding) => ({ ...finding, blocks: true })) : findings,
      clean,
    );
  }
  const unscanned = findings.length === 0 && whyUnscanned(inputs.fresh, subject);
  return unscanned ? unjudged(id, "unavailable", unscanned) : localResult(id, findings, clean);
}

/** Why the secret scan did not see all of the change. */
export function whyUnscanned(change: Change, subject: Subject): string | undefined {
  const unread = describeUnread(subject);
  if (unread) return unread;
  // A patch file holds only the names of its binaries.
  const files = change.filter(({ kind, hunks, status }) =>
    kind === "binary" && hunks.length === 0 && status !== "deleted"
  );
  if (files.length === 0) return undefined;
  const names = listOf(files.map(({ path }) => path));
  return files[0]!.isBulk
    ? `the change is over ${
      sizeLabel(LIMITS.patchBytes)
    }, so ${names} went unscanned; commit less at a time, or use Git LFS`
    : `the patch lacks the content of ${names}; make it with git diff --text`;
}

const MADE_BY_GIT = /^(?:(?:fixup|squash|amend)! |(?:Revert|Reapply) ")/;

function whySkipped(id: CommitCheckId, subject: Subject, filler: Result | undefined): string | undefined {
  const { change, description, isMerge, isSeries } = subject;
  // Even an empty commit's message may hold a credential.
  if (id === "secret") return undefined;
  if (COMMIT_TABLE[id].about === "message") {
    if (isMerge) return "a merge's message is not judged";
    if (!description) return "there is no message to judge; give one with --title";
    if (MADE_BY_GIT.test(description.title)) return "the message of a revert or a fixup is not judged";
    if (isSeries && id !== "unmentioned") {
      return "there are several messages; give --title, or use commit --range";
    }
    if (id === "contradiction" && filler && isFlagged(filler)) return "the message makes no claim";
  }
  return change.length === 0 ? "nothing changed" : undefined;
}
