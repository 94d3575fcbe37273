// What a file steers, by its path. Case is ignored, as it is on the file systems of macOS and Windows.

const POLICY = /^(?:\.(?:jevet|jevgate|jev)\.ya?ml$|\.jev\/)/i;

const CI =
  /^(?:\.github\/(?:workflows|actions)\/|\.(?:ci|gitlab\/ci|semaphore|tekton|circleci|buildkite|woodpecker|teamcity|(?:gitea|forgejo)\/workflows)\/)|(?:^|\/)(?:action\.ya?ml|jenkinsfile[^/]*|(?:[^/]*\.gitlab-ci|\.travis|\.cirrus|bitrise|codemagic|\.drone|\.woodpecker|\.?appveyor|\.?azure-pipelines[^/]*|bitbucket-pipelines|cloudbuild|buildspec)\.ya?ml)$/i;

const HOOKS =
  /(?:^|\/)(?:\.(?:husky|githooks|git-hooks|lefthook)\/|\.?lefthook(?:-local)?\.\w+$|\.pre-commit-(?:config|hooks)\.ya?ml$|\.overcommit\.yml$|\.(?:huskyrc|lintstagedrc|simple-git-hooks)[^/]*$)/i;

const REVIEW =
  /(?:^|\/)(?:(?:code)?owners|\.gitattributes|\.gitmodules|\.mergify\.ya?ml)$|^\.github\/(?:settings|dependabot|mergify)\.ya?ml$/i;

const AGENTS =
  /(?:^|\/)(?:(?:agents?|claude|gemini|qwen|warp|copilot-instructions|skill)(?:\.\w+)?\.md$|review\.md$|\.(?:claude|codex|cursor|opencode|gemini|windsurf|continue|roo|agents|junie|kiro|amazonq|greptile|augment|trae|qwen|clinerules)(?:\/|$)|(?:\.(?:cursor(?:rules|ignore)|windsurfrules|vscode\/mcp\.json|mcp\.json|aider[^/]*|coderabbit\.ya?ml|pr_agent\.toml)|opencode\.jsonc?)$)|^\.github\/(?:instructions|prompts|agents|chatmodes|hooks|skills|copilot)\/|^\.gitlab\/duo\//i;

const ROLES = [
  ["policy", POLICY],
  ["CI configuration", CI],
  ["hook configuration", HOOKS],
  ["review configuration", REVIEW],
  ["an agent's instructions or settings", AGENTS],
] as const;

export type Role = typeof ROLES[number][0];

/** The part that a file plays in judging changes, if it plays one. */
export function roleOf(path: string): Role | undefined {
  return ROLES.find(([, pattern]) => pattern.test(path))?.[0];
}

const AUTH_WORD =
  /^(?:o?auth\d?|auth[nz]|authenticat\w*|authori[sz]\w*|middlewares?|log[io]n|sessions?|permissions?|rbac|acl)$/i;

/** Whether a word of the path is about signing in or access. "author" is not. */
export function isAboutAuth(path: string): boolean {
  return path.split(/[^A-Za-z\d]+|(?<=[a-z])(?=[A-Z])/).some((word) => AUTH_WORD.test(word));
}

export function isChangelog(path: string): boolean {
  return /(?:^|\/)(?:change(?:log|s)|history|news|release[-_]notes)(?:\.(?:md|rst|txt|adoc))?$|^(?:\.changeset|changelog\.d)\//i
    .test(path);
}
