import type { FileChange } from "../../change/change.ts";
import { textOf } from "../../change/description.ts";
import type { PathSet } from "../../change/globs.ts";
import { isGenerated, isLockfile } from "../../change/kinds.ts";
import { whyWithheld } from "../../change/sendable.ts";
import type { Policy } from "../../policy/policy.ts";
import type { Scanner } from "../../secrets/scanner.ts";
import { listOf } from "../../words.ts";
import { type Check, contextFacts, settled } from "../check.ts";
import { isFlagged, type Result } from "../result.ts";
import type { Subject } from "../subject.ts";
import { askJev } from "./asked.ts";
import { checkInCode, whyUnscanned } from "./in_code.ts";
import type { SecretOptions } from "./secret.ts";
import { COMMIT_CHECKS, COMMIT_TABLE, type CommitCheckId } from "./table.ts";

export interface CommitOptions {
  /** Findings fail, and do not only warn. The policy's setting by default. */
  strict?: boolean;
  /** Left unscanned, as well as the policy's `exclude`. */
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
export function commitCheck(
  subject: Subject,
  { policy, scanner, ...options }: CommitOptions & { policy: Policy; scanner: Scanner },
): Check<{ results: Result[]; notes: string[] }> {
  const { change, description = { title: "", body: "" }, otherMessages = [] } = subject;
  const { strict = policy.strict, honourMarks = false, only = COMMIT_CHECKS } = options;
  const isExcluded = ({ path }: FileChange) =>
    Boolean(policy.exclude?.has(path) || options.exclude?.has(path));
  const scanned = change.filter((file) => !isExcluded(file));
  const fresh = subject.fresh?.filter((file) => !isExcluded(file)) ?? scanned;
  const masked = (mask: "mask" | "maskCredentials") => ({
    title: scanner[mask](description.title),
    body: scanner[mask](description.body),
  });
  const local = checkInCode(COMMIT_CHECKS.filter((id) => only.includes(id)), subject, {
    change,
    scanned,
    fresh,
    // A marker in place of a commit's id would count as two words that the change lacks.
    said: masked("maskCredentials"),
    prose: [textOf(description), ...otherMessages].join("\n\n"),
    scanner,
    allowed: policy.allowedSecrets,
    honourMarks,
    strict,
  });
  const notes = change.length > 0 && scanned.length === 0 ? [ALL_EXCLUDED] : [];
  // A finding takes the place of the result that would have said so.
  const unscanned = local.get("secret")?.findings && whyUnscanned(fresh, subject);
  if (unscanned) notes.push(unscanned);
  if (options.localOnly) return settled({ results: [...local.values()], notes });

  const counted = new Map(
    change.map((file) => [file, whyWithheld(file) ?? (isExcluded(file) ? "excluded" : whyDull(file))]),
  );
  const shown = change.filter((file) => !counted.get(file));
  const isWorthAsking = {
    lines: shown.some((file) => file.added > 0),
    message: !isFlagged(local.get("filler") ?? { outcome: "pass" }),
  };
  const open = [...local].flatMap(([id, { outcome }]) =>
    outcome === "pass" && isWorthAsking[COMMIT_TABLE[id].about] ? [id] : []
  );
  const evidence = { listed: change, shown, prose: subject.description, facts: contextFacts(policy.context) };
  const asked = askJev(open, { evidence, said: masked("mask"), strict, thresholds: policy.commitThresholds });

  return {
    asks: asked.asks,
    decide(judged) {
      const answered = asked.decide(judged);
      const results = [...local].flatMap((
        [id, result],
      ) => [result, ...answered.filter((each) => each.id === id)]);
      const names = [...counted].flatMap(([{ path }, why]) => why ? [`${path} (${why})`] : []);
      const isHeard = answered.some(({ probability }) => probability !== null);
      const unseen = isHeard && names.length > 0
        ? [`Jev saw only the names and line counts of ${listOf(names)}`]
        : [];
      return { results, notes: [...notes, ...unseen] };
    },
  };
}

/** Why a file's lines would only distract. */
function whyDull(file: FileChange): string | undefined {
  return isLockfile(file.path) ? "lockfile" : isGenerated(file) ? "generated" : undefined;
}
