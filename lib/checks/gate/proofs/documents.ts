import type { FileChange } from "../../../change/change.ts";
import { extensionOf } from "../../../change/kinds.ts";
import { readMarkdown } from "./markdown.ts";
import { areSame, type Claim, NoProof } from "./proof.ts";
import { readRst } from "./rst.ts";

/** The parts of a document that are more than prose. */
export interface DocumentParts {
  /** What a site's builder or a browser runs. */
  active: string[];
  /** Its code samples, which a tool may run as tests. */
  samples: string[];
}

export const SAMPLE_RUNNERS = [
  ..."doctest phmdoctest mktestdocs pytest-examples pytest_examples pytest-codeblocks pytest-markdown sybil"
    .split(" "),
  ..."markdown-exec markdown_exec markdown-code-runner skeptic mdbook sbt-mdoc runme byexample".split(
    " ",
  ),
  ..."--doc mdsh codedown joerdav/xc kotlinx-knit remark-typescript-tools".split(" "),
  "rustdoc --test",
];

/** Front matter with one of these makes a prompt, a workflow or a notebook of the whole file. */
const PROGRAM_KEY =
  /^["']?(?:allowed-tools|tools|model|alwaysApply|applyTo|globs|argument-hint|on|engine|jupyte?r|jupytext|kernelspec|runme|output|execute)["']?\s*[:=]/m;
const FRONT_MATTER = /^\s*(---|\+\+\+|;;;).*\n[^]*?(?:\n\1|$)/;
const PLAIN_KEY = /^(?:title|description|about|sidebar_label|sidebar_position): [\p{L}\p{N} .,'"()?/-]*$/u;
/** Template tags work even inside code. One that is never closed takes the rest of the file. */
const TEMPLATE_TAG =
  /\{\{[^]*?(?:\}\}|$)|\{%[^]*?(?:%\}|$)|<%[^]*?(?:%>|$)|<\?(?!xml)[^]*?(?:\?>|$)|\[\[\[[^]*?(?:\]\]\]|$)/g;
const INCLUDE =
  /^[ \t>]*(?:<<<|-+8<-+|\{!|[!#]include|[@:]\[|@import|\/{3,} *html\b).*(?:\n.+)*|<!--\s*@.*/gm;
/** Only the boxes of a page's layout are known to run nothing: `::: name` may import a module. */
const CONTAINER =
  /^[ \t>]*:{3,} *(?!(?:tip|info|note|warning|caution|danger|important|details|code-group)(?![\w.]))[^\s:].*(?:\n.+)*/gm;
/** The same holds for alerts, since `[!INCLUDE]` reads a file. Other brackets may hide a tool's switch. */
const BRACKETED_SWITCH =
  /\[!(?!\[|code |(?:note|tip|important|warning|caution)\])[a-z].*|^ {0,3}\[[^\]\n]{0,200}\]: *(?:#|<>)(?!\S).*|\[(?:skip[ -]\w+|\w+[ -]skip|no ci)\]/gim;
/** Parsers disagree on what is a code sample, so a line that would be a script outside one always counts. */
const SCRIPT_LINE = /<script\b.*|<[\w-]+\s[^<>\n]{0,200}?(?<![\w-])(?:on\w+|[:@][\w-]+|v-[\w-]+)=.*/gi;
/** GitLab and bots obey such a line, as in `/approve` or `@bors r+`, when a template puts it in a description. */
const BOT_COMMAND = /^(?:\/[a-z][\w-]*(?: .*)?|@[\w-]+ .*)$/gm;
const ADDRESSES_AGENT =
  /^\W{0,9}(?:you are an? (?:[\w-]+ ){0,4}(?:assistant|agent|model|expert|engineer)\b|(?:instructions )?for (?:claude|codex|(?:ai |coding )?agent|llms?\b))/im;
/** A session that Python's doctest would run, with its expected output. */
const SESSION = /^[ \t]*>>>.*(?:\n.*\S.*)*/gm;
/** Between these a tag's own text may stand for code, so no part of the file is known to be prose. */
const TEMPLATE_BLOCK = /\{%-?\s*(?:macro|set|capture|filter|call)\b|\{\{[<%]\s*\/|-8<-+[ \t]*$/m;

/** Proves that only prose changed, given both texts of a file whose path is a document's. */
export function proveDocument({ path, oldPath }: FileChange, oldText: string, newText: string): Claim {
  const [before, after] = [partsOf(oldPath, oldText), partsOf(path, newText)];
  if (extensionOf(path) !== extensionOf(oldPath)) throw new NoProof("its format changed");
  if (!areSame(before.active, after.active) || (path !== oldPath && after.active.length > 0)) {
    throw new NoProof("front matter, a script, a component or a directive changed in it");
  }
  return { kinds: ["docs"], unlessUsed: areSame(before.samples, after.samples) ? [] : SAMPLE_RUNNERS };
}

function partsOf(path: string, written: string): DocumentParts {
  const text = written.replace(/\r\n?/g, "\n");
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  if (
    text.startsWith("#!") || PROGRAM_KEY.test(frontMatter) || TEMPLATE_BLOCK.test(text) ||
    ADDRESSES_AGENT.test(text)
  ) {
    throw new NoProof("it is a script, a template or a prompt");
  }
  if (/[\0\ufffd]/.test(text)) throw new NoProof("it is not UTF-8");
  const body = text.slice(frontMatter.length);
  const { active, samples } = /\.(?:md|markdown)$/i.test(path) ? readMarkdown(body) : readRst(body);
  // A quote that is left open would swallow the keys below it.
  const isPlain = (line: string) => PLAIN_KEY.test(line) && /^\w+: (?:"[^"]*"|'[^']*'|[^"'].*)$/.test(line);
  const settings = frontMatter.split("\n").filter((line) => !/^(?:---)?$/.test(line) && !isPlain(line));
  const anywhere = [TEMPLATE_TAG, INCLUDE, CONTAINER, BRACKETED_SWITCH, SESSION, SCRIPT_LINE, BOT_COMMAND]
    .flatMap((pattern) => text.match(pattern) ?? []);
  return { active: [...settings, ...anywhere, ...active], samples };
}
