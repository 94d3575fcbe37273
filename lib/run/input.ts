// The kinds of change that can be judged, each read into the one shape that a run takes.
import { describe, type Description } from "../change/description.ts";
import type { Result } from "../checks/result.ts";
import type { Subject } from "../checks/subject.ts";
import { diffTrees, readStaged } from "../git/diff.ts";
import { listCommits, type PastCommit, readCommits } from "../git/history.ts";
import { findCommit, mergeBase, type Repository } from "../git/repository.ts";
import type { Revisions } from "../git/revisions.ts";
import type { Sides } from "../git/view.ts";

/** Where a change lives, which decides where its policy is read from. */
export interface Origin {
  repository?: Repository;
  /** The commit whose policy is in force; without one, the work tree's is. */
  policyCommit?: string;
  revisions?: Revisions;
  /** The folder that holds the policy where there is no repository; the current one by default. */
  folder?: string;
}

/** One change to judge. */
export interface Input extends Origin {
  subject: Subject;
  /** The states of the repository around it, for the checks' view. A patch file has none. */
  sides?: Sides;
  /** The commits that it is the sum of. A credential that one adds stays in history, whatever the next one does. */
  commits?: () => AsyncIterable<PastCommit> | Iterable<PastCommit>;
  /** What the change may be instead, as when an amend cannot be told from a new commit. Only what holds on both is raised. */
  orElse?: Input;
  /** What the caller has found already, to be reported with the rest. */
  results?: Result[];
  notes?: string[];
}

/** Two commits to compare, and what a host says about them. */
export interface Comparison extends Origin {
  repository: Repository;
  revisions: Revisions;
  /** Where the change starts; the merge base by default, as a pull request shows it. */
  from?: string;
  /** Without one, the commits' messages are the description. */
  description?: Description;
  isBodyCut?: boolean;
  notes?: string[];
}

function given(description: Description | undefined): Pick<Subject, "description" | "hasGivenTitle"> {
  return { description, hasGivenTitle: description !== undefined };
}

export async function revisionsInput(comparison: Comparison): Promise<Input> {
  const { repository, revisions, description, notes } = comparison;
  const { base, head } = revisions;
  const from = comparison.from ?? await mergeBase(repository, base, head);
  const [change, commits] = await Promise.all([
    diffTrees(repository.git, from, head),
    listCommits(repository.git, base, head),
  ]);
  const messages = commits.filter(({ parents }) => parents.length < 2).map(({ message }) => message.trim());
  const prose = description || messages.length === 0
    ? { ...given(description), otherMessages: messages }
    : { description: describe(messages.join("\n\n")), isSeries: messages.length > 1 };
  const isOneCommit = commits.length === 1 && commits[0]!.parents.join() === from;
  return {
    repository,
    revisions,
    policyCommit: comparison.policyCommit ?? base,
    subject: { change, ...prose, isBodyCut: comparison.isBodyCut },
    sides: { before: from, after: { revision: head } },
    // A lone commit's lines are the change itself, so only its message is left to scan.
    commits: () =>
      isOneCommit ? [{ ...commits[0]!, change: [] }] : readCommits(repository, [`${base}..${head}`]),
    notes,
  };
}

/** A commit, held against its own message. */
export function commitInput({ sha, parents, message, change, unread, isTag }: PastCommit): Input {
  return {
    subject: { change, description: describe(message), isMerge: parents.length > 1, unread, isTag },
    sides: { before: parents[0], after: { revision: sha, change: parents.length > 1 ? undefined : change } },
  };
}

export async function stagedInput(repository: Repository, description?: Description): Promise<Input> {
  const { change, from } = await readStaged(repository.git);
  return {
    repository,
    subject: { change, ...given(description) },
    sides: { before: from, after: { staged: change } },
  };
}

/** Everything that differs from HEAD, untracked files included. */
export async function workTreeInput(repository: Repository, description?: Description): Promise<Input> {
  const { readUncommitted } = await import("../git/uncommitted.ts");
  const [{ change, unread }, head] = await Promise.all([
    readUncommitted(repository),
    findCommit(repository.git, "HEAD"),
  ]);
  return {
    repository,
    subject: { change, ...given(description), leftOut: unread },
    sides: { before: head, after: { onDisk: change } },
  };
}

/** A patch can be judged anywhere; a repository only lends its policy and its cache. */
export async function patchInput(text: string, description?: Description): Promise<Input> {
  const { mailedMessages, parsePatchFile } = await import("../git/patch_file.ts");
  return {
    subject: { change: parsePatchFile(text), otherMessages: mailedMessages(text), ...given(description) },
  };
}
