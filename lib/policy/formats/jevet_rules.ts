import * as z from "zod/mini";
import { pathSet } from "../../change/globs.ts";
import { highestAnswer, noul, type Question } from "../../model/protocol.ts";
import { LIMITS } from "../../limits.ts";
import { unknownName } from "../../words.ts";
import { BUILT_IN_RULES, builtInRule } from "../built_in_rules.ts";
import { COMMIT_CHECK_IDS, MODEL_CHECK_IDS } from "../commit_check_ids.ts";
import { namedValues, ruleId } from "../schema_types.ts";
import { toRegExp } from "../patterns.ts";
import { needsModel } from "../policy.ts";
import type { ModelRule, Rule } from "../rule.ts";
import { errorAtKey, type YamlDocument } from "../yaml.ts";
import { type Refuse, refuseCutByComment, toCodeRule } from "./jevet_code_rules.ts";
import { ruleSchema, type WrittenRule } from "./jevet_rule_schema.ts";

/**
 * Rules by id. `true` turns a built-in rule on, and `false` turns any rule off.
 * Another file's rule can have any id, so `toRule` checks the ids.
 */
export const rulesSchema = namedValues(
  z.string(),
  z.union([ruleSchema, z.boolean(), z.null()]),
  LIMITS.rules,
);

const BUILT_IN_IDS = BUILT_IN_RULES.map((rule) => rule.id);
const LEVELS = ["warn", "fail"] as const;

export const DEFAULT_WARN = 0.7;

/**
 * Turns one written rule into the model, or says at which key it contradicts itself.
 * Without `ask` it adjusts `earlier`, another file's rule with this id, or else a built-in.
 */
export function toRule(id: string, written: WrittenRule, document: YamlDocument, earlier?: Rule): Rule {
  const refuse: Refuse = (problem, ...key) => errorAtKey(document, ["rules", id, ...key], problem);
  const badId = ruleId.safeParse(id).error?.issues[0]?.message;
  if (badId && !earlier) throw refuse(badId);
  refuseCutByComment(id, written, document);
  const inCode = toCodeRule(id, written, refuse);
  const adjusted = !inCode && !written.ask && earlier && needsModel(earlier) ? earlier : undefined;
  if (MODEL_CHECK_IDS.some((check) => check === id) && !adjusted) {
    throw refuse("this id belongs to a commit check; choose another");
  }
  const rule = inCode ?? toModelRule(id, written, { refuse, adjusted });
  const paths = written.paths && pathSet(written.paths);
  if (paths?.globs.length === 0) throw refuse("can match nothing; list a glob or leave it out", "paths");
  return {
    ...rule,
    ...paths && { paths, trigger: undefined },
    ...written.exclude && { exclude: pathSet(written.exclude) },
    ...written.title_matches && { title: toRegExp(written.title_matches) },
  };
}

function toModelRule(
  id: string,
  written: WrittenRule,
  { refuse, adjusted }: { refuse: Refuse; adjusted?: ModelRule },
): ModelRule {
  const base: Omit<ModelRule, "id"> | undefined = written.ask
    ? { question: toQuestion(written.ask, written), summary: written.ask }
    : adjusted ?? builtInRule(id);
  if (!base) {
    const keys = written.paths ? '"ask", "added" or "requires"' : '"ask"';
    throw refuse(`needs ${keys}, or is an ${unknownName("built-in rule", id, BUILT_IN_IDS)}`);
  }

  const { question } = base;
  const { warn = adjusted?.warn, fail = adjusted?.fail } = written;
  const { warn_on: warnOn = adjusted?.warnOn, fail_on: failOn = adjusted?.failOn } = written;
  if (written.type && written.type !== question.type) {
    throw refuse(`a choice has "options", a score has "levels", and a noul has neither`, "type");
  }
  const misplaced = Object.entries(ONLY_FOR).find(([key, type]) => key in written && question.type !== type);
  if (misplaced) throw refuse(`is only for a ${misplaced[1]} rule`, misplaced[0]);
  const rewording = ["violation", "allow", "options", "levels"].find((key) => key in written);
  if (rewording && !written.ask) {
    throw refuse(`cannot change the rule's wording; give "ask" as well`, rewording);
  }

  checkLevels(question, { written, inForce: { warn, fail, warnOn, failOn }, refuse });

  const hasLevels = [warn, fail, warnOn, failOn].some((level) => level !== undefined);
  if (!hasLevels && written.ask && question.type !== "noul") {
    const keys = question.type === "choice" ? '"warn_on" or "fail_on"' : '"warn" or "fail"';
    throw refuse(`can never fire; give ${keys}`);
  }
  return {
    ...base,
    id,
    ...hasLevels ? { warn, fail, warnOn, failOn } : written.ask && { warn: DEFAULT_WARN },
    ...written.whole !== undefined && { whole: written.whole },
    ...written.context_files && { contextFiles: written.context_files },
    includeLockfiles: written.include_lockfiles ??
      (written.paths !== undefined || base.includeLockfiles === true),
  };
}

/** Refuses levels that the question cannot reach, or that contradict each other. */
function checkLevels(
  question: Question,
  { written, inForce, refuse }: { written: WrittenRule; inForce: Partial<ModelRule>; refuse: Refuse },
): void {
  const { warn, fail } = inForce;
  const most = highestAnswer(question);
  const tooHigh = LEVELS.find((key) => (written[key] ?? 0) > most);
  if (tooHigh) throw refuse(`must be at most ${most}`, tooHigh);
  if (question.type === "choice") {
    const labels = Object.keys(question.criteria);
    if (labels.length < 2) throw refuse("needs at least 2 entries", "options");
    for (const key of LEVELS) {
      const unknown = written[`${key}_on`]?.find((label) => !labels.includes(label));
      if (unknown) throw refuse(unknownName("label", unknown, labels), `${key}_on`);
      if (key in written && !inForce[`${key}On`]) throw refuse(`needs "${key}_on" to name the labels`, key);
    }
    return;
  }
  if (warn === undefined || fail === undefined || warn <= fail) return;
  if (written.warn === undefined) {
    throw refuse(`must not be below the rule's "warn", ${warn}; give both`, "fail");
  }
  throw refuse(`must not be above "fail"${written.fail === undefined ? `, ${fail}; give both` : ""}`, "warn");
}

/** Says so if `id: false` turns nothing off, since the rule that was meant would stay on unnoticed. */
export function noteOnTurningOff(
  id: string,
  document: YamlDocument,
  earlier: ReadonlyMap<string, Rule>,
): string | undefined {
  const builtIn = builtInRule(id);
  if (earlier.has(id) || (builtIn && !earlier.has(builtIn.id))) return undefined;
  const known = new Set([...earlier.keys(), ...BUILT_IN_IDS]);
  const cure = COMMIT_CHECK_IDS.some((check) => check === id)
    ? `this is a commit check; write commit: { checks: { ${id}: false } }`
    : unknownName("rule", id, [...known]);
  return errorAtKey(document, ["rules", id], `turns nothing off: ${cure}`).message;
}

/** The keys that only one type of question takes. */
const ONLY_FOR = {
  violation: "noul",
  allow: "noul",
  options: "choice",
  warn_on: "choice",
  fail_on: "choice",
  levels: "score",
};

function toQuestion(ask: string, { options, levels, violation, allow }: WrittenRule): Question {
  if (options) return { type: "choice", instructions: ask, criteria: options };
  if (levels) return { type: "score", instructions: ask, criteria: levels };
  if (!violation && !allow) return { type: "noul", instructions: ask };
  return noul(ask, violation ?? "The change does what the question describes.", noCriterion(allow));
}

/** The criterion for answering "no". It must also fit a change that has nothing to do with the rule. */
export function noCriterion(allowed: string | undefined): string {
  const unrelated = "The change does not do this, or is unrelated to it.";
  return allowed ? `${unrelated} This is allowed: ${allowed}` : unrelated;
}
