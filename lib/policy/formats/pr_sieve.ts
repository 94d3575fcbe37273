import * as z from "zod/mini";
import { pathSet } from "../../change/globs.ts";
import type { Question } from "../../model/protocol.ts";
import { LIMITS } from "../../limits.ts";
import { unknownName } from "../../words.ts";
import { SIEVE_BUILT_INS } from "../built_in_rules.ts";
import {
  choiceOptions,
  globs,
  linePattern,
  namedValues,
  nonEmptyText,
  pattern,
  probability,
  scoreLevels,
} from "../schema_types.ts";
import { toRegExp } from "../patterns.ts";
import { type Policy, withRules } from "../policy.ts";
import type { ModelRule } from "../rule.ts";
import { validate } from "../validate.ts";
import { errorAtKey, type YamlDocument } from "../yaml.ts";

const on = z.enum(["fail", "comment", "ignore"]);

const override = z.partial(z.strictObject({
  id: nonEmptyText,
  on,
  threshold: probability,
  ask: nonEmptyText,
  type: z.enum(["noul", "choice", "score"]),
  criteria: z.partial(z.strictObject({ true: z.string(), false: z.string() })),
  options: choiceOptions,
  levels: scoreLevels,
  paths: globs,
  not_paths: globs,
  title_matches: pattern,
  include_lockfiles: z.boolean(),
}));

type WrittenRule = z.output<typeof override>;

// jevet never cuts a diff short, so the two sizes are accepted and have no effect.
const size = z.optional(z.int().check(z.gte(1)));

const schema = z.partial(z.strictObject({
  version: z.literal(1),
  ignore_paths: z.nullable(globs),
  preflight: z.nullable(z.strictObject({
    max_files: size,
    max_diff_chars: size,
    secret_regexes: z.optional(z.array(linePattern)),
    test_path_globs: z.optional(globs),
    changelog_paths: z.optional(globs),
  })),
  builtin: z.nullable(namedValues(nonEmptyText, z.nullable(override), LIMITS.rules)),
  rules: z.nullable(
    z.array(z.extend(override, { id: nonEmptyText, on, threshold: z.number(), ask: nonEmptyText })).check(
      z.maxLength(LIMITS.rules),
    ),
  ),
}));

const DEFAULT_IGNORED = ["pnpm-lock.yaml", "**/*.snap", "dist/**"];
const DEFAULT_SECRET_REGEXES = ["AKIA[0-9A-Z]{16}", "-----BEGIN (RSA |EC |OPENSSH )?PRIVATE KEY-----"];
const DEFAULT_THRESHOLD = 0.75;
const DEFAULT_CONFIDENCE = 0.55;

/** Reads pr-sieve's `.jev.yml`. */
export function readSieveFile(document: YamlDocument, earlier: Policy): Policy {
  const { ignore_paths, preflight, builtin, rules } = validate(schema, document);
  const written = new Map<string, WrittenRule>(SIEVE_BUILT_INS.map(({ id }) => [id, {}]));
  for (const [id, rule] of Object.entries(builtin ?? {})) {
    if (!written.has(id) && !rule?.ask) {
      throw errorAtKey(document, ["builtin", id], unknownName("built-in rule", id, [...written.keys()]));
    }
    written.set(id, rule ?? {});
  }
  for (const rule of rules ?? []) written.set(rule.id, { ...written.get(rule.id), ...rule });

  const shared = {
    exclude: pathSet(ignore_paths ?? DEFAULT_IGNORED),
    includeLockfiles: written.values().some((rule) => rule.include_lockfiles),
  };
  const patterns = (preflight?.secret_regexes ?? DEFAULT_SECRET_REGEXES)
    .map((source, index) => ({ id: `secret_regexes_${index + 1}`, pattern: toRegExp(source, "g") }));
  return withRules({
    ...earlier,
    secretPatterns: [...earlier.secretPatterns, ...patterns],
    testPaths: preflight?.test_path_globs && pathSet(preflight.test_path_globs),
    changelogPaths: preflight?.changelog_paths && pathSet(preflight.changelog_paths),
  }, [...written].flatMap(([id, rule]) => rule.on === "ignore" ? [] : [{ ...toRule(id, rule), ...shared }]));
}

function toRule(id: string, written: WrittenRule): ModelRule {
  const base = SIEVE_BUILT_INS.find((rule) => rule.id === id);
  const question = toQuestion(written, base?.question);
  const outcome = written.on === "fail" || (!written.on && base?.fail) ? "fail" : "warn";
  const threshold = written.threshold ?? base?.fail ?? base?.warn ?? base?.unsure?.below ?? DEFAULT_THRESHOLD;
  const firing: Partial<ModelRule> = question.type === "choice"
    ? { [`${outcome}On`]: ["mixed"], unsure: { below: threshold || DEFAULT_CONFIDENCE, outcome } }
    : { [outcome]: threshold };
  const trigger = written.paths ? pathSet(written.paths) : base?.trigger;
  return {
    id,
    question,
    summary: written.ask ?? base?.summary ?? id,
    ...firing,
    // An empty list removes the built-in rule's filter.
    trigger: written.paths?.length === 0 ? undefined : trigger,
    notOnly: written.not_paths && pathSet(written.not_paths),
    title: written.title_matches ? toRegExp(written.title_matches) : undefined,
    scansSecrets: base?.scansSecrets,
  };
}

function toQuestion(written: WrittenRule, base: Question | undefined): Question {
  const { type = base?.type ?? "noul", ask: instructions = base?.instructions ?? "" } = written;
  if (type === "score") return { type, instructions, criteria: written.levels ?? ["low", "high"] };
  if (type === "choice") {
    const options = base?.type === type ? base.criteria : { other: null };
    return { type, instructions, criteria: written.options ?? options };
  }
  // A built-in's criteria would contradict a question that was reworded.
  const inherited = base?.type === type && !written.ask ? base.criteria : undefined;
  return { type, instructions, criteria: written.criteria ?? inherited };
}
