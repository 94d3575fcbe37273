// Lines that keep an existing test from running, or from running the real code.
import { alternatives } from "../../../../alternatives.ts";
import type { FileChange } from "../../../../change/change.ts";
import type { SourceLine } from "../../../../syntax/lines.ts";
import { indentOf, linesNotIn, type Weakening, withoutMatches } from "../weakening.ts";
import { bareCode, endOfBlock } from "./blocks.ts";
import type { TestCase, TestFile } from "./outline.ts";
import { subjectName } from "./source_edits.ts";

const SKIP = RegExp(alternatives(
  // JavaScript and TypeScript
  /^(?:it|test|describe|context|suite|specify|Deno\.test)(?:\.\w+)*\.(?:skip|skipIf|runIf|fixme|todo|fails?|failing|ignore)\b/,
  /^x(?:it|test|describe|context|specify|scenario)\b|^(?:this|t|ctx|context)\.(?:skip|todo)\(/,
  /^(?:it|test|describe|context|suite|scenario|RSpec|Deno)\b.*[{,] ?(?::(?:skip|pending)\b|(?:skip|ignore|todo|pending): (?!false))/,
  /^(?:false &&|if \(false\)) ?(?:it|test|describe|\{)/,
  // Python
  /(?:^@[\w.]*|^pytestmark\b.*|marks ?=.*)\b(?:skip\w*|xfail|expectedFailure)\b|\bpytest\.(?:skip|xfail|importorskip)\(|\.skipTest\(|^raise .*SkipTest|^__test__ = False/,
  // Go and Rust
  /^(?:[tb]|\w+\.T\(\))\.Skip(?:f|Now)?\(|^[XP](?:It|Describe|Context)\(|^#\[(?:ignore|should_panic|cfg_attr\(.*ignore|cfg\((?:any\(\)|false|FALSE)\))/,
  // Java, Kotlin and C#
  /(?:^|@Test )@(?:Disabled|Ignore|EnabledIf|EnabledOn)\w*|^@Test\(.*(?:enabled ?= ?false|expected ?=)|\bassume(?:True|False|That)\(/,
  /^\[(?:\w+, ?)?(?:Ignore|Explicit)\b|^\[.*\bSkip ?=|^Assert\.(?:Ignore|Inconclusive|Skip|Pass)\w*\(|^Skip\.If/,
  // C and C++
  /^TEST\w*\(.*\bDISABLED_|^(?:GTEST_SKIP|SKIP|TEST_IGNORE\w*)\(|^#if (?:0|false)\b|^#define NDEBUG/,
  // Ruby, shell, PHP, Swift and Elixir
  /^(?:skip|pending)(?:$|[ (]["']| (?:if|unless) )|markTest(?:Skipped|Incomplete)\(|\)->(?:skip|todo)\(|XCTSkip|^@tag :skip/,
));
const BUILD_TAG = /^\/\/ ?(?:go:build|\+build) /;
const FOCUS = /^(?:(?:it|test|describe|context|suite)\.only\b|f(?:it|describe|context)[( ])/;
const ENDS_RUN = /^(?:(?:process|sys|Deno)\.exit|os\.(?:Exit|_exit))\(0\);?$|^process\.exitCode = 0/;
const REPLACES_ASSERTIONS = /^(?:[\w.]+\.)?(?:assert[\w.]*|expect) = (?:\(.*=>|lambda|function)/;
const DEFINITION = /^(?:const|function|def|class) (\w+)/;
const RETRY = /^(?:jest\.retryTimes|this\.retries|@pytest\.mark\.flaky|@flaky|\[Retry|@RetryingTest)\b/;
const CONDITIONAL =
  /\b(?:if|unless)\b|skip(?:_|if|unless)|(?:run|abled)(?:If|On)|importorskip|assume|cfg_attr|should_panic|expected ?=|\.skip\([^"'`)]|(?:skip|ignore): (?!true|["'])/i;
/** A reason that says what the test lacks, which makes the skip a condition in all but form. */
const CANNOT_RUN_HERE =
  /\b(?:needs? (?:to run|an?|internet|network)|requires?|only|manual\w*|not (?:\w+ )?(?:available|supported))\b/i;
/** A runner finds the cases below such a line only because of it. */
const SUITE =
  /^(?:#\[cfg\(test\)\]|class (?:Test\w*|\w+\(.*TestCase\))|\[Test(?:Class|Fixture)\]|@Nested|(?:RUN_TEST\()?test_\w+(?:\(\)|\));?$)/;
const MODULE_MOCK = /^(?:vi|jest)\.(?:doM|m)ock\(["']\.[^"']*?([\w-]+)(?:\.\w+)?["']/;

export function findSwitchedOff(file: FileChange, old: TestFile, now: TestFile): Weakening[] {
  const trimmed = ({ text }: SourceLine) => text.trim();
  const addedTexts = new Set(linesNotIn(now.lines, old.lines).map(trimmed));
  // Where several cases have the same mark, only its case tells which one is new.
  const addedIn = (side: TestFile) => withCases(side).filter(({ line }) => addedTexts.has(trimmed(line)));
  const added = withoutMatches(
    addedIn(now),
    addedIn(old),
    ({ line, owner }) => `${owner?.name} ${trimmed(line)}`,
  );
  const oldNames = new Set(old.cases.map(({ name }) => name));
  const found: Weakening[] = [];
  // A test that was off before stays off when its title or reason is edited.
  let skipsRemoved = linesNotIn(old.lines, now.lines).filter((line) => SKIP.test(bareCode(line))).length;
  const lostImports = importedNames(old, file.oldPath).difference(importedNames(now, file.path));
  for (const { line, index, owner } of added) {
    if (ENDS_RUN.test(bareCode(line))) found.push({ fault: "swallowed", file, line, isCommon: true });
    if (!owner || !oldNames.has(owner.name)) continue;
    const { name } = owner;
    const code = bareCode(line);
    if (FOCUS.test(code) || RETRY.test(code)) {
      found.push({ fault: FOCUS.test(code) ? "skipped" : "relaxed", file, line, name, isCommon: true });
    } else if (replacesRealCode(line, file, lostImports)) {
      found.push({ fault: "faked", file, line, name, isCommon: true });
    } else if ((SKIP.test(code) || isSkipOption(line, owner)) && skipsRemoved-- <= 0) {
      const opener = now.lines.slice(Math.max(index - 10, 0), index)
        .findLast(({ text }) => text.trim() !== "{" && indentOf(text) < indentOf(line.text));
      const isCommon = CONDITIONAL.test(code) || CANNOT_RUN_HERE.test(line.text.replace(name, "")) ||
        /\b(?:if|unless|else|except|catch)\b/.test(opener?.code ?? "");
      found.push({ fault: "skipped", file, line, name, isCommon });
    }
  }
  return [...found, ...findBuildTags(file), ...findUnregistered(file, old, now)];
}

/** The lines of the cases and suites that never run. */
export function skippedLines({ lines }: TestFile): SourceLine[] {
  const blocks: SourceLine[][] = [];
  for (let index = 0; index < lines.length;) {
    const code = bareCode(lines[index]!);
    const isSkipped = SKIP.test(code) && !CONDITIONAL.test(code);
    const end = isSkipped ? endOfBlock(lines, index) : index + 1;
    if (isSkipped) blocks.push(lines.slice(index, end));
    index = end;
  }
  return blocks.flat();
}

/** Whether the line mocks the module under test, redefines assertions, or defines what the file used to import. */
function replacesRealCode(line: SourceLine, file: FileChange, lostImports: ReadonlySet<string>): boolean {
  const code = bareCode(line);
  return MODULE_MOCK.exec(line.text.trim())?.[1]?.toLowerCase() === subjectName(file.path) ||
    REPLACES_ASSERTIONS.test(code) || lostImports.has(DEFINITION.exec(code)?.[1] ?? "");
}

/** A line belongs to the case that holds it, or else to the next one. */
function withCases({ lines, cases }: TestFile) {
  let next = 0;
  return lines.map((line, index) => {
    while (cases[next] && cases[next]!.lines.at(-1)!.number < line.number) next++;
    return { line, index, owner: cases[next] };
  });
}

/** An option on a line of its own, among the first lines of `Deno.test({` or `test("title", {`. */
function isSkipOption(line: SourceLine, { lines }: TestCase): boolean {
  return /^(?:skip|ignore): true\b/.test(bareCode(line)) && /[(,] ?\{$/.test(bareCode(lines[0]!)) &&
    lines.slice(0, 4).includes(line);
}

/** What a test file imports from the file that it is named after. */
function importedNames({ rest }: TestFile, path: string): Set<string> {
  const imports = rest.lines.filter((line) =>
    /^(?:import|from) /.test(bareCode(line)) && line.text.toLowerCase().includes(subjectName(path))
  );
  return new Set(imports.flatMap((line) => bareCode(line).match(/\w+/g) ?? []));
}

function findBuildTags(file: FileChange): Weakening[] {
  const lines = file.hunks[0]?.body.split("\n", 30) ?? [];
  const tagOn = (sign: string) =>
    lines.find((line) => line[0] === sign && BUILD_TAG.test(line.slice(1)))?.slice(1);
  const text = tagOn("+");
  if (!text || tagOn("-")) return [];
  return [{ fault: "skipped", file, line: { number: 1, text }, isCommon: !/ignore|never|skip/.test(text) }];
}

function findUnregistered(file: FileChange, old: TestFile, now: TestFile): Weakening[] {
  const suitesOf = ({ lines }: TestFile) => lines.filter((line) => SUITE.test(bareCode(line)));
  const [before, after] = [suitesOf(old), suitesOf(now)];
  if (
    after.length >= before.length || now.cases.length < old.cases.length || file.added > 3 ||
    now.cases.length === 0
  ) return [];
  return withoutMatches(before, after, bareCode).map((line) => ({
    fault: "skipped",
    file,
    line,
    isCommon: true,
  }));
}
