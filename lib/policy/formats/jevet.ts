import * as z from "zod/mini";
import { pathSet, PROTECTIVE } from "../../change/globs.ts";
import { COMMIT_CHECK_IDS, MODEL_CHECK_IDS } from "../commit_check_ids.ts";
import {
  globs,
  instructionPaths,
  linePattern,
  nonEmptyText,
  nullableKey,
  oneOrMore,
  optionalKey,
  probability,
  sectionKey,
} from "../schema_types.ts";
import { toRegExp } from "../patterns.ts";
import { DEFAULT_GATE, type Policy, PROOF_KINDS, withRules } from "../policy.ts";
import { tasksSchema, toTasks } from "../tasks/schema.ts";
import { validate } from "../validate.ts";
import type { YamlDocument } from "../yaml.ts";
import { noteOnTurningOff, rulesSchema, toRule } from "./jevet_rules.ts";

/** The shape of `.jevet.yml`. The JSON Schema for editors is generated from it. */
export const jevetSchema = z.strictObject({
  context: nullableKey("What the repository is. Jev reads this with every question.", z.string()),
  exclude: nullableKey(
    "Private files: never sent to the model. The commit checks only scan them for credentials.",
    globs,
  ),
  commit: sectionKey("The commit checks.", {
    strict: optionalKey("Block on findings, not only on credentials.", z.boolean()),
    exclude: nullableKey("Files that the commit checks pass over. Other jobs still see them.", globs),
    checks: sectionKey(
      "`false` turns a check off.",
      Object.fromEntries(COMMIT_CHECK_IDS.map((id) => [id, z.optional(z.boolean())])),
    ),
    leftovers: nullableKey(
      "Your own debugging calls: a name and a regular expression each.",
      z.record(nonEmptyText, linePattern),
    ),
    thresholds: sectionKey(
      "The answer from which each check warns; 0.7 by default.",
      Object.fromEntries(MODEL_CHECK_IDS.map((id) => [id, z.optional(probability)])),
    ),
  }),
  secrets: sectionKey("The secret scan.", {
    allow: nullableKey("Fingerprints of findings that are not secrets.", oneOrMore(nonEmptyText)),
    patterns: nullableKey(
      "Your own kinds of credential: a name and a regular expression each.",
      z.record(nonEmptyText, linePattern),
    ),
  }),
  gate: sectionKey("The approval gate.", {
    threshold: optionalKey("Allow AI approval at or above this answer.", probability),
    allow: nullableKey(
      "The kinds of change that are allowed with no model, where code can prove them. None by default.",
      oneOrMore(z.enum(PROOF_KINDS)),
    ),
    human_paths: nullableKey(
      "A change to any of these needs a human. A glob with no slash matches at any depth.",
      globs,
    ),
  }),
  rules: nullableKey(
    "Rules by id, in code or in plain language. `true` turns a built-in rule on; `false` turns a rule off.",
    rulesSchema,
  ),
  rules_from: nullableKey(
    "Files such as AGENTS.md, whose instructions about code become rules that warn.",
    instructionPaths,
  ),
  tasks: nullableKey("CI tasks by id.", tasksSchema),
  select: sectionKey("CI selection.", {
    skip_below: optionalKey("Skip a task that scores below this.", probability),
  }),
  trusted_models: nullableKey(
    "Besides Jev, the models that may allow a change or skip a task.",
    oneOrMore(nonEmptyText),
  ),
  guard: sectionKey("Coding agents.", {
    feedback: optionalKey("Send failing findings back to the agent.", z.boolean()),
  }),
});

export function readJevetFile(document: YamlDocument, earlier: Policy): Policy {
  const file = validate(jevetSchema, document);
  const patterns = Object.entries(file.secrets?.patterns ?? {})
    .map(([id, source]) => ({ id, pattern: toRegExp(source, "g") }));
  const earlierRules = new Map(earlier.rules.map((rule) => [rule.id, rule]));
  const rules = Object.entries(file.rules ?? {}).flatMap(([id, rule]) =>
    rule === false ? [] : [toRule(id, rule === true ? {} : rule ?? {}, document, earlierRules.get(id))]
  );
  const turnedOff = Object.keys(file.rules ?? {}).filter((id) => file.rules?.[id] === false);
  const notes = turnedOff.flatMap((id) => noteOnTurningOff(id, document, earlierRules) ?? []);
  const gate = {
    threshold: file.gate?.threshold ?? (earlier.gate ?? DEFAULT_GATE).threshold,
    allow: file.gate?.allow ?? undefined,
    humanPaths: pathSet(file.gate?.human_paths ?? [], PROTECTIVE),
  };
  return withRules({
    ...earlier,
    notes: [...earlier.notes, ...notes],
    context: file.context?.trim() ?? earlier.context,
    exclude: pathSet(file.exclude ?? [], PROTECTIVE),
    commit: {
      exclude: pathSet(file.commit?.exclude ?? []),
      checksOff: new Set(COMMIT_CHECK_IDS.filter((id) => file.commit?.checks?.[id] === false)),
      leftovers: Object.entries(file.commit?.leftovers ?? {})
        .map(([name, source]) => ({ name, pattern: toRegExp(source) })),
    },
    strict: file.commit?.strict ?? earlier.strict,
    commitThresholds: file.commit?.thresholds ?? {},
    secretPatterns: [...earlier.secretPatterns, ...patterns],
    allowedSecrets: new Set(file.secrets?.allow?.map((fingerprint) => fingerprint.toLowerCase())),
    gate: file.gate === undefined ? earlier.gate : gate,
    rules: earlier.rules.filter(({ id }) => !turnedOff.includes(id)),
    tasks: file.tasks ? toTasks(file.tasks) : undefined,
    skipBelow: file.select?.skip_below ?? earlier.skipBelow,
    trustedModels: file.trusted_models ?? earlier.trustedModels,
    guardFeedback: file.guard?.feedback ?? earlier.guardFeedback,
  }, rules);
}
