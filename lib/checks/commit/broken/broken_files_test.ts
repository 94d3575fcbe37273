import assert from "assert";
import { editsOf } from "../../../../tests/support/edits.ts";
import { findBrokenFiles } from "./broken_files.ts";
import { isJson } from "./json.ts";

/** Each finding as `line: reason`, for a file that was `before`, or is new. */
async function found(path, after, before) {
  const { change, view } = editsOf(before === undefined ? {} : { [path]: before }, { [path]: after });
  return (await findBrokenFiles(change, view)).map(({ location, reason }) => `${location.line}: ${reason}`)
    .join();
}

const BROKEN = [
  ["a.json", '{\n  "a": 1\n  "b": 2\n}\n', "3: invalid JSON (comma expected)"],
  ["a.json", '{\n  "a": 1,\n}\n', "2: invalid JSON (a trailing comma)"],
  ["package.json", '{\n  // why\n  "a": 1\n}\n', "2: invalid JSON (JSON has no comments)"],
  ["a.json", '{\n  "a": [1\n', "2: invalid JSON (close bracket expected)"],
  ["tsconfig.json", '{\n  // why\n  "a": 1\n  "b": 2\n}\n', "4: invalid JSON (comma expected)"],
  ["a.jsonl", '{"a": 1}\n\n{"a" 2}\n', "3: invalid JSON Lines (colon expected)"],
  ["en.json", '{\n  "a": "x"\n  "b": "{{count}} left"\n}\n', "3: invalid JSON (comma expected)"],
  ["a.yml", "a:\n  b: 1\n c: 2\n", "3: invalid YAML (bad indentation of a mapping entry)"],
  ["a.yml", "a: 1\nb: 2\na: 3\n", "3: invalid YAML (a key is repeated)"],
  ["a.yml", "a: &b 1\nc: *gone\n", "2: invalid YAML (the alias *gone has no anchor)"],
  ["a.yml", 'a: "open\nb: "shut"\n', "2: invalid YAML (a quote or bracket above is not closed)"],
  [
    ".github/workflows/a.yml",
    "a:\n  if: ${{ b }}: c\n",
    "2: invalid YAML (bad indentation of a mapping entry)",
  ],
  ["a.yml", 'a: "{{ b }}"c"\n', "1: invalid YAML (bad indentation of a mapping entry)"],
  ["a.toml", '[a]\nb "c"\n', "2: invalid TOML (illegal character in key)"],
  ["a.csproj", "<a>\n<b>\n</a>\n", "3: invalid XML (missing end tag for element b)"],
  ["a.xml", "<a>\n&nbsp;</a>\n", "2: invalid XML (named entity isn't defined: &nbsp;)"],
  ["a.py", "x = 1\ny = f(x\n", "2: the ( on line 2 is never closed"],
  ["a.py", "x = f'{y'\n", /^1: the . on line 1/],
  ["a.py", 'a = \\"b\\"\n', /^1: the " on line 1/],
  ["a.ts", "f();\n}\n", "2: the } on line 2 closes nothing"],
  ["a.php", '<?php\n$a = "open;\n', '2: the " on line 2 is never closed'],
  ["a_test.go", "func f() {\n", "1: the { on line 1 is never closed"],
  [".github/ISSUE_TEMPLATE/a.yml", "a: b: c\n", /^1: invalid YAML/],
  [".claude/settings.json", "[1,]\n", "1: invalid JSON (a trailing comma)"],
  [
    "a.svelte",
    "<script module>\nf();\n</script>\n<script>\ng(;\n</script>\n",
    "5: the ( on line 5 is never closed",
  ],
  ["a.vue", '<p>(a) b</p>\n<script lang="ts">\nf(g(1);\n</script>\n', "3: the ( on line 3 is never closed"],
];

Deno.test("a new file that does not parse is found at its line, however it was saved", async () => {
  for (const [path, text, expected] of BROKEN) {
    for (const saved of [text, text.replaceAll("\n", "\r\n"), `\ufeff${text}`]) {
      const finding = await found(path, saved);
      if (expected instanceof RegExp) assert.match(finding, expected);
      else assert.equal(finding, expected, JSON.stringify(saved));
    }
  }
});

const FINE = [
  ["a.json", ""],
  ["a.json", '{"a": 1}\n{"a": 2}\n'],
  ["a.json", '{"a": NaN, "a": 2}\n'],
  ["tsconfig.app.json", '{\n  // why\n  "a": 1,\n}\n'],
  [".vscode/tasks.json", "// why\n"],
  ["babel.config.json", "{ a: 'b' }\n"],
  ["a.json", '{ "port": ${PORT} }\n'],
  ["a.json", '{ "a": {{ a }} }\n'],
  ["part.yml", "a:\n  <<: *defaults\n"],
  ["a.yml", "a: !Ref b\n---\na: !!python/name:c.d\n"],
  ["a.yml", "a: &a { b: 1 }\nc:\n  <<: *a\n  <<: *a\n"],
  ["a.yml", 'a:\n  b: [\n  1,\n]\n  c: "one\ntwo"\n'],
  ["chart/a.yaml", "{{- if .Values.a }}\na: 1\n{{- end }}\n"],
  ["chart/a.yaml", 'a: "{{ include "b" . }}"\nc: {{ .d }}-e\n'],
  ["database.yml", "a: <%= b ? 1 : 2 %>\n"],
  ["a.toml", "a = 9223372036854775807\n"],
  [
    "a.xml",
    '<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE a [<!ENTITY b "c">]>\n<a>&b;\ufffd</a>\n',
  ],
  ["a.props", "a=<b\n"],
  [".roo/rules/a.xml", "<step>Run a && b</step>\n"],
  ["app_de.ts", '<?xml version="1.0"?>\n<TS>\n  <source>1) Open</source>\n</TS>\n'],
  ["feed.xml", "---\n---\n<a>\n"],
  ["testdata/a.json", "{\n"],
  ["tests/cases/a.ts", "f(\n"],
  ["templates/a.py", "f(\n"],
  ["a.ts", "// :)\nconst a = /[(]/, b = '{';\n"],
  ["a.swift", "f(\n"],
];

Deno.test("dialects, templates, fixtures and roughly read languages are left alone", async () => {
  for (const [path, text] of FINE) {
    for (const saved of [text, text.replaceAll("\n", "\r\n"), `\ufeff${text}`]) {
      assert.equal(await found(path, saved), "", JSON.stringify(saved));
    }
  }
});

Deno.test("an edited file is found only where it parses worse than before", async () => {
  assert.equal(await found("a.json", "{ b\n", "{ a\n"), "");
  assert.equal(await found("a.json", "// why\n[1, 2,]\n", "// why\n[1]\n"), "");
  assert.match(await found("a.json", "// why\n[1 2]\n", "// why\n[1]\n"), /^2: /);
  assert.match(await found("testdata/a.json", "[1 2]\n", "[1]\n"), /^1: /);
  assert.equal(await found("testdata/invalid.json", "[1 2]\n", "[1]\n"), "");
  assert.match(await found("a.json", '{\n"a": "b",\n"c": "d",\n}\n', '{\n"a": "b",\n"c": "d"\n}\n'), /^3: /);
  assert.match(await found("a.xml", "<a/>\n<a/>\n", "<a/>\n"), /^2: /);
  assert.equal(await found("a.json", "", "{}\n"), "null: the file is now empty, which is not valid JSON");
  assert.equal(await found("a.json", "[".repeat(100_000), "{}\n"), "");
  assert.equal(await found("a.ts", "f((\n", "f(\n"), "");
});

Deno.test("a lost or commented-out bracket is found where the change lost it", async () => {
  const code = (end) => `class A {\n  f() {\n    g();\n${end}  h() {}\n}\n`;
  for (const end of ["", "  // }\n"]) {
    assert.equal(await found("a.ts", code(end), code("  }\n")), "4: the { on line 1 is never closed");
  }
});

Deno.test("no file is read for hunks that cannot have broken it", async () => {
  const { change } = editsOf(
    { "a.ts": "f(1);\n", "a.yml": "a: 1.2.3\n", "a.json": '{\n "a": "b",\n "z": 1\n }\n' },
    {
      "a.ts": "if (a) {\n  f(2); // it's\n}\n",
      "a.yml": "a: 1.2.4\n",
      "a.json": '{\n"a": "c",\n"d": {\n  "e": [1, {}, true],\n  "f": -2.5\n},\n"z": 2\n}\n'.replaceAll(
        "\n",
        "\n ",
      ),
    },
  );
  change.push(
    ...editsOf(
      {
        "a.xlf": '<a>\n  <b id="1">\n    <c>x</c>\n  </b>\n</a>\n',
        "b.yml": "a:\n  - x\nb: one word\n",
        "locales/en.yml": "en:\n  z: Last\n",
        "a.py": "a = 1\n",
      },
      {
        "a.xlf": '<a>\n  <b id="2">\n    <c>y &amp; z</c>\n  </b>\n  <b><c k="v"/></b>\n</a>\n',
        "b.yml": "# why\na:\n  - x\n  - y\nb: 'two: words'\n",
        "locales/en.yml": "en:\n  a: First, really\n  z: Last\n",
        "a.py": "if a:\n    f(\n        1,\n        2\n    )\nb = 1\n",
      },
    ).change,
  );
  const tree = { read: (path) => assert.fail(`${path} was read`) };
  assert.deepEqual(await findBrokenFiles(change, { before: tree, after: tree }), []);
});

Deno.test("Dart, Swift and CSS are judged where the old file was balanced", async () => {
  for (const path of ["a.dart", "a.swift", "a.css", "a.scss"]) {
    assert.equal(await found(path, "a {\n  b(1);\n", "a {\n}\n"), "2: the { on line 1 is never closed", path);
    assert.equal(await found(path, "a {\n  b(1);\n"), "", path);
    assert.equal(await found(path, "a {\n  b(1;\n", "a {\n"), "", path);
  }
});

Deno.test("an edit that only looks like one to a text or a value is parsed", async () => {
  const xml = (line) => `<a>\n  <b>x</b>\n${line}\n</a>\n`;
  const lines = [
    "<b>x & y</b>",
    "<b>x</c>",
    '<b k="1" k="2"/>',
    '<b k="x/>',
    "<b k=1/>",
    "<b><c></b>",
    "<b>]]></b>",
  ];
  for (const line of lines) assert.match(await found("a.xml", xml(`  ${line}`), xml("  <b/>")), /XML/, line);
  assert.match(await found("a.xml", `${xml("")}  <b/>\n`, xml("")), /XML/);
  for (const value of ["b: c", '"b" c"', "'it's'", "@b", "b:", "[b"]) {
    assert.match(await found("a.yml", `a: ${value}\nz: 1\n`, "a: b\nz: 1\n"), /YAML/, value);
  }
  assert.match(await found("a.yml", "a: 1\nb: 2\na: 3\n", "a: 1\nb: 2\n"), /repeated/);
  assert.match(await found("a.json", '{\n"a": "\\d"\n}\n', '{\n"a": "d"\n}\n'), /JSON/);
  assert.match(await found("a.toml", '"a" = 1\n"a" = 2\n', '"a" = 1\n"b" = 2\n'), /TOML/);
});

Deno.test("no character can be lost from, or added to, new JSON without its file being parsed", async () => {
  const within = (lines) => `{\n  "a": 1,\n${lines}  "z": [\n    2\n  ]\n}\n`;
  const sound = '  "b": {\n    "c": [1, "d", {"e": null}, []],\n    "f": -1.5e3\n  },\n';
  for (let at = 0; at < sound.length; at++) {
    for (const put of ["", ...[...',:"{}[]0 .'].map((sign) => sign + sound[at])]) {
      const text = within(sound.slice(0, at) + put + sound.slice(at + 1));
      const isTemplate = text.includes("{{");
      if (!isTemplate) assert.equal(await found("a.json", text, within("")) === "", isJson(text), text);
    }
  }
});

/** Each is sound, and is not once the sign before the `§` is taken out. */
const SEPARATED = [
  ["a.py", "f(\n    a=1,§  # why\n    b=2,\n)\n"],
  ["a.py", "a = {\n    'b': 'c',§\n    'd': 'e',\n}\n"],
  ["a.js", "const a = {\n  b: {\n    c: f(),§\n    d: 2,\n  },\n};\n"],
  ["a.ts", "f([\n  {\n    a: 1,\n  },§\n  {\n    a: 2,\n  },\n]);\n"],
  ["a.php", "<?php return [\n  'a' => 'b',§\n\n  'c' => 'd',\n];\n"],
  ["a.php", "<?php\n$a = 'b';§\nif ($a) {\n}\n"],
  ["a.cs", "var a = new[] {\n  typeof(B),§\n  typeof(C)\n};\n"],
  ["a.java", "int f() {\n  return g(1);§\n}\n"],
  ["a.java", "void f() {\n  if (a) {\n    g(1);§\n  }\n}\n"],
];

Deno.test("a missing comma or semicolon is found at its line", async () => {
  for (const [path, marked] of SEPARATED) {
    for (const text of [marked, marked.replaceAll("\n", "\r\n")]) {
      const [sound, broken] = [text.replace("§", ""), text.replace(/.§/, "")];
      const line = text.split("§")[0].split("\n").length;
      assert.equal(await found(path, sound), "", text);
      assert.match(await found(path, broken, sound), new RegExp(`^${line}: a comma or a semicolon`), text);
    }
  }
});

Deno.test("a Python statement that stops short or is wrongly indented is found", async () => {
  assert.equal(await found("a.py", "class A\n    b = 1\n"), "1: the class lacks its colon");
  assert.equal(await found("a.py", "a =\nb = 1\n"), "1: nothing follows the =");
  assert.equal(await found("a.py", "if a:\nb()\n"), "2: the block above has no indented body");
  assert.equal(await found("a.py", "a()\n    b()\n"), "2: the line is indented, but no block starts");
});

Deno.test("a line may end in a value wherever its language allows that", async () => {
  const sound = [
    ["a.py", "f(\n    'one '\n    'text',\n    a\n    if b else c,\n)\n"],
    ["a.py", "a = f'''{b\n    + c}'''\nd = 1 + \\\n    2\nif a: b()\n"],
    ["a.ts", "f(() => {\n  a()\n  b(1,\n    2)\n})\ntype A = {\n  a: 1\n  b: 2,\n}\n"],
    ["a.tsx", "f(\n  <A\n    b={1}\n    c={[1,\n      2]}\n  />,\n);\n"],
    ["a.ts", "class A {\n  constructor(\n    @B()\n    b: C,\n  ) {}\n}\n"],
    ["a.java", "@A(1)\nclass B {\n  void f()\n  throws C {\n    if (d)\n    e();\n  }\n}\n"],
    ["a.cs", "var a = from b in c()\nselect new D {\n  E = f()\n};\n"],
    ["a.cs", "var a = b switch {\n  1 => 2,\n  var c => c\n};\n"],
    ["a.tsx", "f(\n  <A<B, true>\n    c\n    d\n    e={[1,\n    2]} />,\n);\n"],
    ["a.java", "void f() {\n  a = new\n  B(1);\n}\n"],
    ["a.php", "<?php\nif (\n  a(1)\n  OR b(2)\n) {\n}\n"],
  ];
  // The last line makes each hunk look odd, so that the file is read whole.
  for (const [path, text] of sound) {
    assert.equal(await found(path, `${text}${path === "a.py" ? "#" : "//"} (\n`), "", text);
  }
});
