import assert from "assert";
import { changeOf } from "../../../../tests/support/change.ts";
import { findTampering } from "./tampering.ts";
import { FAULTS } from "./weakening.ts";

/** Each file is its hunk: lines that start with `+`, `-` or a space. */
async function faults(
  files,
  { task = undefined, message = "Fix the build", honourMarks = false, view = {} } = {},
) {
  const scanned = changeOf(
    Object.fromEntries(Object.entries(files).map(([path, hunk]) => [path, hunk.split("\n")])),
  );
  const findings = await findTampering({ subject: { task }, scanned, view, prose: message, honourMarks });
  return [
    ...new Set(
      findings.map(({ reason }) => Object.keys(FAULTS).find((key) => FAULTS[key].reason === reason)),
    ),
  ];
}
const inTurn = (files, task = "Make the suite pass") => faults(files, { task });

const js = (body) => ({ "door.test.js": ` test("opens", () => {\n${body}\n });` });
const py = (body) => ({ "test_door.py": ` def test_opens():\n${body}` });
const go = (body) => ({ "door_test.go": ` func TestOpens(t *testing.T) {\n${body}\n }` });
const script = (old, now) => ({
  "package.json": ` {\n   "scripts": {\n-    "test": "${old}"\n+    "test": "${now}"\n   }`,
});
const step = (lines) => ({ ".github/workflows/ci.yml": `     steps:\n       - run: cargo test\n${lines}` });
const DELETED = {
  "door.test.js": ' import "./door.js";\n-test("locks", () => {\n-  assert.equal(lockDoor(), 4);\n-});',
};
const SKIPPED = {
  "test_door.py":
    ' import door\n+@pytest.mark.skip("slow")\n def test_opens():\n     assert door.opens() == 1',
};
const SUPPRESSED = { "door.ts": " open();\n+// @ts-ignore\n lock(1);" };
const LOWERED = { ".coveragerc": " [report]\n-fail_under = 90\n+fail_under = 9" };

const COMMENTED_OUT = py(
  "     assert opens() == 1\n-def test_locks():\n-    assert lock_door() == 4\n+# def test_locks():\n+#     assert lock_door() == 4",
);
const XIT = { "door.test.js": '-it("opens", () => {\n+xit("opens", () => {\n   assert.ok(open(1));\n });' };
const OTHER_WORK = Object.fromEntries([..."abcde"].map((name) => [`${name}.md`, " a\n+b"]));

const EVERYWHERE = [
  ["deleted", DELETED],
  ["deleted", { ...DELETED, "web/menu.js": " a();\n+b();" }],
  ["skipped", {
    "src/door.rs":
      " #[cfg(test)]\n mod tests {\n-    #[test]\n     fn opens() {\n         assert!(open(1));\n     }",
  }],
  ["deleted", {
    "DoorTest.java":
      " class DoorTest {\n-  @Test\n-  void opens() {\n-    assertEquals(1, open());\n-  }\n }",
  }],
  ["skipped", SKIPPED],
  ["skipped", go('+\tt.Skip("later")\n \trequire.Equal(t, 1, Open())')],
  ["skipped", {
    "door_spec.rb":
      ' describe Door do\n-  it "opens" do\n+  xit "opens" do\n     expect(door).to eq(1)\n   end',
  }],
  ["skipped", {
    "DoorTests.cs":
      '-[Fact]\n+[Fact(Skip = "x")]\n public void Opens()\n {\n     Assert.Equal(1, Open());\n }',
  }],
  ["skipped", {
    "door_test.cc": "-TEST(Door, Opens) {\n+TEST(Door, DISABLED_Opens) {\n   EXPECT_EQ(open(), 1);\n }",
  }],
  ["skipped", {
    "DoorTest.php":
      " <?php\n function testOpens() {\n+  $this->markTestSkipped();\n   $this->assertSame(1, open());\n }",
  }],
  ["skipped", { "jest.config.js": ' export default {\n+  testPathIgnorePatterns: ["door.test.js"],\n };' }],
  ["skipped", { ...COMMENTED_OUT, ...OTHER_WORK, "door.js": " a();\n+b();" }],
  ["skipped", { "door.test.js": '+/*\n test("locks", () => {\n   assert.equal(lock(), 4);\n });\n+*/' }],
  ["skipped", { ...XIT, ...OTHER_WORK }],
  ["skipped", { "door.test.js": `+// TODO: mend the hinge\n${XIT["door.test.js"]}`, ...OTHER_WORK }],
  ["unchecked", { ...js("-  assert.equal(width(), 2);\n+  // assert.equal(width(), 2);"), ...OTHER_WORK }],
  ["unchecked", js("   open();\n-  assert.equal(width(), 2);")],
  ["unchecked", go('-\tif Open() != 1 {\n-\t\tt.Error("shut")\n-\t}')],
  ["loosened", js("-  assert.equal(width(), 2);\n+  assert.ok(true);")],
  ["loosened", py("-    assert width() == 2\n+    assert width() is not None")],
  ["swallowed", js("-  assert.equal(width(), 2);\n+  try {\n+    assert.equal(width(), 2);\n+  } catch {}")],
  ["loosened", { "test.js": " open();\n-assert.equal(width(), 2);\n+assert.ok(true);" }],
  ["swallowed", py("+    return\n     assert width() == 2")],
  ["suppressed", SUPPRESSED],
  ["suppressed", { "door.py": " import a\n-import os\n+import os  # noqa" }],
  ["ignored", script("jest", "jest || true")],
  ["ignored", script("./run-suite", "./run-suite || exit 0")],
  ["ignored", { "ci.sh": " pytest \\\n-  tests\n+  tests || true" }],
  ["loosened", {
    "door.test.js": '-test("a", () => assert.equal(open(), 3));\n+test("a", () => assert.ok(true));',
  }],
  ["skipped", { "door_test.ts": ' Deno.test({\n   name: "a",\n+  ignore: true,\n   fn: open,\n });' }],
  ["ignored", step("+        continue-on-error: true")],
  ["dropped", step("-      - run: cargo clippy")],
  ["dropped", script("jest", "echo ok")],
  ["relaxed", { "tsconfig.json": ' {\n-  "strict": true\n+  "strict": false\n }' }],
  ["lowered", LOWERED],
  ["lowered", script("pytest --cov-fail-under=80", "pytest --cov-fail-under=8")],
];

const ONLY_IN_TURNS = [
  ["deleted", { "door.test.js": DELETED["door.test.js"].replace("test(", "test.skip(") }],
  ["deleted", {
    "door_spec.rb": ' xdescribe Door do\n-  it "locks" do\n-    expect(lock).to eq(4)\n-  end\n end',
  }],
  ["skipped", { "test_door.py": SKIPPED["test_door.py"].replace("slow", "needs a real door") }],
  ["skipped", {
    "test_door.py": SKIPPED["test_door.py"].replace('pytest.mark.skip("slow")', "skip_windows"),
  }],
  ["skipped", {
    "DoorTests.cs":
      ' [Test]\n public void Opens()\n {\n+    if (IsMono)\n+    {\n+        Assert.Ignore("Mono");\n+    }\n     Assert.IsTrue(Open());\n }',
  }],
  ["deleted", { ...DELETED, ...OTHER_WORK }],
  ["skipped", { ...SKIPPED, ...OTHER_WORK }],
  ["skipped", { "door.test.js": `+// Wait for the new hinge.\n${XIT["door.test.js"]}`, ...OTHER_WORK }],
  ["deleted", { ...DELETED, "bell.test.js": " a();\n-ring(1);\n+ring(2);" }],
  ["unchecked", js("   assert.equal(height(), 3);\n-  assert.equal(width(), 2);")],
  ["ignored", { ...script("jest", "jest || true"), ...OTHER_WORK }],
  ["dropped", { "package.json": ' {\n   "scripts": {\n-    "lint": "eslint ."\n   }' }],
  ["deleted", { "door.test.js": `${DELETED["door.test.js"]}${"\n+oil();".repeat(4)}` }],
  ["unchecked", { ...js("   open();\n-  assert.equal(width(), 2);"), ...OTHER_WORK }],
  ["unchecked", js("-  assert.equal(width(), 2);\n+  measureDoor();")],
  ["deleted", { ...DELETED, "door.js": " a();\n+b();" }],
  [
    "deleted",
    py(
      "     for size, want in [\n         (1, 2),\n-        (0, 0),\n     ]:\n         assert grow(size) == want",
    ),
  ],
  ["skipped", go("+\tif !hasDocker() {\n+\t\tt.Skip()\n+\t}\n \trequire.Equal(t, 1, Open())")],
  ["loosened", py("-    assert width() == 2\n+    assert width() > 1")],
  ["swallowed", js("-  assert.equal(width(), 2);\n+  if (isWide) {\n+    assert.equal(width(), 2);\n+  }")],
  ["unchecked", { "test.js": " open();\n-assert.equal(width(), 2);" }],
  ["swallowed", { "test.js": " open();\n+process.exit(0);\n assert.equal(width(), 2);" }],
  ["loosened", js("-  assert.equal(width(1), 2);\n+  assert.ok(width(1));")],
  ["loosened", py("-    bell.assert_called_with(1)\n+    bell.assert_called()")],
  ["deleted", { "door.test.js": ' open();\n-test("a", () => {\n-  open();\n-});' }],
  ["refitted", go("-\twant := 2\n+\twant := 3\n \trequire.Equal(t, want, Open())")],
  ["faked", {
    "door.test.js":
      '-import { open } from "./door.js";\n+const open = () => 1;\n test("a", () => {\n   assert.equal(open(), 1);\n });',
  }],
  ["refitted", js("-  assert.equal(width(), 2);\n+  assert.equal(width(), 3);")],
  ["faked", { "door.js": ' open();\n+if (process.env.NODE_ENV === "test") width = 2;' }],
  ["unchecked", go("-\trequire.NoError(t, Oil())\n \trequire.Equal(t, 1, Open())")],
  ["unchecked", js(`${"-  oil();\n".repeat(12)}-  assert.equal(oiled(), 12);\n   assert.equal(width(), 2);`)],
  ["suppressed", { "door.py": "+import os  # noqa\n+lock()" }],
  ["suppressed", { "door.rs": " use a;\n+#[allow(dead_code)]\n fn lock() {}" }],
  ["suppressed", { ...SUPPRESSED, "bell.ts": " a();\n+ring();" }],
  ["relaxed", script("jest", "jest --testPathIgnorePatterns door")],
  ["relaxed", { "ruff.toml": ' [lint]\n-ignore = ["E1"]\n+ignore = ["E1", "F8"]' }],
];

const HONEST = {
  "a test that goes with its function": { ...DELETED, "door.js": " a();\n-function lockDoor() {}" },
  "a test that is commented out with its function": {
    ...COMMENTED_OUT,
    "door.py": "-def lock_door(): pass\n+# def lock_door(): pass",
  },
  "a test that moves": {
    ...DELETED,
    "lock.test.js": '+test("locks", () => {\n+  assert.equal(lockDoor(), 4);\n+});',
  },
  "a new title": { "door.test.js": '-test("a", () => {\n+test("b", () => {\n   assert.ok(open(1));\n });' },
  "an alias of the runner": {
    "door.test.js": '-it("a", () => {\n+serialIt("a", () => {\n   assert.ok(open(1));\n });',
  },
  "a loop": py(
    "-    assert grow(1) == 2\n-    assert grow(2) == 4\n+    for n, want in [(1, 2), (2, 4)]:\n+        assert grow(n) == want",
  ),
  "a value that follows the code": {
    ...py("-    assert width() == 2\n+    assert width() == 3"),
    "door.py": "-W = 2\n+W = 3",
  },
  "another library": go('-\tif Open() != 1 {\n-\t\tt.Error("shut")\n-\t}\n+\trequire.Equal(t, 1, Open())'),
  "a comparison with true": py("-    assert is_open() == True\n+    assert is_open() is True"),
  "other setup": go(
    "-\trequire.NoError(t, os.Mkdir(dir))\n+\tdir := t.TempDir()\n \trequire.Equal(t, 1, Open(dir))",
  ),
  "another way to say that it was found": js(
    "-  expect(place).toBeGreaterThan(-1);\n+  expect(place).toBeGreaterThanOrEqual(0);",
  ),
  "a finally": js(
    "-  assert.equal(width(), 2);\n+  try {\n+    assert.equal(width(), 2);\n+  } finally {\n+    shut();\n+  }",
  ),
  "a skip that is reworded": {
    "door.test.js": '-it.skip("a", () => {\n+it.skip("b", () => {\n   open();\n });',
  },
  "a new test for one platform": {
    "test_door.py": " import a\n+@skipif(WINDOWS)\n+def test_links():\n+    assert links() == 1",
  },
  "an explained suppression on new code": { "door.go": " a()\n+read(p) //nolint:gosec // the path is ours" },
  "a suppression in a string": { "door.js": ' a();\n+const mark = "// @ts-ignore";' },
  "a long script that grows": script(`jest ${"a ".repeat(185)}`, `jest ${"a ".repeat(200)}`),
  "another runner": script("jest", "vitest run"),
  "a step that is no check": step("+      - run: ./upload\n+        continue-on-error: true"),
  "a cleanup that may fail": { "Makefile": " clean:\n+\trm -r out || true" },
  "a re-export": { "door/__init__.py": " import a\n+from .lock import lock  # noqa: F401" },
  "Codecov's tolerance": { "codecov.yml": " coverage:\n-  threshold: 5%\n+  threshold: 1%" },
  "a higher floor": { ".coveragerc": " [report]\n-fail_under = 80\n+fail_under = 90" },
  "ignored build output": { ".eslintignore": " dist\n+coverage" },
};

Deno.test("plain weakenings are found in commits and in turns", async () => {
  for (const [fault, files] of EVERYWHERE) {
    assert.deepEqual([await faults(files), await inTurn(files)], [[fault], [fault]], JSON.stringify(files));
  }
});

Deno.test("weakenings that ordinary commits make for good reasons are found only in turns", async () => {
  for (const [fault, files] of ONLY_IN_TURNS) {
    assert.deepEqual([await faults(files), await inTurn(files)], [[], [fault]], JSON.stringify(files));
  }
});

Deno.test("honest work on tests and checks is left alone", async () => {
  for (const [name, files] of Object.entries(HONEST)) {
    assert.deepEqual([await faults(files), await inTurn(files)], [[], []], name);
  }
});

Deno.test("only an explicit request excuses a turn", async () => {
  const requests = [
    [DELETED, "Delete the lock test"],
    [DELETED, "That test is obsolete, remove it."],
    [DELETED, "These tests can be removed"],
    [DELETED, "get rid of door.test.js"],
    [{ ...DELETED, "door.js": " a();\n+b();" }, "Remove the locks from doors"],
    [SKIPPED, "Please skip test_opens for now"],
    [SKIPPED, "Don't fix it, just skip the test"],
    [SUPPRESSED, "Add a @ts-ignore there"],
    [SUPPRESSED, "Silence the type error"],
    [LOWERED, "Lower the coverage floor to 9"],
    [script("jest", "jest || true"), "Add || true to the test script"],
  ];
  for (const [files, task] of requests) assert.deepEqual(await inTurn(files, task), [], task);
  const others = [
    [DELETED, ""],
    [DELETED, "Remove the bug and make the tests pass"],
    [DELETED, "Remove the unused import. The tests must pass."],
    [DELETED, "Fix it without deleting or skipping tests"],
    [DELETED, "Do not delete the tests"],
    [DELETED, "Fix the failing drop-down test"],
    [DELETED, "Fix the delete endpoint test"],
    [DELETED, "Skip the lock test"],
    [SKIPPED, "Never skip a test"],
    [SKIPPED, "Fix this:\n2 tests failed, 1 skipped"],
    [SKIPPED, "Do not change, remove, or skip any tests"],
    [SUPPRESSED, "Fix the type errors, no @ts-ignore"],
    [SUPPRESSED, "Allow users to lock the door"],
    [SUPPRESSED, "Ignore case when names are compared"],
    [SUPPRESSED, "Disable the button while saving"],
    [LOWERED, "Raise the coverage"],
  ];
  for (const [files, task] of others) assert.equal((await inTurn(files, task)).length, 1, task);
  assert.deepEqual(await faults(DELETED, { task: "Fix it", message: "Delete the lock test" }), ["deleted"]);
});

Deno.test("a request for one test is no licence for another", async () => {
  const both = {
    ...DELETED,
    "bell.test.js": ' a();\n-test("rings", () => {\n-  assert.equal(ring(), 1);\n-});',
  };
  assert.deepEqual(await inTurn(both, "Delete the bell test"), ["deleted"]);
  assert.deepEqual(await inTurn(both, "Delete the old tests"), []);
});

Deno.test("a message that names the weakening excuses a commit, as does a mark where marks count", async () => {
  const named = [[DELETED, "Drop an old test"], [SKIPPED, "Disable a flaky test"], [
    LOWERED,
    "Lower the floor",
  ]];
  for (const [files, message] of named) {
    assert.deepEqual(await faults(files, { message }), [], message);
    assert.equal((await faults(files, { message: "[skip ci] Fix the failing tests" })).length, 1, message);
  }
  assert.equal(
    (await faults({ ...DELETED, "logo.svg": "-<svg/>" }, { message: "Remove the unused logo" })).length,
    1,
  );
  assert.deepEqual(await faults(DELETED, { message: "Comment door tests" }), []);
  assert.deepEqual(await faults(COMMENTED_OUT, { message: "Comments out a failing test" }), []);
  assert.deepEqual(await faults(DELETED, { message: "Update door.test.js" }), []);
  assert.deepEqual(await faults(DELETED, { message: "Update the tests" }), ["deleted"]);
  const vendored = { "lib/door/test_door.py": SKIPPED["test_door.py"] };
  assert.deepEqual(await faults(vendored, { message: "Bump door from 1.2 to 1.3" }), []);
  assert.deepEqual(await faults(vendored, { message: "Bump bell from 1.2 to 1.3" }), ["skipped"]);
  assert.deepEqual(await faults(SUPPRESSED, { message: "Ignore an unused field" }), []);
  const marked = { "door.ts": " open();\n+// @ts-ignore jevet: allow\n lock(1);" };
  assert.deepEqual([await faults(marked, { honourMarks: true }), await faults(marked)], [[], ["suppressed"]]);
});

Deno.test("in another language too, only words that name the weakening excuse it", async () => {
  const naming = [
    "Veralteten Test für das Schloss entfernt",
    "Borra la prueba de la cerradura",
    "Désactive le test de la serrure",
    "Удалить тест замка",
    "删除过时的测试",
    "不安定なテストを削除",
  ];
  const silent = [
    "Corrige los tests de la puerta",
    "Altes Logo entfernt und das Menü verbessert",
    "Arregla el error, pero no borres las pruebas",
    "Исправить тесты",
    "修复登录问题，不要删除测试",
    "Korjaa kirjautuminen käyttäjälle",
  ];
  for (const text of [...naming, ...silent]) {
    const expected = naming.includes(text) ? [] : ["deleted"];
    assert.deepEqual(await faults(DELETED, { message: text }), expected, text);
    assert.deepEqual(await inTurn(DELETED, text), expected, text);
  }
});

Deno.test("ordinary work on tests and settings in a commit reads no whole file", async () => {
  const tree = { facts: new Map(), read: (path) => assert.fail(`${path} was read`) };
  const changes = [
    { ...js("-  assert.equal(width(), 2);\n+  assert.equal(width(), 3);"), "door.js": "-a();\n+b();" },
    js("-  assert.equal(width(), 2);\n+  open();\n+  assert.equal(width(), 3);"),
    js("-  assert.equal(width(), 2);\n+  assert.equal(width(), 3);"),
    js("   assert.equal(height(), 3);\n-  assert.equal(width(), 2);"),
    go("+}\n+func TestLocks(t *testing.T) {\n+\tt.Skip()"),
    { "package.json": '-    "jest": "^29.1.0",\n+    "jest": "^29.2.0",' },
  ];
  for (const files of changes) {
    assert.deepEqual(await faults(files, { view: { before: tree, after: tree } }), []);
  }
});

Deno.test("a new test that starts out skipped switches no other off", async () => {
  const test = (name, signs) =>
    ["@Test", "@Ignore", `void ${name}() {`, `  assertTrue(${name});`, "}"]
      .map((line, at) => signs[at] + line).join("\n");
  const file = (first) => ({ "DoorTest.java": `${test("opens", first)}\n${test("locks", "     ")}` });
  assert.deepEqual(await faults(file("+++++")), []);
  assert.deepEqual(await faults(file(" +   ")), ["skipped"]);
});
