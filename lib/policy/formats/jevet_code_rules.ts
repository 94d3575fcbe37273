import { pathSet } from "../../change/globs.ts";
import { listOf } from "../../words.ts";
import { toRegExp } from "../patterns.ts";
import type { CodeRule } from "../rule.ts";
import { errorAtKey, type YamlDocument } from "../yaml.ts";
import type { WrittenRule } from "./jevet_rule_schema.ts";

/** Makes the error for a mistake in a rule, or at one of its keys. */
export type Refuse = (problem: string, ...key: string[]) => Error;

const DEMANDS = ["added", "title_must_match", "body_must_match", "requires"];
const CODE_ONLY = [...DEMANDS, "message", "level"];
const SCOPE = ["paths", "exclude", "title_matches"];

/** The rule, if it is one that code decides. The caller adds its scope. */
export function toCodeRule(id: string, written: WrittenRule, refuse: Refuse): CodeRule | undefined {
  const keys = Object.keys(written);
  const demand = DEMANDS.find((key) => keys.includes(key));
  if (!demand) {
    const misplaced = keys.find((key) => CODE_ONLY.includes(key));
    if (!misplaced) return undefined;
    const cure = written.ask ? 'a rule with "ask" takes "warn" and "fail"' : "add one of them";
    throw refuse(`is only for a rule with one of ${listOf(DEMANDS, 4)}; ${cure}`, misplaced);
  }
  if (written.ask) throw refuse(`cannot be in one rule with "${demand}"; write two rules`, "ask");
  const foreign = keys.find((key) => !CODE_ONLY.includes(key) && !SCOPE.includes(key));
  if (foreign) {
    const cure = /^(?:warn|fail)/.test(foreign) ? "write level: warn or level: fail" : "leave it out";
    throw refuse(`is only for a rule with "ask"; ${cure}`, foreign);
  }
  if (written.requires?.length === 0) throw refuse("can never be met; list a glob", "requires");
  if (written.requires && !SCOPE.some((key) => keys.includes(key))) {
    throw refuse('needs "paths" to say which changes require it; write "**" for every file', "requires");
  }
  const compiled = (source: string | undefined, flags = "") => source ? toRegExp(source, flags) : undefined;
  return {
    id,
    level: written.level ?? "fail",
    message: written.message?.replace(/\s+/g, " "),
    added: compiled(written.added),
    titleMustMatch: compiled(written.title_must_match),
    // A body has many lines, and people write `^Fixes #\d+$` for one of them.
    bodyMustMatch: compiled(written.body_must_match, "m"),
    requires: written.requires && pathSet(written.requires),
  };
}

/** Without quotes, YAML reads `Fixes #\d+` as `Fixes` and a comment, which would quietly be another rule. */
export function refuseCutByComment(id: string, written: WrittenRule, document: YamlDocument): void {
  for (const key of ["added", "title_must_match", "body_must_match", "message"] as const) {
    const [value, path] = [written[key], ["rules", id, key]];
    if (!value || !document.text.includes(`${value} #`)) continue;
    const line = document.text.split("\n")[document.lineOf(path) - 1] ?? "";
    if (!new RegExp(`${key}: +${RegExp.escape(value)} #\\S`).test(line)) continue;
    const problem = 'YAML takes all from " #" on for a comment; put the value in single quotes';
    throw errorAtKey(document, path, problem);
  }
}
