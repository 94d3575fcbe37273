import * as z from "zod/mini";
import {
  choiceOptions,
  filePath,
  globs,
  linePattern,
  nonEmptyText,
  oneOrMore,
  optionalKey,
  pattern,
  scoreLevels,
} from "../schema_types.ts";

const threshold = z.number().check(z.gte(0));

/** One entry under `rules` in `.jevet.yml`. */
export const ruleSchema = z.strictObject({
  added: optionalKey("No added line may match this regular expression.", linePattern),
  title_must_match: optionalKey("The title must match this regular expression.", pattern),
  body_must_match: optionalKey("The body must match this regular expression.", pattern),
  requires: optionalKey("If a file in `paths` changes, one of these must change too.", globs),
  message: optionalKey("What a finding of a rule in code says.", nonEmptyText),
  level: optionalKey("A rule in code fails, unless this is `warn`.", z.enum(["fail", "warn"])),
  ask: optionalKey("The question. Word it so that yes, or a higher level, is the fault.", nonEmptyText),
  type: optionalKey("Inferred from `options` or `levels`.", z.enum(["noul", "choice", "score"])),
  violation: optionalKey("What counts as yes.", nonEmptyText),
  allow: optionalKey("Look-alikes that count as no.", nonEmptyText),
  options: optionalKey("A choice's labels, each with its meaning.", choiceOptions),
  levels: optionalKey("A score's levels, lowest first, numbered from 0.", scoreLevels),
  paths: optionalKey("The rule sees only these files; a glob that starts with ! excludes.", globs),
  exclude: optionalKey("The rule does not see these files.", globs),
  title_matches: optionalKey("The rule applies only if the title matches this regular expression.", pattern),
  warn: optionalKey("Warn at or above this answer.", threshold),
  fail: optionalKey("Fail at or above this answer.", threshold),
  warn_on: optionalKey("A choice's labels that warn.", oneOrMore(nonEmptyText)),
  fail_on: optionalKey("A choice's labels that fail.", oneOrMore(nonEmptyText)),
  whole: optionalKey("Judge the whole change in one request, or not at all.", z.boolean()),
  include_lockfiles: optionalKey("Show lockfiles' lines. On by default where `paths` is given.", z.boolean()),
  context_files: optionalKey(
    "Files of the base that the model reads beside the change.",
    oneOrMore(filePath),
  ),
});

export type WrittenRule = z.output<typeof ruleSchema>;
