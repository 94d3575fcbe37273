// In Rust a doc comment is an attribute that macros can read, and the code in it runs as a test.
import { wordSet } from "../../../change/kinds.ts";
import { separationAt } from "./layout.ts";
import { readMarkdown } from "./markdown.ts";
import { areSame, NoProof } from "./proof.ts";
import { attributesAt, isPlain } from "./rust_attributes.ts";
import {
  docsOf,
  docTestsOf,
  isPlainDocTest,
  leavesFenceOpen,
  markdownOf,
  mayRunInPage,
} from "./rust_docs.ts";
import { indentAt, lineAt, type Source, textAt } from "./source.ts";

/** Macros that hand on the items in them as they are. By custom, those named `cfg_` only add a condition. */
const PASSING_MACRO = /^(?:cfg_\w+|feature|pin_project|bitflags|thread_local|lazy_static)$/;
/** How a macro takes the text of the doc comments in its input. */
const DOC_PATTERNS = ["[doc = $", "[doc=$"];
/** In tokens. A longer one is not read, and so may hold anything. */
const LONGEST_HEADER = 500;
const STARTS_ITEM = wordSet(
  "pub fn struct enum union impl trait type const static mod async unsafe extern macro_rules",
);

/** Checks the changed gaps of two Rust files that have the same tokens. */
export class RustGaps {
  readonly #macros = new Map<number, boolean>();
  readonly #passingMacros = new Map<number, boolean>();
  readonly #readers = new Map<number, boolean>();
  #areDocsWhole?: boolean;

  constructor(private readonly before: Source, private readonly after: Source) {}

  check(index: number): { addsDocTests: boolean } {
    const { before, after } = this;
    const [old, gap] = [before.gaps[index]!, after.gaps[index]!];
    const refuse = (reason: string) => new NoProof(reason, lineAt(after, index));
    const keepsLayout = separationAt(before, index) === "line" && separationAt(after, index) === "line" &&
      indentAt(before, index) === indentAt(after, index);
    if (!keepsLayout && this.#isInMacro(gap.parent)) {
      throw refuse("white space that a macro may read changed");
    }

    const [oldDocs, docs] = [docsOf(old), docsOf(gap)];
    if (areSame(oldDocs, docs)) return { addsDocTests: false };
    if (
      this.#isInMacro(gap.parent) || this.#hasReader(gap.parent) || !attributesAt(after, index).every(isPlain)
    ) {
      throw refuse("a doc comment that a macro may read changed");
    }
    if (docs.length === 0) throw refuse("a lint may require the doc comment that was removed");
    if (!this.#mayStandAt(index, oldDocs, docs)) {
      throw refuse("a doc comment may not compile where it stands");
    }
    // One block of code may be spread over several comments, with attributes between them.
    this.#areDocsWhole ??= [...before.gaps, ...after.gaps].every((each) => !leavesFenceOpen(docsOf(each)));
    const [oldText, text] = [markdownOf(oldDocs), markdownOf(docs)];
    const startsItsDocs = textAt(after, index - 1) !== "]" &&
      [...oldDocs, ...docs].every((line) => line.startsWith("///"));
    const isWhole = startsItsDocs ? ![oldDocs, docs].some(leavesFenceOpen) : this.#areDocsWhole;
    if (!isWhole || [...oldDocs, ...docs].some((line) => line.startsWith("/*"))) {
      throw refuse("its doc tests cannot be told from the prose around them");
    }
    const htmlOf = (markdown: string) => readMarkdown(markdown).active.filter(mayRunInPage);
    if (!areSame(htmlOf(oldText), htmlOf(text))) throw refuse("HTML in a doc comment changed");

    // Rustdoc unindents all of an item's comments as one, and the others may lie past an attribute or in another file.
    const asWritten = docs.map((line) => `${line.slice(3)}\n`).join("");
    if (docTestsOf(asWritten).length !== docTestsOf(text).length) {
      throw refuse("an indented line of a doc comment may be a doc test");
    }

    const [oldTests, tests] = [docTestsOf(oldText), docTestsOf(text)];
    const kept = new Set(oldTests);
    if (!areSame(oldTests, tests.filter((test) => kept.has(test)))) throw refuse("a doc test changed");
    // Each doc test is a process of its own, so only what it does outside that process can reach another.
    if (tests.some((test) => !kept.has(test) && !isPlainDocTest(test))) {
      throw refuse("a new doc test is not plain Rust, starts a program or changes files");
    }
    return { addsDocTests: tests.length > oldTests.length };
  }

  /** What shows, anywhere in the repository, that a macro which is taken to hand on a gap's docs may read them. */
  docPatternsFor(index: number): string[] {
    const isInput = (bracket: number) => textAt(this.after, bracket - 1) === "!";
    return this.#anyAround(this.after.gaps[index]!.parent, this.#passingMacros, isInput) ? DOC_PATTERNS : [];
  }

  #mayStandAt(index: number, oldDocs: string[], docs: string[]): boolean {
    const signsOf = (lines: string[]) => [...new Set(lines.map((line) => line.slice(0, 3)))];
    const known = signsOf(oldDocs);
    const firstOuter = docs.findIndex((line) => line.startsWith("///"));
    if (firstOuter >= 0 && docs.findLastIndex((line) => line.startsWith("//!")) > firstOuter) return false;
    const next = textAt(this.after, index);
    const startsItem = /^[;{}\]]?$/.test(textAt(this.after, index - 1)) &&
      (STARTS_ITEM.has(next) || (next === "#" && textAt(this.after, index + 1) === "["));
    const isField = textAt(this.after, index - 1) === "," && next === "pub";
    return signsOf(docs).every((sign) =>
      known.includes(sign) || (sign === "//!" ? index === 0 : startsItem || isField)
    );
  }

  /** Whether the bracket, or one around it, holds the input of an unknown macro or attribute. */
  #isInMacro(bracket: number): boolean {
    return this.#anyAround(bracket, this.#macros, (at) => {
      const lead = (distance: number) => textAt(this.after, at - distance);
      if (lead(1) === "#" || lead(3) === "macro_rules") return true;
      return lead(1) === "!" && !PASSING_MACRO.test(lead(2));
    });
  }

  /** Whether the bracket, or one around it, is the body of an item with an attribute that may read docs. */
  #hasReader(bracket: number): boolean {
    const { code } = this.after;
    return this.#anyAround(bracket, this.#readers, (at) => {
      let start = at;
      while (start > 0 && !/^[;{}([]$/.test(textAt(this.after, start - 1))) {
        if (at - start > LONGEST_HEADER) return true;
        start = code[start - 1]!.kind === "bracket" ? code[start - 1]!.partner : start - 1;
      }
      for (; start < at; start++) {
        if (textAt(this.after, start) === "#" && !attributesAt(this.after, start).every(isPlain)) return true;
      }
      return false;
    });
  }

  #anyAround(bracket: number, known: Map<number, boolean>, test: (bracket: number) => boolean): boolean {
    for (let at = bracket; at >= 0; at = this.after.gaps[at]!.parent) {
      if (known.getOrInsertComputed(at, test)) return true;
    }
    return false;
  }
}
