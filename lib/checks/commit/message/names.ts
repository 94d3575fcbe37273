import type { FileChange } from "../../../change/change.ts";
import { baseName, extensionOf, isCode, isDocs, wordSet } from "../../../change/kinds.ts";
import type { Clause } from "./clauses.ts";
import { before, stemOf, termsOf, wordsOf } from "./english.ts";
import { changesText, type Evidence } from "./evidence.ts";

const WORD = /`([^`\s]{3,80})`|(?<![\w./@#:-])((?:--|\.)?[A-Za-z_][\w./:#\\-]*\w(?:\(\))?)/g;
const SPELLED_LIKE_CODE = /[a-z]{2}[A-Z][a-z]\w*$|^[a-z]+[A-Z]|\w_[A-Za-z]|\(\)$|^--|::/;
const OTHER_FILES = wordSet("json yml yaml toml xml ini cfg conf lock mod html css scss gradle proto env");
/** Products, formats and errors, which a change can be about without spelling them. */
const NOT_CODE =
  /^(?:git(?:hub|lab)|(?:java|type|coffee)script|(?:mac|i|watch|tv)os|\w*(?:sql|db|bsd)|powershell|pypi|phpdocs?|rest|snake_case|camelcase|\w*(?:error|exception|warning|dependencies)|(?:node|next|vue|react)\.js|docs\.rs|.*\.org)$|:\/\//i;

export function isPath(name: string): boolean {
  if (!name.includes(".")) return name === "Dockerfile" || name === "Makefile" || name === "Gemfile";
  return isCode(name) || isDocs(name) || OTHER_FILES.has(extensionOf(name));
}

/** Spares most titles the costlier patterns. */
const MAY_NAME = /[`._(:]|--|[a-z][A-Z]|file/;

/** The paths and identifiers in a text: whatever is in backticks or could not be an English word. */
export function namesIn(text: string): string[] {
  if (!MAY_NAME.test(text)) return [];
  return [...text.matchAll(WORD)]
    .flatMap(([, quoted, bare = ""]) => quoted ?? (isPath(bare) || SPELLED_LIKE_CODE.test(bare) ? bare : []))
    .filter((name) => !NOT_CODE.test(name));
}

/** Whether the change shows the name, in any case and with any joint between its words. */
export function showsName(name: string, evidence: Evidence): boolean {
  if (isPath(name)) {
    const file = baseName(name.toLowerCase()).replace(/.*[*\\]/, "");
    return evidence.has(file) ||
      `\n${evidence.paths}`.replaceAll("\n", "/").includes(`/${file.replace(/\w+$/, "")}`);
  }
  // A qualified name such as `Parser.parse_all` is rarely written whole: its most telling parts stand for it.
  const parts = (name.replace(/\(.*/, "").match(/[A-Za-z_][\w-]+/g) ?? []).map(wordsOf);
  const compounds = parts.filter((words) => words.length > 1);
  return parts.length === 0 || evidence.has(name.toLowerCase()) ||
    (compounds.length > 0 ? compounds : parts).some((words) =>
      ["", "_", "-", " ", "/"].some((joint) => evidence.has(words.join(joint).replace(/[ _-]?s$/, "")))
    );
}

/** Past these words a name is the purpose or the setting of the work, and not what it changed. */
const PURPOSE = wordSet("for with on about using via during under against between similar caused");

/** Why the diff disproves what the clause says of a path or an identifier, if it does. */
export function disproveNames(clause: Clause, evidence: Evidence): string | undefined {
  const names = namesIn(before(PURPOSE, clause.object));
  const absent = names.find((name) => !showsName(name, evidence) && !mayBeOutOfSight(name, clause, evidence));
  return absent ? absenceOf(absent) : disproveDirection(clause, names, evidence);
}

export function absenceOf(name: string): string {
  return `the message names ${name}, which appears nowhere in the change`;
}

/** What may follow a name that heads its phrase. Before any other word it only qualifies: "`Cart` tests". */
const AFTER_HEAD =
  /^(?:$|[,.;:!)]| (?:[-–—(]|(?:to|in|into|from|of|and|as|at|too|entirely|function|method|class|helper|file|option|flag|field|module|constant|variable|type|parameter|argument|interface|struct|component|hook|call|logic|implementation)s?\b))/;

function mayBeOutOfSight(name: string, { action, verb, object }: Clause, evidence: Evidence): boolean {
  const at = object.indexOf(name);
  const lead = object.slice(0, at);
  if (!AFTER_HEAD.test(object.slice(at + name.length).replace("`", ""))) return true;
  const isPlace = !verb.startsWith("renam") && /\b(?:in|to|from|of) /.test(lead);
  if (action === "fix" || action === "other") {
    // A fix names symptoms and callers too. Only "fix `parse`" and "handle it in `parse`" name what changed.
    const isDirect = /^(?:the )?`?$/.test(lead) && (action === "fix" || /^(?:ma[kd]|teach|wrap)/.test(verb));
    if (!isDirect && !/\b(?:in|of|calling|using) (?:the )?`?$/.test(lead)) return true;
    if (/^test|Test|_test\b/.test(name)) return true;
  } else if (!isPlace) return false;
  if (isPath(name)) return false;
  // A hunk often does not reach the definition around it. Then the rest of the claim, or most of the name, is near.
  const isNear = (stems: string[]) =>
    stems.filter((stem) => evidence.hasWord(stem)).length * 2 > stems.length;
  const owners = name.split(/[.:#\\]+/).slice(0, -1).flatMap(termsOf);
  return name.startsWith("-") || isNear(wordsOf(name).map(stemOf)) || isNear(termsOf(lead)) ||
    owners.some((stem) => evidence.paths.includes(stem));
}

/** An object that is one name and no more, as in "the unused `parse` helper from the API". */
const WHOLE_THING =
  /^(?:(?:the|an?|unused|old|dead|deprecated|obsolete|legacy|new|redundant|function|method|class|helper|file) )*`?([^\s`]+?)`?(?: (?:function|method|class|helper|file|option|flag|field|module|constant|variable|type|entirely))?(?:[.!,]?$|, | from | to )/;

function disproveDirection(
  { action, object }: Clause,
  names: string[],
  evidence: Evidence,
): string | undefined {
  const name = action === "remove" || (action === "add" && names.length > 0)
    ? WHOLE_THING.exec(object)?.[1]
    : undefined;
  const bare = name && !isPath(name) ? /\w[\w-]*(?=\(|$)/.exec(name)?.[0] : name;
  if (!name || !bare) return;
  // A plain word is a name only where the change defines or calls it.
  const isCalled = (file: FileChange) =>
    isCode(file.path) && [..." \t.("].some((lead) => changesText(file, "+", `${lead}${bare}(`));
  if (!names.includes(name) && !evidence.change.some(isCalled)) return;
  const gains = moves(bare, "+", evidence);
  if (gains === moves(bare, "-", evidence) || gains === (action === "add")) return;
  // New code may remove a thing when it runs: `headers.delete("X-Id")`.
  if (
    gains &&
    evidence.change.some((file) => changesText(file, "+", bare, /delete|\bdel |remove|unset|\.pop\(/i))
  ) return;
  return `the message says ${name} was ${gains ? "removed" : "added"}, but the change only ${
    gains ? "adds" : "removes"
  } it`;
}

/** Whether the change gains (`+`) or loses (`-`) the name: in a line, or in a file of that name. */
function moves(name: string, sign: "+" | "-", { change }: Evidence): boolean {
  const [path, without] = sign === "+" ? ["path", "deleted"] as const : ["oldPath", "added"] as const;
  return change.some((file) =>
    (file[path].includes(name) && file.status !== without) || changesText(file, sign, name)
  );
}
