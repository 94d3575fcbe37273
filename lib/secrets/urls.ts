import { type Hit, hitOf, type Level, lineBefore, matchAt } from "./hit.ts";
import { OTHER_KINDS } from "./kinds.ts";
import {
  hasBothCases,
  isDefaultPassword,
  isMachineMade,
  isPlaceholder,
  isReference,
  isStandIn,
  isWords,
  looksRandom,
} from "./values.ts";

/** Finds the credential that a literal, between the offsets, is a sign of. */
export type UrlReader = (text: string, at: number, end: number) => Hit | undefined;

export const URL_READERS: Record<string, UrlReader> = {
  "://": readUserInfo,
  "@tcp(": readGoDsn,
  "@unix(": readGoDsn,
  "jdbc:oracle:": readOracleDsn,
  "sig=": readSignature,
  "code=": readSignature,
};

const USER_AND_PASSWORD = /([^\s:/"'`<>?#]{0,128}):([^\s/"'`]{1,512})@([\w.$%{<[:-]{1,128})/y;
/** A slash should be escaped, but passwords in base64 are pasted as they are. A port or a host rules one out. */
const WITH_SLASH = /([\w-]{2,64}|):(?!\d{1,5}\/)([^\s"'`@:]{8,128})@([a-z\d][\w.-]{1,128})/y;
const TOKEN_AS_USER = /([\w-]{20,200})(?::(?:x-oauth-basic)?)?@([\w.-]{1,128})/y;

const LOCAL_HOST = /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0|.*\.(?:localhost|local|docker\.internal))$/i;
const PRIVATE_HOST =
  /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+$|\.(?:svc|internal|lan|home\.arpa)$/i;
const MADE_UP_HOST =
  /(?:^|\.)(?:example\.\w+|example|test|invalid|(?:foo|bar|baz|host(?:name)?|domain|test|(?:your|my|some)-?(?:host|domain|server|company|site))\.\w{2,3})$|^your[-_]/i;
/** `DB_PASS`, `GITHUBTOKEN`, `$Value`, or a `{field}` with a few characters more. */
const NAME =
  /^[A-Z]+(?:_[A-Z]+)+$|^[A-Z]*(?:TOKEN|PASSWORD|SECRET|KEY)$|^\$[A-Za-z][a-z]+(?:[A-Z][a-z]+)*\d?$|^\w{0,4}\{[\w.]+\}\w{0,4}$/;

function readUserInfo(text: string, at: number, from: number): Hit | undefined {
  if (!text.slice(from, from + 650).includes("@")) return undefined;
  const token = matchAt(TOKEN_AS_USER, text, from);
  if (token && isMachineMade(token[1]!)) {
    return hitOf(OTHER_KINDS.url, levelOfToken(token[2]!), from, from + token[1]!.length);
  }
  const plain = matchAt(USER_AND_PASSWORD, text, from);
  const match = plain ?? matchAt(WITH_SLASH, text, from);
  if (!match) return undefined;
  const [, user = "", password = "", host = ""] = match;
  if (!plain && (isWords(password) || !(/\d/.test(password) || hasBothCases(password)))) return undefined;
  // A port followed by a query, a CVS root, or an image's tag and digest.
  if (/^\d+[?#,;]|^pserver:/.test(password) || host.startsWith("sha256:")) return undefined;
  const isWeb = text.endsWith("http", at) || text.endsWith("https", at);
  return judge({ user, password, host, isWeb }, from + user.length + 1);
}

/** Code hosts take a token in place of the user. Sentry puts a public key there. */
function levelOfToken(host: string): Level {
  if (host.includes("sentry")) return "quiet";
  return /git|bitbucket|azure|visualstudio/.test(host) ? "block" : "warn";
}

/** `user:password@tcp(host)/name`, as Go's MySQL driver has it. */
function readGoDsn(text: string, at: number, end: number): Hit | undefined {
  const [, user = "", password] = /([\w.%${}-]*):(?!\/\/)([^\s"'`]+)$/.exec(lineBefore(text, at, 160)) ?? [];
  if (!password) return undefined;
  const host = matchAt(/[\w.-]{0,128}/y, text, end)![0];
  return judge({ user, password, host }, at - password.length);
}

/** `jdbc:oracle:thin:user/password@host`. */
function readOracleDsn(text: string, _at: number, end: number): Hit | undefined {
  const match = matchAt(/(\w{1,8}:([\w$#]{1,128})\/)([^\s"'`@]{1,128})@(?:\/\/)?([\w.-]{0,128})/y, text, end);
  if (!match) return undefined;
  const [, lead = "", user = "", password = "", host = ""] = match;
  return judge({ user, password, host }, end + lead.length);
}

/** The `sig` of an Azure shared access signature, or the `code` of an Azure function. */
function readSignature(text: string, at: number, start: number): Hit | undefined {
  if (!"?&;\"'".includes(text[at - 1] ?? " ") && !text.endsWith("\\u0026", at)) return undefined;
  const value = matchAt(/[\w%+/=-]{30,200}/y, text, start)?.[0];
  if (!value || isPlaceholder(value) || !looksRandom(value)) return undefined;
  const end = start + value.length;
  const around = lineBefore(text, at, 400) + text.slice(end, end + 200).split("\n", 1)[0];
  const isAzure = /\.azurewebsites\.net|\.windows\.net|sv=\d{4}-\d\d|SharedAccessSignature/.test(around);
  return hitOf(OTHER_KINDS.signedUrl, isAzure ? "block" : "quiet", start, end);
}

interface UrlLogin {
  user: string;
  password: string;
  host: string;
  isWeb?: boolean;
}

function judge(login: UrlLogin, start: number): Hit | undefined {
  const { password } = login;
  if (isReference(password) || isPattern(password)) return undefined;
  const level = levelOf({ ...login, host: login.host.replace(/:.*/, "") });
  return hitOf(OTHER_KINDS.url, level, start, start + password.length);
}

/** Part of a regular expression that parses URLs. A password may hold the same signs, among random letters. */
function isPattern(password: string): boolean {
  if (/a-z|A-Z|0-9/.test(password) && password.includes("]")) return true;
  if (!/\[\^|\(\?|\\[wdS]|\.[*+]/.test(password)) return false;
  const letters = password.replace(/\[[^\]]*\]|<\w+>|\{[\d,]+\}|\\.|\W/g, "");
  return letters.length < 8 || (isWords(letters) && !/\d/.test(letters));
}

/** Tests of URL parsers put a row of signs, or an escape, after a short word. */
function isParserTest(password: string): boolean {
  return /\W{3}|\\u/.test(password) && password.replace(/\\u.{4}|\W/g, "").length < 8;
}

function levelOf(url: UrlLogin): Level {
  const password = url.password.replace(/%[\da-f]{2}/gi, "@");
  // An older Sentry address has a second key, which also only lets a client report errors.
  if (url.host.includes("sentry") && /^[\da-f]{32}:[\da-f]{32}$/.test(`${url.user}:${password}`)) {
    return "quiet";
  }
  if (isPlaceholder(password) || NAME.test(password)) return "quiet";
  const isDefault = isDefaultPassword(password) || url.password === url.user;
  if (PRIVATE_HOST.test(url.host) && (isDefault || isStandIn(password))) return "quiet";
  const isLocal = LOCAL_HOST.test(url.host);
  const isReal = !isLocal && !MADE_UP_HOST.test(url.host);
  const isElaborate = password.length >= 8 && /\d/.test(password);
  if (isStandIn(password)) {
    return isReal && isElaborate && !/^user_?name$/i.test(url.user) ? "block" : "quiet";
  }
  // Tests and docs of URL parsers put a short word after the user.
  if (isReal) return url.isWeb && /^[a-z@]{1,10}$/.test(password) ? "warn" : "block";
  if (isDefault || isParserTest(password)) return "quiet";
  const isRandom = password.length >= 10 && looksRandom(password) && (isElaborate || hasBothCases(password));
  if (!isRandom && !isElaborate) return "quiet";
  return isRandom && !isLocal ? "block" : "warn";
}
