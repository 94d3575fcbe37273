import * as z from "zod/mini";
import { pathSet } from "../../change/globs.ts";
import { noul } from "../../model/protocol.ts";
import { LIMITS } from "../../limits.ts";
import { unknownName } from "../../words.ts";
import { THE_TASK } from "../built_in_rules.ts";
import { glob, probability, ruleId } from "../schema_types.ts";
import { type Policy, withRules } from "../policy.ts";
import type { ModelRule } from "../rule.ts";
import { validate } from "../validate.ts";
import { assertUtf8, errorAtLine, parseYaml, type TextFile } from "../yaml.ts";
import { noCriterion } from "./jevet_rules.ts";
import { readBlocks, type RuleBlock, type RulePart } from "./jevguard_blocks.ts";

const configSchema = z.strictObject({
  version: z.literal(1),
  thresholds: z.strictObject({
    error: z.strictObject({ warn: probability, fail: probability }).check(
      z.refine(({ warn, fail }) => warn < fail, '"warn" must be below "fail"'),
    ),
    warning: z.strictObject({ warn: probability }),
  }),
  // Accepted and ignored: jevet does not propose fixes.
  remediation: z.optional(z.unknown()),
});

type Thresholds = z.output<typeof configSchema>["thresholds"];

const DEFAULT_THRESHOLDS: Thresholds = { error: { warn: 0.4, fail: 0.7 }, warning: { warn: 0.6 } };

/** Reads JevGuard's `.jev/rules.md` and `.jev/config.yaml`. As in JevGuard, a bad rule leaves the others in force. */
export function readJevGuardFiles(
  { rules, config }: { rules: TextFile; config?: TextFile },
  earlier: Policy,
): Policy {
  const thresholds = config ? validate(configSchema, parseYaml(config)).thresholds : DEFAULT_THRESHOLDS;
  assertUtf8(rules);
  const written = readBlocks(rules.text);
  const blocks = written.filter((block) => !block.lacksHeading);
  if (blocks.length === 0) {
    const problem = 'there are no rules; start each with a line such as "## DB-001"';
    throw errorAtLine(rules.name, written[0]?.line ?? 1, problem);
  }
  if (blocks.length > LIMITS.rules) {
    throw errorAtLine(rules.name, blocks[LIMITS.rules]!.line, `too many rules; the limit is ${LIMITS.rules}`);
  }
  const notes = written.filter((block) => block.lacksHeading).map(({ id, line }) =>
    `${rules.name}:${line}: this rule is not in force; start it with the line "## ${id || "ITS-ID"}"`
  );
  // JevGuard's later versions added `evidence` and repeated scopes, and hide docs from a rule by default.
  const hidesDocs = blocks.some(({ fields }) =>
    valuesNamed(fields, "evidence").length > 0 || valuesNamed(fields, "scope").length > 1
  );
  const read = blocks.map((block): ModelRule => {
    const rule = toRule(block, thresholds, hidesDocs);
    const fault = faultIn(block, blocks);
    if (!fault) return rule;
    const problem = `${rules.name}:${fault.line}: ${fault.problem}`;
    return { id: block.id || `line-${fault.line}`, question: rule.question, summary: "", problem };
  });
  return withRules({ ...earlier, notes }, read);
}

function valuesNamed(parts: RulePart[], name: string): string[] {
  return parts.filter((part) => part.name.toLowerCase() === name).map((part) => part.value.trim());
}

function toRule({ id, fields, sections }: RuleBlock, thresholds: Thresholds, hidesDocs: boolean): ModelRule {
  const [text = "", violation = "", allowed] = ["rule", "violation", "allowed"].map((name) =>
    valuesNamed(sections, name)[0]
  );
  const scopes = valuesNamed(fields, "scope").filter((scope) => glob.safeParse(scope).success);
  const evidence = valuesNamed(fields, "evidence")[0]?.toLowerCase() ?? (hidesDocs ? "code" : "text");
  return {
    id,
    summary: text.replace(/\s+/g, " "),
    question: noul(
      { question: `Does \`diff\` break \`rule\`? ${THE_TASK}`, rule: text },
      violation,
      noCriterion(allowed),
    ),
    ...valuesNamed(fields, "severity")[0]?.toLowerCase() === "error" ? thresholds.error : thresholds.warning,
    paths: scopes.length > 0 ? pathSet(scopes) : undefined,
    fileClass: evidence === "code" || evidence === "docs" || evidence === "text" ? evidence : undefined,
    whole: true,
  };
}

const NAMES = { key: ["severity", "scope", "evidence"], section: ["Rule", "Violation", "Allowed"] };
const FIELD_VALUES: Record<string, string[] | undefined> = {
  severity: ["error", "warning"],
  evidence: ["code", "docs", "any"],
};

/** The first thing wrong with a rule. */
function faultIn(block: RuleBlock, all: readonly RuleBlock[]): { line: number; problem: string } | undefined {
  const { id, line, fields, sections } = block;
  const twin = all.find((other) => other !== block && other.id === id);
  const badId = twin
    ? `the id is also used on line ${twin.line}`
    : ruleId.safeParse(id).error?.issues[0]?.message;
  return [
    { line, problem: badId },
    ...fields.map((part) => ({ line: part.line, problem: partProblem("key", part, fields) })),
    ...sections.map((part) => ({ line: part.line, problem: partProblem("section", part, sections) })),
    { line, problem: missingPart(block) },
  ].flatMap(({ line, problem }) => problem ? [{ line, problem }] : [])[0];
}

function partProblem(kind: keyof typeof NAMES, part: RulePart, siblings: RulePart[]): string | undefined {
  const [name, value] = [part.name.toLowerCase(), part.value.trim()];
  if (!NAMES[kind].some((known) => known.toLowerCase() === name)) {
    return unknownName(kind, part.name, NAMES[kind]);
  }
  if (value === "") return `"${part.name}" is empty`;
  if (name === "scope") {
    return glob.safeParse(value).error?.issues.map(({ message }) => `scope: ${message}`)[0];
  }
  if (valuesNamed(siblings, name).length > 1) return `"${part.name}" is given twice`;
  const allowed = FIELD_VALUES[name];
  return allowed && !allowed.includes(value.toLowerCase()) ? unknownName(name, value, allowed) : undefined;
}

function missingPart({ fields, sections }: RuleBlock): string | undefined {
  if (valuesNamed(fields, "severity").length === 0) return 'add "severity: error" or "severity: warning"';
  const missing = ["Rule", "Violation"].find((name) =>
    valuesNamed(sections, name.toLowerCase()).length === 0
  );
  if (missing) return `add a "### ${missing}" section`;
  const isSame = valuesNamed(sections, "allowed")[0] === valuesNamed(sections, "violation")[0];
  return isSame ? '"Allowed" and "Violation" say the same' : undefined;
}
