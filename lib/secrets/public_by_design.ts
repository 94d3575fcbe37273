// Values that have a credential's shape, but that their provider means to be seen, or no longer accepts. They are still masked.
import { isPublishedExample } from "./examples.ts";
import { type Hit, lineBefore, matchAt } from "./hit.ts";
import { expiryOfJwt, isExampleJwt, roleOfJwt } from "./jwt.ts";
import { OTHER_KINDS } from "./kinds.ts";

/** The hit, made less severe if its value is public. */
export function loweredIfPublic(hit: Hit, text: string): Hit {
  if (hit.quiet) return hit;
  const value = text.slice(hit.start, hit.end);
  const isPublic = isPublishedExample(value) || roleOfJwt(value) === "anon" || isExampleJwt(value) ||
    isInExpiredLink(hit, text) || isLongPast(expiryOfJwt(value)) || isOfBadge(hit, text) ||
    isGoogleKeyOfPage(hit, text) ||
    (!hit.blocks && (COUNTS.test(value) || PUBLIC_LABEL.test(lineBefore(text, hit.start, 30))));
  return isPublic ? { ...hit, blocks: false, quiet: true } : hit;
}

/** What people type to fill a sample key. After a prefix such as `ghp_` it still warns, for those who try jevet. */
const COUNTS = /^(?![a-z]+[_-]).{0,40}(?:123456789|abcdefghi|00001111|qwertyuiop)/i;

/** Sentry's key for browsers, and the fingerprint of a signer's key, which git puts in the merge of a signed tag. */
const PUBLIC_LABEL = /[?&; ]sentry_key=$|\busing (?:RSA|(?:E[CD])?DSA) key $/;

/** The token in a badge's address shows only that picture. */
function isOfBadge({ blocks, kind, start }: Hit, text: string): boolean {
  return (!blocks || kind === "circleci_legacy_token") &&
    /(?:badge[\w/.-]*|\.svg|\.png)\?(?:\S*&)?(?:circle-)?token=$/.test(lineBefore(text, start, 120));
}

/** Firebase's settings for a browser have seven or eight short fields, in any order. */
const SETTINGS_REACH = 400;

/** The key of a map or of a Firebase app, which every visitor's browser gets. */
function isGoogleKeyOfPage({ start, end }: Hit, text: string): boolean {
  if (!text.startsWith("AIza", start)) return false;
  const before = lineBefore(text, start, 200);
  return /\/maps\/(?:api\/js|embed\/v1\/\w+)\?\S*key=$/.test(before) ||
    (/(?:(?<![\w-])|firebase\w*)api_?key\W{1,8}$/i.test(before) &&
      /auth_?domain/i.test(text.slice(Math.max(0, start - SETTINGS_REACH), end + SETTINGS_REACH)));
}

/** What a presigned link holds: a key's id, a session's token and a signature, but never the secret key. */
const LINK_KINDS: readonly string[] = [
  ...["aws_access_key", "aws_session_token", "alibaba_access_key"],
  ...[OTHER_KINDS.signedUrl.id, OTHER_KINDS.assigned.id],
];
const SIGNING_PARAMETER = /(?:[?&;]|\\u0026)(?:[\w-]*(?:credential|AccessKeyId|security-token)|sig|token)=$/i;
/** The date of signing in AWS's version 4, Azure's end of validity, or an end in seconds since 1970. */
const LINK_DATE =
  /(?:[?&;]|\\u0026)(?:(?:X-\w+-Date|se)=(\d{4})-?(\d\d)-?(\d\d)|(?:Expires|e)=(\d{10})(?!\d))/i;
/** A link that states only its date of signing is valid for at most a week. */
const LONGEST_VALIDITY_MS = 8 * 24 * 60 * 60 * 1000;

function isInExpiredLink({ kind, start }: Hit, text: string): boolean {
  if (!LINK_KINDS.includes(kind) || !SIGNING_PARAMETER.test(lineBefore(text, start, 40))) return false;
  const head = lineBefore(text, start, 3000).split(/[\s"'<>]|:\/\//).at(-1)!;
  const tail = matchAt(/(?:(?!:\/\/)[^\s"'<>]){0,3000}/y, text, start)![0];
  const [found, year, month, day, seconds] = LINK_DATE.exec(head + tail) ?? [];
  if (!found) return false;
  return isLongPast(seconds ? Number(seconds) * 1000 : Date.parse(`${year}-${month}-${day}`));
}

function isLongPast(time: number | undefined): boolean {
  return time !== undefined && time + LONGEST_VALIDITY_MS < Date.now();
}
