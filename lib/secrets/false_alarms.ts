// Hits that are still masked, but that real history shows to be seldom worth a warning.
import type { FileChange } from "../change/change.ts";
import { extensionOf, isGenerated, isKind, wordSet } from "../change/kinds.ts";
import { isSensitive } from "../change/sendable.ts";
import { decodeValue } from "./base64.ts";
import type { Hit } from "./hit.ts";
import { grantsNothing, isImageLink, isUnsignedJwt } from "./jwt.ts";
import { OTHER_KINDS } from "./kinds.ts";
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
import { hasBothCases, isMachineMade, isUuid, isWords, looksRandom } from "./values.ts";

/** A hit's value, and the text before it on its line. */
interface ValueOnLine {
  text: string;
  before: string;
}

/** Whether the hit should go unreported in this file. */
export function isFalseAlarm(hit: Hit, value: ValueOnLine, file: FileChange): boolean {
  const { path } = file;
  const { text, before } = value;
  if (hit.kind === "jwt" && (isImageLink(text) || isTestToken(text, path))) return true;
  if (hit.kind === OTHER_KINDS.url.id && isDocumentedLogin(value, path)) return true;
  if (hit.kind === "google_api_key" && FIREBASE_SETTINGS.test(path)) return true;
  // The keys in a library's own tests were published with it.
  if (hit.kind === OTHER_KINDS.privateKey.id && LIBRARY_TEST.test(path)) return true;
  if (hit.blocks) return false;
  if (hit.kind === OTHER_KINDS.declared.id) return isKind(path, "fixture") && !looksRandom(text);
  if (isKind(path, "lockfile", "imageOrFont") || NAMED_AS_HARMLESS.test(before)) return true;
  if (FOR_BROWSERS.test(text) || isUnsignedJwt(text) || isTestToken(text, path)) return true;
  if (isUuid(text) && EXPECTED_ARGUMENT.test(before.slice(-120))) return true;
  if (RECORDING.test(path)) return hit.kind === OTHER_KINDS.assigned.id && !NAMED_AS_LOGIN.test(before);
  const isExplained = isExplanation(path, before);
  const isInvented = holdsInventedValues(file);
  // The application's own secret is made for the occasion there, but a service's key was pasted.
  if ((isInvented || isExplained || isTestSettings(path)) && OWN_SECRET.test(before)) return true;
  if (isInvented) return !isGeneratedKey(text) || encodesWords(text) || !namesService(before);
  // A short password in small letters, where it does not block, is a local service's default.
  if (hit.kind === OTHER_KINDS.url.id) return text.length < 16 && !hasBothCases(text) && !isSensitive(path);
  if (hit.kind === OTHER_KINDS.sentence.id) return isKind(path, "prose");
  if (hit.kind !== OTHER_KINDS.assigned.id) return isKind(path, "docsFolder");
  const isProse = isKind(path, "prose");
  if (isExplained && !isSetting(before) && !(isProse && namesOwner(before))) return true;
  if (isExplained && isProse && text.length < 12) return true;
  if (isSample(path) && !NAMED_AS_LOGIN.test(before) && !namesProvider(before)) return true;
  if (isExplained || isSample(path)) return !looksRandom(text) || encodesWords(text);
  return isExpression(value, path) || isWeakWords(text, path);
}

const LIBRARY_TEST =
  /(?:^|\/)(?:vendor|node_modules|third_party|site-packages)\/(?:.*\/)?(?:tests?|testdata|fixtures)\//;
function isTestSettings(path: string): boolean {
  return isKind(path, "ci") || /(?:^|[/._-])(?:ci|test(?:ing)?|e2e|dusk)(?:[/._-]|$)/i.test(path);
}

function isTestToken(value: string, path: string): boolean {
  return isKind(path, "test") && grantsNothing(value);
}

/** Base64 makes an example such as `token-value` look random. */
function encodesWords(value: string): boolean {
  const decoded = decodeValue(value);
  return decoded !== undefined && /^[a-z][\w -]*$/.test(decoded) && isWords(decoded);
}

/** A translation's URL, or a manual's whose user is `username` or is repeated, as in `wiki:wiki`. */
function isDocumentedLogin({ text, before }: ValueOnLine, path: string): boolean {
  if (isMachineMade(text)) return false;
  const hasSampleUser = before.endsWith(`/${text}:`) || before.endsWith("/username:");
  return isKind(path, "translation") || (hasSampleUser && isKind(path, "prose", "docsFolder", "example"));
}

/** What a mock expects after a setting's name. A UUID there is mostly the id of the setting's owner. */
const EXPECTED_ARGUMENT = /(?:called_?with|withArgs)\w*\(.*["'], ["']$/i;
/** Mapbox's public token, and the secret of one payment at Stripe. */
const FOR_BROWSERS = /^(?:pk\.|pi_\w+_secret_)/;

/** Firebase's settings for a mobile app, whose key ships in the app. */
const FIREBASE_SETTINGS =
  /(?:^|\/)(?:google-services\.json|GoogleService-Info\.plist|firebase_options\.dart)$/;

/** What a test recorded from a real service is not invented, but most of its tokens belong to one form or one order. */
const RECORDING = /cassettes?\/|recordings?\/|\.har$/i;
/** A script that runs tests, seed data, a demo, a mock, a manual page, an API's description, or a client made from one. */
const INVENTED_DATA =
  /(?:^|[/_.-])(?:(?:vi)?tests?|e2e|demo|openapi|swagger)[_.-][^/]*$|\.gen\.\w+$|(?:^|\/)(?:seed(?:er)?s|_*mocks_*|cypress|man|api-docs)\//;

function holdsInventedValues(file: FileChange): boolean {
  const { path } = file;
  return isKind(path, "test", "fixture", "translation") || INVENTED_DATA.test(path) || isGenerated(file) ||
    (isKind(path, "docsFolder") && !isKind(path, "prose"));
}

/** A manual, a comment or a sample call to a local server. A plain text file is as often somebody's notes. */
function isExplanation(path: string, before: string): boolean {
  return (isKind(path, "prose") && extensionOf(path) !== "txt") ||
    /^\s*(?:[#;*]|\/\/)|\bcurl .*\/\/localhost\b|\/\/localhost\S*$/.test(before);
}

/** Sample settings show what to type. */
function isSample(path: string): boolean {
  return isKind(path, "example") || /(?:^|[/._-])(?:example|sample|template|dist)\b/.test(path);
}

/** Nobody types such a value by hand, so it was pasted from somewhere. */
function isGeneratedKey(value: string): boolean {
  if (isUuid(value)) return true;
  return value.length >= 16 && hasBothCases(value) && isMachineMade(value) && /^[\w+/=.-]+$/.test(value) &&
    oddness(value, 0, value.length) >= 0.5;
}

/**
 * Words that no rule for passwords would accept are mostly labels, names of algorithms or local defaults. In a file of
 * logins, such as `.env`, they are meant.
 */
function isWeakWords(text: string, path: string): boolean {
  const isStrong = hasBothCases(text) ? /[\d!@#$%^&*]/.test(text) : /[a-z][!#$][a-z\d]/.test(text);
  return /[a-z]{3}/.test(text) && (!isStrong || text.includes(" ")) &&
    (!looksRandom(text) || /\b(?:local|dev)\b|12345/i.test(text)) &&
    !isSensitive(path);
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
