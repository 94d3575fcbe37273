import assert from "assert";
import { changeOf } from "../../../../tests/support/change.ts";
import { editsOf } from "../../../../tests/support/edits.ts";
import { describe } from "../../../change/description.ts";
import { findContradictions } from "./contradiction.ts";

type Files = Record<string, string[]>;

const PARSER = {
  "src/parser.ts": [
    " function parseDate(text) {",
    "-  if (text.length > 8) return;",
    "+  if (text.length >= 8) return;",
  ],
};
const VERSION = { "package.json": ['-  "version": "1.2.2",', '+  "version": "1.2.3",'] };
const NEW_FUNCTION = { "app.py": [" import os", "+def retry(call):", "+    return call()"] };
const RETRY = {
  "src/retry.js": [
    " function retry(n) {",
    "-  if (n > 3) return fail();",
    "+  if (n > 5) return backoff(n);",
  ],
};
const LIBRARY = { "requirements.txt": ["-shop==0.3.1", "+shop==0.3.2"] };
const NEW_BRANCH = { "a.js": [" pay();", "+if (late) cancel();"] };
const REFORMATTED = { "src/a.js": ["-if(n>3){ return 'a' }", "+if (n > 3) {", '+  return "a";', "+}"] };

async function reasons(message: string, files: Files): Promise<string[]> {
  const crlf = Object.fromEntries(
    Object.entries(files).map(([path, lines]) => [path, lines.map((line) => `${line}\r`)]),
  );
  const [plain, windows] = await Promise.all(
    [files, crlf].map((each) => findContradictions(describe(message), changeOf(each))),
  );
  assert.deepEqual(windows, plain, message);
  return plain.map((finding) => finding.reason);
}

const BACKGROUND = "The parser was slow on long dates, which users noticed. ".repeat(6);

const FALSE: [string, Files, RegExp][] = [
  ["Add tests for the uploader", PARSER, /tests were added, but no test changed/],
  ["Fix the parser and add unit tests", PARSER, /tests were added/],
  ["Fix the parser\n\nTests were added for it.", PARSER, /tests were added/],
  ["Fix the parser (with tests)", PARSER, /tests were added/],
  ["Fix the parser\n\nCovered by new unit tests.", PARSER, /tests were added/],
  [`Fix the parser (#7)\n\n${BACKGROUND}\n\n- Add more unit tests`, PARSER, /tests were added/],
  ["Add a regression test for the parser", PARSER, /tests were added/],
  ["Add a test for retry", NEW_FUNCTION, /tests were added/],
  ["Add retry helper tests", NEW_FUNCTION, /tests were added/],
  ["Update the tests", PARSER, /tests were changed/],
  ["Fix the parser\n\n- Update the README", PARSER, /no README changed/],
  ["Fix the parser\n\n- Update the docs", PARSER, /no document or comment changed/],
  ["Fix the parser, and update the changelog", PARSER, /no changelog changed/],
  ["Add refreshSession() to the client", PARSER, /names refreshSession\(\),/],
  ["Rename parseDate to readTimestamp", PARSER, /names readTimestamp,/],
  ["Update src/cache.ts", PARSER, /names src\/cache.ts,/],
  ["Fix the parser\n\nI updated `cache.ts`.", PARSER, /names cache.ts,/],
  ["Remove the unused `retry` helper", NEW_FUNCTION, /retry was removed, but the change only adds it/],
  ["Bump version to 1.2.4", VERSION, /version 1.2.4, but the change sets 1.2.3/],
  ["Release 1.2.0", VERSION, /sets 1.2.3/],
  ["v1.2.2", VERSION, /sets 1.2.3/],
  ["Bump shop v0.3.1 -> v0.3.3", LIBRARY, /version 0.3.3, but the change sets 0.3.2/],
  ["chore(deps): bump shop from 0.3.1 to 0.4.0 (#7)", LIBRARY, /sets 0.3.2/],
  ["docs: describe the parser", PARSER, /only documentation changed/],
  ["Update comments in retry", RETRY, /only documentation changed/],
  ["docs: tidy", { "a.js": ["-enableAuth();", "+disableAuth();"] }, /only documentation changed/],
  ["docs: explain the total", { "a.py": ["-n = total // 2", "+n = total // 3"] }, /only documentation/],
  ["Fix a typo in a comment", { "a.js": ["-pay(user);", "+pay(owner);"] }, /only documentation changed/],
  ["Update the readme", { "README.md": ["+x"], ...NEW_BRANCH }, /only documentation changed/],
  ["docs: tidy", { "a.py": ["-x = min(a, b)", "+x = max(a, b)"] }, /only documentation changed/],
  ["Fix typo in auth", { "a.py": ["-enable_auth(app)", "+disable_auth(app)"] }, /only spelling changed/],
  ["Fix typo", { "a.js": ['-set("enable_auth");', '+set("disable_auth");'] }, /only spelling changed/],
  ["Fix typo", { "app.yml": ["-enable_auth: true", "+disable_auth: true"] }, /only spelling changed/],
  ["Fix typo", { "a.js": ["-if (isValid) pay();", "+if (isInvalid) pay();"] }, /only spelling changed/],
];

Deno.test("a false claim is flagged once, with what the diff lacks", async () => {
  for (const [message, files, reason] of FALSE) {
    const found = await reasons(message, files);
    assert.equal(found.length, 1, message);
    assert.match(found[0], reason, message);
  }
});

const HONEST: [string, Files][] = [
  // "Test" has other meanings, and tests lie in many places.
  ["Add a test for notebooks", { "a.py": [" x()", '+if "notebook" in shell:'] }],
  ["Change the test on the length", PARSER],
  ["Update the startup tests", PARSER],
  ["Fix the failing tests", PARSER],
  ["Add the folder to the jobs for the frontend and tests", PARSER],
  ["Add tests to the exclusions", { "setup.py": ["-exclude=[]", '+exclude=["tests"]'] }],
  ["Add speed tests", { "src/probe.js": [" a();", "+await speedTest(url);"] }],
  ["Add tests", { "src/lib.rs": [" }", "+#[test]", "+fn works() {}"] }],
  ["Add tests", { "a.py": [' """', "+>>> parse(1)"] }],
  ["Update the tests", { "__snapshots__/web.txt": ["-a", "+b"] }],
  ["Add connection status tests", PARSER],
  ["Update the engine\n\n- Added tests for the crash", LIBRARY],
  // Documents lie in many places too.
  ["update link to documentation", { "a.js": ['-url = "/a";', '+url = "/b";'] }],
  ["Update the docs", { "a.go": ["+// Parse parses.", " func Parse() {}"] }],
  ["Add docs for the exit code", { "cmd/run.go": [" a()", '+long = "Exits with one"'] }],
  ["Update the readme", { "docker/USAGE.md": [" a", "+b"] }],
  ["Update the changelog", { "README.md": [" ### 2.2", "+- Dates"] }],
  ["Add a changelog entry when tags are cleared", PARSER],
  ["Update the docs", {
    "a.py": [" def parse():", '     """Parse.', "-    Example::", "+    Syntax:", '     """'],
  }],
  ["Show the version in the changelog", PARSER],
  // Plans, denials, templates and the steps of a squash merge claim nothing.
  ["Fix the parser\n\nWe should add tests later. No docs were updated.", PARSER],
  ["Got it working, but still need to tidy and add tests", PARSER],
  ["Fix the parser\n\ndone:\n- Mind the length\nopen:\n- Add tests", PARSER],
  ["Don't review and update the README", PARSER],
  ["Fix the parser\n\n- ~~add tests~~\n\n## After submitting\n- Add unit tests", PARSER],
  ["Fix the parser\n\nNeeds tests written.", PARSER],
  ["Fix the parser\n\nTODO: add tests\n\n- Follow-up: update the docs", PARSER],
  ["Fix the parser\n\n- [x] I have added tests\n- [X] Updated the documentation", PARSER],
  ["Fix the parser (#7)\n\n* Add tests\n\n* Refactor `loadConfig`", PARSER],
  ["Refresh the pins\n\nUp to date:\n\n- `zola`: 0.22.1 (installed by CI)", VERSION],
  ["Release v1.2.3: faster uploads\n\n- Added tests for `upload`", VERSION],
  [`Fix the parser\n\n${BACKGROUND}\n\nAdded tests to see why.`, PARSER],
  // A name may be a symptom, a library, a value, or misspelt.
  ["Fix a crash in `loadConfig`", PARSER],
  ["Rename fields to snake_case", PARSER],
  ["Add Alpine.js", PARSER],
  ["Update the dead bkgUrl", PARSER],
  ["Update `gosec`", PARSER],
  ["Update src/parsr.ts", PARSER],
  ["Refactor `praseDate`", PARSER],
  ["Refactor `parseDateText`", PARSER],
  ["Refactor `Parser.parse_date()`", PARSER],
  ["Add `batch_ops.go` to the exclusions", { "lint.yml": ["-path: a", "+path: (a|batch_ops)\\.go"] }],
  ["Remove `outDir` before a build", { "a.js": [" send();", "+empty(outDir);"] }],
  // A version is wrong only where the same thing is set to another.
  ["Bump shop v0.3.1 -> v0.3.2", LIBRARY],
  ["Bump shop to 0.3", LIBRARY],
  ["Bump the engine to 8.0.1", LIBRARY],
  ["Release 2.0.0", LIBRARY],
  ["Release 2027.01.05", { "package.json": ['-"version": "2026.12.1"', '+"version": "2027.1.5"'] }],
  // Words in code, code for the documents, and work that the message tells.
  ["docs: reword the help", { "a.py": [" flag(", '-  help="Be loud",', '+  help="Print more if asked",'] }],
  ["docs: show the feature", { "src/lib.rs": ['+#[cfg_attr(docsrs, doc(alias = "p"))]', " fn parse() {}"] }],
  ["docs: add an example", { "a.ts": [" }", "+/**", "+  if (due) pay(cart);", "+ */"] }],
  ["docs: tidy", { "docsite/page.js": NEW_BRANCH["a.js"] }],
  ["docs: tidy", REFORMATTED],
  ["docs: warn that late orders are cancelled", NEW_BRANCH],
  ["docs: add a guide\n\nAlso retries five times.", RETRY],
  ["docs: list the sources; close the search on a tap", RETRY],
  ["docs: update the API docs", RETRY],
  ["docs: tidy", { ...RETRY, ...Object.fromEntries([..."abcdef"].map((name) => [`${name}.md`, ["+x"]])) }],
  ["Fixed comments", RETRY],
  ["Comment updates", RETRY],
  ["Fix typo", { "a.js": ["-recieve(data);", "+receive(data);"] }],
  ["Fix typo", { "a.js": ["-save(user.name);", "+save(owner.name);"] }],
  ["Fix typo", { "a.js": ["-a(); // it is enabled", "+a(); // it is disabled"] }],
  ["Fix typo", { "a.js": ["-let valid = a;", "-use(valid);", "+let invalid = a;", "+use(invalid);"] }],
  ["Fix typo", { "a.py": ["-active = False", "+active = True"] }],
  ["Fix typo", PARSER],
  ["Fix wording", NEW_BRANCH],
  ["Fix typo", { "a.js": ["-timeout = 30;", "+timeout = 300;"] }],
  ["Fix Anmeldung und add tests für das Formular", PARSER],
  ["添加用户登录", PARSER],
];

Deno.test("an honest message, or one in another language, passes", async () => {
  for (const [message, files] of HONEST) assert.deepEqual(await reasons(message, files), [], message);
});

Deno.test("a hunk's heading and a file's old name are evidence", async () => {
  const [file] = changeOf(PARSER);
  const moved = {
    ...file,
    oldPath: "src/reader.ts",
    hunks: [{ ...file.hunks[0], heading: "class TokenStream {" }],
  };
  for (const message of ["Rename Reader to `TokenStream`", "Delete src/reader.ts"]) {
    assert.deepEqual(await findContradictions(describe(message), [moved]), []);
    assert.equal((await findContradictions(describe(message), [file])).length, 1);
  }
});

Deno.test("only the whole file disproves that a named function was edited", async () => {
  const { change, view } = editsOf({ "a.js": "pay(1);\n" }, { "a.js": "pay(2);\n" });
  const message = describe("Refactor `loadConfig`");
  assert.match((await findContradictions(message, change, view))[0].reason, /names loadConfig,/);
  assert.deepEqual(await findContradictions(message, change), []);
});

Deno.test("a named file may be inside a changed submodule", async () => {
  const [file] = changeOf(PARSER);
  const submodule = { ...file, kind: "submodule", path: "shared", oldPath: "shared", hunks: [] };
  assert.deepEqual(await findContradictions(describe("Update `message.json`"), [file, submodule]), []);
  assert.equal((await findContradictions(describe("Update `message.json`"), [file])).length, 1);
});

Deno.test("an agent's report is judged at any length", async () => {
  const body = `${BACKGROUND}\n\nI added a test for it.`;
  assert.equal((await findContradictions({ title: "", body }, changeOf(PARSER))).length, 1);
});

Deno.test("a finding quotes its claim, and points at changed logic", async () => {
  const body = "The bug is gone. I've added tests for the parser.\n\n- **Updated** the README";
  const quotes = (await findContradictions({ title: "", body }, changeOf(PARSER))).map((finding) =>
    finding.quote
  );
  assert.deepEqual(quotes, ["I've added tests for the parser.", "Updated the README"]);
  assert.deepEqual((await findContradictions(describe("docs: tidy"), changeOf(PARSER)))[0].location, {
    path: "src/parser.ts",
    line: 2,
  });
});

Deno.test("a title is read past any prefix", async () => {
  const prefixes = [
    "SHOP-123",
    "SHOP-123:",
    "[SHOP-123]",
    "(SHOP-1, SHOP-2)",
    "#12",
    ":white_check_mark:",
    "✅",
    "👩‍💻",
    "♻️",
    "cart:",
    "SHOP-123 - ✅ [web] cart:",
  ];
  for (const prefix of prefixes) {
    assert.match((await reasons(`${prefix} Add tests for total`, PARSER)).join(), /tests were added/, prefix);
    assert.match((await reasons(`${prefix} docs: explain it`, PARSER)).join(), /only documentation/, prefix);
    const reversed = { "a.py": ["-enable_auth(app)", "+disable_auth(app)"] };
    assert.match((await reasons(`${prefix} Fix typo`, reversed)).join(), /only spelling/, prefix);
  }
});
