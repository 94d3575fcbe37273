import { type Hit, hitOf, type Level, lineBefore, matchAt } from "./hit.ts";
import { NAMED_KINDS, OTHER_KINDS } from "./kinds.ts";
import { levelOfShaped, matchShape } from "./shapes.ts";
import {
  isDefaultPassword,
  isPatterned,
  isPlaceholder,
  isReference,
  isStandIn,
  isUuid,
  isWords,
  looksRandom,
} from "./values.ts";

/** Every name of a credential holds one of these, in some letter case. */
export const KEYWORDS = ["key", "secret", "token", "pass", "pwd", "bindpw", "credential", "auth"];

/** From a keyword to its value: the rest of the name, a closing quote, a type, the operator, an opening quote. */
const ASSIGNMENT =
  /([\w.-]{3,48})(?:\\?["'`]\]?)?(?:[ \t]{0,40}(?:(?:: ?&?)?[sS]tr(?:ing)? ?=|:=|=>|\?=|[=:>(])|(?<=["']),|(?<=["'])[ \t]value=|["']?\r?\n[ \t]{1,40}value:|[ \t]{1,8})[ \t]{0,40}(?:[bru@]?\\?(["'`]))?(?:(Bearer|Basic|[Tt]oken) )?(?=[^\s"'`]{6})/y;
const QUOTED_VALUE = /[^\s"'`\\]*/y;
const BARE_VALUE = /[^\s"'`\\,;<]*/y;

const CREDENTIAL_NAME =
  /(?:pass(?:word|wd|phrase)|(?:^|_)pass|pwd|bindpw|secret|token|credentials?|(?:^|_)auth|authorization|(?:api|access|secret|private|auth|app|account|master|signing|encryption|license|client|admin|service|subscription)_?key)(?:_(?:base|value|prod|production|live|staging|dev|test|b64|base64|v?\d+))?$/;
const NOT_SECRET_NAME =
  /(?:^|_)(?:public|pub|publishable|site|hash|hashed|sha\d*|csrf|xsrf|page|next|cancel)_/;

/** What an assignment holds, and the offset up to which it needs no second look. */
export interface Assigned {
  hit?: Hit;
  end: number;
}

/** Longer values are not searched for assignments of their own, which keeps the scan linear. */
const LONG_VALUE = 200;

/** Reads the assignment whose name has a keyword at the offset. */
export function readAssignment(text: string, at: number): Assigned | undefined {
  const match = matchAt(ASSIGNMENT, text, at);
  if (!match) return undefined;
  const [whole, nameEnd = "", quote, scheme] = match;
  const start = at + whole.length;
  let value = matchAt(quote ? QUOTED_VALUE : BARE_VALUE, text, start)![0];
  const end = value.length > LONG_VALUE ? start + value.length : at + nameEnd.length;
  // In a query, the next parameter follows at once.
  if (!quote && value.includes("&")) value = value.replace(/&[\w-]{1,40}=.*/s, "");
  // Prose and calls put words after a keyword, so these forms count only with a value that no one would type.
  const loose = !scheme && !/[=:>]/.test(whole);
  if (value.length < 6 || (loose && !quote && value.length < 16)) return { end };

  const before = lineBefore(text, at, 64);
  let nameStart = before.length;
  while (nameStart > 0 && /[\w.-]/.test(before[nameStart - 1]!)) nameStart--;
  if (before.endsWith("[masked ", nameStart)) return { end };
  const name = (before.slice(nameStart) + nameEnd).replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase()
    .replace(/[.-]/g, "_");
  if (NOT_SECRET_NAME.test(name)) return { end };
  const isCredential = CREDENTIAL_NAME.test(name);
  if (!isCredential && !name.endsWith("key")) return { end };

  const hit = findNamedKind(name, value, start);
  if (hit || !isCredential) return { hit, end };
  const isPhrase = quote !== undefined && text[start + value.length] === " ";
  const level = isPhrase ? undefined : levelOf(name, value, { quoted: quote !== undefined, loose });
  return { hit: level && hitOf(OTHER_KINDS.assigned, level, start, start + value.length), end };
}

function findNamedKind(name: string, value: string, start: number): Hit | undefined {
  if (value.length < 16) return undefined;
  for (const kind of NAMED_KINDS) {
    if (!kind.names.some((word) => `_${name}`.includes(`_${word}`))) continue;
    const shaped = matchShape(kind, value, 0);
    if (!shaped || /^[\w+/-]/.test(value.slice(shaped.length))) continue;
    const level = levelOfShaped(shaped);
    if (level) return hitOf(kind, level, start, start + shaped.length);
  }
}

/** Code, a path, an address, a version or a password's hash. */
const NOT_A_LITERAL =
  /^(?:[a-z][\w+]*:\/\/|\.{0,2}\/[\w.-]+\/|~\/|arn:|\$(?:2[abxy]|argon2\w*|[156])\$|(?:pbkdf2|sha\d|md5)\w*[$:-]|ENC[[(]|[~^<>=v]*\d+\.\d+|--?[a-z]+(?:-|$))|\.(?:json|ya?ml|pem|key|txt|[jt]s|py|html?)$/;
const EXPRESSION =
  /^[!*&@:$(]*[A-Za-z_][\w-]*(?:[([{]|(?:\??\.|::|->)[A-Za-z_#$]|[)\]}]+\W*$)|^[^\w]{2}|^[[{(/]/;

function levelOf(name: string, value: string, form: { quoted: boolean; loose: boolean }): Level | undefined {
  if (isReference(value) || NOT_A_LITERAL.test(value) || /[^ -~]/.test(value)) return undefined;
  const isRandom = value.length >= 16 && looksRandom(value) && /\d/.test(value);
  if (!form.quoted && EXPRESSION.test(value) && !(isRandom && /^[\w.-]+$/.test(value))) return undefined;
  const isPassword = /pass|pw/.test(name);
  if (form.loose && !isRandom && !(isPassword && /\d/.test(value))) return undefined;
  // Without a digit or a symbol, it is a variable, a label or the name of a secret.
  const isName = /^[A-Z\d]+(?:[_-][A-Z\d]+)+$/.test(value) ||
    (/^[A-Za-z_.:/-]+$/.test(value) && (value.length < 20 || !looksRandom(value)));
  if (isName) {
    const isSpelledOut = form.quoted || /^[a-z]+$/.test(value) && isDefaultPassword(value);
    return isPassword && isSpelledOut && !/pass|pwd/i.test(value) ? "quiet" : undefined;
  }
  if (isPlaceholder(value) || isStandIn(value) || isDefaultPassword(value) || isPatterned(value)) {
    return "quiet";
  }
  if (value.length < 8 || isUuid(value)) return "quiet";
  if (!isPassword && (value.length < 12 || (isWords(value) && !/\d\d/.test(value)))) {
    return form.quoted ? "quiet" : undefined;
  }
  return "warn";
}
