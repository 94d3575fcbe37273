import type { Change } from "../lib/change/change.ts";
import { JevetError } from "../lib/errors.ts";
import { diffTrees } from "../lib/git/diff.ts";
import { mergeBase } from "../lib/git/repository.ts";
import { pullRequestByNumber } from "../lib/hosts/github/pull_request.ts";
import { applyWaivers } from "../lib/hosts/github/waivers.ts";
import { needsModel } from "../lib/policy/policy.ts";
import type { Rule } from "../lib/policy/rule.ts";
import type { FetchedEvent } from "./event_change.ts";
import type { Job } from "./job.ts";

/** The policy's rules as they hold for this event, and what to say of the labels that waive nothing. */
export async function rulesFor(
  { event, github }: Job,
  written: readonly Rule[],
  fetched: FetchedEvent,
): Promise<{ rules: Rule[]; notes: string[] }> {
  const rules = event.queueBase ? written.flatMap(withoutDescription) : [...written];
  if (rules.length === 0) return { rules, notes: [] };
  try {
    // A queue's event has no labels, and a rule that was waived must not stop the merge there.
    const pullRequest = event.queued ? await pullRequestByNumber(github, event.queued) : event.pullRequest;
    if (!pullRequest) return { rules, notes: [] };
    const changeSince = (earlier: string) => changeBetween(fetched, earlier, pullRequest.head);
    return await applyWaivers(rules, { github, pullRequest, changeSince });
  } catch (error) {
    if (!(error instanceof JevetError)) throw error;
    return { rules, notes: [`no rule is waived: ${error.message}`] };
  }
}

/** The title and the body were judged on the pull request. The messages of a queue's commits are other texts. */
function withoutDescription(rule: Rule): Rule[] {
  if (needsModel(rule)) return [rule];
  if (!rule.added && !rule.requires) return [];
  return [{ ...rule, titleMustMatch: undefined, bodyMustMatch: undefined }];
}

/**
 * How two heads of a pull request differ. Their merge bases count too: a merge that drops the base's side leaves
 * the head's files as they were, and yet adds to what the pull request changes.
 */
async function changeBetween(
  { mirror, comparison }: FetchedEvent,
  earlier: string,
  later: string,
): Promise<Change> {
  const { repository, revisions: { base } } = comparison;
  async function startOf(head: string): Promise<string> {
    await mirror.join(base, head);
    return await mergeBase(repository, base, head);
  }
  const ofBases = await diffTrees(repository.git, await startOf(earlier), await startOf(later));
  return [...await diffTrees(repository.git, earlier, later), ...ofBases];
}
