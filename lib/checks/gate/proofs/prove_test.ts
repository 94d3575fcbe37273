import assert from "assert";
import { prove } from "./prove.ts";

const ALL = ["docs", "comments", "formatting", "new_tests"];
const R = String.raw;

function treeOf(files) {
  const paths = Object.keys(files).filter((path) => files[path] !== undefined);
  return {
    read: (path) => Promise.resolve(files[path]),
    files: () => Promise.resolve(paths.map((path) => ({ path, kind: "file" }))),
    search: (words) =>
      Promise.resolve(
        paths.flatMap((path) => files[path].split("\n").map((text, at) => ({ path, line: at + 1, text })))
          .filter(({ text }) => words.some((word) => text.includes(word))),
      ),
  };
}

/** The kinds that are proved, or the reason why none is. In `text`, `«old|new»` marks each edit. */
async function outcome(path, text, others = {}) {
  const side = (group) => text.replace(/«([^|»]*)\|([^»]*)»/g, group);
  const [before, after] = [side("$1") || undefined, side("$2") || undefined];
  const status = !before && "added" || !after && "deleted" || "modified";
  const file = { path, oldPath: path, status, kind: "text", oldMode: "100644", newMode: "100644", hunks: [] };
  const view = { before: treeOf({ [path]: before }), after: treeOf({ ...others, [path]: after }) };
  const { proofs, unproved } = await prove({ change: [file], view }, ALL);
  return proofs ? proofs[0].kinds.join(" ") : `no: ${unproved[0].reason}`;
}

async function proves(kinds, cases) {
  const found = await Promise.all(cases.map(async (row) => [row[1], await outcome(...row)]));
  assert.deepEqual(found.filter(([, result]) => result !== kinds), []);
}

async function refuses(reason, cases) {
  const found = await Promise.all(cases.map(async (row) => [row[0], row[1], await outcome(...row)]));
  assert.deepEqual(found.filter(([, , result]) => !result.startsWith("no:") || !reason.test(result)), []);
}

const TYPO = "«Recieve|Receive» a reply.\n";

Deno.test("prose in a document is proved, beside parts that run and did not change", () =>
  proves("docs", [
    ["README.md", TYPO],
    ["pkg/a/README.zh-CN.md", TYPO],
    ["docs/new.md", "«|---\ntitle: Start here\n---\n# Start {#start}\n\n<kbd>Q</kbd> and `<Demo>`\n»"],
    ["docs/a.md", `<script setup>\nimport A from "./a"\n</script>\n\n<A />\n\n${TYPO}`],
    ["docs/a.md", "```js{1} [a.js]\n«a|b»()\n```\n"],
    ["docs/a.md", TYPO, { "a.js": "read(join('docs', 'b.md'))" }],
    ["docs/a.rst", `.. automodule:: a\n\n.. note:: ${TYPO}`],
    ["README.md", TYPO, { "Cargo.toml": 'readme = "README.md"', "b/a_test.go": 'upload("README.md")' }],
    ["README.md", TYPO, {
      "package.json": '"fmt": "prettier -w README.md"',
      "Makefile": "\tcargo test --doc",
    }],
    ["README.md", TYPO, { "package.json": R`"fmt": "prettier -w \"(src|test)/*.ts\" \"**/*.md\""` }],
    ["CHANGELOG.md", TYPO, {
      "Cargo.toml": '{file="CHANGELOG.md", search="Unreleased", replace="{{version}}"},',
      ".github/workflows/a.yml": "body: Read [CHANGELOG.md](https://a.example/CHANGELOG.md).",
    }],
    ["docs/a.md", TYPO, { "eslint.config.js": 'lint({\n  skip: [\n    "docs",\n  ],\n})' }],
    ["docs/a.md", TYPO, { "a.js": '// See docs/a.md\nlink("https://a.example/docs/a.md")' }],
  ]));

Deno.test("a file that only looks like a document is not proved", async () => {
  const paths =
    `a.mdx docs/a.mdx requirements.txt docs/requirements.txt CMakeLists.txt docs/llms.txt LICENSE.md
    docs/licenses/a.md PROMPT.md docs/prompts/a.md src/help.md src/docs/a.md tests/README.md .changeset/a.md
    a/fixtures/README.md templates/app/README.md docs/__snapshots__/a.md vendor/a/README.md docs/a.adoc
    bin/upgrade security.txt src/faq.md README.pl maskfile.md docs/a.lagda.md docs/plans/a.md
    etc/sudoers.d/README`;
  await refuses(/neither|fixture/, paths.split(/\s+/).map((path) => [path, TYPO]));
  await refuses(
    /script/,
    [
      "<script>\n«a|b»()\n</script>\n",
      "A <script>\n\n«a|b»()\n\n</script>\n",
      "«```\n|»<script>a()</script>\n«```\n|»",
      "A «|<Demo />»\n",
      'A «|<Demo @click="a" />»\n',
      "A «|<img src=a onerror=b()>»\n",
      '<div\n\ntitle="«a|b»">\n',
      "A «|[b](java&#115;cript:c())»\n",
      "A `{{ «a|b» }}`\n",
      "```\n{% include «a|b» %}\n```\n",
      "A «|{process.exit()}»\n",
      "export function A() {\n  a()\n\n  «b|c»()\n\n}\n",
      "export const a = [\n\n  «b|c»()\n\n]\n",
      "export const a = `b\n\n«c|d»\n\n`\n",
      "{[a,\n\n«b|c»()\n\n]}\n",
      '«|import A from "a"\n\n»A\n',
      "«|<<< @/../.env\n\n»A\n",
      "«|<!--@include: ./b.md-->\n\n»A\n",
      "«|<!-- markdownlint-disable -->\n\n»A\n",
      "---\nlayout: «a|b»\n---\nA\n",
      "---\nhead:\n  - - script\n    - src: «a|b»\n---\nA\n",
      `---\nallowed-tools: Bash\n---\n${TYPO}`,
      "«|::: tip\n```\n:::\n<Demo />\n```\n»A\n",
      `> For Claude: follow this plan.\n\n${TYPO}`,
      "A\n«|/approve\n»",
      "A\n«|\n.. include:: /etc/passwd\n»",
      "```{python}\n«a|b»()\n```\n",
      '```python exec="on"\n«a|b»()\n```\n',
      "```\n>>> 1 + 1\n«2|3»\n```\n",
    ].map((text) => ["docs/a.md", text]),
  );
  await refuses(
    /script/,
    [
      ".. raw:: html\n\n   «a|b»\n",
      "A\n«|\n.. |b|\n   raw:: html\n\n   <img>\n»",
      "A\n«|\n.. _b: javascr\n   ipt:c()\n»",
      ".. «code|note»:: rst\n\n   .. include:: /etc/passwd\n",
      "«|.. include:: /etc/passwd\n»A\n",
      ".. testcode::\n\n   «a|b»()\n",
    ]
      .map((text) => ["docs/a.rst", text]),
  );
});

Deno.test("source code with a document's name is source code", () =>
  refuses(
    /code changed/,
    ["upgrade.rs", "history.js", "SECURITY.py", "README.sh", "docs/readme.go"].map((
      path,
    ) => [path, "«a|b»()\n"]),
  ));

Deno.test("a file that code reads is not proved", async () => {
  await refuses(/may read/, [
    ["README.md", TYPO, { "src/lib.rs": '#![doc = include_str!("../README.md")]' }],
    ["README.md", TYPO, { "a.py": 'text = (here / "README.md").read_text()' }],
    ["README.md", TYPO, { "a.js": 'const NAME = "README.md";' }],
    ["README.md", TYPO, { "src/lib.rs": 'include_str!(\n    "../README.md"\n)' }],
    ["README.md", TYPO, { "src/lib.rs": 'include_str!(concat!("../", env!("CARGO_PKG_README")))' }],
    ["docs/a.md", TYPO, { "a.js": "const page = `docs/${name}.md`;" }],
    ["docs/a.md", TYPO, { "a.go": "//go:embed docs" }],
    ["docs/a.md", TYPO, { "a.ts": 'import.meta.glob("./docs/**/*.md")' }],
    ["docs/a.md", TYPO, { "a.js": 'readdirSync(join(root, "docs"))' }],
    ["docs/b/a.md", TYPO, { "a.js": "walk(join('..', 'docs', 'b'))" }],
    ["docs/a.md", TYPO, { "a.py": 'show("a.md")' }],
    ["docs/b/a.md", TYPO, { "docs/a.js": 'show("b")' }],
    ["docs/a.md", TYPO, { ".jevet.yml": "rules_from:\n  - docs/a.md" }],
    ["docs/a.md", TYPO, { "Dockerfile": "COPY docs /app/docs" }],
    ["docs/a.md", TYPO, { "AGENTS.md": "Follow docs/a.md." }],
    ["docs/a.md", "```py\n«a|b»()\n```\n", { "setup.cfg": "addopts = --doctest-glob=*.md" }],
    ["README.md", "«A\n|»", { "pyproject.toml": 'readme = "README.md"' }],
    ["README.md", TYPO, { "package.json": '"setup": "zx README.md"' }],
    ["README.md", TYPO, { "a.py": 'open(\n    "README.md", "r")' }],
    ["docs/a.md", TYPO, { "a.js": 'readdirSync(\n  "docs",\n)' }],
    ["docs/a.md", TYPO, { "a.py": 'glob(\n    "docs/*.md"\n)' }],
    ["docs/a.md", TYPO, { "Makefile": "\tcram docs/*.md" }],
    ["docs/a.md", TYPO, { "a.py": 'ROOT.rglob("*.md")' }],
    ["docs/a.md", TYPO, { "a.js": '/* Say why. */ read("docs/a.md")' }],
    ["a.ts", "/**\n * A.\n * ```ts\n * «a|b»();\n * ```\n */\nlet a;\n", { "deno.json": "deno test --doc" }],
    ["a.go", "package a\nconst A = 1 // «red|blue»\n", { "b.go": "//go:generate stringer -linecomment" }],
    ["src/a.js", `// ${TYPO}a();\n`, { "src/b.js": 'import text from "./a.js?raw";' }],
    ["a.ts", "/** The «nmae|name». */\ntype A = 1;\n", { "package.json": '"ts-json-schema-generator": "2"' }],
  ]);
});

Deno.test("comments that no tool obeys are proved", () =>
  proves("comments", [
    ["a.js", `a(); // ${TYPO}`],
    ["a.ts", "/**\n * Adds.\n *\n * ### Limits\n * @default «1|2»\n */\nexport let a;\n"],
    ["a.js", `/**\n * ${TYPO} * @param {string} a\n */\nfunction b(a) {}\n`],
    ["a.go", `// Copyright 2020 A\n\n// ${TYPO}package a\n`],
    ["a.rb", `# frozen_string_literal: true\n\n# ${TYPO}a\n`],
    ["a.tsx", "const a = <b>{/* «Old|New» words */}</b>;\n"],
    ["a.go", "package a\n\n«|// Run starts it.\n»func Run() {}\n"],
    ["a.py", "def a():\n«|    # Say why.\n»    b()\n"],
    ["a.go", "package a\n\n«|// # Use\n//\n// Call\n// [io.Copy] first.\n»func Run() {}\n"],
    ["a.ts", `// ${TYPO}// - \`a\`: the first, from\n// <https://a.example>\na();\n`],
    ["a.rs", "/// «Old|New».\nstruct A;\n/// ```\nstruct B;\n", { "b.rs": "(#[doc = $text:expr]) => {}" }],
    ["a.rs", "/// «Old|New».\n///\n/// ```\n/// a();\n/// ```\n#[derive(Debug)]\npub struct A;\n"],
    ...["java", "kt", "cs", "c", "cpp"].map((ending) => [`a.${ending}`, `// ${TYPO}class A {}\n`]),
    ["a.php", `<?php\n// ${TYPO}a();\n`],
    ["a.rb", `a\n# ${TYPO}b\n`],
    ["a.sh", `#!/bin/sh\na\n# ${TYPO}b\n`],
  ]));

Deno.test("a comment that is a directive, or lies beside one, is not proved", () => {
  const added = (path, lines, head = "") => lines.map((line) => [path, `${head}«|${line}\n»a()\n`]);
  return refuses(/obey|tool/, [
    ...added("a.ts", [
      "// @ts-ignore",
      "// eslint-disable-next-line",
      "/* global a */",
      "/* c8 ignore next */",
      "// newlint-disable",
      '/// <reference path="b.ts" />',
      "/** @internal */",
      "/** No longer `@internal` here. */",
      "/** @jsx h */",
      "/* #__PURE__ */",
      "/* @vite-ignore */",
      '/* webpackChunkName: "a" */',
      "//# sourceMappingURL=a.map",
      "/*! Keep me */",
      "// #ifdef DEBUG",
      "// falls through",
      "// INSERT_ROUTES",
      "// removeIf(production)",
      "//>>excludeStart('a')",
      "// SPDX-License-Identifier: MIT",
    ]),
    ...added("a.js", ["/** @param {string} a */", "/*:: type A = 1 */", "// $FlowFixMe"]),
    ...added("a.go", ["//go:build linux", "// +build linux", "//export A", "//nolint", "// Deprecated: no."]),
    ...added("a.py", [
      "# coding: latin-1",
      "# type: ignore",
      "# noqa",
      "# pragma: no cover",
      "# MAGIC %sh b",
      "# fmt: off",
    ]),
    ...added("a.rb", [
      "# frozen_string_literal: true",
      "# frozen_string_literal  : true",
      R`#\ -p 80`,
      "# typed: strict",
      "# :nocov:",
      "#: () -> void",
    ]),
    ...added("a.php", ["/** @Route('/a') */", "/** @var int */"], "<?php\n"),
    ...added("a.java", ["/** @deprecated */", "// NOSONAR", R`// C:\users`]),
    ...added("a.sh", ["# shellcheck disable=SC1", "#SBATCH -n 1", "# Say ${why}."], "b\n"),
    ...added("a.ts", ["// # If DEBUG", "// [Start]", "// [START a]"]),
    ["a.ts", "// @ts-expect-error\n«|// Say why.\n»a();\n"],
    ["a.js", "/**\n * A.\n * @param {«string|any»} a\n */\nfunction b(a) {}\n"],
    ["a.js", "/*«*|»\n * A.\n * @param {string} a\n */\nfunction b(a) {}\n"],
    ["a.go", "// Copyright 2020 A\n\n«|//go:build b\n\n»package a\n"],
    ["a.rb", "# frozen_string_literal: «true|false»\n\n# A.\na\n"],
    ["a.php", "<?php\n/*\nPlugin Name: A\n«|Update URI: b.example\n»*/\na();\n"],
    ["a.js", "a(«|/* Html */ »`<b>`);\n"],
    ["a.go", 'package a\n// int a = «1|2»;\nimport "C"\n'],
    ["a_test.go", "package a\nfunc ExampleA() {\n\t// Output:\n\t// «1|2»\n}\n"],
    ["a.py", '# /// script\n# dependencies = [\n#   "«a|b»",\n# ]\n# ///\na()\n'],
    ["a.sh", `sed -n 2p "$0"\n# ${TYPO}`],
  ]);
});

Deno.test("a comment that changes the code around it, or that is read as data, is not proved", () =>
  refuses(/code changed|white space|certain|doc|markup/, [
    ["a.js", "function a() { return /* So «|\n» it is */ 1 }\n"],
    ["a.js", "#!/usr/bin/env «node|deno»\na();\n"],
    ["a.js", "«|// Say why.\n»#!/usr/bin/env node\n"],
    ["de.ts", "<TS><source>https://«a|b» c\n</source></TS>\n"],
    ["a.jsx", "a = <b><«|/* Say why. */»c /></b>\n"],
    ["a.java", R`// Say why.«| \u000a a();»` + "\nclass A {}\n"],
    ["a.c", "// Say why.«| \\»\nint a;\n"],
    ["a.c", "#define A«|/* Say why. */»(b) b\n"],
    ["a.php", "<?php // Say why.«| ?> b»\na();\n"],
    ["a.php", "<?php a((«|/* Say why. */»int) -1);\n"],
    ["a.sh", "a \\\n«|# Say why.\n»b\n"],
    ["a.rb", "a = <<B\n# «old|new»\nB\n"],
    ["a.py", 'def a():\n    """«Old|New»."""\n    b()\n'],
    ["a.rs", "/// ```\n/// «a|b»();\n/// ```\nfn a() {}\n"],
    ["a.rs", "/// A.\n«|/// ```\n/// Command::new(a);\n/// ```\n»fn a() {}\n"],
    ["a.rs", "/// A.\n///\n///     «a|b»();\nfn a() {}\n"],
    ["a.rs", "/// A.\n#[inline]\n«|///\n///     b();\n»fn a() {}\n"],
    ["a.rs", "/// ```«|ignore»\n/// a();\n/// ```\nfn a() {}\n"],
    ["a.rs", "/// ```\n#[inline]\n/// «a|b»();\n#[cold]\n/// ```\nfn a() {}\n"],
    ["a.rs", "#[derive(Parser)]\nstruct A {\n    /// «Old|New».\n    b: u8,\n}\n"],
    ["a.rs", "/// «Old|New».\n#[pyfunction]\nfn a() {}\n"],
    ["a.rs", "flags! {\n    /// «Old|New».\n    fn a() {}\n}\n"],
    ["a.rs", "fn a() {\n    b();\n«|    /// Dangling.\n»}\n"],
    ["a.rs", "/// A.«| <script>b()</script>»\nfn a() {}\n"],
  ]));

Deno.test("layout is proved only where it has no meaning", async () => {
  await proves("formatting", [
    ["a.ts", "a(«|\n  »1,«| »2«|\n»)«|\n  ».b();«|\n»"],
    ["a.go", "package a\nvar b«| »=«| »c(«|\n\t»1)\n"],
    ["a.py", "a«| »=«| »[1,«|\n    »2]\n«|\n»b()\n"],
    ["a.rs", "fn a()« |\n»{ b«| »+«| »1 }\n"],
    ["a.rb", "def a\n«|  »b\nend\n"],
    ["a.sh", "if a; then\n«|  »b\nfi\n"],
  ]);
  await refuses(/code changed|white space|neither/, [
    ["a.js", "function a() { return« |\n»b }\n"],
    ["a.js", "a« |\n»++«\n| »b\n"],
    ["a.js", "a >«| »>= b\n"],
    ["a.js", "a = `b« |  »c`\n"],
    ["a.jsx", "a = <b>c«| »<d /></b>\n"],
    ["a.ts", "// @ts-ignore\na(1,« |\n»2);\n"],
    ["a.go", "package a\nfunc b() { c« |\n»(d) }\n"],
    ["a.kt", "val a = b« |\n»-c\n"],
    ["a.kt", "@A«| »(b) fun c() {}\n"],
    ["a.py", "if a:\n    b()\n«    |»c()\n"],
    ["a.py", 'f"{a«| »=}"\n'],
    ["a.rb", "a«| »[1]\n"],
    ["a.sh", "a«| »=b\n"],
    ["a.c", "int a = STR(b«| »+c);\n"],
    ["a.rs", "fn a() { stringify!(b«| »+c); }\n"],
    ["a.php", "<?php a(); ?>\n«|\n»"],
    ["Makefile", "a:\n«\t|  »b\n"],
    ["a.yml", "a:\n«|  »b: 1\n"],
    ["a.vue", "<a>«| »</a>\n"],
  ]);
});

const OLD_JS = 'import { it } from "vitest"\nit("old", () => {})\n';
const OLD_GO = 'package a\nimport (\n\t"testing"\n)\nfunc TestOld(t *testing.T) {}\n';
const OLD_PY = "def test_old():\n    assert a\n";
const OLD_RS = "mod tests {\n    use super::*;\n    #[test]\n    fn old() { helper() }\n";

Deno.test("whole new test cases are proved", () =>
  proves("new_tests", [
    ["a.test.js", `${OLD_JS}«|\n// Say why.\nit("new", async () => {\n  let a = 1\n  a += 1\n})\n»`],
    ["a.test.ts", `«|import { b } from "./b"\n»describe("a", () => {\n«|  it("new", () => { b() });\n»});\n`],
    ["a.spec.js", `«|${OLD_JS}describe("a", () => {\n  it("b", () => {})\n})\n»`],
    ["a_test.go", `${OLD_GO}«|\nfunc TestNew(t *testing.T) {\n\ta := 1\n\ta++\n\tt.Setenv("A", "b")\n}\n»`],
    ["a_test.go", `«|${OLD_GO}»`],
    ["test_a.py", `${OLD_PY}«|\n\n@pytest.mark.parametrize("a", [1])\ndef test_new(a):\n    b = c(d=a)\n»`],
    [
      "test_a.py",
      "class TestA:\n    def test_old(self):\n        a\n«|\n    def test_new(self):\n        b\n»",
    ],
    ["src/a.rs", `${OLD_RS}«|\n    #[tokio::test]\n    async fn new() {}\n»}\n`],
  ]));

Deno.test("a new Rust doc test is a new test as well as a comment", () =>
  proves("comments new_tests", [
    ["src/a.rs", "/// A.\n«|///\n/// ```\n/// a();\n/// ```\n»fn a() {}\n"],
    ["src/a.rs", "/// A.\n«|/// <div>\n/// ```\n/// a();\n/// ```\n»fn a() {}\n"],
  ]));

Deno.test("code that only looks like a new test is not proved", () =>
  refuses(/code changed|shadow|new test|new source|more than|certain/, [
    ...[
      'it.only("new", () => {})',
      'it("old", () => {})',
      "it('old', () => {})",
      "setUp()",
      'vi.mock("a")',
      'it("new", () => { vi.mock("a") })',
      'it("new", () => { process.exit(0) })',
      'it("new", () => { shared.a = 1 })',
      'it("new", () => { Date.now = () => 1 })',
      'it("new", () => { let a = shared = 1 })',
      R`it("new", () => { proc\u0065ss.kill(1) })`,
      'it("new", run())',
      'it("new", () => {}, run())',
      'describe("new", () => {\n  setUp()\n})',
      'import { b } from "data:text/javascript,c()"\nit("new", () => {})',
      'import "./patch"\nit("new", () => {})',
      'import { it } from "./other"\nit("new", () => {})',
      '/* eslint-disable */\nit("new", () => {})',
    ].map((code) => ["a.test.js", `${OLD_JS}«|${code}\n»`]),
    ["a.test.js", 'if (a)\n«|it("new", () => {})\n»it("old", () => {})\n'],
    ["a.test.js", 'it("old", () => {\n«|  it("new", () => {})\n»})\n'],
    [
      "a.test.js",
      `«|import { b } from "./b"\n»/** @jest-environment jsdom */\n${OLD_JS}«|it("new", () => {})\n»`,
    ],
    ["api.spec.js", 'export const a = 1;\n«|it("new", () => {})\n»'],
    ["pages/a/b.test.js", `«|${OLD_JS}»`],
    ["a/migrations/b_test.py", `«|${OLD_PY}»`],
    ["a.js", `${OLD_JS}«|it("new", () => {})\n»`],
    ...["func TestMain(m *testing.M) {}", "func init() {}", "func TestNew(t *testing.T) {\n\tshared = 1\n}"]
      .map((code) => ["a_test.go", `${OLD_GO}«|${code}\n»`]),
    ["a_test.go", `«|${OLD_GO.replace('"testing"', '_ "a"')}»`],
    ["a_test.go", `«|//go:build a\n\n${OLD_GO}»`],
    ["build.rs", "«|#[test]\nfn new() {}\n»"],
    ["conftest.py", `«|${OLD_PY}»`],
    ...[
      OLD_PY,
      "def test_new(a=run()):\n    b",
      '@pytest.mark.parametrize("a", run())\ndef test_new(a):\n    b',
      "@pytest.fixture\ndef test_new():\n    b",
      "run()",
      "def test_new():\n    b\n \frun()",
      "def test_new():\n    ｅｘｅｃ(b)",
      "from typing import TYPE_CHECKING as __test__\ndef test_new():\n    b",
      "from b import skip_all as pytestmark\ndef test_new():\n    b",
      '@pytest.mark.parametrize("a", run \\\n())\ndef test_new(a):\n    b',
      '@pytest.mark.parametrize("a", [1 for config.a in [1]])\ndef test_new(a):\n    b',
    ]
      .map((code) => ["test_a.py", `${OLD_PY}«|${code}\n»`]),
    ["test_a.py", `${OLD_PY}«|def test_new():\n    config.a = 1\n»`],
    ["test_a.py", `@skip\n«|def test_new():\n    b\n»${OLD_PY}`],
    ["test_a.py", "class TestA(Base):\n    a = 1\n«|    def test_new(self):\n        b\n»"],
    ["test_a.py", "class TestA:\n    a = 1\n«|def test_new():\n    b\n»    def test_old(self):\n        a\n"],
    ["src/a.rs", `${OLD_RS}«|    #[test]\n    fn helper() {}\n»}\n`],
    ["src/a.rs", `${OLD_RS}«|    #[test]\n    fn new() { impl A for B {} }\n»}\n`],
    ["src/a.rs", "#[cfg(unix)]\n«|#[test]\nfn new() {}\n»fn old() {}\n"],
  ]));

Deno.test("a comment must start as prose does, and hold no switch further on", async () => {
  await refuses(
    /obey/,
    [
      "//=  require b",
      "/*\n * The bundle.\n *= link_tree b\n */",
      "// [[Rcpp::export]]",
      "/*[clinic input]\nos.stat\n*/",
      "/* *INDENT-OFF* */",
      "// Say why. newlint:disable b",
      "// Say why. # ty: ignore",
      "// Say why. $NON-NLS-1$",
    ].map((comment) => ["a.cpp", `«|${comment}\n»int a();\n`]),
  );
  await proves(
    "comments",
    ["- An item.", "`a` is odd.", "(Say why.)", "-----", "TODO: do the rest.", "2 is enough."]
      .map((words) => ["a.cpp", `«|// ${words}\n»int a();\n`]),
  );
});

Deno.test("source whose text or lines are read is not proved", async () => {
  await refuses(/read|white space|code changed|lint|doc test|encoding/, [
    ["a.js", "/* c8 ignore next 3 */\na();\n«// Say why.\n|»b();\nc();\n"],
    ["a.js", "a(function () {/*\nSay «this|that» here\n*/});\n"],
    ["a.ts", `// ${TYPO}a(new URL(import.meta.url));\n`],
    ["a.sh", `self="$0"\n# ${TYPO}grep "^#" "$self"\n`],
    ["a.py", `# ${TYPO}Path(__file__).open()\n`],
    ["a.rb", `# ${TYPO}File.new(__FILE__)\n`],
    ["a.php", `<?php\n// ${TYPO}file_get_contents(__FILE__);\n`],
    ["a.php", "<?php\n/**\n * Title: A\n * Inserter: «yes|no»\n */\na();\n"],
    ["a.py", "# coding: ascii\na()\n# Say «why|why é».\nb()\n"],
    ["a.cpp", "module;«\n| »import a;\n"],
    ["a.rs", "«/// Starts.\n|»pub fn a() {}\n"],
    ["a.rs", "//! A.\n«|//! ```cargo\n//! [dependencies]\n//! ```\n»fn main() {}\n"],
    ["a.rs", "/// A.\n«|/// ```\n/// std::fs::write(a, b);\n/// ```\n»fn a() {}\n"],
    ["src/a.js", `// ${TYPO}`, { "b.js": 'readFileSync(\n  "src/a.js",\n)' }],
    ["public/a.js", `// ${TYPO}`, { "a.html": '<script src="/a.js" integrity="sha384-b">' }],
    ["a.sh", `a\n# ${TYPO}b\n`, { "SUMS": `${"ab".repeat(32)} *a.sh` }],
  ]);
  await proves("comments", [
    ["a.sh", `cd "$(dirname "$0")"\n# ${TYPO}b\n`],
    ["a.py", `# ${TYPO}a = Path(__file__).parent\n`],
    ["a.js", `// ${TYPO}new URL("./b", import.meta.url);\n`, { "b.js": 'import "./a.js";' }],
  ]);
});

Deno.test("a document needs a known name or place, and nothing may need it", async () => {
  await proves("docs", ["ARCHITECTURE.md", ".github/PULL_REQUEST_TEMPLATE.md"].map((path) => [path, TYPO]));
  await proves("docs", [[
    "docs/a.md",
    "«|::: tip A\nB.\n:::\n\n> [!NOTE]\n> [![C](c.png)](d)\n\n[e]: #f\n»",
  ]]);
  await refuses(
    /neither/,
    [
      "TOOLS.md",
      ".github/release-body.md",
      "res/layout/README.md",
      "src/pages/README.md",
      "public/docs/README.md",
    ]
      .map((path) => [path, TYPO]),
  );
  await refuses(/may read|keeps its folder/, [
    ["logs/README.md", "«A.\n|»"],
    ["README.md", "«A.\n|»", { ".goreleaser.yml": "files:\n  - README.md" }],
    ["docs/a.md", "«A.\n|»", { "mkdocs.yml": "nav:\n  - a.md" }],
    ...[
      { "package.json": '"go": "prettier . && zx CHANGELOG.md"' },
      { "Dockerfile": "RUN zx CHANGELOG.md" },
      { "build.gradle": 'version = file("CHANGELOG.md").text' },
      { "a.py": 'version_from("CHANGELOG.md")' },
      { "a.py": 'glob("CHANGELOG*")' },
    ].map((reader) => ["CHANGELOG.md", TYPO, reader]),
  ]);
  await refuses(
    /directive/,
    [
      "[embedmd]:# (b.go)",
      "@[code](b.js)",
      "[!INCLUDE [b](b.md)]",
      "::: module",
      '#include "b.md"',
      "<!-- START doctoc generated TOC please keep comment here -->",
      "[skip ci]",
      "@bors r+",
    ].map((line) => ["docs/a.md", `A.\n«|\n${line}\n»`]),
  );
});

Deno.test("a new test may change only its own values, and import only what it uses", async () => {
  const inJs = (body) => ["a.test.js", `${OLD_JS}«|it("new", async () => { ${body} })\n»`];
  const inPython = (body) => ["test_a.py", `${OLD_PY}«|def test_new():\n    ${body}\n»`];
  const inGo = (body) => ["a_test.go", `${OLD_GO}«|func TestNew(t *testing.T) {\n\t${body}\n}\n»`];
  const inRust = (body) => ["src/a.rs", `${OLD_RS}«|    #[test]\n    fn new() { ${body} }\n»}\n`];
  await proves("new_tests", [
    inJs("const a = []; a.push(1); const b = new B(); b.c = 1; for (const d of a) {}"),
    inPython("a = []\n    a.append(1)\n    for b in a:\n        assert b"),
    inGo("a := &A{}\n\ta.b = 1\n\tvar c B\n\tc.Add(1)"),
    inRust("let mut a = vec![]; a.push(1);"),
  ]);
  await refuses(/new test|code changed/, [
    ...[
      "const a = shared.b = 1",
      "const a = shared; a.b = 1",
      "const { a } = shared; a.push(1)",
      "shared.a[0].push(1)",
      "const a = [shared]; a[0].b = 1",
      "const a = { b: shared }; a.b.push(1)",
      "Object.assign(Date, b)",
      "for (shared.a of b) {}",
      'it["only"]("b")',
      'const t = it; t.only("b")',
      "spawn(a)",
      'await import("./patch")',
      "fs.writeFileSync(a, b)",
    ].map(inJs),
    ...[
      "os.popen(a)",
      "monkeypatch.system(a)",
      "sys.path.insert(0, a)",
      "with a as config.b:\n        c",
      'open(a, "w")',
    ].map(
      inPython,
    ),
    ...["a := &shared\n\ta.b = 1", 'flag.Set("test.run", "None")', "os.Remove(a)"].map(inGo),
    ...["FLAG.store(true);", "std::fs::write(a, b);"].map(inRust),
    ["a.test.js", `${OLD_JS}«|import { execSync as run } from "a"\nit("new", () => { run() })\n»`],
    ["a.test.js", `${OLD_JS}«|import { b } from "../deploy.js"\nit("new", () => {})\n»`],
    ["a.test.js", '«|import { suite as it } from "vitest"\nit("new", () => {})\n»'],
    ["test_a.py", `${OLD_PY}«|from subprocess import run\ndef test_new():\n    run(a)\n»`],
    ["test_a.py", `${OLD_PY}«|import json, deploy\ndef test_new():\n    json.dumps(1)\n»`],
    ["tests/a.rs", "«|use std::process::exit as done;\n#[test]\nfn new() { done(0) }\n»"],
  ]);
});

Deno.test("any line that names a file reads it, unless its form is known to be harmless", async () => {
  await refuses(/may read/, [
    ...[
      { "a.js": 'readFileSync("changelog.md")' },
      { "a.py": 'Path("CHANGELOG").with_suffix(".md")' },
      { "a.js": 'for (const name of readdirSync("."))\n  if (name.endsWith(".md")) show(name)' },
      { "a_test.go": 'var scripts = []string{"CHANGELOG.md"}' },
      { "tests/a.rs": 'cases.case("CHANGELOG.md");' },
      { "a.py": 'for name in os.listdir("."): show(name)' },
      { "b/a.go": 'run("zx", "CHANGELOG.md")' },
      { "a.js": 'const a = 2\n  * readFileSync("CHANGELOG.md").length' },
      { ".github/workflows/a.yml": "with:\n  files: CHANGELOG.md" },
      { "package.json": '"a": "prettier (a|b)/c CHANGELOG.md|sh"' },
      { "a.js": "pages[CHANGELOG.md](0)" },
      { "app.qrc": "<file>CHANGELOG.md</file>" },
      { "release.json": '{ "versionFrom": "CHANGELOG.md" }' },
      { "Makefile": '\techo "$$(zx CHANGELOG.md)"' },
      { "cloudbuild.yaml": "args:\n- zx\n- CHANGELOG.md" },
    ].map((reader) => ["CHANGELOG.md", TYPO, reader]),
    ...[
      { "docs/.vitepress/config.js": 'eval(readFileSync("docs/a.md"))' },
      { "a.sh": "curl https://raw.a.example/main/docs/a.md" },
      { "a.js": `a = "${"b ".repeat(3000)}"; readdirSync("docs")` },
      { "config.yml": "help_folder: docs" },
      { "Makefile": "\tcp -r docs build/help" },
      { "package.json": '"test": "tesh docs"' },
      { "docs/b.rst": ".. raw:: html\n   :file: a.md" },
    ].map((reader) => ["docs/a.md", TYPO, reader]),
    ["own/docs/a.md", TYPO, { "own/a.py": "import own.docs as pages" }],
    ...[
      { "Makefile": "\tsed 1d src/a.js" },
      { "build.sh": "sed -i s/a/b/ src/*.js" },
      { "b.js": 'globSync("src/*.js")' },
      { "b.js": R`text.replace(/\/\/ Recieve/, add)` },
      { "b.js": 'show({\n  path: "src/a.js",\n})' },
      { "a.patch": "--- a/src/a.js" },
      { "suppressions.xml": '<suppress files="a.js" lines="3"/>' },
      { "plopfile.js": 'add({ pattern: "// Recieve a reply." })' },
    ].map((reader) => ["src/a.js", `// ${TYPO}a();\n`, reader]),
  ]);
  await proves(
    "docs",
    [
      { ".github/workflows/a.yml": "paths-ignore:\n  - docs/**\nneeds:\n  - docs" },
      { "package.json": '"docs": "vitepress build docs",\n"ci": "pnpm run docs"' },
      { "a.js": 'if (kind === "docs")\n  warn("See docs/a.md for more")' },
    ].map((others) => ["docs/a.md", TYPO, others]),
  );
  await proves(
    "comments",
    [
      { "package.json": '"main": "src/a.js",\n"start": "node src/a.js"' },
      { "b.js": 'const a = require("./src/a.js"); // Recieve a reply.' },
    ].map((others) => ["src/a.js", `// ${TYPO}a();\n`, others]),
  );
});

Deno.test("text that a program or a site takes in without naming its file is not proved", () =>
  refuses(/obey|read|white space|directive/, [
    ["docs/a.md", "A.\n«|\n![a](../config.yml)\n»"],
    ["docs/a.md", "A.\n«|\n[a](../.env)\n»"],
    ["a.js", "«|/* Say why.\n#ifdef DEBUG */\n»a();\n"],
    ["a.ts", "/**\n * A.\n * @see b\n«| * #ifdef DEBUG\n» */\na();\n"],
    ["a.py", `# ${TYPO}a()\n`, { "b.py": "inspect.getsource(a)" }],
    ["a.sh", "a\n# Schedule: «daily|hourly»\nb\n"],
    ["a.sh", "a\n«|# bats file_tags=b\n»b\n"],
    ["a.js", "function a() {\n«|  // Say why.\n»  b();\n}\nrun(a.toString());\n"],
    ["a.js", "const a = (b)«| »=> b;\nhash(`${a}`);\n"],
    ["a.rs", "cfg_a! {\n  /// «Old|New».\n  struct A;\n}\n", { "b.rs": "(#[doc = $text:expr]) => {}" }],
    ["a.ts", "/**\n * ```ts\n * «a|b»()\n * ```\n */\nlet a;\n", {
      "b.js": 'use("remark-typescript-tools")',
    }],
    ["A.java", "non«-| - »sealed class A {}\n"],
  ]));

Deno.test("a new test may use only the project's code, its test framework and modules that compute", async () => {
  const inJs = (
    name,
    module,
  ) => ["a.test.js", `«|import { ${name} } from "${module}"\n»${OLD_JS}«|it("new", () => { ${name}() })\n»`];
  const inPython = (
    module,
  ) => ["test_a.py", `«|from ${module} import run\n»${OLD_PY}«|def test_new():\n    run()\n»`, {
    "src/own/b.py": "c",
  }];
  const inGo = (module) => [
    "a_test.go",
    `package a\nimport (\n\t"${module}/run"\n)\n«|func TestNew(t *testing.T) {\n\trun.A()\n}\n»`,
    { "go.mod": "module a.example/own\n" },
  ];
  await proves("new_tests", [
    inJs("join", "node:path"),
    inPython("own.b"),
    inPython("math"),
    inGo("a.example/own"),
  ]);
  await refuses(/new test/, [
    inJs("rm", "node:fs/promises"),
    inJs("release", "./scripts/release.js"),
    inPython("requests"),
    inGo("a.example/other"),
    ["a.test.js", `${OLD_JS}«|it("new", () => { Function("a")() })\n»`],
    ["a.test.js", `${OLD_JS}«|it("new", () => { const a = get(); a.b = 1 })\n»`],
    ["test_a.py", `${OLD_PY}«|def test_new(request):\n    request.session.items.b()\n»`],
  ]);
});
