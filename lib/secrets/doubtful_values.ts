// The false alarms among values that only their name or their place marks as a credential.
import type { FileChange } from "../change/change.ts";
import { extensionOf, isKind, wordSet } from "../change/kinds.ts";
import { isSensitive } from "../change/sendable.ts";
import { decodeValue } from "./base64.ts";
import type { Hit } from "./hit.ts";
import { isUnsignedJwt } from "./jwt.ts";
import { OTHER_KINDS } from "./kinds.ts";
import { holdsInventedValues, isExplanation, isImage, isLocalSettings, isSample } from "./places.ts";
import { oddness } from "./randomness.ts";
import { isShellScript } from "./settings.ts";
import {
  isSetting,
  NAMED_AS_HARMLESS,
  NAMED_AS_LOGIN,
  namesOwner,
  namesProvider,
  namesService,
  OWN_SECRET,
} from "./telling_names.ts";
import { hasBothCases, isMachineMade, isWords, looksRandom } from "./values.ts";

/** A hit's value, and the text before it on its line. */
export interface ValueOnLine {
  text: string;
  before: string;
  /** Whether it stands among the tests that a source file holds. */
  isInInlineTest: boolean;
}

/** Whether such a value should go unreported in this file. */
export function isDoubtfulValue({ kind }: Hit, value: ValueOnLine, file: FileChange): boolean {
  const { path } = file;
  const { text, before } = value;
  if (isKind(path, "lockfile") || isImage(path) || NAMED_AS_HARMLESS.test(before)) return true;
  if (isImage(text) || isDigest(value, path)) return true;
  if (PUBLIC_VALUE.test(text) || VERSION_RANGE.test(text) || isUnsignedJwt(text) || encodesWords(text)) {
    return true;
  }
  if (RECORDING.test(path)) return !NAMED_AS_LOGIN.test(before);
  if (text.length < 32 && IN_QUERY.test(before) && !NAMED_AS_LOGIN.test(before)) return true;
  const isExplained = isExplanation(path, before);
  const isInvented = value.isInInlineTest || holdsInventedValues(file);
  const isLocal = isLocalSettings(path);
  // The application's own secret is made for the occasion there, but a service's key was pasted.
  if ((isInvented || isExplained || isLocal || isSample(path)) && OWN_SECRET.test(before)) return true;
  if (isInvented) return !isGeneratedKey(text) || !namesService(before);
  if (isLocal && !isSensitive(path) && !namesOwner(before) && !namesService(before)) return true;
  const isProse = isKind(path, "prose");
  const isNamed = kind === OTHER_KINDS.login.id || isSetting(before) || (isProse && namesOwner(before));
  if (isExplained && !isNamed) return true;
  if (isSample(path) && !NAMED_AS_LOGIN.test(before) && !namesProvider(before)) return true;
  if (isExplained || isSample(path)) return text.length < 12 || !looksRandom(text) || saysInvented(text);
  if (isExpression(value, path)) return true;
  // Rails writes this one into every new project, for development and tests.
  if (/secret_key_base\W+$/.test(before) && !path.includes("prod")) return true;
  // In a file of logins, such as `.env`, any value is meant.
  return !isSensitive(path) && (isWeakWords(text) || saysInvented(text));
}

const LIST_OF_DIGESTS = /(?:^|[/._-])(?:digests|checksums)\.\w+$/i;

/** Caches and manifests list each file or package with its digest, and one may be called `Token.php` or `slack`. */
function isDigest({ text, before }: ValueOnLine, path: string): boolean {
  const name = /([\w.-]+)["']: ?["']$/.exec(before)?.[1] ?? "";
  return (isKind(name, "code") || LIST_OF_DIGESTS.test(path)) && /^[\da-f]{32,}$/.test(text);
}

/** People put such a word, or count, in a value that they make up. */
function saysInvented(text: string): boolean {
  return /p[a4]ss|s[e3][ck]r[e3]t|demo|admin|(?<![a-z])dev\b|^\D*123\d{0,3}\W?$/i.test(text) &&
    !isLongAndRandom(text);
}

/** Base64 makes an example such as `token-value` look random. */
function encodesWords(value: string): boolean {
  const decoded = decodeValue(value);
  return decoded !== undefined && /^[a-z][\w -]*$/.test(decoded) && isWords(decoded);
}

/** Mapbox's public token, the secret of one payment at Stripe, Imgur's id of an app, and an address on Ethereum. */
const PUBLIC_VALUE = /^(?:pk\.|pi_\w+_secret_|Client-ID |0x[\da-fA-F]{40}$)/;
/** A package may be called `pwned_password`. */
const VERSION_RANGE = /^(?:~>|[~^]|[<>=]=?) ?\d+(?:\.\d+)+$/;
/** Most short tokens in a link open one page. */
const IN_QUERY = /:\/\/\S*[?&#][\w-]+=$/;

/** What a test recorded from a real service is not invented, but most of its tokens belong to one form or one order. */
const RECORDING = /cassettes?\/|recordings?\/|\.har$/i;

/** Nobody types such a value by hand, so it was pasted from somewhere. */
function isGeneratedKey(value: string): boolean {
  return value.length >= 16 && hasBothCases(value) && isMachineMade(value) && /^[\w+/=.-]+$/.test(value) &&
    oddness(value, 0, value.length) >= 0.5;
}

/** Words that no rule for passwords would accept are mostly labels, names of algorithms or local defaults. */
function isWeakWords(text: string): boolean {
  const isStrong = hasBothCases(text) ? /[\d!@#$%^&*]/.test(text) : /[a-z][!#$][a-z\d]/.test(text);
  return /[a-z]{3}/.test(text) && (!isStrong || text.includes(" ")) &&
    (!looksRandom(text) || /\b(?:local|dev)\b|12345/i.test(text));
}

const TEMPLATES = wordSet("erb haml slim ejs twig cshtml razor gradle");

/** In code, what is neither in a string nor in a comment is a variable, a type or a call. */
function isExpression({ text, before }: ValueOnLine, path: string): boolean {
  if (isShellScript(path) || !(isKind(path, "code") || TEMPLATES.has(extensionOf(path)))) return false;
  if (/["'`]$/.test(before)) return /^[+.,]\w+[.)\w]*$/.test(text) && !isMachineMade(text.slice(1));
  const isInStringOrComment = /["'`#]|\/[/*]|^\s*(?:\*|--)/.test(before.replace(/(["'`]).*?\1/g, ""));
  // A string of several lines may hold a settings file, so the value must also be written like code.
  return !isInStringOrComment && /^\W|[_.([?<]|[a-z\d][A-Z][a-z\d]/.test(text) && !isLongAndRandom(text);
}

function isLongAndRandom(text: string): boolean {
  return isGeneratedKey(text) || (/^[\w+/=.%-]{20,}$/.test(text) && isMachineMade(text));
}
