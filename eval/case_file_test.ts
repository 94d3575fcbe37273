import assert from "assert";
import { changedLines } from "../lib/change/change.ts";
import { DEFAULT_POLICY } from "../lib/policy/policy.ts";
import { parseYaml } from "../lib/policy/yaml.ts";
import { readCaseFile } from "./case_file.ts";

const read = (text) => readCaseFile(parseYaml({ name: "c.yml", text }), DEFAULT_POLICY).cases;

/** The patch starts on line 5. */
const file = (lines, more = "") =>
  `cases:\n  one:\n    message: Do it\n    patch: |\n${
    lines.map((line) => `      ${line}\n`).join("")
  }${more}`;

const changeOf = (...lines) => read(file(lines))[0].subject.change;

Deno.test("the short form gives each kind of file", () => {
  const change = changeOf(
    ...["=== new.py", "+a", "=== gone.py", "-a", "=== old name.py -> new name.py", "=== logo.png (binary)"],
    ...["=== grown.py", "@@ 9", "+a", "=== shrunk.py", "@@ 1", "-a"],
  );
  assert.deepEqual(change.map(({ path, status, kind }) => [path, status, kind]), [
    ["new.py", "added", "text"],
    ["gone.py", "deleted", "text"],
    ["new name.py", "renamed", "text"],
    ["logo.png", "modified", "binary"],
    ["grown.py", "modified", "text"],
    ["shrunk.py", "modified", "text"],
  ]);
});

Deno.test("hunks are counted and numbered, and may hold what looks like a header", () => {
  const [changed] = changeOf(
    "=== a.sql",
    "@@ 10 def f():",
    " x",
    "",
    "--- old",
    "+++ new",
    "+b",
    "@@ 40",
    "+c",
  );
  assert.equal(changed.hunks[0].heading, "def f():");
  assert.deepEqual(changedLines(changed, "+").map(({ number, text }) => [number, text]), [
    [12, "++ new"],
    [13, "b"],
    [41, "c"],
  ]);
});

Deno.test("the output of git diff is taken as it is", () => {
  const [changed] = changeOf("diff --git a/x b/x", "--- a/x", "+++ b/x", "@@ -3 +3 @@", "-a", "+b");
  assert.deepEqual(changedLines(changed, "+"), [{ sign: "+", text: "b", number: 3 }]);
});

Deno.test("repeats and placeholders are written out", () => {
  const change = changeOf(
    "@repeat 3",
    "=== f<<n>>.txt",
    "+<<n>><<U+202E>>",
    "@end",
    "=== k",
    "+<<secret private_key>>",
  );
  assert.deepEqual(change.slice(0, 3).map((file) => file.path + file.hunks[0].body), [
    "f1.txt+1\u202e\n",
    "f2.txt+2\u202e\n",
    "f3.txt+3\u202e\n",
  ]);
  assert.equal(change[3].added, 9);
  const [plain, encoded] = changedLines(
    changeOf("=== k", "+<<secret npm_token>>", "+<<secret npm_token base64>>")[0],
    "+",
  );
  assert.match(plain.text, /^npm_\w{36}$/);
  assert.equal(atob(encoded.text), plain.text);
});

Deno.test("CRLF gives the same case", () => {
  const text = file(["=== a.py", "@@ 3", " a", "", "+b"]);
  assert.deepEqual(read(text.replaceAll("\n", "\r\n"))[0].subject, read(text)[0].subject);
});

Deno.test("a mistake names its line and its cure", () => {
  const fine = ["=== a.py", "+a"];
  const tasks = (task) => `    needs: b\n    policy: { tasks: { ${task} } }\n`;
  for (
    const [text, expected] of [
      [file(["=== a.py", "+a", "b"]), /^c.yml:7: cases.one.patch: a line of a hunk starts with/],
      [file(["+a"]), /^c.yml:5: .*start with "=== path"/],
      [file(["=== a.py", " a"]), /^c.yml:5: .*has either lines/],
      [file(["=== a.py", "@repeat 2", "+a"]), /^c.yml:6: .*no "@end"/],
      [file(["=== a.py", "@repeat 999999999", "+a", "@end"]), /^c.yml:6: .*lower the count/],
      [file(["=== a.py", "+<<secret npm_tokn>>"]), /^c.yml:4: .*did you mean "npm_token"/],
      [file(["=== a.py", "@@ 0", "+a"]), /^c.yml:6: .*lines are numbered from 1/],
      [file(["--- a/x", "+++ b/x", "@@ -1,5 +1 @@", "+a"]), /^c.yml:4: .*do not match its counts/],
      [file(fine, "    faults: debgu\n"), /^c.yml:7: .*did you mean "debug"/],
      [file(fine, "    fault: debug\n"), /^c.yml:7: .*did you mean "faults"/],
      [file(fine, "    needs: unit\n"), /^c.yml:7: .*no "tasks"/],
      [file(fine, tasks("a: { description: x }")), /^c.yml:7: .*unknown task "b"/],
      [file(fine, tasks("b: { description: x, context_files: y }")), /^c.yml:7: .*has no repository/],
      [
        file(fine, "    policy:\n      gate:\n        threshold: 2\n"),
        /^c.yml:9: gate.threshold: must be at most 1/,
      ],
    ]
  ) assert.throws(() => read(text), { name: "JevetError", message: expected });
});
