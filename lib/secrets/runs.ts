// Long runs of base64 characters with no telling prefix.
import { type Hit, hitOf, lineBefore } from "./hit.ts";
import { NAMED_KINDS, OTHER_KINDS } from "./kinds.ts";
import { levelOfShaped } from "./shapes.ts";
import { hasBothCases, isPlaceholder, looksRandom } from "./values.ts";

/** The text that a run of base64 holds; undefined if it holds other bytes. */
export function decodeText(run: string): string | undefined {
  const decode = (data: string) =>
    atob(
      data.slice(0, data.length - Number(data.length % 4 === 1)).replaceAll("-", "+").replaceAll("_", "/"),
    );
  const padding = run.indexOf("=");
  const data = padding < 0 ? run : run.slice(0, padding);
  return /^[\t\n\r -~]+$/.test(decode(data.slice(0, 16))) ? decode(data) : undefined;
}

/** An AWS secret has no prefix, but it travels beside its key's id: in a CSV file, or as the next argument. */
export function findAwsSecret(run: string, start: number, previous: Hit | undefined): Hit | undefined {
  if (run.length !== 40 || previous?.kind !== "aws_access_key" || start - previous.end > 200) {
    return undefined;
  }
  const level = hasBothCases(run) && looksRandom(run) ? levelOfShaped(run) : undefined;
  return level && hitOf(NAMED_KINDS.find((kind) => kind.id === "aws_secret_key")!, level, start, start + 40);
}

const SAYS_PUBLIC =
  /hash|sha-?\d|md5|digest|checksum|integrity|fingerprint|etag|nonce|salt|signature|pub(?:lic|_?key)|cert|base64,|secure:|["' ](?:[nxy]|x5[ct]|kid)["']?: ?["']$|(?:id|Id|ID)\W{1,6}$/i;
const PUBLIC_VALUE = /^(?:sha\d+-|pk_|pk\.|phc_|age1|AAAA|MII|MFkw|MCow|iVBOR|R0lGOD|ssh-|_Z)/;

/** Constants, paths and ids break into many short parts, or hold a stretch of hex. */
function isNameOrId(value: string): boolean {
  const parts = value.split(/[_-]/).length;
  return (parts >= 5 && value.length / parts < 8) ||
    /(?:[_/-][a-z]{3,}){2}[_/-]|[\da-f]{24}|[\da-f]{8}-[\da-f]{4}-/.test(value);
}

/** A whole value, quoted or assigned, that looks like nothing but a key. */
export function findRandomString(text: string, start: number, end: number): Hit | undefined {
  if (end - start < 32 || end - start > 200) return undefined;
  const padded = end + (text.startsWith("==", end) ? 2 : Number(text[end] === "="));
  const opener = text[start - 1] ?? "";
  const closer = text[padded] ?? "\n";
  const isQuoted = opener === closer && "\"'`".includes(closer);
  const isAssigned = "\r\n".includes(closer) &&
    (opener === "=" || text.endsWith(": ", start) || text.endsWith("= ", start));
  if (!isQuoted && !isAssigned) return undefined;
  const value = text.slice(start, end);
  if (PUBLIC_VALUE.test(value) || !hasBothCases(value) || !/\d/.test(value)) return undefined;
  const before = lineBefore(text, start, 100);
  if (SAYS_PUBLIC.test(before.slice(-40)) || (!isQuoted && before.includes("://"))) return undefined;
  if (!looksRandom(value) || isPlaceholder(value) || isNameOrId(value)) return undefined;
  return hitOf(OTHER_KINDS.random, "warn", start, padded);
}
