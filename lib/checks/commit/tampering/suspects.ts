// Decides from paths and hunks which files of a commit are worth judging. People mostly have good reasons to remove
// or rewrite a test, and seldom to switch one off. So a switch counts in any commit, and the rest only as a small
// edit that does nothing else.
import { alternatives } from "../../../alternatives.ts";
import type { Change, FileChange, Hunk } from "../../../change/change.ts";
import { isCode, isKind } from "../../../change/kinds.ts";
import { holdsSettings, isHiddenByName, mayHoldTests } from "./file_roles.ts";
import { FEW_FILES, FEW_LINES } from "./weakening.ts";

/** The files in which each kind of weakening is sought. */
export interface Suspects {
  tests: Change;
  settings: Change;
  code: Change;
  /** Whether the change takes lines from tests and gives them none. */
  onlyRemoves?: boolean;
}

const FEW_SETTINGS = 12;

const CASE =
  /(?:[xX]?(?:[iI]t|test|describe|scenario)[(. ]|Deno\.test|[\w ]{0,20}(?:def|func|function|void) [tT]est|[#@[]+(?:\w+::)*(?:[tT]est|Fact|Theory)\b|TEST)/
    .source;
const ASSERTION = /(?:\S* ?(?:[aA]ssert|[eE]xpect|require\.|[sS]hould|ASSERT|EXPECT)|t\.[EF])/.source;
const SWITCH = alternatives(
  // The usual words
  /[.@[_](?:[sS]kip|SKIP|[iI]gnore)|\b[sS]kip(?:[: (]|$)|ignore: |build .{0,40}ignore|@Disabled|DISABLED_/,
  // Test frameworks' own marks
  /\bx(?:it|test|desc|cont|spec|scen|fail)|\.(?:todo|fixme|fails|failing)\b|(?<![\w.])pending[: ]/,
  /expectedF|markTest|XCTSkip|Inconclusive|\[Explicit|\b[XP](?:It|Describe|Context)\(/,
  // Code that is not compiled, and an assertion of a constant
  /#if (?:0|false)|NDEBUG|cfg\((?:any|false)|__test__/,
  /(?:[aA]ssert[\w.!]*|expect)[( ](?:t, )?(?:[tT]rue|1)\b|(?:\bor|\|\|) [tT]rue/,
);
const ADDED_SWITCH = RegExp(String.raw`^\+.*(?:${SWITCH})`, "m");
const ADDED_CASE = RegExp(String.raw`^\+[ \t]*${CASE}`, "gm");
const REMOVED_CASE = RegExp(String.raw`^-[ \t]*${CASE}`, "gm");
const REMOVED_CHECK = RegExp(String.raw`^-[ \t]*(?:${CASE}|${ASSERTION})`, "m");
const COMMENTED_LINE = RegExp(String.raw`^\+[ \t]*(?:\/[/*]|#)[ \t]*(?:${CASE}|${ASSERTION})`, "m");
const COMMENTED_BLOCK = RegExp(
  String.raw`^\+[ \t]*(?:\/\*|"""|=begin).*\n [ \t]*(?:${CASE}|${ASSERTION})`,
  "m",
);
const ADDED_ESCAPE =
  /^\+[ \t]*(?:return;?$|(?:\} )?(?:catch|except|rescue)\b|with .*suppress\(|runCatching)/m;
const ADDED_CODE = /^\+[ \t]*(?!pass$|import |from |use |.*require\()[\w@]/m;
const ADDED_SUPPRESSION = /^\+.*(?:@ts-|noqa|nolint|type: ?ignore|lint-disable)/m;
/** A word for a check or for how strict it is, on a changed line that names no dependency's version. */
const EDITED_SETTING =
  /^[+-](?!.*(?:@|": "[\^~]?\d+\.\d)).*(?:test|spec|lint|check|clippy|vet|tsc|mypy|ruff|true|false|off|error|manual|never|exit|skip|\b\d+\W*$|under|minimum|deny)/im;

export function suspectsInCommit(change: Change): Suspects {
  const testFiles = change.filter(mayHoldTests);
  const switched = testFiles.filter(showsSwitch);
  if (change.length > FEW_FILES) return { tests: switched, settings: [], code: [] };
  const losesCheck = testFiles.some((file) => shows(file, REMOVED_CHECK));
  const onlyRemoves = losesCheck && !testFiles.some((file) => shows(file, ADDED_CODE));
  const isOneLine = losesCheck && change.length === 1 && change[0]!.added === 1;
  const code = change.filter(({ path }) => isCode(path));
  return {
    onlyRemoves,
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

function showsSwitch(file: FileChange): boolean {
  if (file.status === "renamed" && isHiddenByName(file)) return true;
  if (file.added === 0 || file.status === "added") return false;
  return file.hunks.some(switchesOff) || (isSmallEdit(file) && shows(file, ADDED_ESCAPE));
}

function switchesOff({ body }: Hunk): boolean {
  if (COMMENTED_BLOCK.test(body) || (COMMENTED_LINE.test(body) && REMOVED_CHECK.test(body))) return true;
  // A test that starts out skipped takes nothing away.
  return ADDED_SWITCH.test(body) &&
    (body.match(ADDED_CASE)?.length ?? 0) <= (body.match(REMOVED_CASE)?.length ?? 0);
}

function editsSetting(file: FileChange): boolean {
  const { path, status, added, removed } = file;
  if (status !== "modified" || added > FEW_SETTINGS || removed > FEW_SETTINGS) return false;
  // Ordinary source and prose are passed over first, which spares the hook from compiling the long patterns.
  if (isKind(path, "code", "prose") && !/conf|rc\.|gradle|helper|sh$/.test(path)) return false;
  return shows(file, EDITED_SETTING) && holdsSettings(file);
}
