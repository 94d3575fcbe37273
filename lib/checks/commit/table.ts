import type { Change } from "../../change/change.ts";
import type { Description } from "../../change/description.ts";
import type { View } from "../../change/view.ts";
import type { Question } from "../../model/protocol.ts";
import type { CommitCheckId } from "../../policy/commit_check_ids.ts";
import type { Policy } from "../../policy/policy.ts";
import type { Finding } from "../result.ts";
import { withSecretsInCommits } from "../secrets_in_commits.ts";
import type { Subject } from "../subject.ts";
import { findBrokenFiles } from "./broken/broken_files.ts";
import { findLeftovers, whyPatternsFailed } from "./debug/leftovers.ts";
import { findIncomplete } from "./incomplete/incomplete.ts";
import { findContradictions } from "./message/contradiction.ts";
import { findFiller } from "./message/filler.ts";
import { findUnmentioned } from "./message/unmentioned.ts";
import { DEBUG, FILLER, SECRET, UNMENTIONED } from "./questions.ts";
import { findNewSecrets, type SecretOptions } from "./secret.ts";
import { hasNoChange, hasNoOwnMessage, hasSeveralMessages } from "./skips.ts";
import { findStrayFiles } from "./stray/stray_files.ts";
import { findTampering } from "./tampering/tampering.ts";
import { whyUnscanned } from "./unscanned.ts";

/** What the local side of a commit check may look at. */
export interface Inputs extends SecretOptions {
  subject: Subject;
  policy: Policy;
  change: Change;
  /** The change less its excluded files, and less those whose diff git could not give. */
  scanned: Change;
  /** The files to scan for credentials: private ones too, and in an amend only what is not committed yet. */
  fresh: Change;
  /** Whether the policy or a flag keeps a file out of the checks. */
  isExcluded(path: string): boolean;
  /** The credentials in the single commits of the change, less those in files that are not scanned. */
  secretsInCommits?: readonly Finding[];
  /** The parts of the repository's view that the check's row `needs`. A patch file has none of them. */
  view: Partial<View>;
  /** The description, masked. */
  said: Description;
  /** Every message, as it was written. */
  prose: string;
}

export interface CommitCheck {
  /** Whether it judges the message or the changed files. */
  about: "message" | "lines";
  /** What a finding means, and what to do about it. */
  fault: string;
  cure: string;
  /** The reason of a pass. */
  clean: string;
  /** `warn`: its findings warn, and block in strict mode. `own`: each finding says whether it blocks. */
  level: "warn" | "own";
  /** Each gives a reason if the check does not apply. */
  skips: readonly ((subject: Subject) => string | undefined)[];
  /** An earlier check that leaves this one nothing to judge when it finds a fault. */
  pointlessAfter?: CommitCheckId;
  /** What it reads beyond the diff. */
  needs?: readonly (keyof View)[];
  find(inputs: Inputs): Finding[] | Promise<Finding[]>;
  /** What it could not look at, which keeps it from passing. */
  gap?(inputs: Inputs): string | undefined;
  /** What Jev is asked where code finds nothing, and the reason if it says yes. `claims` asks about each claim. */
  jev?: { question: Question; found: string; reach: "parts" | "once" } | "claims";
}

/** The commit checks, in the order in which they are reported. A policy's `commit.checks` turns any of them off. */
export const COMMIT_TABLE: ReadonlyMap<CommitCheckId, CommitCheck> = new Map<CommitCheckId, CommitCheck>([
  ["filler", {
    about: "message",
    fault: "The message says nothing specific",
    cure: "Say what changed, and why.",
    clean: "the message says something",
    level: "warn",
    skips: [hasNoOwnMessage, hasSeveralMessages, hasNoChange],
    find: ({ said }) => findFiller(said),
    jev: { question: FILLER, found: "the message says nothing specific", reach: "once" },
  }],
  ["contradiction", {
    about: "message",
    fault: "The diff does not bear out the message",
    cure: "Correct the message, or add the missing work.",
    clean: "no claim is disproved by the diff",
    level: "warn",
    skips: [hasNoOwnMessage, hasSeveralMessages, hasNoChange],
    pointlessAfter: "filler",
    needs: ["before", "after"],
    find: ({ said, change, view }) => findContradictions(said, change, view),
    jev: "claims",
  }],
  ["debug", {
    about: "lines",
    fault: "Debugging was left behind",
    cure: "Remove it.",
    clean: "no debugging was left behind",
    level: "warn",
    skips: [hasNoChange],
    needs: ["after"],
    find: ({ scanned, honourMarks, view, said, policy }) =>
      findLeftovers(scanned, {
        honourMarks: Boolean(honourMarks),
        view,
        said,
        teamPatterns: policy.commit.leftovers,
      }),
    gap: ({ policy }) => whyPatternsFailed(policy.commit.leftovers),
    jev: { question: DEBUG, found: "added lines look like debugging left behind", reach: "parts" },
  }],
  ["unmentioned", {
    about: "message",
    fault: "The message leaves out part of the change",
    cure: "Mention it, or split the change.",
    clean: "nothing weighty goes unmentioned",
    level: "warn",
    skips: [hasNoOwnMessage, hasNoChange],
    find: ({ said, scanned }) => findUnmentioned(said, scanned),
    jev: {
      question: UNMENTIONED,
      found: "the change holds work that the message does not mention",
      reach: "parts",
    },
  }],
  ["secret", {
    about: "lines",
    fault: "A credential was added",
    cure: "Remove it and rotate it, or list its fingerprint in secrets.allow.",
    clean: "no credential was added",
    level: "own",
    // Even an empty commit's message may hold a credential.
    skips: [],
    needs: ["before"],
    async find({ fresh, subject, prose, view, scanner, allowed, honourMarks, secretsInCommits }) {
      // The files before an agent's turn include those that were never committed.
      const committed = subject.task === undefined ? view.before : undefined;
      const options = { scanner, allowed, honourMarks, committed, isTag: subject.isTag };
      const findings = await findNewSecrets([...fresh, ...subject.unpacked ?? []], prose, options);
      return withSecretsInCommits(findings, secretsInCommits);
    },
    gap: ({ fresh, subject, scanner }) => whyUnscanned(fresh, subject) ?? scanner.failedPatterns[0],
    jev: { question: SECRET, found: "an added line looks like a working credential", reach: "parts" },
  }],
  ["incomplete", {
    about: "lines",
    fault: "The change needs something that is not in it",
    cure: "Add what is missing.",
    clean: "nothing that the change needs is missing",
    level: "warn",
    skips: [hasNoChange],
    needs: ["before", "after", "isUntracked", "history"],
    find: findIncomplete,
  }],
  ["stray", {
    about: "lines",
    fault: "Something was added that is not meant for the repository",
    cure: "Take it out of the commit.",
    clean: "nothing stray was added",
    level: "warn",
    skips: [hasNoChange],
    needs: ["before", "after"],
    // A file whose diff was too large to read is not among the scanned ones.
    find: ({ scanned, fresh, isExcluded, said, honourMarks, view }) =>
      findStrayFiles([...scanned, ...fresh.filter((file) => file.unread && !isExcluded(file.path))], {
        view,
        ...said,
        honourMarks: Boolean(honourMarks),
      }),
  }],
  ["broken", {
    about: "lines",
    fault: "A file does not parse",
    cure: "Correct its syntax.",
    clean: "no file was broken",
    level: "warn",
    skips: [hasNoChange],
    needs: ["before", "after"],
    find: ({ scanned, view }) => findBrokenFiles(scanned, view),
  }],
  ["tampering", {
    about: "lines",
    fault: "A test or a check was weakened",
    cure: "Restore it, and fix what it reports.",
    clean: "no test or check was weakened",
    level: "warn",
    skips: [hasNoChange],
    needs: ["before", "after"],
    find: findTampering,
  }],
]);

export const COMMIT_CHECKS: readonly CommitCheckId[] = [...COMMIT_TABLE.keys()];

export function isCommitCheck(id: string): boolean {
  return commitCheckNamed(id) !== undefined;
}

/** The row of a result's id, unless that is a rule's. */
export function commitCheckNamed(id: string): CommitCheck | undefined {
  return COMMIT_TABLE.get(id as CommitCheckId);
}
