import { type Hit, hitOf, type Level, lineBefore, matchAt } from "./hit.ts";
import type { Kind, PrefixedKind } from "./kinds.ts";
import { hasBothCases, isMachineMade, isPatterned, isPlaceholder, isWords, looksRandom } from "./values.ts";

const patterns = new Map<Kind, RegExp>();

/** Matches the kind's shape at an offset. Each kind is compiled when it is first needed. */
export function matchShape(kind: Kind, text: string, at: number): string | undefined {
  let pattern = patterns.get(kind);
  if (!pattern) {
    // V8 keeps a stack entry for each turn of `x{9,}`, and none for `x*`.
    const shape = kind.shape.replace(/(\[[^\]]+\])\{(\d+),\}/g, "$1{$2}$1*");
    patterns.set(kind, pattern = new RegExp(`(?:${shape})(?![A-Za-z0-9])`, "y"));
  }
  return matchAt(pattern, text, at)?.[0];
}

/** Every shape has this many unbroken characters after its literal, or before it if it has a lead. */
const SHORTEST_BODY = 10;

/** Rules out `path` and `-user` before the patterns of `pat` and `-us` are compiled. */
export function hasRoomForValue(kind: PrefixedKind, text: string, at: number, bodyStart: number): boolean {
  const isUnbroken = (from: number) => {
    for (let i = from; i < from + SHORTEST_BODY; i++) {
      if (" \n\"'`,;()<>".includes(text[i] ?? " ")) return false;
    }
    return true;
  };
  return isUnbroken(bodyStart) || (kind.lead !== undefined && isUnbroken(at - SHORTEST_BODY));
}

const leads = new Map<Kind, RegExp>();

/** Where the value starts whose literal is at `at`; undefined if it would start inside a longer word. */
export function startOfValue(kind: PrefixedKind, text: string, at: number): number | undefined {
  if (!kind.lead) return startsWord(text, at) ? at : undefined;
  if (!leads.has(kind)) leads.set(kind, new RegExp(`(?<=(${kind.lead}))`, "y"));
  const lead = matchAt(leads.get(kind)!, text, at)?.[1];
  if (lead === undefined) return undefined;
  // Telegram's own URLs put `bot` straight before the token.
  const start = at - lead.length;
  return startsWord(text, start) || text.endsWith("bot", start) ? start : undefined;
}

/** An escape such as `\n`, `%3D` or a colour code ends in a letter or digit, yet separates two words. */
function startsWord(text: string, at: number): boolean {
  const code = text.charCodeAt(at - 1);
  const letter = code | 32;
  if (!(code >= 48 && code <= 57) && !(letter >= 97 && letter <= 122)) return true;
  if (!mayFollowEscape(text, at)) return false;
  return matchAt(
    /(?<=\\[nrt0]|%[\dA-Fa-f]{2}|\\x[\dA-Fa-f]{2}|\\u[\dA-Fa-f]{4}|\[[\d;]{1,9}m)/y,
    text,
    at,
  ) !==
    null;
}

function mayFollowEscape(text: string, at: number): boolean {
  return text[at - 2] === "\\" || text[at - 3] === "%" || text[at - 4] === "\\" || text[at - 6] === "\\" ||
    text[at - 1] === "m";
}

/** How severe a value of a distinct shape is; undefined for a name that only happens to fit. */
export function levelOfShaped(body: string): Level | undefined {
  if (isPlaceholder(body)) return "quiet";
  if (isPatterned(body)) return new Set(body).size > 8 ? "warn" : "quiet";
  // People count to fill a phrase up to a key's length.
  if (isWords(body.replace(/[_-]123456\d*$/, "")) && !isWords(body)) return "quiet";
  if (!isWords(body) && !(/^[a-z]+\d{1,3}$/.test(body) && isWords(body.replace(/\d+$/, "")))) return "block";
  return /[_/-]/.test(body) ? undefined : "quiet";
}

/** Judges a value that has its kind's shape. A valid checksum always blocks. A wrong one is ignored, since formats drift. */
export function judgeShaped(
  kind: PrefixedKind,
  text: string,
  { start, end, body }: { start: number; end: number; body: string },
): Hit | undefined {
  if (kind.checksum?.(body) === body) {
    return hitOf({ id: kind.id, name: `${kind.name} with a valid checksum` }, "block", start, end);
  }
  if (isInsideBlob(text, start, end)) return undefined;
  if (kind.id === "aws_access_key" && isUpperCaseText(text.slice(start, end))) return undefined;
  const level = levelOfShaped(kind.lead ? text.slice(start, end) : body);
  return level && hitOf(kind, level === "block" ? levelOfHashed(text, start, end) : level, start, end);
}

/** DNA, or words such as `ASIAPACIFIC…`. No word starts like a long-term key, so that one is never excused. */
function isUpperCaseText(value: string): boolean {
  if (/^[ACGTUN]+$/.test(value)) return true;
  return /^(?!AKIA|.*[^AEIOUY\d]{5})[A-IK-PR-WY]+\d?$/.test(value) &&
    value.replace(/[^AEIOU]/g, "").length >= 8;
}

/** A short word and an MD5 also make the name of a built file, or of an entry in a cache. */
function levelOfHashed(text: string, start: number, end: number): Level {
  if (end - start > 36 || !/^[a-z]+-[\da-f]{32}$/.test(text.slice(start, end))) return "block";
  const before = lineBefore(text, start, 80);
  if (matchAt(/\.[a-z][a-z\d]{1,4}\b/y, text, end)) return "quiet";
  if (/mailgun|api|secret|token|auth|bearer|pass/i.test(before)) return "block";
  return text.startsWith("key-", start) || /\w[/-]$/.test(before) ? "warn" : "block";
}

/** A prefix of this length, such as `pscale_oauth_`, names its provider and starts nothing else. */
const UNMISTAKABLE_PREFIX = 10;

/** Enough random characters for a whole key, after an unmistakable prefix: the provider has changed its format. */
export function findDrifted(kind: PrefixedKind, text: string, start: number, bodyStart: number) {
  if (kind.lead || bodyStart - start < UNMISTAKABLE_PREFIX || text.startsWith("AAAA", start)) {
    return undefined;
  }
  const body = matchAt(/[\w=-]{32,500}(?![\w=.…*-])/y, text, bodyStart)?.[0];
  const isKey = body && isMachineMade(body) && levelOfShaped(body) === "block";
  return isKey ? hitOf(kind, "block", start, bodyStart + body.length) : undefined;
}

/** Random characters after a telling prefix: mostly a value that was cut short. */
export function findFragment(kind: PrefixedKind, text: string, start: number, bodyStart: number) {
  if (kind.lead || bodyStart - start < 4 || text[start - 1] === "\\") return undefined;
  const body = matchAt(/[\w-]{10}[\w-]{0,500}/y, text, bodyStart)?.[0];
  if (!body || !(/\d/.test(body) || hasBothCases(body)) || !looksRandom(body)) return undefined;
  const end = bodyStart + body.length;
  const isTelling = !/^(?:key-|secret_|pat\.|sat\.|v1\.0-|1000\.|dose|A+$)/.test(
    text.slice(start, bodyStart),
  );
  return isTelling && !isInsideBlob(text, start, end) ? hitOf(kind, "quiet", start, end) : undefined;
}

/** Any short prefix turns up by chance in a long stretch of base64, so a match there does not count. */
function isInsideBlob(text: string, start: number, end: number): boolean {
  if ("_-".includes(text[start - 1] ?? " ")) return /^[\w-]{100}$/.test(lineBefore(text, start, 100));
  if (text[start - 1] !== "+" && text[start - 1] !== "/") return false;
  return /^[A-Za-z0-9+/]{80}/.test(lineBefore(text, start, 40) + text.slice(start, end + 40));
}
