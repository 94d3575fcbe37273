import type { FileChange } from "../../change/change.ts";
import { textOf } from "../../change/description.ts";
import type { PathSet } from "../../change/globs.ts";
import { isGenerated, isLockfile } from "../../change/kinds.ts";
import { whyWithheld } from "../../change/sendable.ts";
import type { CommitCheckId } from "../../policy/commit_check_ids.ts";
import { isCheckOn, type Policy } from "../../policy/policy.ts";
import type { Scanner } from "../../secrets/scanner.ts";
import { listOf } from "../../words.ts";
import { type Check, contextFacts, settled } from "../check.ts";
import { isFlagged, type Result, withCure } from "../result.ts";
import type { Subject } from "../subject.ts";
import { askJev } from "./asked.ts";
import { checkInCode, type Given } from "./in_code.ts";
import type { SecretOptions } from "./secret.ts";
import { COMMIT_CHECKS, COMMIT_TABLE, commitCheckNamed } from "./table.ts";

export interface CommitOptions {
  /** Findings fail, and do not only warn. The policy's setting by default. */
  strict?: boolean;
  /** Left unscanned, as well as the policy's `commit.exclude`. */
  exclude?: PathSet;
  /** Whether an allow mark counts. Only a developer's own hook may trust the change that far. */
  honourMarks?: SecretOptions["honourMarks"];
  /** Ask Jev nothing. */
  localOnly?: boolean;
  /** Run only these. */
  only?: readonly CommitCheckId[];
}

export const ALL_EXCLUDED = "every changed file is excluded, so none was scanned";

/** The checks of a commit. Code goes first, and Jev is asked only what code has not settled. */
export async function commitCheck(
  subject: Subject,
  { policy, scanner, ...options }: CommitOptions & { policy: Policy; scanner: Scanner },
): Promise<Check<{ results: Result[]; notes: string[] }>> {
  const { change, description = { title: "", body: "" }, otherMessages = [] } = subject;
  const { strict = policy.strict, honourMarks = false, only } = options;
  // A private file is pushed like any other, so it is still scanned for credentials.
  const isScanned = ({ path }: { path: string }) =>
    !withArchivesAround(path).some((each) => policy.commit.exclude?.has(each) || options.exclude?.has(each));
  const isExcluded = (file: { path: string }) => !isScanned(file) || policy.exclude?.has(file.path) === true;
  const ids = COMMIT_CHECKS.filter((id) => isCheckOn(id, policy, only));
  const masked = (mask: "mask" | "maskCredentials") => ({
    title: scanner[mask](description.title),
    body: scanner[mask](description.body),
  });
  const given: Given = {
    subject,
    policy,
    change,
    isExcluded: (path) => isExcluded({ path }),
    scanned: change.filter((file) => !file.unread && !isExcluded(file)),
    secretsInCommits: subject.secretsInCommits?.filter(({ location }) => !location || isScanned(location)),
    fresh: (subject.fresh ?? change).filter(isScanned),
    // A marker in place of a commit's id would count as two words that the change lacks.
    said: masked("maskCredentials"),
    prose: [textOf(description), ...otherMessages].join("\n\n"),
    scanner,
    allowed: policy.allowedSecrets,
    honourMarks,
    strict,
  };
  const local = new Map<CommitCheckId, Result>();
  const notes = change.length > 0 && !change.some(isScanned) ? [ALL_EXCLUDED] : [];
  const runInCode = (some: CommitCheckId[]) => checkInCode(some, given, { results: local, gaps: notes });
  const cured = (results: Result[]) =>
    results.map((result) => withCure(result, commitCheckNamed(result.id)?.cure));
  if (options.localOnly) {
    await runInCode(ids);
    return settled({ results: cured([...local.values()]), notes });
  }

  const hasQuestion = (id: CommitCheckId) => COMMIT_TABLE.get(id)!.jev !== undefined;
  await runInCode(ids.filter(hasQuestion));
  const counted = new Map(
    change.map((file) => [file, whyWithheld(file) ?? (isExcluded(file) ? "excluded" : whyDull(file))]),
  );
  const shown = change.filter((file) => !counted.get(file));
  const isWorthAsking = {
    lines: shown.some((file) => file.added > 0),
    // A message that makes another check pointless is worth no question at all.
    message: !ids.some((id) => {
      const earlier = COMMIT_TABLE.get(id)!.pointlessAfter;
      return earlier && local.has(earlier) && isFlagged(local.get(earlier)!);
    }),
  };
  const open = [...local].flatMap(([id, { outcome }]) =>
    outcome === "pass" && isWorthAsking[COMMIT_TABLE.get(id)!.about] ? [id] : []
  );
  const evidence = { listed: change, shown, prose: subject.description, facts: contextFacts(policy.context) };
  const asked = askJev(open, { evidence, said: masked("mask"), strict, thresholds: policy.commitThresholds });

  return {
    asks: asked.asks,
    meanwhile: () => runInCode(ids.filter((id) => !hasQuestion(id))),
    decide(judged) {
      const answered = asked.decide(judged);
      const results = ids.flatMap((id) => [local.get(id)!, ...answered.filter((each) => each.id === id)]);
      const names = [...counted].flatMap(([{ path }, why]) => why ? [`${path} (${why})`] : []);
      const isHeard = answered.some(({ probability }) => probability !== null);
      const unseen = isHeard && names.length > 0
        ? [`the model saw only the names and line counts of ${listOf(names)}`]
        : [];
      return { results: cured(results), notes: [...notes, ...unseen] };
    },
  };
}

/** `app.jar!/a.yml` and `app.jar`, since excluding an archive excludes its files. */
function withArchivesAround(path: string): string[] {
  return path.split("!/").map((_, index, parts) => parts.slice(0, index + 1).join("!/"));
}

/** Why a file's lines would only distract. */
function whyDull(file: FileChange): string | undefined {
  return isLockfile(file.path) ? "lockfile" : isGenerated(file) ? "generated" : undefined;
}
