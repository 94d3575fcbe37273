// Judgements of a value by its own characters. The rest of its line is not looked at.
import { oddness } from "./randomness.ts";

/** Only this much of a value is looked at, which keeps the scan linear. */
const MOST_EXAMINED = 256;

/** Whether the value stands for another: `${DB_PASS}`, `<token>`, `%s`, `%env(KEY)%`, `{{ key }}`, `****`. */
export function isReference(value: string): boolean {
  const start = value.slice(0, MOST_EXAMINED);
  const isWrittenAsOne = (HOLDS_REFERENCE.test(start) && !isRandomWithSigns(start)) ||
    VARIABLE_OR_CUT.test(start);
  return isWrittenAsOne && !isRandomBetweenSigns(start);
}

/** A generated password may start and end as `%NAME%` or `<name>` does, but holds no name. */
function isRandomBetweenSigns(value: string): boolean {
  const inner = /^[%@<[{(](\w{6,})[%@>\]})]$/.exec(value)?.[1];
  if (!inner || isConstantName(inner) || /pass|pw|secret|token|key/i.test(inner)) return false;
  return (hasBothCases(inner) || /\d\D/.test(inner)) && oddness(inner, 0, inner.length) >= 0.4;
}

const HOLDS_REFERENCE = /[$#]\{|\$\(|\{\{|<%|%\(|^<.*>$|^\[.*\]$|^\{.*\}$|^\(.*\)$|\[masked|^\\\(|\*{3}/;
const VARIABLE_OR_CUT =
  /^\$(?:[a-z_]+\d?$|[A-Z_][A-Z\d_]*$|[A-Za-z]+_[A-Za-z_]+\/|[a-z]+(?:[A-Z][a-z]+)+$|env:|\w+(?:->|\[)|\d$|[A-Za-z_]*(?:[Pp]ass|[Pp]w|[Tt]oken|[Ss]ecret|[Kk]ey)[A-Za-z_]*\d?$)|^%?env\(|^%(?:\w+%|[a-z_]+(?:\.[a-z_]+\d*)+%|(?:\[\d+\]|\d+\$)?[a-z])$|^\*[a-z]+(?:[_-][a-z]+)+$|^\\u003c|^(?:__|@)\w+(?:__|@)$|\.{3}|…|•/;

/** Whether the value is empty, or a switch. */
export function isNoValue(value: string): boolean {
  return /^(?:|~|-+|null|nil|none|undefined|true|false|yes|no|on|off|n\/a|\\N|[01])$/i.test(value);
}

/** Whether the value is a password's hash, or is encrypted, as by SOPS, Jasypt or Ansible Vault. */
export function isEncrypted(value: string): boolean {
  return /^(?:\$(?:2[abxy]|argon2\w*|apr1|[156y])\$[\w./=]+\$|\$?(?:pbkdf2|scrypt|sha\d|md5)\w*[$:-]|\{\w+\}.|ENC[[(]|!vault|\$ANSIBLE_VAULT)/
    .test(value);
}

/** Whether the value is random letters, digits and signs, so that a `$(` in it is only chance. */
export function isRandomWithSigns(value: string): boolean {
  if (value.length < 16) return false;
  const own = value.slice(0, MOST_EXAMINED).replace(/\$?\{[^{}]*\}|\[[\w-]*\]/g, "");
  if (own.length < 16 || /\s/.test(own) || isPatterned(own)) return false;
  const isMixed = (own.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 3 && shareOfWords(own) < 0.7;
  return isMixed || (own.length >= 32 && new Set(own).size >= 20 && oddness(own, 0, own.length) >= 0.35);
}

/** Whether the value says that it is made up, as providers' documented examples do. */
export function isPlaceholder(value: string): boolean {
  return /exampl|placeholder|dummy|change[_-]?(?:me|this|it)|redacted|sample|replace|notareal|JBSWY3DPEHPK3PXP|x{5}|^x+$|0{12}|(?:^|[^a-z\d])(?:your|fake|insert)[_ -]|[_-](?:here|fake|x{4,})$/i
    .test(value.slice(0, MOST_EXAMINED));
}

/** Whether most of the value counts or repeats, like `abcdef123456` and `aaaa`. */
export function isPatterned(value: string): boolean {
  const length = Math.min(value.length, MOST_EXAMINED);
  let steps = 0;
  for (let i = 1; i < length; i++) {
    const step = (value.charCodeAt(i) | 32) - (value.charCodeAt(i - 1) | 32);
    if (step === 0 || step === 1) steps++;
  }
  return steps > length * 0.66;
}

/** The share of the value's letters and digits that lie in something pronounceable. */
function shareOfWords(value: string): number {
  const isUpperCase = /^[A-Z\d]+(?:[_-][A-Z\d]+)+$/.test(value);
  let inWords = 0;
  let all = 0;
  for (const part of (isUpperCase ? value.toLowerCase() : value).match(/[A-Z]?[a-z]+|[A-Z\d]/g) ?? []) {
    all += part.length;
    if (part.length < 3 || part.length > 32) continue;
    if (/[aeiouy]/i.test(part) && !/[^aeiouy]{5}|q[^ul]|[jvxz][^aeiouytp]/i.test(part)) {
      inWords += part.length;
    }
  }
  return all === 0 ? 0 : inWords / all;
}

/** Whether the value reads as a name or a phrase, like `spinner-double-bounce`. */
export function isWords(value: string): boolean {
  const start = value.slice(0, MOST_EXAMINED);
  return shareOfWords(start) >= 0.85 && !/\d\D+\d+\D+\d/.test(start);
}

/** Whether a machine, and not a person, seems to have chosen the characters. */
export function looksRandom(value: string): boolean {
  const start = value.slice(0, MOST_EXAMINED);
  return new Set(start).size >= Math.min(start.length / 2, 10) && !isPatterned(start) &&
    shareOfWords(start) < 0.6;
}

/** Whether the value is random letters and digits, and no path, id or constant's name. */
export function isMachineMade(value: string): boolean {
  if (!/\d/.test(value) || !looksRandom(value) || isUuid(value) || isPlaceholder(value)) return false;
  if (/(?:[_/-][a-z]{3,}){2}|^sha\d+-/.test(value) || isConstantName(value)) return false;
  // Hex has few odd pairs of letters, as do names with a date in them.
  return /^\d+$|[\da-f]{16}/i.test(value) || oddness(value, 0, Math.min(value.length, MOST_EXAMINED)) >= 0.25;
}

/** Whether the value is written like `DB_PASSWORD`. Hex, or a long stretch with digits all through it, is no word. */
export function isConstantName(value: string): boolean {
  return /^(?![A-F\d-]{24})_*[A-Z\d]+(?:(?:__?|-)[A-Z\d]+)+$/.test(value) &&
    !/(?=[A-Z\d]{20})(?:[A-Z]+\d+){2}[A-Z]/.test(value.slice(0, MOST_EXAMINED));
}

/** Whether no one would rely on the value. */
export function isMadeUp(value: string): boolean {
  return isPlaceholder(value) || isStandIn(value) || isDefaultPassword(value) || isPatterned(value);
}

/** Whether the value mixes upper and lower case, as base64 does and hex does not. */
export function hasBothCases(value: string): boolean {
  return /[a-z]/.test(value) && /[A-Z]/.test(value);
}

export function isUuid(value: string): boolean {
  return /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value);
}

/** "Password" or "your password" in other languages. An accented letter may be typed plain, or escaped. */
const FOREIGN_PASSWORD =
  /^(?:(?:mi|[ts]ua?|minha|mon|votre|[dm]ein|ihr)[_-]?)?(?:contrase.{1,2}a|clave|senha|passwort|kennwort|mot.?de.?passe|wachtwoord|has[lł]o|heslo|parola|l[oö]senord|salasana|[sş]ifre|пароль|パスワード|비밀번호)$/i;

/** Whether the value is the word for a password, or a filler such as `foo`, where a real one would go. */
export function isStandIn(value: string): boolean {
  return FOREIGN_PASSWORD.test(value) ||
    /^(?:(?:my|the|some|a|db|user|proxy|test|super|top|new|old|wrong|bad|secure|api|access|auth|app|client)[_-]?){0,2}(?:p[a@4][s$5]{2}(?:w[o0]r?d|wd|phrase)?|pwd?|s[e3]cr[e3]t|token|key|foo|ba[rz]|foobar|x-oauth-basic|x-access-token|.{1,3})(?:[_-]?(?:key|value|token))?(?:[\d!_-]{0,4}|[@#_-]?123[4-9]{0,6}!?)$/i
      .test(value);
}

/** Whether the value is a password that services ship with, or that everybody picks for a local one. */
export function isDefaultPassword(value: string): boolean {
  return /^(?:postgres(?:ql)?|mysql|mariadb|mongo(?:db)?|redis|rabbit(?:mq)?|minio(?:admin)?|elastic|neo4j|oracle|root|toor|admin|guest|user|test(?:ing)?|dev(?:elopment)?|local|docker|default|demo|letmein|qwerty|1234\d*)[_-]?(?:pass(?:word)?|pwd?)?[\d!]{0,4}$/i
    .test(value);
}
