// An outline is a stretch of a file without the details that cannot keep it from parsing. Where both sides of every
// hunk have the same outline, the file parses as it did, and is not read.
import { type FileChange, sideOf } from "../../../change/change.ts";
import { isKind } from "../../../change/kinds.ts";
import { isJson } from "./json.ts";

/** Stands for a value, or for texts and elements that are complete in themselves. */
const COMPLETE = "\ue000";

/** Compares each hunk's old lines with its new ones, both without their signs. */
export function changesOutline(file: FileChange, outlineOf: (text: string, path: string) => string): boolean {
  return file.hunks.some((hunk) =>
    outlineOf(sideOf(hunk, "-"), file.path) !== outlineOf(sideOf(hunk, "+"), file.path)
  );
}

const JSON_STRING = /(?<!\\)"(?:[^"\\\n\t]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){0,2000}"/g;
const JSON_LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/g;
/** A member of an object or a list that another follows. */
const JSON_EARLIER_MEMBER = /"":\ue000,(?="":)|(?<=[[,])\ue000,(?=\ue000[,\]])/g;
const JSON_SMALLEST_VALUE = /\{(?:"":\ue000)?\}|\[\ue000?\]/g;
const DEEPEST_JSON_VALUE = 5;

export function outlineOfJson(text: string): string {
  const withoutStrings = text.replace(JSON_STRING, '""');
  // A comment ends with its line.
  if (withoutStrings.includes("/")) return withoutStrings;
  // A line break stays before a line that is not indented, since JSON Lines is often saved as `.json`.
  let outline = withoutStrings.replace(JSON_LITERAL, COMPLETE).replace(/[ \t\r]+|\n(?!\S)/g, "")
    .replace(/""(?!:)/g, COMPLETE);
  for (let depth = 0; depth < DEEPEST_JSON_VALUE; depth++) {
    outline = outline.replace(JSON_EARLIER_MEMBER, "").replace(JSON_SMALLEST_VALUE, COMPLETE);
  }
  return outline;
}

export function outlineOfJsonLines(text: string): string {
  return text.split("\n").filter((line) => !isJson(line)).join("\n");
}

/** After a key or a dash: a quoted text without escapes, or a plain one without `: `, and then any comment. */
const YAML_VALUE =
  /^( *(?:(?:- )?[\w.-]+:|-) )(?:"[^"\\\n]*"|'[^'\n]*'|[^\s"'*&!|>%@`#,?:[\]{}-](?:[^:#\n]|:(?=\S)){0,2000})(?: #.*)?\r?$/gm;

export function outlineOfYaml(text: string, path: string): string {
  const outline = text.replace(/^ *(?:#.*)?\r?\n/gm, "").replace(YAML_VALUE, `$1${COMPLETE}`)
    .replace(/^( *- \ue000\n)(?=\1)/gm, "");
  // A new key may repeat one that the hunk does not show. Translations are too long to parse for that alone.
  return isKind(path, "translation")
    ? outline.replace(/^( +)[\w.-]+: \ue000\n(?=\1[\w.-]+:)/gm, "")
    : outline;
}

export function outlineOfToml(text: string): string {
  return text.replace(/^ *(?:#.*)?\r?\n/gm, "").replace(/"[^"\\\n]*"(?=[ ,\]]|\r?$)(?! *=|\]\]?$)/gm, '""');
}

const XML_ENTITY = /&(?:amp|lt|gt|quot|apos|#[1-9]\d{1,3});/g;
const XML_TEXT = /(?<=>)(?:[^<>&]*|<!\[CDATA\[[^[\]]*\]\]>)(?=<(?!!\[))/g;
/** An element that repeats no attribute, and holds nothing unfinished. */
const XML_ELEMENT =
  /<([a-zA-Z][\w:.-]*)(?:\s+([a-zA-Z][\w:.-]*)=""(?![^<>]{0,2000}\s\2=)){0,50}\s*(?:\/>|>\ue000?<\/\1>)/g;
const DEEPEST_XML_ELEMENT = 3;

export function outlineOfXml(text: string): string {
  let outline = text.replace(XML_ENTITY, "_").replace(/="[^"<&]*"/g, '=""')
    .replace(XML_TEXT, outlineOfXmlText);
  for (let depth = 0; depth < DEEPEST_XML_ELEMENT; depth++) {
    outline = outline.replace(XML_ELEMENT, COMPLETE).replace(/\ue000+/g, COMPLETE);
  }
  // What stands before an indented tag is inside the root, where any content may stand.
  return outline.replace(/\ue000(?=<)/g, "");
}

/** A line break stays before a tag that is not indented, since that may be a second root. */
function outlineOfXmlText(text: string): string {
  if (text.trim() !== "") return COMPLETE;
  return text.endsWith("\n") ? "\n" : "";
}
