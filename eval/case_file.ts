import * as z from "zod/mini";
import { describe } from "../lib/change/description.ts";
import { COMMIT_CHECKS } from "../lib/checks/commit/table.ts";
import type { Subject } from "../lib/checks/subject.ts";
import { JevetError } from "../lib/errors.ts";
import { parsePatchFile } from "../lib/git/patch_file.ts";
import { sha256Hex } from "../lib/hash.ts";
import { nonEmptyText, oneOrMore, ruleId } from "../lib/policy/schema_types.ts";
import { readJevetFile } from "../lib/policy/formats/jevet.ts";
import { DEFAULT_POLICY, type Policy } from "../lib/policy/policy.ts";
import { validate } from "../lib/policy/validate.ts";
import { errorAtKey, errorAtLine, type YamlDocument } from "../lib/policy/yaml.ts";
import { unknownName } from "../lib/words.ts";
import { caseLabelOf } from "./decisions.ts";
import { expand } from "./placeholders.ts";
import { PatchMistake, toGitPatch } from "./short_patch.ts";

export type Split = "fit" | "report";

/** A change, and what is true of it. */
export interface Case {
  id: string;
  /** Its file, and its line there on demand. */
  where(): string;
  split: Split;
  subject: Subject;
  policy: Policy;
  /** The commit checks and rules that should fire. */
  faults: readonly string[];
  /** Those on which careful readers could differ. All the others should not fire. */
  unscored: readonly string[];
  /** The gate is run only where this is given. */
  gate?: "allow" | "human";
  /** The tasks that must run. Selection is run only where this is given. */
  needs?: readonly string[];
  note?: string;
}

/** The least that the local checks must do on the whole corpus, by check. */
export type Floor = Record<string, { caught?: number; false_alarms?: number }>;

const names = z.optional(oneOrMore(nonEmptyText));
const amount = z.optional(z.int().check(z.gte(0)));

const caseSchema = z.strictObject({
  message: z.string(),
  patch: z.string(),
  policy: z.optional(z.unknown()),
  faults: names,
  unscored: names,
  gate: z.optional(z.enum(["allow", "human"])),
  needs: names,
  note: z.optional(nonEmptyText),
  split: z.optional(z.enum(["fit", "report"])),
});

const fileSchema = z.strictObject({
  policy: z.optional(z.unknown()),
  cases: z.nullish(z.record(ruleId, caseSchema)),
  floor: z.nullish(z.record(nonEmptyText, z.strictObject({ caught: amount, false_alarms: amount }))),
});

/** Reads one file of a corpus. A case takes its own policy, else the file's, else the fallback. */
export function readCaseFile(document: YamlDocument, fallback: Policy): { cases: Case[]; floor: Floor } {
  const file = validate(fileSchema, document);
  const shared = file.policy === undefined ? fallback : policyAt(document, ["policy"], file.policy);
  const cases = Object.entries(file.cases ?? {}).map(([id, written]) =>
    toCase(id, written, document, shared)
  );
  return { cases, floor: file.floor ?? {} };
}

function policyAt(document: YamlDocument, at: readonly string[], value: unknown): Policy {
  const lineOf = (path: readonly PropertyKey[]) => document.lineOf([...at, ...path]);
  return readJevetFile({ ...document, value, lineOf }, DEFAULT_POLICY);
}

function toCase(
  id: string,
  written: z.output<typeof caseSchema>,
  document: YamlDocument,
  shared: Policy,
): Case {
  const at = (...keys: string[]) => ["cases", id, ...keys];
  const policy = written.policy === undefined ? shared : policyAt(document, at("policy"), written.policy);
  const { faults = [], unscored = [], gate, needs, note } = written;

  const known = (key: "faults" | "unscored" | "needs", kind: string, valid: readonly string[]) => {
    const unknown = written[key]?.find((name) => !valid.includes(name));
    if (unknown) throw errorAtKey(document, at(key), unknownName(kind, unknown, valid));
  };
  const checks = [...COMMIT_CHECKS, ...policy.rules.map(caseLabelOf)];
  known("faults", "check or rule", checks);
  known("unscored", "check or rule", checks);
  if (needs && !policy.tasks) throw errorAtKey(document, at("needs"), 'its policy has no "tasks"; add them');
  known("needs", "task", policy.tasks?.map((task) => task.id) ?? []);
  const reading = needs && policy.tasks?.find((task) => task.jobs.length + task.contextFiles.length > 0);
  if (reading) {
    const problem = `a case has no repository, so the task "${reading.id}" cannot have jobs or context_files`;
    throw errorAtKey(document, at("needs"), `${problem}; say what they hold in its description`);
  }

  // The id alone fixes a case's part and its made-up credentials, so adding a case moves no other.
  const seed = parseInt(sha256Hex(id).slice(0, 6), 16);
  const read = <T>(key: "message" | "patch", parse: (text: string) => T): T => {
    try {
      return parse(written[key]);
    } catch (error) {
      if (!(error instanceof JevetError)) throw error;
      if (!(error instanceof PatchMistake)) throw errorAtKey(document, at(key), error.message);
      const line = document.lineOf(at(key)) + 1 + error.index;
      throw errorAtLine(document.name, line, `${at(key).join(".")}: ${error.message}`);
    }
  };
  return {
    id,
    where: () => `${document.name}:${document.lineOf(at())}`,
    split: written.split ?? (seed % 2 === 0 ? "fit" : "report"),
    subject: {
      description: read("message", (text) => describe(expand(text, seed))),
      change: read("patch", (text) => parsePatchFile(toGitPatch(text, seed))),
    },
    policy,
    faults,
    // A message that says nothing neither contradicts the diff nor covers it.
    unscored: faults.includes("filler") ? [...unscored, "contradiction", "unmentioned"] : unscored,
    gate,
    needs,
    note,
  };
}
