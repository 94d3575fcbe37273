import { endOfLoggedBody, findLoggedTail } from "./broken_keys.ts";
import { type Hit, hitOf, lineBefore, matchAt } from "./hit.ts";
import { OTHER_KINDS } from "./kinds.ts";
import { hasBothCases, isPatterned, isPlaceholder, isWords, looksRandom } from "./values.ts";

const ARMOUR = /(?:BEGIN|END) ([A-Z\d ]{3,40}[A-Z]) ?-{4,5}/y;
/** What lies between two lines of a body: breaks, real or escaped, and the quoting or comment marks of code. */
const GAP =
  /(?:\\{1,2}[nr]|&#\w{2,3};|<br ?\/?>|\/\/ |\+(?=[\s"'])|[b@](?=")|[\w.]{1,30}(?:\(| [+.]= )(?=["'])|[\s"'`,.\\#*>;|)]){0,200}/y;
const FIELD = /(?:Proc-Type|DEK-Info|Version|Comment|Subject|Hash|Charset): (?:[^\n\\]{0,120})/y;
const BASE64 = /[A-Za-z0-9+/=]*/y;
/** Shorter stretches of base64 can only be the last lines of a body. */
const FULL_LINE = 32;

/** Lines of base64, joined. */
export interface Body {
  data: string;
  end: number;
  /** The offset of what follows the body and the gap after it. */
  next: number;
}

/** Reads the lines of base64 that start at the offset, however code quotes and wraps them. */
export function readBody(text: string, at: number): Body {
  const body = { data: "", end: at, next: at };
  for (let shortLines = 0; shortLines < 3;) {
    const line = matchAt(BASE64, text, body.next)![0];
    const end = body.next + line.length;
    const next = end + matchAt(GAP, text, end)![0].length;
    if (line === "") break;
    if (line.length < FULL_LINE) {
      shortLines++;
      const isLast = line.endsWith("=") || line.startsWith("=") || text.startsWith("----", next);
      const standsAlone = /^(?:\\n)?["']?\r?(?:\n|$)/.test(text.slice(end, end + 5));
      const isTail = line.length % 4 === 0 && standsAlone && hasBothCases(line) && !isWords(line);
      if (!isTail && !(isLast && (line.length % 2 === 0 || line.startsWith("=") || text[next] === "-"))) {
        break;
      }
    } else shortLines = 0;
    body.data += line;
    [body.end, body.next] = [end, next];
  }
  return body;
}

/** What an armour line opens or closes, and the offset up to which that was read. */
export interface Armoured {
  hit?: Hit;
  end: number;
}

/** The `END` line that follows a body. */
function closingOf(text: string, body: Body): { label: string; end: number } | undefined {
  const match = matchAt(/-{4,5} ?END ([A-Z\d ]{3,40})-{0,5}/y, text, body.next);
  return match ? { label: match[1]!, end: body.next + match[0].length } : undefined;
}

function isPrivate(label: string): boolean {
  return label.includes("PRIVATE") || label.includes("SECRET");
}

/** Reads the block whose `BEGIN` is at the offset. A header with no body is not a key. */
export function readArmoured(text: string, at: number): Armoured | undefined {
  const header = text.endsWith("--", at) || text.endsWith("- ", at) ? matchAt(ARMOUR, text, at) : null;
  if (!header) return undefined;
  let from = at + header[0].length;
  for (let fields = 0; fields < 8; fields++) {
    from += matchAt(GAP, text, from)![0].length;
    const field = matchAt(FIELD, text, from);
    if (!field) break;
    from += field[0].length;
  }
  const body = readBody(text, from);
  const { data } = body;
  const closing = closingOf(text, body);
  const loggedEnd = closing ? undefined : endOfLoggedBody(text, data.length < FULL_LINE ? from : body.end);
  const end = closing?.end ?? loggedEnd ?? body.end;
  if (data.length < FULL_LINE && !loggedEnd) {
    return isPrivate(header[1]!) ? readRaggedKey(text, from) : undefined;
  }
  // Other text on the lines of a certificate is still to be scanned.
  if (!isPrivate(header[1]!)) return { end: closing?.end ?? body.end };
  const start = at - /-{0,5} ?$/.exec(text.slice(Math.max(0, at - 6), at))![0].length;
  const isMadeUp = !loggedEnd &&
    (isPatterned(data) || isWords(data) || (data.length < 100 && isPlaceholder(data)) ||
      (closing && isRsaStub(data)));
  return { hit: hitOf(OTHER_KINDS.privateKey, isMadeUp ? "quiet" : "block", start, end), end };
}

/** The start of an RSA key holds only its public part, and tests cut a key there. */
function isRsaStub(data: string): boolean {
  return data.length < 180 && /^MII.{3}IBAA[JK]/.test(data);
}

/** A body that was wrapped at random is no key to any tool, but can be put together again. */
function readRaggedKey(text: string, from: number): Armoured | undefined {
  const body = matchAt(/[A-Za-z\d+/=\s]{64,8000}(?=-{4,5} ?END )/y, text, from)?.[0].trimEnd();
  if (!body || !looksRandom(body)) return undefined;
  return { hit: hitOf(OTHER_KINDS.keyBody, "quiet", from, from + body.length), end: from + body.length };
}

/** The short last line of a private key whose `END` is at the offset, for when no full line is in view. */
export function findKeyTail(text: string, at: number): Hit | undefined {
  if (!text.endsWith("----", at) || !isPrivate(matchAt(ARMOUR, text, at)?.[1] ?? "")) return undefined;
  const from = Math.max(0, at - 240);
  const tail =
    /(?:^|\n|\\n)[ \t"'#]*([A-Za-z0-9+/=]{1,76}(?:\r?\n\s{0,40}[A-Za-z0-9+/=]{1,76}){0,3})(?:\\[nr]|[\s"',+.\\#]){1,80}-{4,5}$/d
      .exec(text.slice(from, at))?.indices?.[1];
  return tail
    ? hitOf(OTHER_KINDS.keyBody, "quiet", from + tail[0], from + tail[1])
    : findLoggedTail(text, at);
}

export function isKeyWide(width: number): boolean {
  return width === 64 || width === 70 || width === 76;
}

/** Whether the run is as wide as tools wrap keys, with only quoting before it on its line. */
export function opensBody(text: string, start: number, end: number): boolean {
  const width = end - start;
  if (!isKeyWide(width)) return false;
  return matchAt(BASE64, text, start)![0].length >= width &&
    (text.endsWith("\\n", start) || text.startsWith("\\n", end) ||
      /^[\s"'`+#*/>.-]*$/.test(lineBefore(text, start, 80)));
}

/** The first bytes of PKCS #1, PKCS #8, SEC 1 and OpenSSH private keys, in base64. */
const PRIVATE_START =
  /^(?:MII[A-Za-z0-9+/]{2}[AQgw]IBA(?:AK[BC]|DANBgkq)|MHcCAQEEI|MIGkAgEBBD|MIGHAgEAMBMG|MC4CAQAwBQYDK2V|b3BlbnNzaC1rZXktdjE[A])/;

export function startsPrivateKey(data: string): boolean {
  return data.length >= 64 && PRIVATE_START.test(data);
}

/** Judges a body whose header is out of view, by its first bytes and by the line that closes it. */
export function judgeBody(text: string, start: number, body: Body): Hit | undefined {
  const closing = closingOf(text, body);
  if (startsPrivateKey(body.data) || (closing && isPrivate(closing.label))) {
    return hitOf(
      OTHER_KINDS.privateKey,
      isPatterned(body.data) ? "quiet" : "block",
      start,
      closing?.end ?? body.end,
    );
  }
  const isKeyLike = hasBothCases(body.data.slice(0, 64)) &&
    (looksRandom(body.data) || body.data.includes("AAAA"));
  return !closing && isKeyLike ? hitOf(OTHER_KINDS.keyBody, "quiet", start, body.end) : undefined;
}

/** A private member of a JSON web key, which is the run between the offsets. */
export function findJwkSecret(text: string, start: number, end: number): Hit | undefined {
  if (end - start < 43 || (text[start - 1] !== '"' && text[start - 1] !== "'")) return undefined;
  const member = /(?:^|["'\s{,])(d|p|q|dp|dq|qi|k)\\?["']?: ?\\?["']$/.exec(lineBefore(text, start, 12))?.[1];
  const value = text.slice(start, end);
  if (!member || !hasBothCases(value) || !looksRandom(value)) return undefined;
  const isKey = member === "d" && text.slice(Math.max(0, start - 3000), end + 3000).includes("kty");
  return isKey
    ? hitOf(OTHER_KINDS.privateKey, "block", start, end)
    : hitOf(OTHER_KINDS.keyBody, "quiet", start, end);
}

/** A private member of .NET's `RSAKeyValue`, which starts with the run between the offsets. */
export function findXmlSecret(text: string, start: number, end: number): Hit | undefined {
  if (end - start < 43 || !">; \t\n".includes(text[start - 1] ?? "x")) return undefined;
  const member = matchAt(/(?<=(?:<|&lt;)(D|P|Q|DP|DQ|InverseQ)(?:>|&gt;)\s{0,40})/y, text, start)?.[1];
  if (!member || !looksRandom(text.slice(start, end))) return undefined;
  const bodyEnd = Math.max(end, readBody(text, start).end);
  return member === "D"
    ? hitOf(OTHER_KINDS.privateKey, "block", start, bodyEnd)
    : hitOf(OTHER_KINDS.keyBody, "quiet", start, bodyEnd);
}

/** The private part of the PuTTY key whose `Private-Lines:` ends at the offset. */
export function findPuttyKey(text: string, at: number): Hit | undefined {
  const count = matchAt(/ \d{1,3}(?:\\[nr]|\s){1,80}/y, text, at);
  if (!count) return undefined;
  const start = at + count[0].length;
  const { data, end } = readBody(text, start);
  return data.length < FULL_LINE ? undefined : hitOf(OTHER_KINDS.privateKey, "block", start, end);
}
