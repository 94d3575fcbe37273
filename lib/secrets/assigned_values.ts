import type { Level } from "./hit.ts";
import { isPasswordName } from "./names.ts";
import { oddness } from "./randomness.ts";
import { decodeText } from "./base64.ts";
import {
  hasBothCases,
  isConstantName,
  isDefaultPassword,
  isEncrypted,
  isMachineMade,
  isMadeUp,
  isRandomWithSigns,
  isReference,
  isUuid,
  isWords,
  looksRandom,
} from "./values.ts";

/** How a value was written. */
export interface Form {
  /** In quotes, or where no code can stand, as in `NAME=value`. */
  literal: boolean;
  /** With no operator after the name, as in a call, a flag or prose. */
  loose: boolean;
}

/** A URL, a path, an ARN or a flag, which says where a credential is. */
const LOCATION =
  /^(?:[a-z][\w+]*:\/\/|\.{0,2}\/[A-Za-z][a-z_.-]+\/|~\/|arn:|--?[a-z]+(?:-[\w=-]*)?$)|\.(?:json|ya?ml|pem|key|txt|[jt]s|py|html?)$/;
/** A version, a colour, a constant, a list of validation rules, a selector, a column's type, an entity or a pattern. */
const NOTATION =
  /^(?:[~^<>=v]*\d+\.\d+(?![\w-]{60})|#[\da-fA-F]{6}$|0x[\da-fA-F]{1,8}$|(?:required|nullable|sometimes|string|m(?:in|ax):\d+)\||[a-z]+\[[a-z-]+=|(?:VAR)?CHAR\(|varchar\()|&[a-z]{2,5};|\(\?|\[\^|\[\w-\w|\\[wds][+*]/;
const EXPRESSION =
  /^[!*&@:$(]*[A-Za-z_][\w-]*(?:[([{]|(?:\??\.|::|->|-&)[A-Za-z_#$]|[)\]}]+\W*$)|^\W{2}|^[[{(/]/;

/** How severe a value is by its randomness alone, under a name that may not be a credential's. */
export function levelOfRandom(value: string): Level | undefined {
  if (value.length < 16 || /[^\w+/=-]/.test(value) || !isMachineMade(value)) return undefined;
  return isPlainLogin(value) || /^(?:pk|phc|pub)[_-]/.test(value) ? "quiet" : "warn";
}

/** Many services issue UUIDs as keys. Docs copy a few well-known ones, and tests count or repeat digits. */
export function levelOfUuid(value: string): Level {
  const digits = value.replaceAll("-", "");
  const isExample = /^(?:123e4567|550e8400|f47ac10b|3fa85f64|12345678)|(.)\1{6}/i.test(digits);
  return isExample || isMadeUp(digits) || new Set(digits).size < 8 ? "quiet" : "warn";
}

/** How severe a value is that has no shape of its own, under the name of a credential in snake case. */
export function levelOfAssigned(name: string, value: string, form: Form): Level | undefined {
  return levelByForm(name, value, form) ?? (hasOddLetters(value) ? "quiet" : undefined);
}

/** One short random password in five has no digit, and would pass for a variable but for its odd letters. */
export function hasOddLetters(value: string): boolean {
  return value.length >= 8 && oddness(value, 0, value.length) >= 0.4 && /^[A-Za-z\d]+$/.test(value);
}

function levelByForm(name: string, value: string, { literal, loose }: Form): Level | undefined {
  const random = levelOfRandom(value);
  if (random) return random;
  if (isUuid(value)) return levelOfUuid(value);
  if (isReference(value) || isForeignText(value)) return undefined;
  if (isConstantName(value)) return literal && /(?:\d\D+){2}\d/.test(value) ? "quiet" : undefined;
  if (LOCATION.test(value) || isEncrypted(value)) return undefined;
  if (NOTATION.test(value) && !(literal && isRandomWithSigns(value))) return undefined;
  if (!literal && (loose || looksLikeCode(value))) return undefined;
  const isPassword = /pass|pw/.test(name);
  if (loose && !(isPassword && /\d/.test(value)) && !isRandomWithSigns(value)) {
    // What follows "password" in a list is mostly another field's name, which starts with a small letter.
    return isPassword && /^(?:[A-Z][a-z]+){2,}$/.test(value) ? "quiet" : undefined;
  }
  if (/^[A-Za-z_.:/ -]+$/.test(value) || (value.includes(" ") && !(/\d/.test(value) && looksRandom(value)))) {
    return levelOfLetters(value, { literal, mayBeWords: isPasswordName(name) });
  }
  if (isMadeUp(value) || value.length < 8) return "quiet";
  const isLabel = value.length < 12 || (isWords(value) && !/\d\d/.test(value));
  if (isLabel && !isPassword) return literal ? "quiet" : undefined;
  // A sign among letters is how people strengthen a password.
  if (isPassword && literal && /^[A-Za-z]+[!@#$][A-Za-z]*$/.test(value) && !/pass|test/i.test(value)) {
    return "warn";
  }
  if (isPhrase(value)) return "quiet";
  // Services issue keys and tokens at random, so one that counts or has words in it is an example.
  const isRandom = looksRandom(value) || (value.length >= 16 && hasOddLetters(value));
  return isPasswordName(name) || (isRandom && !/12345|123$|abc123|xyz/i.test(value)) ? "warn" : "quiet";
}

/** A sentence, a list of options or of labels, a dotted name, a fraction, an attribute, a template, a date, an icon's bytes or an algorithm. */
const PROSE =
  / [a-z]{4,}(?: |\.?$)|^[a-z_]{3,}=[a-z\d]+(?:[=:/{]|$)|^[a-z-]+=$|^[A-Za-z]+:(?:[A-Za-z]+:|\])|^(?:[a-z]+\.){2}|^\d+\/\d+$|="|<[a-z]+>|=%[\dsd]|^\d{4}-\d\d-\d\d|^(?:\\x[\da-f]{2})+$|[a-z\d]With[A-Z]/;

/** What follows a colon that is no assignment: the rest of Maven's `group:artifact:1.2`, or a call joined to a string. */
const NO_VALUE = /^[a-z][a-z\d_.-]*:\d+\.\d|^[.+][a-z]\w+\([$a-z]/;

/** Whether the value is words, in any script and with any signs between them, or says that it is for tests. */
function isPhrase(value: string): boolean {
  const start = value.slice(0, 100);
  if (/(?:[^ -~][ -~]*){4}|(?:\\u[\da-f]{4}){2}/i.test(start)) return true;
  if (NO_VALUE.test(start)) return true;
  if (isRandomWithSigns(value)) return false;
  if (PROSE.test(start)) return true;
  return /(?<![a-z])(?:test|mock|fake|e2e)/i.test(start) ||
    (!/\d/.test(start) && oddness(start, 0, start.length) < 0.25);
}

function isForeignText(value: string): boolean {
  return /[^ -~]/.test(value) && (!/\d/.test(value) || /[\s\0\ufffd]/.test(value));
}

/** HTTP basic authentication with a password that no one would really use. */
function isPlainLogin(value: string): boolean {
  const [, user, password] = /^([\w.@-]+):([ -~]*)$/.exec(decodeText(value) ?? "") ?? [];
  // Aladdin is the user in the standard's example.
  return password !== undefined &&
    (user === "Aladdin" || isMadeUp(password) || /^[a-z -]{0,16}$/.test(password));
}

function looksLikeCode(value: string): boolean {
  // Dots separate the fields of many tokens too.
  if (value.length >= 32 && /^[\w.-]+$/.test(value) && isMachineMade(value)) return false;
  return EXPRESSION.test(value) || (/^[a-z]+(?:_?[A-Za-z]+)?\d?$/.test(value) && /[A-Z_]/.test(value));
}

/** With no digit or symbol, a value is mostly a variable, a label or the name of a secret. */
function levelOfLetters(value: string, { literal, mayBeWords }: { literal: boolean; mayBeWords: boolean }) {
  const isOneWord = !/[^A-Za-z]/.test(value);
  const isScrambled = isOneWord && value.length >= (literal ? 10 : 20) && looksRandom(value);
  if (
    isScrambled && hasOddLetters(value) && (hasBothCases(value) || value.length >= 16) && !isMadeUp(value)
  ) return "warn";
  if (isScrambled || /^[a-z]{24,}$/.test(value)) return "quiet";
  if (!mayBeWords || !(literal || isDefaultPassword(value))) return undefined;
  const isLabel = isOneWord
    ? /^(?:password|secret|string)$/i.test(value)
    : /pass|pwd|secret/i.test(value) || /^[A-Z]\D* /.test(value);
  return isLabel ? undefined : "quiet";
}
