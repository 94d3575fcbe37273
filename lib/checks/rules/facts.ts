import { isDocs, isTest } from "../../change/kinds.ts";
import { isAboutAuth, isChangelog, roleOf } from "../../change/roles.ts";
import type { Policy } from "../../policy/policy.ts";
import { contextFacts } from "../check.ts";
import type { Finding } from "../result.ts";
import type { Subject } from "../subject.ts";

const MOST_HITS = 20;

/** What code knows of the whole change, under the names that pr-sieve's rules cite. Every part carries it. */
export function ruleFacts(
  { change, task, authorAssociation }: Subject,
  policy: Policy,
  secrets: readonly Finding[],
) {
  const paths = change.map(({ path }) => path);
  const kinds: Record<string, (path: string) => boolean | undefined> = {
    auth: isAboutAuth,
    changelog: policy.changelogPaths?.has ?? isChangelog,
    ci: (path) => roleOf(path) === "CI configuration",
    docs: isDocs,
    tests: (path) => isTest(path) || policy.testPaths?.has(path),
  };
  const tags = Object.keys(kinds).filter((tag) => paths.some(kinds[tag]!));
  const triggered = policy.rules.flatMap(({ id, trigger }) => trigger && paths.some(trigger.has) ? id : []);
  return {
    ...contextFacts(policy.context),
    ...task && { task },
    surface: task ? "agent" : "pr",
    author_association: authorAssociation ?? "NONE",
    path_tags: [...new Set([...tags, ...triggered])].sort(),
    preflight: {
      secret_regex_hits: secrets.slice(0, MOST_HITS).map(({ location, reason }) => ({
        path: location?.path,
        pattern_id: reason,
      })),
      has_test_file_change: tags.includes("tests"),
      has_changelog_change: tags.includes("changelog"),
      file_count: change.length,
      truncated: false,
    },
  };
}
