// Judges a value by the name that it follows, and by what stands between the two.
import { type Form, levelOfAssigned, levelOfRandom, levelOfUuid } from "./assigned_values.ts";
import { type Hit, hitOf, type Level, lineBefore, matchAt } from "./hit.ts";
import { OTHER_KINDS } from "./kinds.ts";
import type { Name } from "./names.ts";
import { isGeneratedPassword } from "./randomness.ts";
import type { ValueStart } from "./value_starts.ts";
import { isReference, isUuid, looksRandom } from "./values.ts";

export function judgeNamedValue(
  text: string,
  name: Name,
  value: string,
  candidate: ValueStart,
): Hit | undefined {
  const level = name.certainty === "sure" && !candidate.isArgument
    ? levelOfAssigned(name.snake, value, formOf(text, name, value, candidate)) ??
      levelAfterFlag(name, value) ??
      levelAfterScheme(value, candidate) ??
      levelAsSetting(text, name, value, candidate)
    : levelUnderDoubtfulName(name, value, candidate);
  return level && hitOf(OTHER_KINDS.assigned, level, candidate.start, candidate.start + value.length);
}

/** Only a random value counts, which if long may have dots between its fields. A UUID does under a name such as `ACME_KEY` or `acme_key`. */
function levelUnderDoubtfulName(
  { written, certainty }: Name,
  value: string,
  { closer }: ValueStart,
): Level | undefined {
  const level = isUuid(value) && (written === written.toUpperCase() || written.endsWith("_key"))
    ? levelOfUuid(value)
    : levelOfRandom(value.length >= 40 ? value.replaceAll(".", "") : value);
  if (level) return certainty === "possible" ? "quiet" : level;
  return closer && isGeneratedPassword(value) && !isReference(value) ? "quiet" : undefined;
}

/** Settings whose value follows after a space, as in Redis and OpenLDAP. */
const DIRECTIVE = /^_*(?:requirepass|masterauth|rootpw|bindpw)$/;
/** Commands that set a variable with no operator. */
const SETS_VARIABLE = /(?:ENV|setx|setenv|SetEnv|set -g?x) $/;
/** A call that takes a setting's name and then its value or its default, up to the name's opening quote. */
const SETTER =
  /(?:set|put|define|env|get|fetch|config|header|propert|default|append|flag\.|mapOf)\w{0,30}[( ]\s{0,40}["':]$/i;

function formOf(text: string, name: Name, value: string, candidate: ValueStart): Form {
  const { start, closer, operator = "=", hasScheme, literal = false } = candidate;
  const isElement = operator.startsWith(">") && matchAt(/\s{0,80}<\//y, text, start + value.length);
  const isDirective = operator.trim() === "" &&
    ((DIRECTIVE.test(name.snake) && /\d/.test(value)) || SETS_VARIABLE.test(lineBefore(text, name.start, 9)));
  if (isElement || isDirective) return { literal: true, loose: false };
  // In prose, a backtick after a space marks code.
  const isQuoted = closer !== undefined && (closer !== "`" || operator !== " ");
  const isAssigned = /[=:]/.test(operator) || hasScheme || name.written.startsWith("-") ||
    (/^(?:[,)]| to)/.test(operator) && SETTER.test(text.slice(Math.max(0, name.start - 90), name.start)));
  return { literal: literal || isQuoted, loose: !isAssigned };
}

/** After `Bearer` a word is no variable, even with dots in it. */
function levelAfterScheme(value: string, { hasScheme }: ValueStart): Level | undefined {
  return hasScheme && /^[\w.~+/-]{8,}=*$/.test(value) && /\d/.test(value) && looksRandom(value)
    ? "quiet"
    : undefined;
}

/** What the variables and types that hold a password are called. */
const NAMES_PASSWORD =
  /pass|pw|secret|hash|crypt|cred|token|key|str|text|value|input|bool|null|undefined|required|optional/;

/** A word that ends its line may be a variable, or a setting in a long string whose quotes are out of view. */
function levelAsSetting(
  text: string,
  { snake }: Name,
  value: string,
  { start, operator = "" }: ValueStart,
): Level | undefined {
  if (!/passw(?:or)?d$/.test(snake) || !/^ ?[:=]$/.test(operator) || !/^[a-z][a-z_]+$/.test(value)) {
    return undefined;
  }
  return matchAt(/;?\r?$/my, text, start + value.length) && !NAMES_PASSWORD.test(value) ? "quiet" : undefined;
}

/** Not a switch such as `--ask-pass`, which takes no value. */
const PASSWORD_FLAG =
  /(?<!_(?:ask|no|with|prompt|show|skip|reset|generate)_)(?:pass(?:word|wd|phrase)?|pwd?)$/;
/** What follows a flag where a sentence or a help text speaks of it. */
const ABOUT_FLAG =
  /^(?:(?:option|flag|argument|parameter|switch|value|string|require|prompt)[sd]?|instead|without|[A-Z_]*(?:PASS|PW|SECRET|VALUE|STRING|TEXT)[A-Z_]*)\W*$/;

/** On a command line a word is no variable, so even a plain one may be the password. */
function levelAfterFlag({ written, snake }: Name, value: string): Level | undefined {
  if (!written.startsWith("-") || !PASSWORD_FLAG.test(snake)) return undefined;
  const isNoPassword = isReference(value) || ABOUT_FLAG.test(value) || /^[-/~]|^(?:env|file):|\s/.test(value);
  return isNoPassword ? undefined : "quiet";
}
