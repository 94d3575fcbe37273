// The label `jevet-waive:RULE`. Every fact here is one that GitHub's servers recorded: an author can write any
// date into a commit, so the head that was waived comes from the branch's log of pushes.
import * as z from "zod/mini";
import { type Change, pathsOf } from "../../change/change.ts";
import { JevetError } from "../../errors.ts";
import { filesInScope } from "../../checks/rules/scope.ts";
import type { Rule, Waiver } from "../../policy/rule.ts";
import { listOf, unknownName } from "../../words.ts";
import { cannot, type GitHub } from "./api.ts";
import { commitId, parseFromGitHub } from "./payload.ts";
import type { PullRequest } from "./pull_request.ts";

const PREFIX = "jevet-waive:";
const MOST_PUSHES = 100;
const CURE = "remove it and apply it again";
/** After these, the change is no longer the one that was labelled, though nothing was pushed since. */
const RESETS: Record<string, string> = {
  base_ref_changed: "the base branch was changed",
  reopened: "the pull request was reopened",
};

const time = z.string().check(z.refine((text) => Date.parse(text) > 0));
const eventsSchema = z.array(z.object({
  event: z.string(),
  created_at: time,
  actor: z.nullish(z.object({ login: z.string() })),
  label: z.nullish(z.object({ name: z.nullable(z.string()) })),
}));
const pushesSchema = z.array(z.object({ after: commitId, timestamp: time }));

interface WaiverContext {
  github: GitHub;
  pullRequest: PullRequest;
  /** What differs between the pull request at an earlier head and as it is now. */
  changeSince(commit: string): Promise<Change>;
}

/** The rules, each with its waiver if one holds, and a note for each label that waives nothing. */
export async function applyWaivers(
  rules: readonly Rule[],
  context: WaiverContext,
): Promise<{ rules: Rule[]; notes: string[] }> {
  const waivers = new Map<Rule, Waiver>();
  const notes: string[] = [];
  for (const label of context.pullRequest.labels.filter((label) => label.toLowerCase().startsWith(PREFIX))) {
    try {
      const rule = ruleNamedBy(label, rules);
      waivers.set(rule, await verify(label, rule, context));
    } catch (error) {
      if (!(error instanceof JevetError)) throw error;
      notes.push(`the label ${label} waives nothing: ${error.message}`);
    }
  }
  return {
    rules: rules.map((rule) => waivers.has(rule) ? { ...rule, waiver: waivers.get(rule) } : rule),
    notes,
  };
}

/** GitHub treats labels that differ only in case as one. */
function ruleNamedBy(label: string, rules: readonly Rule[]): Rule {
  const name = label.slice(PREFIX.length).trim();
  const rule = rules.find(({ id }) => id === name) ??
    rules.find(({ id }) => id.toLowerCase() === name.toLowerCase());
  if (!rule) throw new JevetError(unknownName("rule", name, rules.map(({ id }) => id)));
  return rule;
}

/** The waiver that a label gives. Any doubt is thrown. */
async function verify(label: string, rule: Rule, context: WaiverContext): Promise<Waiver> {
  const waiver = await whoApplied(label, context);
  const { github, pullRequest: { author, head } } = context;
  if (!author || author.toLowerCase() === waiver.by.toLowerCase()) {
    throw new JevetError("someone other than the author must apply it");
  }
  const route = "GET /repos/{owner}/{repo}/collaborators/{username}/permission";
  const access = await github.send(route, { username: waiver.by })
    .catch(cannot(`learn the access of ${waiver.by}`));
  // GitHub gives `write` for the maintain role, and `read` for triage, which may also apply labels.
  const { permission } = parseFromGitHub(z.object({ permission: z.string() }), access);
  if (permission !== "write" && permission !== "admin") {
    throw new JevetError(`${waiver.by} has no write access`);
  }

  const labelled = await headAt(waiver.at, context);
  const changed = labelled === head ? [] : filesInScope(rule, await context.changeSince(labelled));
  if (changed.length === 0) return waiver;
  throw new JevetError(
    `${listOf([...new Set(changed.flatMap(pathsOf))])} changed after it was applied; ${CURE}`,
  );
}

/** The event's list of labels may be an old one, as in a re-run, so the label's last event decides. */
async function whoApplied(
  label: string,
  { github, pullRequest: { number } }: WaiverContext,
): Promise<Waiver> {
  const listed = await github.list("GET /repos/{owner}/{repo}/issues/{number}/events", { number })
    .catch(cannot("read the pull request's events", "the job needs pull-requests: read"));
  const events = parseFromGitHub(eventsSchema, listed)
    .sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at));
  const last = events.findLast((event) => event.label?.name === label);
  if (last?.event !== "labeled") throw new JevetError("GitHub's events do not show it on the pull request");
  if (!last.actor) throw new JevetError("GitHub does not say who applied it");
  const reset = events.slice(events.indexOf(last)).find(({ event }) => Object.hasOwn(RESETS, event));
  if (reset) throw new JevetError(`${RESETS[reset.event]} after it was applied; ${CURE}`);
  return { by: last.actor.login, at: last.created_at };
}

/** The head of the pull request's branch at a moment. A push in the same second counts as a later one. */
async function headAt(moment: string, { github, pullRequest }: WaiverContext): Promise<string> {
  const { source, head } = pullRequest;
  if (!source) throw new JevetError("the pull request's branch is gone");
  const [owner, repo] = source.repository.split("/");
  const reply = await github.send("GET /repos/{owner}/{repo}/activity", {
    owner,
    repo,
    ref: `refs/heads/${source.branch}`,
    direction: "desc",
    per_page: MOST_PUSHES,
  }).catch(cannot(`read the pushes to ${source.repository}`));
  const pushes = parseFromGitHub(pushesSchema, reply);
  if (pushes[0]?.after !== head) {
    throw new JevetError("this commit is not the last that GitHub lists as pushed; run the job again");
  }
  const push = pushes.find(({ timestamp }) => Date.parse(timestamp) < Date.parse(moment));
  if (!push || /^0+$/.test(push.after)) {
    throw new JevetError(`GitHub lists no push before it was applied; ${CURE}`);
  }
  return push.after;
}
