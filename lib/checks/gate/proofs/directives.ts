// Which comments a tool may obey: all that are not prose, and the switches that are spelled in plain words.
import { alternatives } from "../../../alternatives.ts";
import { wordSet } from "../../../change/kinds.ts";
import { innerText, type Token } from "../../../syntax/token.ts";
import { isProse } from "./prose.ts";

/** These count anywhere in a comment. */
const TOOL_WORDS = RegExp(
  alternatives(
    // Linters, formatters, type checkers, and tools for coverage and security.
    /\b(?:[et]s|js|ox|style|py|swift|kt|c?pp|deno-|no)[lh]int|\b(?:prettier|biome|rome|oxfmt|dprint|deno-\w+|istanbul|rubocop|shellcheck|phpcs|phpstan|psalm|checkstyle|resharper|clang-format|spotless|pyright|mypy|pytype|pyre|ruff|flake8|isort|yapf|cbindgen|rustfmt|cspell|codespell|gitleaks|trufflehog|jevet|codeql|lgtm|coverity|iwyu|skipcq|pythran)\b/,
    /\bno-?(?:qa|sec|sonar|pmd|cov|sem|semgrep|inspection|doc|check|proto)\b|\b(?:pragma|lcov_|gcovr_|grcov|fmt: |type: ?ignore)|\bfall(?:s|ing)?[ -]?thr|^\W{0,9}no (?:default|break)\b/,
    // Bundlers, interpreters and editors.
    /webpack\w+:|source(?:mapping)?url|__\w+__|coding\s{0,99}[:=]|-\*-|\b(?:vim?|ex):|^\W{0,9}= ?require|<\/script|\{[{%]|<%|\[\[\[/,
    // Compilers find these anywhere, even between backticks.
    /@(?:internal|jsx|preserve)/,
    // Legal notices, and the marks of generators.
    /\b(?:spdx|copyright|licen[cs]ed?\b)|\b(?:auto-?|code )generated|^\W{0,9}generated\b|\b(?:do not|don't) (?:edit|remove|modify|delete|change|touch)/,
  ),
  "im",
);

/** Many tools also find their switch after a sentence, or on a later line. */
const LATE_SWITCH = /(?:: |\w-|code )(?:ignore|skip|disable|suppress)\b|[A-Z]-O(?:N|FF)\b/;

/** These count at the start of a comment. */
const SWITCH_SHAPES = [
  /^(?:unordered output:|keep sorted)/i,
  /^(?!(?:we|to|and|so|just|it|not|will|can|should|always|don't|only|then|they)\b)\S+[ -](?:(?:dis|en)able|ignore|skip|restore|suppress|allow|expect|o(?:n|ff)\s*$)/i,
  /^(?:globals?|exported|import|export|extern|line|(?:end ?)?region|want|BEGIN|END|START|STOP|ANCHOR\w*|ERROR|CHECK|RUN)\b/,
  // A marker that a script looks for: one word with a sign in it, or capitals alone; or a name such as `i18n` or `removeIf(x)`.
  /^[a-z]+[A-Z\d]\w*(?:\(\w+\))?\s*$/,
  /^(?:\w+[-_.][-\w.]*\w|[A-Z][A-Z\d_ -]+)\s*$/,
];

const TAG = /(?<![\w`])@([A-Za-z_][\w-]*)(?![\w-]*\/)/g;
/** Only pages of documentation show these. */
const PAGE_TAGS = wordSet(
  `author brief code default defaultValue example exception experimental inheritDoc link
  linkcode linkplain literal note param property remarks return returns see since throws tparam typeParam`,
);
/** Here the types in tags are checked, or read as the program runs. */
const TYPED_BY_TAGS = wordSet("javascript php ruby");

/** Outside documentation, a line that starts so may be meant for a preprocessor. */
const HEADING = /^ ?#+ (?=[A-Z][a-z])/;

/** What makes a directive or code of a comment in one language. */
const BY_LANGUAGE: Record<string, RegExp> = {
  go: /^\/\/\S|^\/\*line /,
  java: /\\u/,
  c: /\\[ \t]{0,99}$/m,
  cpp: /\\[ \t]{0,99}$/m,
  ruby: /^=begin|\\$/,
  // A script may be a template, as Terraform's are.
  shell: /^#[A-Z]|[`\\]|[$%]\{/,
};

/** `keepsTags` says that the change leaves every tag as it was, so that no type in one can have changed. */
export function isDirective(comment: Token, language: string, { keepsTags = false } = {}): boolean {
  const inner = innerText(comment);
  // Rust's doc comments are Markdown, in which only a few tools look for anything.
  if (comment.kind === "doc" && language === "rust") {
    return /cbindgen|spdx|copyright|jevet|gitleaks/i.test(inner);
  }
  if (BY_LANGUAGE[language]?.test(comment.text) || TOOL_WORDS.test(inner) || comment.text.startsWith("/*!")) {
    return true;
  }
  // C#'s are XML, so their lines start with a sign.
  if (comment.kind === "doc" && language === "csharp") return /<include\b/.test(inner);
  const isPageTag = (name: string) =>
    name === "link" || (PAGE_TAGS.has(name) && (keepsTags || !TYPED_BY_TAGS.has(language)));
  if (inner.matchAll(TAG).some(([, name]) => !isPageTag(name!))) return true;
  // What follows the first tag of a doc comment belongs to the tags.
  const [words = ""] = comment.kind === "doc" ? inner.split(/^[ \t*]{0,99}(?:@|```)/m, 1) : [inner];
  const mayHaveHeadings = language === "go" || comment.kind === "doc";
  const lines = words.split("\n").map((line) => line.replace(/^\s*\*(?!\S)/, ""))
    .map((line) => mayHaveHeadings ? line.replace(HEADING, "") : line);
  if (/^[ \t*]{0,99}[#%!$=+]/m.test(inner.slice(words.length))) return true;
  const first = words.replace(/^[\s*]+/, "").split("\n", 1)[0]!.slice(0, 500);
  return !lines.every(isProse) || LATE_SWITCH.test(inner) || SWITCH_SHAPES.some((shape) => shape.test(first));
}

/** Tools that turn ordinary comments into schemas, validators or an API's description. */
export const COMMENT_READERS: Record<string, readonly string[]> = {
  typescript: `-schema" ts-json-schema-generator ts-to-zod introspectComments "tsoa" "typia" "jsii"`
    .split(" "),
  go:
    "controller-gen AddGoComments openapi-gen swaggo/swag go-swagger ParseComments go/doc -linecomment go-enum"
      .split(" "),
  csharp: ["IncludeXmlComments", "NSwag", "AspNetCore.OpenApi", "ConsoleAppFramework"],
  rust: ["displaydoc"],
  ruby: ["method_source"],
  python: ["getsource", "getcomments"],
  java: ["therapi", "getDocComment"],
  php: [
    "getDocComment",
    "swagger-php",
    "nelmio/api-doc",
    "api-platform",
    "dedoc/scramble",
    "knuckleswtf/scribe",
  ],
};
