import { isDocs } from "../../../change/kinds.ts";

/** Prose, or anything in a folder of documentation or examples. */
export function isInDocs(path: string): boolean {
  return isDocs(path) ||
    /(?:^|\/)_?(?:docs?|documentation|man|website|site|examples?|samples?)\/|\.[1-8]$|(?:^|\/)doc\.go$|readme|mkdocs|readthedocs/i
      .test(path);
}

/** A file that tells a CI service what to run. */
export function isWorkflow(path: string): boolean {
  if (!path.endsWith("ml")) return path === "Jenkinsfile";
  return /^(?:\.(?:github|gitea|forgejo)\/workflows\/.*|\.(?:circleci|buildkite)\/.*|\.gitlab-ci|\.travis|\.?appveyor|azure-pipelines|bitbucket-pipelines)\.ya?ml$/
    .test(path);
}

export function isMigration(path: string): boolean {
  if (!/igrat|db\/|alembic/.test(path)) return false;
  return /(?:^|\/)(?:migrations?|db\/migrate|db\/changelog|alembic\/versions)\/(?:.*\/)?(?:V?\d|[\da-f]{12}_|[^/]*\.sql$)/i
    .test(path) && !isDocs(path);
}
