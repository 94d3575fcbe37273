import { levelOfAssigned } from "./assigned_values.ts";
import { type Hit, hitOf, MARKER, matchAt } from "./hit.ts";
import { NAMED_KINDS, OTHER_KINDS } from "./kinds.ts";
import { levelOfShaped, matchShape } from "./shapes.ts";

/** Every name of a credential holds one of these as a word, or at the end of one. */
export const KEYWORDS =
  "key secret token pass password passwd passphrase pwd bindpw credential credentials auth authorization"
    .split(" ");

/** Most keywords are part of `author` or `keys`, or are a plain `key`. Telling so needs no regular expression. */
export function mayNameCredential(text: string, start: number, end: number): boolean {
  const next = text[end] ?? "";
  if (next >= "a" && next <= "z") return false;
  return !text.startsWith("key", start) || !" \n\t(\"'[{".includes(text[start - 1] ?? " ");
}

/**
 * From a keyword to its value: the rest of the name, a closing quote, the operator, an opening quote, a scheme.
 * An operator is that of a language, XML's `value=` or `>`, a Kubernetes `value:`, a comma, or only space.
 */
const ASSIGNMENT =
  /([\w.-]{3,48})(?![\w.-])(?:\\?["'`]\]?)?([ \t]{0,40}(?:(?:: ?&?)?[sS]tr(?:ing)? ?=|:=|=>|\?=|=|:(?!:)|>|\((?=["']))|(?<=["']),(?= ?["'])|(?<=["'])[ \t]value=|\r?\n[ \t]{1,40}value:|[ \t])[ \t]{0,40}(?:[bru@]?(\\?["'`]))?(?:(Bearer|Basic|[Tt]oken) )?(?=[^\s"'`][^\n]{5})/y;
// In a query or a connection string, a value ends where the next parameter starts.
const BARE_VALUE = /[^\s"'`\\,;<&]*(?:&(?![\w-]{1,40}=)[^\s"'`\\,;<&]*){0,20}/y;
const SHELL_VALUE = /[^\s"'`\\;&]*(?:[;&](?![\w-]{1,40}=|\s|$)[^\s"'`\\;&]*){0,20}/y;

const CREDENTIAL_NAME =
  /(?:pass(?:word|wd|phrase)|(?:^|_)pass|pwd|bindpw|secret|token|credentials?|(?:^|_)auth|authorization|(?:api|access|secret|private|preshared|auth|app|application|account|master|signing|encryption|license|client|admin|service|subscription|storage)_?key)(?:_(?:base|value|prod|production|live|staging|dev|test|b64|base64|v?\d+))?$/;
const NOT_SECRET_NAME =
  /(?:^|_)(?:public|pub|publishable|site|hash|hashed|sha\d+|csrf|xsrf|page|next|cache)_/;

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
  const [whole, nameEnd = "", operator = "", quote, scheme] = match;
  const skipName = { end: at + nameEnd.length };
  const written = nameBefore(text, at) + nameEnd;
  if (text.endsWith(MARKER, skipName.end - written.length)) return skipName;
  const name = written.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase().replace(/[.-]/g, "_");
  const isCredential = CREDENTIAL_NAME.test(name);
  if ((!isCredential && !name.endsWith("key")) || NOT_SECRET_NAME.test(name)) return skipName;

  const start = at + whole.length;
  const isShell = !quote && whole === `${nameEnd}=` && written === written.toUpperCase();
  const value = readValue(text, start, quote, isShell);
  const end = value.length > LONG_VALUE ? start + value.length : skipName.end;
  if (value.length < 6) return { end };
  const hit = findNamedKind(name, value, start);
  if (hit || !isCredential) return { hit, end };
  const isElement = operator === ">" && text.startsWith("</", start + value.length);
  const level = levelOfAssigned(name, value, {
    literal: (quote !== undefined && (quote !== "`" || operator !== " ")) || isShell || isElement,
    loose: !scheme && !isElement && !written.startsWith("--") && !/[=:]/.test(operator),
  });
  return { hit: level && hitOf(OTHER_KINDS.assigned, level, start, start + value.length), end };
}

function nameBefore(text: string, at: number): string {
  return matchAt(/(?<=([\w.-]{0,64}))/y, text, at)![1]!;
}

function readValue(text: string, start: number, quote: string | undefined, isShell: boolean): string {
  if (quote) {
    const line = text.slice(start, start + LONG_VALUE).split(/\n|\\n/, 1)[0]!;
    const close = line.indexOf(quote);
    // A quote that only closed an earlier string is followed by code.
    if (close >= 0 && !/^[,;:.)+]+ |[ (=]$/.test(line.slice(0, close))) return line.slice(0, close);
  }
  return matchAt(isShell ? SHELL_VALUE : BARE_VALUE, text, start)![0];
}

function findNamedKind(name: string, value: string, start: number): Hit | undefined {
  if (value.length < 16) return undefined;
  for (const kind of NAMED_KINDS) {
    if (!kind.names.some((word) => `_${name}`.includes(`_${word}`))) continue;
    const shaped = matchShape(kind, value, 0);
    if (!shaped || /^[\w+/.-]/.test(value.slice(shaped.length))) continue;
    const level = levelOfShaped(shaped);
    if (level) return hitOf(kind, level, start, start + shaped.length);
  }
}
