import type { Change } from "../change/change.ts";
import type { Description } from "../change/description.ts";
import { listOf } from "../words.ts";

/** A change, and what is known about it besides its lines. */
export interface Subject {
  change: Change;
  description?: Description;
  /** Commit messages that come with the change and are not its description. They are scanned for credentials. */
  otherMessages?: readonly string[];
  /** The description joins the messages of several commits, so a later one may undo an earlier one's claim. */
  isSeries?: boolean;
  /** What a coding agent was asked to do. */
  task?: string;
  /** How the host rates the author, such as `MEMBER`. */
  authorAssociation?: string;
  /** Why some files of the change could not be read at all. */
  unread?: readonly string[];
  isMerge?: boolean;
  /** Where part of the change is committed already, as in an amend: the rest. Only its credentials count. */
  fresh?: Change;
}

/** Names what git could not read; undefined if it read everything. */
export function describeUnread({ unread = [] }: Subject): string | undefined {
  return unread.length > 0 ? `git left out ${listOf(unread)}` : undefined;
}
