// Signs, in the referring file and its path, that a reference is not meant to find its file here.
import { baseName, isKind } from "../../../../change/kinds.ts";
import type { Reference } from "../../../../syntax/imports/references.ts";

const WRITTEN_BY_TOOL =
  /(?:^|\/)(?:node_modules|vendor|third_party|dist|min|\.(?:next|nuxt|svelte-kit|react-router)|(?:public|static|wwwroot)\/(?:js\/)?libs?)\/|\.min\.|(?:components|imports)\.d\.ts$|\.pyi$/;
const COPIED_ELSEWHERE =
  /\{\{|(?:^|\/)(?:(?:boilerplates?|skeletons?|scaffolds?|stubs|snippets|overrides|(?:scripts?|generators?)\/(?:.*\/)?templates?|_*snapshots_*|_*archived?|tests?\/(?:.*\/)?(?:samples|cases|inputs?))\/|_?template\.md$)/i;

/** Whether a file's references are meant to work somewhere else, or not at all. */
export function isDetached(path: string): boolean {
  return isKind(path, "fixture", "patch") || WRITTEN_BY_TOOL.test(path) || COPIED_ELSEWHERE.test(path);
}

const MADE_UP = /(?:non|n'?o?t)[-_]?exist|no[-_]?such/i;
/** Outside tests, these name real pages and pictures. */
const MADE_UP_IN_TEST = /not[-_]?(?:found|there)|missing|unknown|invalid|fake|bogus/i;

/** Whether the name says that the file is absent on purpose, or a test holds a path that no call on its line opens. */
export function isMadeUp({ form, target, line }: Reference, from: string, lines: readonly string[]): boolean {
  const isOnlyData = form === "unrooted" && !lines[line - 1]!.includes("(");
  if (isKind(from, "test")) return isOnlyData || MADE_UP.test(target) || MADE_UP_IN_TEST.test(target);
  return isOnlyData && MADE_UP.test(target);
}

const TESTS_EXISTENCE = /exists|is_?file|is_readable|__has_include|(?:[[!]|test) -[fersx] /i;
const EXPECTS_FAILURE = /@ts-(?:ignore|expect-error)|type: ignore|import-not-found|\.catch\(/;
const OPENS_OPTIONAL_BLOCK =
  /^(?:try\b|except\b|\} catch\b|begin$|rescue\b|with .*(?:suppress|raises)|(?:pub\S* )?mod \w+ \{|macro_rules!)|toThrow|\.throws|\.rejects/;
const OPENS_TEST = /^(?:async )?def test_/;
const LINES_LOOKED_BACK = 200;

/** Whether the code around a reference allows for a missing file, or changes where the file is looked for. */
export function isGuarded(reference: Reference, from: string, lines: readonly string[]): boolean {
  const { form, target, line } = reference;
  // A compiler needs these wherever they stand.
  if (form === "className" || form === "androidResource") return false;
  const above = lines.slice(Math.max(line - LINES_LOOKED_BACK, 0), line).reverse();
  const near = above.slice(0, 3);
  if (near.slice(0, 2).some((text) => EXPECTS_FAILURE.test(text))) return true;
  const enclosing = enclosingLines(lines, line);
  if (form === "unrooted") {
    const [left = "", right = ""] = near[0]!.split(target);
    // An argument on a line of its own belongs to the call that opens above it.
    const call = /^\s*["']$/.test(left) && enclosing[1]?.endsWith("(") ? enclosing[1] : "";
    if (WRITES_OR_MENTIONS.test(call + left) || WRITE_MODE.test(right) || IN_PACKAGE.test(left)) return true;
    // A script may hold its own tests, whose paths are made up.
    if (!isKind(from, "test") && enclosing.some((text) => OPENS_TEST.test(text))) return true;
    if (from.startsWith(".github/") && runsInOtherCheckout(above)) return true;
  }
  if (form === "rustModule" && near.some((text) => /\bpath ?= ?"/.test(text))) return true;
  const testsExistence = (text: string) =>
    text.includes(baseName(target)) && TESTS_EXISTENCE.test(text.replace(target, ""));
  if (target && above.some(testsExistence)) return true;
  // TypeScript resolves an `import()` in a `try` block too.
  if (/\.tsx?$/.test(from) && near[0]!.includes("import(") && !isKind(from, "test")) return false;
  return enclosing.some((text) => OPENS_OPTIONAL_BLOCK.test(text));
}

/** A line's text and indentation, and the line that opens the block around it. */
interface NestedLine {
  text: string;
  indent: number;
  opener?: NestedLine;
}

const nestings = new WeakMap<readonly string[], NestedLine[]>();

/** The line and those that open a block around it, trimmed. A module of tests may open thousands of lines above. */
function enclosingLines(lines: readonly string[], line: number): string[] {
  const enclosing: string[] = [];
  let nested: NestedLine | undefined = nestings.getOrInsertComputed(lines, nestingOf)[line - 1];
  for (; nested; nested = nested.opener) enclosing.push(nested.text);
  return enclosing;
}

function nestingOf(lines: readonly string[]): NestedLine[] {
  let last: NestedLine | undefined;
  return lines.map((text) => {
    const indent = text.search(/\S/);
    if (indent < 0) return { text: "", indent };
    while (last && last.indent >= indent) last = last.opener;
    return last = { text: text.trim(), indent, opener: last };
  });
}

/** Whether a workflow checks out another repository, and this step has a working folder of its own. */
function runsInOtherCheckout(above: readonly string[]): boolean {
  const step = above.slice(0, above.findIndex((text) => /^\s*- /.test(text)) + 1);
  return step.some((text) => text.includes("working-directory:")) &&
    above.some((text) => /^\s+repository: /.test(text));
}

/** A path that is joined to the folder of an installed package. */
const IN_PACKAGE = /require\.resolve\([^()]*\)\)?, ?["']$/;
/** What stands before a path that the program writes, or only mentions. */
const WRITES_OR_MENTIONS =
  /write|save|creat|out(?:file|put|dir|_)|dest|remove|delete|unlink|\brm\b|ignore|exclude|<location|example|(?:[=!]= ?|(?:start|end)s_?with\()["']$/i;
const WRITE_MODE = /^["'], ?["'][wa]b?["']/;
