import type { Change, FileChange } from "../../change/change.ts";
import { type Description, textOf } from "../../change/description.ts";
import type { PathSet } from "../../change/globs.ts";
import { isGenerated, isLockfile } from "../../change/kinds.ts";
import { whyWithheld } from "../../change/sendable.ts";
import { LIMITS, sizeLabel, TooLargeError } from "../../limits.ts";
import type { Policy } from "../../policy/policy.ts";
import type { Scanner } from "../../secrets/scanner.ts";
import { listOf } from "../../words.ts";
import { type Check, contextFacts, settled } from "../check.ts";
import { localResult, unjudged } from "../local.ts";
import { type Finding, isFlagged, type Result } from "../result.ts";
import type { Subject } from "../subject.ts";
import { askJev } from "./asked.ts";
import { findLeftovers } from "./debug/leftovers.ts";
import { COMMIT_CHECKS, type CommitCheckId } from "./ids.ts";
import { findContradictions } from "./message/contradiction.ts";
import { findFiller } from "./message/filler.ts";
import { findUnmentioned } from "./message/unmentioned.ts";
import { findSecrets } from "./secret.ts";

export interface CommitOptions {
  /** Findings fail, and do not only warn. The policy's setting by default. */
  strict?: boolean;
  /** Left unscanned, as well as the policy's `exclude`. */
  exclude?: PathSet;
  /** Whether an allow mark counts. Only a developer's own hook may trust the change that far. */
  honourMarks?: boolean;
  /** Ask Jev nothing. */
  localOnly?: boolean;
  /** Run only these. */
  only?: readonly CommitCheckId[];
}

/** The five checks of a commit. Code goes first, and Jev is asked only what code has not settled. */
export function commitCheck(
  subject: Subject,
  { policy, scanner, ...options }: CommitOptions & { policy: Policy; scanner: Scanner },
): Check<{ results: Result[]; notes: string[] }> {
  const { change, description } = subject;
  const { strict = policy.strict, honourMarks = false, only = COMMIT_CHECKS } = options;
  const isExcluded = ({ path }: FileChange) =>
    Boolean(policy.exclude?.has(path) || options.exclude?.has(path));
  const scanned = change.filter((file) => !isExcluded(file));
  const fresh = subject.fresh?.filter((file) => !isExcluded(file)) ?? scanned;
  const isOverlong = description !== undefined && textOf(description).length > LIMITS.messageBytes;
  const said: Description = {
    title: scanner.mask(description?.title ?? ""),
    body: scanner.mask(description?.body ?? ""),
  };

  const local = new Map<CommitCheckId, Result>();
  const run = (id: CommitCheckId, clean: string, find: () => Finding[]) => {
    if (!only.includes(id)) return;
    const skip = whySkipped(id, subject, local.get("filler"));
    if (skip) return local.set(id, unjudged(id, "skipped", skip));
    if (isOverlong && id !== "secret" && id !== "debug") {
      const { message } = new TooLargeError("the message", sizeLabel(LIMITS.messageBytes));
      return local.set(id, unjudged(id, "unavailable", message));
    }
    const blocking = (finding: Finding) => strict ? { ...finding, blocks: true } : finding;
    local.set(id, localResult(id, id === "secret" ? find() : find().map(blocking), clean));
  };
  run("filler", "the message says something", () => findFiller(said));
  run("contradiction", "no claim is disproved by the diff", () => findContradictions(said, change));
  run("debug", "no debugging was left behind", () => findLeftovers(scanned, { honourMarks }));
  run(
    "unmentioned",
    "nothing weighty goes unmentioned",
    () => findUnmentioned(said, scanned),
  );
  run("secret", "no credential was added", () => {
    const prose = [description ? textOf(description) : "", ...subject.otherMessages ?? []].join("\n\n");
    return findSecrets(fresh, prose, { scanner, allowed: policy.allowedSecrets, honourMarks });
  });
  const unscanned = whyUnscanned(fresh, subject);
  if (unscanned && local.get("secret")?.outcome === "pass") {
    local.set("secret", unjudged("secret", "unavailable", unscanned));
  }
  const notes = change.length > 0 && scanned.length === 0
    ? ["every changed file is excluded, so none was scanned"]
    : [];
  if (options.localOnly) return settled({ results: [...local.values()], notes });

  const whyCounted = (file: FileChange) =>
    whyWithheld(file) ??
      (isExcluded(file)
        ? "excluded"
        : isLockfile(file.path)
        ? "lockfile"
        : isGenerated(file)
        ? "generated"
        : undefined);
  const shown: Change = change.filter((file) => !whyCounted(file));
  const hasAdditions = shown.some((file) => file.added > 0);
  const isFiller = isFlagged(local.get("filler") ?? { outcome: "pass" });
  const open = [...local].filter(([id, result]) => {
    if (result.outcome !== "pass") return false;
    return id === "debug" || id === "secret" ? hasAdditions : !isFiller;
  }).map(([id]) => id);
  const evidence = { listed: change, shown, prose: description, facts: contextFacts(policy.context) };
  const asked = askJev(open, { evidence, said, strict, thresholds: policy.commitThresholds });

  return {
    asks: asked.asks,
    decide(judged) {
      const answered = asked.decide(judged);
      const results = [...local.values()].flatMap((
        result,
      ) => [result, ...answered.filter(({ id }) => id === result.id)]);
      const counted = change.flatMap((file) =>
        whyCounted(file) ? [`${file.path} (${whyCounted(file)})`] : []
      );
      const heard = answered.some(({ probability }) => probability !== null);
      if (heard && counted.length > 0) {
        notes.push(`Jev saw only the names and line counts of ${listOf(counted)}`);
      }
      return { results, notes };
    },
  };
}

function whyUnscanned(change: Change, { unread = [] }: Subject): string | undefined {
  if (unread.length > 0) return `git left out ${listOf(unread)}`;
  // A patch file holds only the names of its binaries.
  const names = change.filter(({ kind, hunks, status }) =>
    kind === "binary" && hunks.length === 0 && status !== "deleted"
  );
  if (names.length > 0) {
    return `the patch lacks the content of ${
      listOf(names.map(({ path }) => path))
    }; make it with git diff --text`;
  }
}

const MADE_BY_GIT = /^(?:(?:fixup|squash|amend)! |(?:Revert|Reapply) ")/;

function whySkipped(id: CommitCheckId, subject: Subject, filler: Result | undefined): string | undefined {
  const { change, description, isMerge, isSeries } = subject;
  if (id === "secret") return undefined;
  if (id !== "debug") {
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
