// Short values under a name that says nothing. They may be passwords or only ids, so they are masked and never reported.
import { type Hit, lineBefore } from "./hit.ts";
import { isProviderName } from "./kinds.ts";
import { isPublicToken } from "./public_values.ts";
import { isHex, oddness } from "./randomness.ts";
import { randomHit } from "./random_values.ts";
import { hasBothCases, isPatterned, isReference } from "./values.ts";

const VALUE = String.raw`([^\0- "'\x60\\,;<>()[\]{}=\x7f-\uffff]{8,40}={0,2})`;
/** A value that fills its quotes or its element, or that follows an operator or a list's dash and ends there. */
const WHOLE_VALUE = [
  String.raw`["'\x60]${VALUE}(?=\\?["'\x60])`,
  String.raw`>${VALUE}(?=</)`,
  String.raw`(?<=\w=| = |: |\n {0,40}- )${VALUE}(?=[\s;,"']|$)`,
  // Apple and Google issue passwords for apps in four groups.
  String.raw`["'=]((?:[a-z]{4} ){3}[a-z]{4})(?=["'\r\n]|$)`,
].join("|");

const FILE_OR_HOST = /\.[a-z]{2,5}\d?$/;

let wholeValue: RegExp | undefined;

export function findShortValues(text: string): Hit[] {
  return [...text.matchAll(wholeValue ??= new RegExp(WHOLE_VALUE, "g"))].flatMap((match) => {
    const value = match[1] ?? match[2] ?? match[3] ?? match[4]!;
    const end = match.index + match[0].length;
    const start = end - value.length;
    if (FILE_OR_HOST.test(value) && !isElaborate(value)) return [];
    // In prose, this is how a commit's id is written.
    if (text[start - 1] === "`" && isHex(text, start, end)) return [];
    const label = labelOf(value, constantBefore(text, start));
    return label && !isReference(value) && !isPublicToken(text, start)
      ? randomHit(text, start, end, label)
      : [];
  });
}

/** The name in capitals that the value at the offset is assigned to. Settings have such names, so more counts there. */
function constantBefore(text: string, at: number): string | undefined {
  if (!/[=:]/.test(text.slice(Math.max(0, at - 3), at))) return undefined;
  return /(?<![\w.-])([A-Z][A-Z\d_]+)["']?\]?(?: ?= ?|: )["'`]?$/.exec(lineBefore(text, at, 60))?.[1];
}

/** What the value's marker calls it, if it is to be masked. Nearly all plain random ones are ids, and no veto at the gate. */
function labelOf(value: string, constant: string | undefined): "random" | "id" | undefined {
  // The member of an enumeration only spells its own name.
  if (constant && value.toUpperCase().replace(/[\W_]/g, "").includes(constant.replaceAll("_", ""))) {
    return undefined;
  }
  if (isElaborate(value) || (constant && mayBePasswordOf(constant, value))) return "random";
  if (!isRandom(value) && !(constant && isScrambled(value))) return undefined;
  return /^[\w-]+=*$/.test(value) ? "id" : "random";
}

function mayBePasswordOf(constant: string, value: string): boolean {
  return isProviderName(constant) ? !/^\W|[/.]/.test(value) : WORD_AND_NUMBER.test(value);
}

/** A looser test than `isRandom`. */
function isScrambled(value: string): boolean {
  return /^(?!0x)[A-Za-z\d]{8,15}$/.test(value) &&
    oddness(value, 0, value.length) >= (NAME.test(value) ? 0.45 : 0.3);
}

/** Words with an abbreviation or a number, as in `PostgreSQL`, `mame2003`, `pnpm2nix` and `dateToSdn`. */
const NAME =
  /^(?:[A-Z]{0,4}[a-z]*[aeiouy][a-z]*[A-Z]{0,4}\d*|[a-z]{3,}\d[a-z]{3,}|[A-Z]?[a-z]{3,}(?:[A-Z][a-z]+){1,3}|[A-Z]+\d*)$/;
const WORD_AND_NUMBER = /^[A-Z]?[a-z]{4,}(?:[A-Z][a-z]+){0,2}(?:\d\d|(?:19|20)\d\d|123\d*)$/;
const GROUPS = /^(?:[a-z]{4}[ -]){3}[a-z]{4}$/;

/** Longer values with no signs are left to `findRandomValues`, which knows more of the public ones. */
function isRandom(value: string): boolean {
  if (value.length > 24 || value.startsWith("0x")) return false;
  const odd = oddness(value, 0, value.length);
  if (odd < 0.1 || isPatterned(value)) return false;
  // Shorter hex is mostly a commit's id or a colour.
  if (/^[\da-f]+$/i.test(value)) return value.length >= 10 && value.length < 16;
  if (GROUPS.test(value)) return odd >= 0.33;
  if (/^[a-z]{8,15}$/.test(value)) return areRandomLetters(value);
  if (/^[A-Za-z\d]{8,15}$/.test(value)) return odd >= (NAME.test(value) ? 0.75 : 0.36);
  const parts = value.split(/[\W_]/);
  return odd >= 0.45 && hasBothCases(value) && parts.length > 1 && parts.length <= 6 &&
    !/%[\dA-F]{2}|&#/.test(value) &&
    parts.some((part) => hasBothCases(part) && !/^[A-Z][a-z]+\d?$/.test(part));
}

/** Two letters in five of a word are vowels, and one in five of random ones. Names of tools are words too. */
function areRandomLetters(value: string): boolean {
  const letters = value.replace(/(?:my)?sql|css|xml|txt|html|(?:js|db)$/g, "");
  const lackOfVowels = 0.42 - letters.replace(/[^aeiouy]/g, "").length / letters.length;
  return letters.length >= 7 &&
    oddness(letters, 0, letters.length) + lackOfVowels >= (value.length < 10 ? 0.48 : 0.38);
}

/** What people type to satisfy a rule for passwords: both cases, a digit and a sign. `Task@1` is a version. */
function isElaborate(value: string): boolean {
  return /^(?=.*\d)(?=.*[!@#$^&*])(?!.*&#|[A-Za-z]+@\d$)[A-Za-z][\w!@#$^&*-]{7,23}$/.test(value) &&
    hasBothCases(value);
}
