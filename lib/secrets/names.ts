import { lineBefore, matchAt } from "./hit.ts";
import { hasOddWord } from "./randomness.ts";

/** Every name of a credential holds one of these as a word, or at the end of one. */
export const KEYWORDS = [
  ..."key secret token pass password passwd passphrase pwd credential credentials creds auth authorization"
    .split(" "),
  // The prefilter needs three characters.
  ...[..." =:\"'_"].map((next) => `pw${next}`),
  // Only at a name's end, since `path` and `pattern` are everywhere.
  ...[..." =:\"'"].map((next) => `pat${next}`),
  // Only beside a quote, since code is full of variables of this name.
  ...["'", "='", '="'].map((next) => `salt${next}`),
];

/**
 * Whether the keyword between the offsets is worth a closer look. Most are not, and telling so takes no regular
 * expression, since to compile those that read an assignment would take a tenth of a hook's time.
 */
export function mayNameCredential(text: string, start: number, end: number): boolean {
  if (!isWholeWord(text, start, end)) return false;
  // People choose passwords and secrets, so those may be plain words. Keys and tokens are not.
  return "pPsS".includes(text[start]!) || hasOddWord(text, end, endOfReach(text, end));
}

/** The keyword is no part of `author` or `keys`, and no plain `key` in a sentence. */
function isWholeWord(text: string, start: number, end: number): boolean {
  const next = text[end] ?? "\n";
  if (next >= "a" && next <= "z") return " =:\"'_".includes(text[end - 1]!);
  if (!text.startsWith("key", start) || !" \n\t(\"'[{".includes(text[start - 1] ?? " ")) return true;
  return "=:\"'".includes(next) || text.startsWith(" =", end);
}

/** Where the stretch ends in which the value stands of a name that ends at the offset. */
function endOfReach(text: string, at: number): number {
  const ahead = text.slice(at, at + 500);
  // Terraform gives a variable's default anywhere in its block.
  if (ahead.includes("default")) return at + ahead.length;
  // A value stands on its name's line or the next, and in a hunk its replacement may follow.
  let end = 0;
  for (let line = 0; line < 3; line++) end = ahead.indexOf("\n", end) + 1 || ahead.length;
  return at + end;
}

/** A name in a text that holds one of the keywords. */
export interface Name {
  written: string;
  snake: string;
  /** See also `isHarmlessName`, which is slow to compile and so is asked only once a value is found. */
  certainty: Certainty | undefined;
  start: number;
  end: number;
}

/** The rest of a name, if what follows it can lead to a value. */
const NAME_END = /[\w.-]{2,48}(?=[\s"'`\\:=?<>[]|, ["']|\(["']|$)/y;

/** Reads the name that has a keyword at the offset. */
export function readName(text: string, at: number): Name | undefined {
  const rest = matchAt(NAME_END, text, at)?.[0];
  if (!rest) return undefined;
  const written = matchAt(/(?<=([\w.-]{0,64}))/y, text, at)![1]! + rest;
  // A plain `key` takes its meaning from the function that it is passed to.
  const callee = written === "key" && text[at - 1] === "(" &&
    /[\w.]*(?:login|auth|client|init|configure)\w*\($/i.exec(lineBefore(text, at, 60))?.[0].replace("(", "_");
  const snake = snakeCase((callee || "") + written);
  const end = at + rest.length;
  const isLabel = snake === "key" && /\b(?:api|secret|access|licen[cs]e) $/i.test(lineBefore(text, at, 9));
  // In prose, "API key" is followed by any word.
  const certainty = isLabel ? "likely" : certaintyByWords(snake);
  return { written, snake, certainty, start: end - written.length, end };
}

export function snakeCase(name: string): string {
  return name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase().replace(/[ .:-]/g, "_");
}

/** Whether people choose the value under this name in snake case, so that it may be plain words. */
export function isPasswordName(name: string): boolean {
  return /pass|pw|secret(?:_key)?$/.test(name);
}

/**
 * How surely a name is a credential's. Under a `likely` one only a random value is reported, and under a
 * `possible` one it is only masked.
 */
export type Certainty = "sure" | "likely" | "possible";

/** A credential's name ends in one of these, even within a word. */
const ENDINGS = [
  ..."password passwd passphrase pwd secret token credential credentials authorization".split(" "),
  ..."_pass requirepass storepass keypass dbpass _pw bindpw rootpw _auth masterauth".split(" "),
];
/** What makes a credential of the `key` that follows. */
const KEY_KINDS =
  ("api access secret private preshared auth app application account master signing encryption " +
    "license client admin service subscription storage").split(" ");
/** One of these may follow the ending. */
const VARIANT = /(?:_(?:base|value|prod|production|live|staging|dev|test|b64|base64|v?\d+)|\d)$/;

/** As lists, since one pattern of all these words would take a hook most of a millisecond to compile. */
function endsAsCredential(name: string): boolean {
  const stem = `_${name}`.replace(VARIANT, "");
  if (!stem.endsWith("key")) return ENDINGS.some((ending) => stem.endsWith(ending));
  const kindEnd = stem.length - (stem.endsWith("_key") ? 4 : 3);
  return KEY_KINDS.some((kind) => stem.endsWith(kind, kindEnd));
}

/** A word excuses only the credential's word that it qualifies: `page_token`, but not `page_access_token`. */
const HARMLESS =
  /(?:^|_)(?:(?:(?:ssh)?public|pub|publishable)_(?!.*(?:secret|private|pass))|(?:web)?site_key|(?:hashed|sha\d+)_[a-z]+$|hash_pass|(?:csrf|xsrf|authenticity|request_verification|page|next)_token|csrfmiddlewaretoken|web_?socket_key|^from_secret|cache_(?:busting_)?(?:key|token))/;
/** A credential's word with more after it, as in `db_password_primary`. */
const QUALIFIED = /(?:^|_)(?:(?:password|passwd|pwd?)|secret|token|(?:api|access|private)_?key)_/;
/** Names of facts about a credential, and of keys that only look things up. */
const ABOUT =
  /_(?:id|sid|name|file|path|dir|ur[il]|arn|ref|hash|digest|sha\d*|md5|checksum|fingerprint|encrypted|salt|address|type|field|label|text|hint|prompt|message|error|pattern|regexp?|format|chars|length|policy|reset|stdin|mint)s?(?:_|$)/;
const LOOKUP =
  /(?:^|_)(?:cache|sha\d*|md5|sort|partition|row|object|foreign|idempotency|gpg|pgp|recv|default|host|file|commit)_/;

/** For a name in snake case; undefined if it is no credential's. */
export function certaintyOf(name: string): Certainty | undefined {
  const certainty = certaintyByWords(name);
  return certainty && !isHarmlessName(name) ? certainty : undefined;
}

/** Whether a name with a credential's word, such as `csrf_token`, is nevertheless no secret. */
export function isHarmlessName(name: string): boolean {
  return HARMLESS.test(name);
}

function certaintyByWords(name: string): Certainty | undefined {
  if (endsAsCredential(name)) return "sure";
  if (name === "key" || name.endsWith("salt")) return "possible";
  if (/_pat$|(?:^|_)creds$/.test(name)) return "likely";
  if (name.endsWith("_key")) return LOOKUP.test(name) ? undefined : "likely";
  const qualified = QUALIFIED.exec(name);
  if (!qualified) return undefined;
  // Vault's `secret_id` is itself a secret.
  if (ABOUT.test(name.slice(qualified.index + 1))) return /secret.*_id$/.test(name) ? "possible" : undefined;
  return /(?:^|_)(?:password|passwd|pwd?)_[a-z\d]+$/.test(name) ? "sure" : "likely";
}
