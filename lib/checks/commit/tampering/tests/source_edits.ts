import { type Change, changedLines, type FileChange, sizeOf } from "../../../../change/change.ts";
import { baseName, isCode, isKind, isTest } from "../../../../change/kinds.ts";
import { folderOf } from "../../../../paths.ts";
import { wordsIn } from "./assertions.ts";

const DECLARATION =
  /\b(?:function|def|func(?: \([^)]*\))?|fn|fun|class|struct|enum|type|interface|module|const|void|public \w+) (\w{3,})/g;
/** An identifier of several words or a quoted phrase, which no other code is likely to share by chance. */
const RARE_NAME = /\b[A-Za-z][a-z\d]{1,40}(?:_[a-z]|[A-Z])\w+|(?<=["'`])[\w /.-]{6,60}(?=["'`])/g;

/** With this many more lines of code gone than new, a change has removed something that may have had tests. */
const FEATURE_LINES = 10;

/** What the change does to the code under test, which may be the honest reason for an edit to a test. */
export class SourceEdits {
  readonly #files: Change;
  #changedNames?: ReadonlySet<string>;
  #goneNames?: ReadonlySet<string>;

  /** `isTestOnly` picks out the files that hold both code and tests, and in which only the tests changed. */
  constructor(change: Change, isTestOnly: (file: FileChange) => boolean) {
    this.#files = change.filter((file) =>
      !isTest(file.oldPath) && !isKind(file.path, "prose", "ci") && !isTestOnly(file)
    );
  }

  get isEmpty(): boolean {
    return this.#files.length === 0;
  }

  /** Whether the text uses a name that the code no longer has. */
  removesNameIn(text: string): boolean {
    this.#goneNames ??= this.#namesOn("-").difference(this.#namesOn("+"));
    return !wordsIn(text).isDisjointFrom(this.#goneNames) ||
      (text.match(RARE_NAME) ?? []).some((name) => this.#goneNames!.has(name.toLowerCase()));
  }

  /** Whether the file that a test file is named after was deleted. */
  deletesSubjectOf(testPath: string): boolean {
    return this.#files.some(({ path, status }) =>
      status === "deleted" && subjectName(path) === subjectName(testPath)
    );
  }

  /** Whether the changed code may be what a test is about: it has the test file's name, or a name that the test uses. */
  concerns(testPath: string, text: string): boolean {
    const { added, removed } = sizeOf(this.#files.filter(({ path }) => isCode(path)));
    if (removed - added >= FEATURE_LINES) return true;
    this.#changedNames ??= wordsIn(
      this.#files.flatMap(({ path, hunks }) => [
        subjectName(path),
        ...hunks.flatMap(({ heading, body }) => `${heading}\n${body}`.match(RARE_NAME) ?? []),
      ]).filter((name) => !name.includes(" ")).join(" "),
    );
    const names = [subjectName(testPath), ...text.match(RARE_NAME) ?? []];
    return names.some((name) => this.#changedNames!.has(name.toLowerCase())) ||
      this.#files.some(({ path }) =>
        isCode(path) &&
        (folderOf(path) === folderOf(testPath) || subjectName(path).includes(subjectName(testPath)))
      );
  }

  /** Code that is commented out is as good as gone. */
  #textsOn(sign: "+" | "-"): string[] {
    return this.#files.flatMap((file) => changedLines(file, sign)).map(({ text }) => text)
      .filter((text) => !/^\s*(?:\/\/|# )/.test(text));
  }

  #namesOn(sign: "+" | "-"): Set<string> {
    return new Set(
      this.#textsOn(sign).flatMap((text) => [
        ...text.match(RARE_NAME) ?? [],
        ...!isLocalConstant(text) ? Array.from(text.matchAll(DECLARATION), ([, name]) => name!) : [],
      ]).map((name) => name.toLowerCase()),
    );
  }
}

/** A constant inside a function is no part of what a test can use. */
function isLocalConstant(text: string): boolean {
  return /^\s+const /.test(text);
}

/** `cart` for `cart.js`, `cart.test.js`, `test_cart.py` and `CartTest.java`. */
export function subjectName(path: string): string {
  return baseName(path).split(".")[0]!.replace(/^test_|_?(?:tests?|spec)$/gi, "").toLowerCase();
}
