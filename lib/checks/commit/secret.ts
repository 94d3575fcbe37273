import { sha256Hex } from "../../hash.ts";
import type { Change, FileChange } from "../../change/change.ts";
import { baseName, isKind } from "../../change/kinds.ts";
import { addedHunk } from "../../change/text_file.ts";
import type { Tree } from "../../change/view.ts";
import { baselineIdOf } from "../../policy/baseline.ts";
import { isFalseAlarm } from "../../secrets/false_alarms.ts";
import { hitOf } from "../../secrets/hit.ts";
import { inlineTestsIn } from "../../secrets/inline_tests.ts";
import { isKeyStore } from "../../secrets/key_stores.ts";
import { OTHER_KINDS } from "../../secrets/kinds.ts";
import { revokeAddressOf } from "../../secrets/revoking.ts";
import type { Hit, Scanner } from "../../secrets/scanner.ts";
import type { Finding } from "../result.ts";
import { locate, removedValues } from "./secret_lines.ts";

export interface SecretOptions {
  scanner: Scanner;
  /** The fingerprints that the policy allows, and the baseline's ids. */
  allowed: ReadonlySet<string>;
  /**
   * Whether an allow mark lifts a finding. Only the author's own hook may take the author's word. With `warn`, a
   * marked credential is reported and does not block.
   */
  honourMarks: boolean | "warn";
  /** The message is a tag's, and not a commit's. */
  isTag?: boolean;
  /** Told of each finding that would not be raised if its value were in the repository already, with the value's lines. */
  onNewValue?(finding: Finding, lines: string[]): void;
}

/** The credentials that a change adds, and those in its message and its files' names. */
export function findSecrets(change: Change, message: string, options: SecretOptions): Finding[] {
  return [...findInLines(change, message, options), ...findInNames(change, options), ...findKeyStores(change)]
    .filter((finding) => !isAllowed(finding, options.allowed));
}

/** As `findSecrets`, less the warnings, and the findings in tests, whose value the committed tree has already. */
export async function findNewSecrets(
  change: Change,
  message: string,
  { committed, ...options }: SecretOptions & { committed?: Tree },
): Promise<Finding[]> {
  const values = new Map<Finding, string[]>();
  const findings = findSecrets(change, message, { ...options, onNewValue: values.set.bind(values) });
  if (!committed || !findings.some((finding) => values.has(finding))) return findings;
  const { findCopies } = await import("./secret_copies.ts");
  // Where the tree cannot be searched, as in a partial clone, every finding stands.
  const copies = new Set(await findCopies(values, committed).catch(() => []));
  return findings.filter((finding) => !copies.has(finding));
}

/** Whether the policy or the baseline lets this credential stand. */
export function isAllowed({ fingerprint = "", baseline_id = "" }: Finding, allowed: ReadonlySet<string>) {
  return allowed.has(fingerprint) || allowed.has(baseline_id);
}

/** A name such as `backup-TOKEN.sql` is in history as surely as a line is. Doubtful values are ordinary in names. */
function findInNames(change: Change, { scanner }: SecretOptions): Finding[] {
  const named = change.filter(({ status, path, oldPath }) => status === "added" || path !== oldPath);
  const hunks = named.map(({ path }) => ({ body: `+${path.replaceAll("\n", " ")}\n` }));
  return scanner.findInHunks(hunks).flatMap((hits, index) =>
    hits.filter((hit) => hit.blocks).flatMap((hit) => {
      const { path, oldPath } = named[index]!;
      const value = hunks[index]!.body.slice(hit.start, hit.end);
      if (path !== oldPath && oldPath.includes(value)) return [];
      return {
        reason: `${hit.name} is in the file's name`,
        location: { path, line: null },
        blocks: true,
        ...identify(hit, { path, value, before: "" }),
      };
    })
  );
}

/** Its password may be strong and kept elsewhere, so a key store only warns. */
function findKeyStores(change: Change): Finding[] {
  const hit = hitOf(OTHER_KINDS.keyStore, "warn", 0, 0);
  return change.filter(({ status, path }) => status === "added" && isKeyStore(path)).map(({ path }) => ({
    reason: `this file is ${hit.name}`,
    location: { path, line: null },
    blocks: false,
    ...identify(hit, { path, value: `${hit.name} ${baseName(path)}`, before: "" }),
  }));
}

function findInLines(change: Change, message: string, options: SecretOptions): Finding[] {
  const messageHunk = addedHunk(message);
  const hunks = [
    ...change.flatMap((file) => file.hunks.map((hunk) => ({ file: file as FileChange | undefined, hunk }))),
    { file: undefined, hunk: messageHunk },
  ];
  const { scanner, honourMarks, isTag } = options;
  const messageName = isTag ? "a tag's message" : "the commit message";
  scanner.learnFiles(change);
  const located = [
    ...scanner.findInHunks(hunks.slice(0, -1).map(({ hunk }) => hunk)),
    message === "" ? [] : scanner.findWithRepeats(messageHunk),
  ].map((hits, index) => locate(hits, hunks[index]!.hunk));
  let removed: ReadonlySet<string> | undefined;

  return hunks.flatMap(({ file, hunk }, index) => {
    if (located[index]!.length === 0) return [];
    const tests = file && inlineTestsIn(file.path, hunk);
    return located[index]!.flatMap(({ hit, lines }): Finding[] => {
      const added = lines.filter((line) => line.sign === "+");
      if (hit.quiet || added.length === 0) return [];
      const isInInlineTest = tests !== undefined && hit.start >= tests[0] && hit.start < tests[1];
      if (file && isFalseAlarm(hit, { ...added[0]!, isInInlineTest }, file)) return [];
      const kept = lines.filter((line) => line.sign !== "-");
      const marked = kept.some((line) => line.marked);
      if (marked && honourMarks === true) return [];
      removed ??= removedValues(change, hunks.map(({ file }, at) => ({ file, hits: located[at]! })));
      const moved = file !== undefined && added.every((line) => removed!.has(line.text));
      const mustBeNew = file !== undefined && (!hit.blocks || isKind(file.path, "test", "fixture"));
      if (moved && mustBeNew) return [];
      const value = kept.map((line) => line.text).join("");
      const event = file ? describeEvent(moved) : `is in ${messageName}`;
      const mark = honourMarks ? "; it has an allow mark" : "; the allow mark counts only in the commit hook";
      const isExcused = moved || (marked && honourMarks === "warn");
      const finding = {
        reason: `${hit.name} ${event}${marked ? mark : ""}`,
        ...file && { location: { path: file.path, line: added[0]!.number } },
        blocks: hit.blocks && !isExcused,
        ...identify(hit, { path: file?.path ?? "", value, before: added[0]!.before }),
      };
      if (mustBeNew) options.onNewValue?.(finding, kept.map((line) => line.text));
      return [finding];
    });
  });
}

function describeEvent(moved: boolean): string {
  return moved ? "was moved, and is already in history" : "was added";
}

/** What tells a credential from others without revealing it. */
function identify(hit: Hit, { path, value, before }: { path: string; value: string; before: string }) {
  const revoke = revokeAddressOf(hit);
  return {
    fingerprint: sha256Hex(`${path}\0${value}`).slice(0, 16),
    baseline_id: baselineIdOf(value, before),
    kind: hit.kind,
    ...revoke && { revoke },
  };
}
