import { givenDescription } from "../change/description.ts";
import { variable } from "../environment.ts";
import { JevetError } from "../errors.ts";
import { FetchError, Mirror } from "../git/fetch.ts";
import { findCommit, type Repository } from "../git/repository.ts";
import { resolveRevisions, type Revisions } from "../git/revisions.ts";
import type { Comparison } from "../run/input.ts";

function field(name: string): string | undefined {
  return variable(`CI_MERGE_REQUEST_${name}`);
}

function commitIn(name: string): string | undefined {
  const commit = variable(name);
  if (commit === undefined || /^[\da-f]{40,64}$/.test(commit)) return commit;
  throw new JevetError(`${name} is not a commit id; name the revisions, as in: jevet check main`);
}

/** The merge request of a GitLab pipeline; undefined in any repository but the pipeline's own. */
export async function readMergeRequest(
  checkout: Repository,
  { needsPolicy }: { needsPolicy: boolean },
): Promise<Comparison | undefined> {
  const base = commitIn("CI_MERGE_REQUEST_DIFF_BASE_SHA");
  const commit = await findCommit(checkout.git, commitIn("CI_COMMIT_SHA") ?? "HEAD");
  if (!base || !commit) return undefined;
  // In a merged-results pipeline, the pipeline's own commit is a merge.
  const head = commitIn("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA") ?? commit;

  const notes: string[] = [];
  const fetched = await fetchMissing(checkout, commit, { base, head }).catch((error) => {
    if (!(error instanceof FetchError)) throw error;
    notes.push(error.message);
  });
  const { repository, policyCommit } = fetched ??
    { repository: checkout, policyCommit: await targetIn(checkout) };
  // The author chooses the merge base, and with it could choose an older and weaker policy.
  if (!policyCommit && needsPolicy) {
    throw new JevetError(
      `cannot read the target branch's policy: ${notes[0] ?? "CI_JOB_TOKEN is not set"}; ` +
        "or fetch that branch yourself and name it, as in: jevet check origin/main",
    );
  }
  const isBodyCut = field("DESCRIPTION_IS_TRUNCATED") === "true";
  if (isBodyCut) {
    notes.push("GitLab passed on only the start of the description; --title and --body take all of it");
  }
  return {
    repository,
    revisions: await resolveRevisions(repository, base, head),
    policyCommit,
    // GitLab keeps the mark of a draft in the title, and takes it out again by itself.
    description: givenDescription({
      title: field("TITLE")?.replace(/^(?:draft:|\[draft\]|\(draft\))/i, ""),
      body: field("DESCRIPTION"),
    }),
    isBodyCut,
    notes,
  };
}

/** A pipeline's clone is shallow, and lacks the target branch, whose policy is the one in force. */
async function fetchMissing(checkout: Repository, commit: string, { base, head }: Revisions) {
  const [project, branch] = [field("PROJECT_URL"), field("TARGET_BRANCH_NAME")];
  const token = variable("CI_JOB_TOKEN");
  if (!project || !token || !branch) return undefined;
  const authorities = variable("CI_SERVER_TLS_CA_FILE");
  const remote = { url: `${project}.git`, user: "gitlab-ci-token", token, authorities };
  const mirror = await Mirror.open(remote, { commit, checkout });
  await mirror.join(base, head);
  const policyCommit = commitIn("CI_MERGE_REQUEST_TARGET_BRANCH_SHA") ?? await mirror.tipOf(branch);
  await mirror.get(policyCommit);
  return { repository: { ...mirror.repository, root: checkout.root }, policyCommit };
}

/** A branch of the clone will not do: it may be a fork's, or left over from an earlier job. */
async function targetIn({ git }: Repository): Promise<string | undefined> {
  const target = commitIn("CI_MERGE_REQUEST_TARGET_BRANCH_SHA");
  return target && await findCommit(git, target);
}
