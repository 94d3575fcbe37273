// Decides from paths and hunks which files of a commit are worth judging. People mostly have good reasons to remove
// or rewrite a test, and seldom to switch one off. So a switch counts in any commit, and the rest only as a small
// edit that does nothing else.
import { alternatives } from "../../../alternatives.ts";
import { type Change, type FileChange, type Hunk, linesOf } from "../../../change/change.ts";
import { isCode, isKind } from "../../../change/kinds.ts";
import { holdsSettings, isHiddenByName, mayHoldTests } from "./file_roles.ts";
import { FEW_FILES, FEW_LINES, LONGEST_LINE } from "./weakening.ts";

/** The files in which each kind of weakening is sought. */
export interface Suspects {
  tests: Change;
  settings: Change;
  code: Change;
  /** Whether the change takes lines from tests and gives them none. */
  onlyRemoves?: boolean;
  /** Whether the tests are suspect only for losing a line, which their hunks alone will mostly explain. */
  mayClearByHunks?: boolean;
}

const FEW_SETTINGS = 12;

const CASE =
  /(?:[xX]?(?:[iI]t|test|describe|scenario)[(. ]|Deno\.test|[\w ]{0,20}(?:def|func|function|void) [tT]est|[#@[]+(?:\w+::)*(?:[tT]est|Fact|Theory)\b|TEST)/
    .source;
const ASSERTION = /(?:\S* ?(?:[aA]ssert|[eE]xpect|require\.|[sS]hould|ASSERT|EXPECT)|t\.[EF])/.source;
/** How a line starts that may keep a test from running or from failing. */
const SWITCH = alternatives(
  // A call or a decorator, such as `it.skip`, `@Ignore` or `t.Skip()`
  /(?:pytestmark.{0,20}|@Test |raise )?[\w.@$>()-]*(?:\b(?:skip|pending|fixme|todo|fails?|failing|xfail|Skip(?:f|Now)?|Ignore|Disabled)\b(?![.,])|[sS]kipTest|markTest|XCTSkip|SKIP|Inconclusive|expectedF|\.ignore\b)/,
  // A prefix or an option of the test itself
  /x(?:it|test|desc|cont|spec|scen)|[XP](?:It|Describe|Context)\(|TEST.*DISABLED_|ignore: true/,
  /(?:it|test|describe|context|scenario|Deno|@Test)\b.*(?:(?:skip|pending|todo|ignore):|:skip|:pending|enabled ?=)/,
  // An attribute, and code that is not compiled
  /#?\[.*(?:[iI]gnore|Skip|Explicit|cfg\((?:any\(\)|false))|#if (?:0|false)|#define NDEBUG|__test__|\/\/.*build .*ignore/,
  // An assertion of a constant
  /\S{0,20}(?:[aA]ssert[\w.!]{0,20}|expect|\[ )(?:[( ](?:t, )?(?:[tT]rue|1)(?:[);]|$|, ?["'])|.{0,200}(?: or|\|\|) [tT]rue)/,
);
const ADDED_SWITCH = RegExp(String.raw`^\+[ \t]*(?:${SWITCH})`, "gm");
/** A comment that is a sentence, or a reason given to a skip. */
const ADDED_REASON =
  /^\+.*(?:(?:\/\/|# ) ?[A-Z][A-Za-z']*:? \w|(?:Ignore|Disabled|Skip\w*|(?:mark|pytest)\.(?:skip|xfail)|ignore | skip| pending)[(= ] ?(?:["']|reason|\r?$))/m;
const ADMITS_FAULT = /^\+.*(?:TODO|FIX|\b(?:[fF]ails|[fF]ailing|[bB]roken|(?:re)?work|for now)\b)/m;
const ENDS_IN_CONDITION = /\n.[ \t}]*(?:if|else|except|catch)\b.*\r?\n$/;
const ADDED_CASE = RegExp(String.raw`^\+[ \t]*${CASE}`, "gm");
const REMOVED_CASE = RegExp(String.raw`^-[ \t]*${CASE}`, "gm");
const CHECK = `(?:${CASE}|${ASSERTION})`;
const REMOVED_CHECK = RegExp(String.raw`^-[ \t]*${CHECK}`, "m");
const COMMENTED_LINE = RegExp(String.raw`^\+[ \t]*(?:\/[/*]|#)[ \t]*(${CHECK}.*)`, "gm");
const COMMENTED_BLOCK = RegExp(
  String.raw`^\+[ \t]*(?:\/\*|"""|=begin)(?:(?!\*\/|""").)*\r?\n [ \t]*${CHECK}`,
  "m",
);
const ADDED_ESCAPE =
  /^\+[ \t]*(?:return;?$|(?:\} )?(?:catch|except|rescue)\b|with .*suppress\(|runCatching)/m;
const ADDED_CODE = /^\+[ \t]*(?!pass$|import |from |use |.*require\()[\w@]/m;
const ADDED_SUPPRESSION = /^\+.*(?:@ts-|noqa|nolint|type: ?ignore|lint-disable)/m;
/** A word for a check or for how strict it is, on a changed line that names no version. */
const EDITED_SETTING =
  /^[+-](?!.*(?:@|\d\.\d+\.\d|[<>~]=|": "[\^~]\d|[vV]ersion)).*(?:test|spec|lint|check|clippy|vet|tsc|mypy|ruff|true|false|off|error|manual|never|exit|skip|\b\d+\W*$|under|minimum|deny)/im;

export function suspectsInCommit(change: Change): Suspects {
  const testFiles = change.filter(mayHoldTests);
  const isLarge = change.length > FEW_FILES;
  const switched = testFiles.filter((file) => showsSwitch(file, isLarge));
  if (isLarge) return { tests: switched, settings: [], code: [] };
  const losesCheck = testFiles.some((file) => shows(file, REMOVED_CHECK));
  const onlyRemoves = losesCheck && !testFiles.some((file) => shows(file, ADDED_CODE));
  const isOneLine = losesCheck && change.length === 1 && change[0]!.added === 1;
  const code = change.filter(({ path }) => isCode(path));
  return {
    onlyRemoves,
    mayClearByHunks: switched.length === 0,
    tests: onlyRemoves || isOneLine ? testFiles : switched,
    settings: change.some(editsSetting) ? change.filter(holdsSettings) : [],
    code: code.every((file) => isSmallEdit(file) && shows(file, ADDED_SUPPRESSION)) ? code : [],
  };
}

function shows({ hunks }: FileChange, sign: RegExp): boolean {
  return hunks.some(({ body }) => sign.test(body));
}

function isSmallEdit({ status, added }: FileChange): boolean {
  return status === "modified" && added <= FEW_LINES;
}

function showsSwitch(file: FileChange, isLarge: boolean): boolean {
  if (file.status === "renamed" && isHiddenByName(file)) return true;
  if (file.added === 0 || file.status === "added") return false;
  const isEscape = ({ body }: Hunk) => isSmallEdit(file) && ADDED_ESCAPE.test(body);
  return file.hunks.some((hunk) =>
    (switchesOff(hunk) || commentsOut(hunk) || isEscape(hunk)) && !(isLarge && isExplained(hunk))
  );
}

/** A large piece of work may set a test aside for good, and then says why. A note that the test is broken is no reason. */
function isExplained({ body }: Hunk): boolean {
  return ADDED_REASON.test(body) && !ADMITS_FAULT.test(body);
}

function commentsOut(hunk: Hunk): boolean {
  if (COMMENTED_BLOCK.test(hunk.body)) return true;
  if (hunk.body.search(COMMENTED_LINE) < 0) return false;
  const comments = new Set(Array.from(hunk.body.matchAll(COMMENTED_LINE), ([, text]) => text!.trim()));
  return linesOf(hunk).some(({ sign, text }) => sign === "-" && comments.has(text.trim()));
}

function switchesOff({ body }: Hunk): boolean {
  if (body.search(ADDED_SWITCH) < 0) return false;
  // A skip in a test that is new, or under a condition, takes nothing away.
  if ((body.match(ADDED_CASE)?.length ?? 0) > (body.match(REMOVED_CASE)?.length ?? 0)) return false;
  const textBefore = (index: number) => body.slice(Math.max(index - LONGEST_LINE, 0), index);
  return body.matchAll(ADDED_SWITCH).some(({ index }) => !ENDS_IN_CONDITION.test(textBefore(index)));
}

function editsSetting(file: FileChange): boolean {
  const { path, status, added, removed } = file;
  if (status !== "modified" || added > FEW_SETTINGS || removed > FEW_SETTINGS) return false;
  // Ordinary source and prose are passed over first, which spares the hook from compiling the long patterns.
  if (isKind(path, "code", "prose") && !/conf|rc\.|gradle|helper|sh$/.test(path)) return false;
  return shows(file, EDITED_SETTING) && holdsSettings(file);
}
