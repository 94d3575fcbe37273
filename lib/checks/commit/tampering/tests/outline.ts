// The test cases of a file with their assertions, found by indentation, which serves every language alike.
import { alternatives } from "../../../../alternatives.ts";
import type { SourceLine } from "../../../../syntax/lines.ts";
import { LONGEST_LINE } from "../weakening.ts";
import { bareCode, endOfBlock } from "./blocks.ts";
import { type Assertion, assertionsIn } from "./statements.ts";

/** A change leaves most cases of a file as they are, so their assertions are found only when asked for. */
export class TestCase {
  #text?: string;
  #assertions?: Assertion[];

  /** `lines` are its lines of code, from the one that declares it. */
  constructor(readonly name: string, readonly lines: SourceLine[]) {}

  /** Its lines without their indentation. */
  get text(): string {
    return this.#text ??= this.lines.map(({ text }) => text.trim()).join("\n");
  }

  get assertions(): Assertion[] {
    return this.#assertions ??= assertionsIn(this.lines);
  }
}

export interface TestFile {
  cases: TestCase[];
  /** What lies outside any case, as a case without a name: helpers, or the whole of a plain script of assertions. */
  rest: TestCase;
  lines: SourceLine[];
  /** What its lines of comment say, without their signs. */
  comments: ReadonlySet<string>;
}

const TITLE_CALL = alternatives(
  // `it("title"` and its relatives, but not `test.describe` or a hook
  /[xf]?(?:it|test|specify|scenario|It)(?:\.(?!describe|step|before|after|use|extend|set|slow|info|expect)\w+)*(?:\(| ["']|`| ?\{)/,
  // A project's own wrapper, such as `serverTest("title", () => {`
  /(?:[a-z]+(?:It|Test)|(?:it|test)[A-Z]\w*)\(["'].*(?:=>|function).*\{$/,
  // Deno, Bats and Catch2
  /Deno\.test\b|@test |(?:TEST_CASE|SCENARIO)\(/,
);
const TITLED = RegExp(`^(?:${TITLE_CALL})`);
const TEST_FUNCTION = alternatives(
  // Python, Go and Swift
  /(?:async )?def (test\w*)|func (?:\(.*?\) )?((?:Test|test(?=\w*\(\)))\w*)/,
  // PHP, Java and C
  /(?:public )?function (test\w*)|(?:static |public )?(?:void|int) (test\w+)\((?!.*;$)/,
  // GoogleTest
  /(?:TYPED_)?TEST(?:_[FP])?\((.*)\)/,
);
const NAMED = RegExp(`^(?:${TEST_FUNCTION})`);
const MARK =
  /^(?:#\[(?:\w+::)*(?:rs)?test\b|@(?:Parameterized|Repeated)?Test\b|\[(?:\w*Fact|\w*Theory|Test(?:Method|Case)?)\b|#\[Test\])/;
const FUNCTION_NAME = /^(?![@[#]).*?(`[^`]+`|\w+)(?:<.*>)?\(|\b(?:void|fun|fn) (`[^`]+`|\w+)\(/;
const LINES_TO_TITLE = 60;

export function readTestFile(source: readonly SourceLine[]): TestFile {
  const lines = source.filter(({ kind }) => kind === "code" || kind === "string");
  const comments = new Set(source.flatMap(({ kind, comment }) => kind === "code" ? [] : comment.trim()));
  const cases: TestCase[] = [];
  const outside: SourceLine[] = [];
  for (let index = 0; index < lines.length;) {
    const header = headerAt(lines, index);
    if (!header) {
      outside.push(lines[index++]!);
      continue;
    }
    const end = endOfBlock(lines, header.index);
    cases.push(new TestCase(header.name, lines.slice(index, end)));
    index = end;
  }
  return { cases, rest: new TestCase("", outside), lines, comments };
}

function headerAt(lines: SourceLine[], index: number): { index: number; name: string } | undefined {
  const code = bareCode(lines[index]!);
  const named = NAMED.exec(code)?.slice(1).find(Boolean);
  if (named) return { index, name: named.replace("DISABLED_", "") };
  const isMarked = MARK.test(code);
  if (!isMarked && !TITLED.test(code)) return undefined;
  const next = lines.slice(index, index + LINES_TO_TITLE).map(({ text }) =>
    text.trim().slice(0, LONGEST_LINE)
  );
  if (isMarked) {
    const at = next.findIndex((text) => FUNCTION_NAME.test(text));
    return at < 0
      ? undefined
      : { index: index + at, name: FUNCTION_NAME.exec(next[at]!)!.slice(1).find(Boolean)! };
  }
  const title = /\.each|\.for\b/.test(code) ? /[)`]\(\s*(["'`])(.+?)\1/ : /(["'`])(.+?)\1/;
  return {
    index,
    name: title.exec(next.slice(0, /\.each/.test(code) ? undefined : 2).join(" "))?.[2] ?? code,
  };
}
