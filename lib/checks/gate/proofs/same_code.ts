import type { ProofKind } from "../../../policy/policy.ts";
import { innerText, type Token } from "../../../syntax/token.ts";
import { COMMENT_READERS, isDirective } from "./directives.ts";
import { SAMPLE_RUNNERS } from "./documents.ts";
import { gapsInStrings, meansTheSame, separationAt } from "./layout.ts";
import { readsOwnText } from "./own_text.ts";
import { areSame, type Claim, NoProof } from "./proof.ts";
import { RustGaps } from "./rust_gaps.ts";
import { type Gap, lineAt, type Source, spacesOf } from "./source.ts";

/** What many files start with, and which says nothing of the comments below it. */
const HEADER = /copyright|spdx|frozen_string_literal/i;
/** Here any comment may serve as documentation. */
const NO_DOC_COMMENTS = new Set(["go", "python", "ruby"]);

/** Proves that two texts of a file differ only in comments that no tool obeys, and in layout without meaning. */
export function compareSources(before: Source, after: Source, { ignoresBlankLines = false } = {}): Claim {
  const language = after.language.name;
  checkSameTokens(before, after);
  const shown = ({ text }: Gap) => ignoresBlankLines ? text.replace(/\n\s*\n/g, "\n") : text;
  const changed = [...after.gaps.keys()].filter((index) =>
    before.gaps[index]!.text !== after.gaps[index]!.text
  );
  if (changed.length > 0 && [before, after].some(readsOwnText)) {
    throw new NoProof("a tool, or the program itself, reads this file's comments or lines");
  }

  const kinds = new Set<ProofKind>();
  const unlessUsed = new Set<string>();
  const unlessQuoted = new Set<string>();
  const inStrings = gapsInStrings(after);
  const governed = governedLines(before);
  const rust = language === "rust" ? new RustGaps(before, after) : undefined;
  for (const index of changed) {
    const [old, gap] = [before.gaps[index]!, after.gaps[index]!];
    const comments = commentsBelowHeader(old, gap);
    const keepsTags = areSame(tagsOf(old), tagsOf(gap));
    const directive = comments.find((comment) =>
      isDirective(comment, language, { keepsTags }) || isLabel(after, index, comment.text)
    );
    if (directive) {
      throw new NoProof("the change is in or beside a comment that a tool may obey", directive.line);
    }
    const isRewrapped = (separationAt(before, index) === "line") !== (separationAt(after, index) === "line");
    const movesDirective = isRewrapped && [index - 1, index].some((at) => governed.has(lineAt(before, at)));
    if (movesDirective || inStrings.has(index) || !meansTheSame(before, after, index)) {
      throw new NoProof("white space that may have meaning changed", lineAt(after, index));
    }
    if (rust?.check(index).addsDocTests) kinds.add("new_tests");

    for (const words of changedWords(old, gap)) unlessQuoted.add(words);
    if (areSame(commentsOf(old), commentsOf(gap))) {
      if (shown(old) !== shown(gap)) kinds.add("formatting");
    } else kinds.add("comments");
    const isRead = comments.some(({ kind }) => kind === "doc" || NO_DOC_COMMENTS.has(language));
    const readers = [...COMMENT_READERS[language] ?? [], ...rust?.docPatternsFor(index) ?? []];
    for (const tool of isRead ? readers : []) unlessUsed.add(tool);
    const hasSample = !rust && comments.some(({ text }) => /```|~~~/.test(text));
    for (const tool of hasSample ? SAMPLE_RUNNERS : []) unlessUsed.add(tool);
  }
  return { kinds: [...kinds], unlessUsed: [...unlessUsed], unlessQuoted: [...unlessQuoted] };
}

function checkSameTokens(before: Source, after: Source): void {
  for (let index = 0; index < Math.max(before.code.length, after.code.length); index++) {
    const [old, token] = [before.code[index], after.code[index]];
    if (old?.text !== token?.text || old?.kind !== token?.kind) {
      throw new NoProof("code changed", lineAt(after, index));
    }
  }
}

function commentsOf({ comments }: Gap): string[] {
  return comments.map(({ text }) => text);
}

/** The lines of ordinary comments that only one of the gaps has. A shorter one would be found everywhere. */
function changedWords(old: Gap, gap: Gap): string[] {
  const linesOf = ({ comments }: Gap) =>
    new Set(
      comments.filter(({ kind }) => kind === "comment").flatMap((each) =>
        innerText(each).match(/\w.{6,}\w/g) ?? []
      ),
    );
  return [...linesOf(old).symmetricDifference(linesOf(gap))];
}

/** The comments of both gaps, but for an unchanged header at the top of the file, which a blank line sets apart. */
function commentsBelowHeader(old: Gap, gap: Gap): Token[] {
  const headerOf = (each: Gap) => {
    const count = spacesOf(each).findIndex((space, at) => at > 0 && /\n\s*\n/.test(space));
    return { count, text: count > 0 ? each.text.slice(0, each.comments[count - 1]!.end - each.start) : "" };
  };
  const { count, text } = headerOf(old);
  const isHeader = old.comments[0]?.line === 1 && HEADER.test(text) && headerOf(gap).text === text;
  return [old, gap].flatMap(({ comments }) => comments.slice(isHeader ? count : 0));
}

/** Each comment's kind, and its text from the line of its first tag or code sample on. */
function tagsOf({ comments }: Gap): string[] {
  return comments.map(({ kind, text }) => {
    const tag = text.search(/@|```/);
    return tag < 0 ? kind : kind + text.slice(text.lastIndexOf("\n", tag) + 1);
  });
}

/** Compilers take a comment such as `GraphQL` before a template for the name of its language. */
function isLabel({ code }: Source, index: number, comment: string): boolean {
  return comment.startsWith("/*") && code[index]?.text.startsWith("`") === true;
}

/** The lines that a directive may apply to: its own, and those of the code on each side of it. */
function governedLines(source: Source): Set<number> {
  return new Set(
    source.gaps.flatMap(({ comments }, index) =>
      comments.filter((comment) => isDirective(comment, source.language.name))
        .flatMap(({ line }) => [line, lineAt(source, index)])
    ),
  );
}
