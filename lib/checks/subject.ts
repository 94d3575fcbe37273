import type { Change } from "../change/change.ts";
import type { Description } from "../change/description.ts";
import type { View } from "../change/view.ts";
import { LIMITS, TooLargeError } from "../limits.ts";
import { count, listOf } from "../words.ts";
import type { Finding } from "./result.ts";

/** A change, and what is known about it besides its lines. */
export interface Subject {
  change: Change;
  /** The repository before and after the change. A patch file has none. */
  view?: View;
  description?: Description;
  /** The description is a pull request's, or was given with flags. Otherwise it is a commit's message. */
  hasGivenTitle?: boolean;
  /** The host passed on only the start of the body. */
  isBodyCut?: boolean;
  /** Commit messages that come with the change and are not its description. They are scanned for credentials. */
  otherMessages?: readonly string[];
  /** The description joins the messages of several commits, so a later one may undo an earlier one's claim. */
  isSeries?: boolean;
  /** What a coding agent was asked to do. */
  task?: string;
  /** How the host rates the author, such as `MEMBER`. */
  authorAssociation?: string;
  /** The change comes from another repository than the one that it would be merged into. */
  isFromFork?: boolean;
  /** Git's word on each file of the work tree that it could not open. */
  leftOut?: readonly string[];
  /** Why not even the list of changed files could be read. */
  unread?: string;
  /** The credentials in the single commits that the change is the sum of, and why some were not scanned. */
  secretsInCommits?: readonly Finding[];
  unreadCommits?: string;
  /** The files in the change's archives that bring a credential, and as unread files what could not be unpacked. */
  unpacked?: Change;
  isMerge?: boolean;
  /** The description is an annotated tag's message, and there is no change. */
  isTag?: boolean;
  /** Where part of the change is committed already, as in an amend: the rest. Only its credentials count. */
  fresh?: Change;
}

/** Names what could not be read, and why; undefined if everything was. */
export function describeUnread({ change, leftOut = [], unread, unreadCommits }: Subject): string | undefined {
  const files = change.filter((file) => file.unread);
  if (files.length + leftOut.length === 0 && !unread) return unreadCommits || undefined;
  const causes = Map.groupBy(files, (file) => file.unread);
  return [
    unread,
    leftOut.length > 0 && `git left out ${listOf(leftOut)}`,
    ...Array.from(
      causes,
      ([cause, files]) => `${listOf(files.map(({ path }) => path))} went unscanned: ${cause}`,
    ),
    // A file that is unread in the change is unread in its commit too, and is named once.
    causes.size === 0 && unreadCommits,
  ].filter(Boolean).join("; ") || undefined;
}

/** Why nothing but the scan for credentials can judge the change as a whole. */
export function whyNotWhole(subject: Subject): string | undefined {
  if (subject.change.length <= LIMITS.files) return describeUnread(subject);
  return new TooLargeError("the change", count(LIMITS.files, "file")).message;
}
