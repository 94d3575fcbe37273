// In a settings or data file no value is a variable, so even plain words under a credential's name are masked.
// In a file of logins, such as `.env`, a password of plain words is reported too.
import { isKind } from "../change/kinds.ts";
import { isSensitive } from "../change/sendable.ts";
import { withoutCommand } from "./assignments.ts";
import { type Hit, hitOf, lineBefore, matchAt } from "./hit.ts";
import { OTHER_KINDS } from "./kinds.ts";
import { certaintyOf, isPasswordName, snakeCase } from "./names.ts";
import type { ScannedFile } from "./structure/file_structure.ts";
import { hitsInHunks, patchOf, sidesOf } from "./structure/line_hits.ts";
import { isEncrypted, isMadeUp, isNoValue, isPlaceholder, isReference } from "./values.ts";

/** Whether the file is a script for a shell, in which a word without quotes is text. */
export function isShellScript(path: string): boolean {
  return /\.(?:(?:ba|z|fi)?sh|ps1|bat|cmd)$/i.test(path);
}

/** The end of a name that may be a credential's. */
const NAME_END = /(?:pass|pw|secret|token|key|credential)[\w.-]{0,40}/gi;

/** The ways from a name to its value. `before` is what the line must hold up to the name. */
const WAYS: { way: RegExp; before?: RegExp }[] = [
  // XML's character data, or its text on the next line.
  { way: />\s{0,80}<!\[CDATA\[|>\r?\n\s{0,80}/y, before: /<$/ },
  // YAML's value or list below its name.
  { way: /["']?:[ \t]{0,40}(?:[|>][+-]?)?\r?\n[ \t]{0,80}(?:- |(?<=[ \t]))(?!.{0,200}:(?:\s|$))/y },
  // An operator, and after it YAML's anchor or tag.
  {
    way:
      /(?:\\?["'\]]|\*\*)?[^\S\n]{0,40}(?:=>|[:?]?=|[:>])(?![:=])(?:\*\* )?[^\S\n]{0,40}(?:(?:&|!!)[\w-]+ )?/y,
  },
  // A flag in a list of arguments.
  { way: /(?<=--[\w-]{1,60})["']?(?:, ?|\r?\n[ \t]{0,80}- )(?!["']?-)/y },
  // Only a space or a comma, which in the middle of a line would as well be a sentence.
  { way: /(?:[ \t]{1,40}|,)(?=[^\s,]+\r?$)/my, before: /^\s*$|\b(?:user(?:name)? \S+|set) $/ },
];

const NEXT_ITEM = /.{0,400}\r?\n[ \t]{0,80}- (?!.{0,200}:(?:\s|$))/y;
const QUOTED = /\\?(["'`])(.{0,400}?)\\?\1/dy;
const REST_OF_LINE = /.{1,400}?(?=[ \t]+[#;]|,?[ \t]*$)/my;
const WORD = /[^\s,;&<>"'`)\]}]{1,400}/y;
/** What may stand before the name of a setting that has its line to itself. */
const LINE_LEAD = /^[\s#;*-]*(?:export )?["']?$/;
/** Small numbers, types, permissions, paths, and expressions of templates or of code in docs. */
const NOT_A_SECRET =
  /^(?:\d\d?(?:\.[\d.]+|;| \[.*)?|\W+|str(?:ing)?[?!]?|text|bool(?:ean)?|number|required|optional|read|write|inherit|include|omit|password)$|^[!*&$]\w+(?: |$)|^[[{(<]|^\/[a-z]+(?:\/|$)|^(?:await |new )?[\w.:]+[([]|^(?:var|local|data|module|each|self|this|process|os|env|config|settings)\.\w/i;

/** The values under credentials' names in each hunk, found in the file's whole texts if there are any. */
export function findSettings({ path, hunks }: ScannedFile, wholeTexts?: readonly string[]): Hit[][] {
  if (isKind(path, "lockfile")) return [];
  const isCode = !isShellScript(path) && isKind(path, "code");
  if (isCode && !hunks.some(({ body }) => body.search(EMBEDDED_SETTING) >= 0)) return [];
  const find = isCode ? findInCode : (text: string) => findInText(text, path);
  return hitsInHunks(hunks, wholeTexts ?? sidesOf(patchOf(hunks)), find);
}

/** As in a connection string, a query, or the text of a settings file. */
const EMBEDDED_SETTING = /((?:password|passwd|pwd) ?[:=] ?)([\w!@#^*+-]{4,60})(?=[;&"'`]|\\n|\r?$| \w+=)/gim;
/** Strings of several lines, heredocs, other strings and comments, in most languages. */
const STRING_OR_COMMENT =
  /("""|'''|`)[^]*?(?:\1|$)|<<[-~<]?["']?([A-Z]{2,20})\b[^]*?(?:\n[ \t]*\2|$)|(["']).*?(?:(?<!\\)\3|(?=\n)|$)|(?:#|\/\/) .*/g;

/** In source code a word is a variable, unless it stands in a string or a comment. */
function findInCode(text: string): Hit[] {
  return [...text.matchAll(STRING_OR_COMMENT)].flatMap((outer) =>
    [...outer[0].matchAll(EMBEDDED_SETTING)].flatMap(({ 1: lead = "", 2: value = "", index }) => {
      if (!maySetCredential("password", value) || /pass|pwd/i.test(value)) return [];
      const start = outer.index + index + lead.length;
      return hitOf(OTHER_KINDS.assigned, "quiet", start, start + value.length);
    })
  );
}

function findInText(text: string, path: string): Hit[] {
  const isShell = isShellScript(path);
  const isOfLogins = isSensitive(path);
  const names = new Set(isOfLogins ? text.match(LOGIN_NAME) : []);
  // In a translation the value of `password` is a label, unless its words are run together.
  const isLabel = (value: string) => isKind(path, "translation") && !/^\S*[a-z][A-Z]\S*$/.test(value);
  return [...text.matchAll(NAME_END)].flatMap(({ 0: nameEnd, index }) => {
    const line = lineBefore(text, index, 120);
    const lead = line.replace(/[\w.-]{0,64}$/, "");
    const name = snakeCase(line.slice(lead.length) + nameEnd).replace(/passwords$/, "password");
    if (certaintyOf(name) !== "sure") return [];
    return valueStarts(text, index + nameEnd.length, lead).flatMap((at) => {
      const [start, end] = valueAt(text, at, !isShell && LINE_LEAD.test(lead));
      const value = text.slice(start, end);
      if (!maySetCredential(name, value) || isLabel(value)) return [];
      const isReported = isOfLogins && isChosenPassword(name, value) && !names.has(value);
      return hitOf(OTHER_KINDS.assigned, isReported ? "warn" : "quiet", start, end);
    });
  });
}

/** A local service's password often repeats the name of its user or its database. */
const LOGIN_NAME = /(?<=(?:user|name|db|database)["']? ?[=:] ?["']?)[\w-]+/gi;

function isChosenPassword(name: string, value: string): boolean {
  return /(?:pass(?:word|wd|phrase)?|pwd?)$/.test(name) && value.length >= 6 && !isMadeUp(value) &&
    !/pass|secret/i.test(value);
}

/** Where the value starts of the name that ends at the offset. A list has several. */
function valueStarts(text: string, nameEnd: number, lead: string): number[] {
  const way = WAYS.values().filter(({ before }) => before?.test(lead) ?? true)
    .map(({ way }) => matchAt(way, text, nameEnd)?.[0]).find(Boolean);
  if (!way) return [];
  const starts = [nameEnd + way.length];
  const isList = way.includes(":") && way.endsWith("- ");
  for (let next; isList && (next = matchAt(NEXT_ITEM, text, starts.at(-1)!));) {
    starts.push(starts.at(-1)! + next[0].length);
  }
  return starts;
}

function valueAt(text: string, start: number, isAlone: boolean): [start: number, end: number] {
  const quoted = matchAt(QUOTED, text, start)?.indices?.[2];
  if (quoted) return quoted;
  const value = matchAt(isAlone ? REST_OF_LINE : WORD, text, start)?.[0] ?? "";
  // `NAME=value` may be followed by the command that it is set for, which a mask must not hide.
  const own = text[start - 1] === "=" && /[A-Z]/.test(text[start - 2]!) ? value.split(" ", 1)[0]! : value;
  return [start, start + withoutCommand(own.replace(/ (?:&&|\|).*/, "")).length];
}

function maySetCredential(name: string, value: string): boolean {
  if (isNoValue(value) || isReference(value) || isEncrypted(value) || NOT_A_SECRET.test(value)) return false;
  // A sentence under a name such as `password_missing` is a message.
  if (value.includes(" ")) return /pass(?:word|wd|phrase)?$/.test(name);
  return isPasswordName(name) || (value.length >= 8 && !value.includes("/") && !isPlaceholder(value));
}
