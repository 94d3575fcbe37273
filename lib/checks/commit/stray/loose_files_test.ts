import assert from "assert";
import { editsOf } from "../../../../tests/support/edits.ts";
import { findStrayFiles } from "./stray_files.ts";

const PROJECT = Object.fromEntries(
  "README.md LICENSE .gitignore Makefile package.json src/cart.js docs/a.md tests/a.js".split(" ")
    .map((path) => [path, "a\n"]),
);

/** What each finding calls its file, where `written` comes along with an edit to the code. */
async function found(written, { tracked = {}, title = "Round the total", body } = {}) {
  const { change, view } = editsOf({ ...PROJECT, ...tracked }, { "src/cart.js": "b\n", ...written });
  const findings = await findStrayFiles(change, { view, title, body, honourMarks: false });
  return findings.map(({ reason }) => reason.split(", which")[0]).join("; ");
}

const LOOSE = {
  "a one-off script": ["test-socket.js", "verify_total.rb", "quick-test.sh"],
  "a scratch file": ["api/debug_login.py", "web/test2.html", "api/lint_output.txt", "fonts/asdasd"],
  "notes in the root": ["ROUNDING_CHECKLIST.md", "memo.txt", ".issue-draft.md"],
  "a file in the root": ["stats.html", "xKwPbTqzRa", "homepage", "run.cast"],
  "an archive, a dump or a program": ["api/download.zip", "src/firmware.bin"],
  "a file that a program wrote": ["storage/events.json", "cache/avatars/a.png"],
};

Deno.test("a file that is out of place is found if nothing explains it", async () => {
  for (const [what, paths] of Object.entries(LOOSE)) {
    for (const path of paths) {
      assert.equal(await found({ [path]: "x\n" }), what, path);
      assert.equal(await found({ [path]: "x\n" }, { title: `Add ${path}` }), "", path);
      assert.equal(await found({ [path]: "x\n", Makefile: `cp ./${path} out\n` }), "", path);
    }
  }
  assert.equal(await found({ "cmd/server": "\x7fELF\x02\0" }), "an archive, a dump or a program");
});

Deno.test("a package's folder is a root too, but keeps its guides", async () => {
  const tracked = { "api/package.json": "{}\n" };
  assert.equal(await found({ "api/test-socket.js": "x\n" }, { tracked }), "a one-off script");
  assert.equal(await found({ "api/01-open.png": "x\n" }, { tracked }), "a file in the root");
  assert.equal(await found({ "api/01-open.png": "x\n" }), "");
  assert.equal(await found({ "api/routing.md": "x\n" }, { tracked }), "");
});

Deno.test("a package's first lockfile is found in a change about something else", async () => {
  const lockfile = { "package-lock.json": "{}\n" };
  assert.match(await found(lockfile), /^a first lockfile/);
  assert.equal(await found(lockfile, { title: "Pin dependencies" }), "");
  assert.equal(await found({ ...lockfile, "package.json": "{}\n" }), "");
  assert.equal(await found({ ...lockfile, "src/cart.js": "a\n" }), "");
});

Deno.test("JavaScript beside its TypeScript is found, unless the folder keeps such files", async () => {
  const [tracked, output] = [{ "src/tax.ts": "a\n" }, { "src/tax.js": "a\n", "src/tax.d.ts": "a\n" }];
  assert.equal(await found(output, { tracked }), "compiled output beside its TypeScript source");
  assert.equal(await found(output), "");
  assert.equal(await found({ "src/tax.d.ts": "a\n" }, { tracked }), "");
  assert.equal(await found(output, { tracked: { ...tracked, "src/cart.ts": "a\n" } }), "");
});

Deno.test("files that tools and readers expect where they lie are not loose", async () => {
  const expected =
    `CONTRIBUTING.md CODE_OF_CONDUCT.md UPGRADING-2.md README_de.md AGENTS.md requirements-dev.txt
    Dockerfile justfile VERSION vite.config.ts setup.py env.d.ts ruff.toml release.sh cart.go console.rb browserslist
    docs/notes.txt
    tests/data/a.zip src/assets/a.zip src/storage/disk.js src/debug_linux.go storage/.gitignore app/resources/debug_menu.json
    storage/notes/src/main/AndroidManifest.xml`;
  for (const path of expected.split(/\s+/)) assert.equal(await found({ [path]: "x\n" }), "", path);
  assert.equal(await found({ deploy: "#!/bin/sh\n" }), "");
  assert.equal(await found({ "app/resources/bin/convert-linux": "\x7fELF\x02\0" }), "");
});

Deno.test("a habit, an import, the message's body or a change of its own explains a file", async () => {
  const script = { "check_rows.py": "x\n" };
  assert.equal(await found(script, { tracked: { "check_a.py": "x\n", "check_b.py": "x\n" } }), "");
  assert.equal(await found({ ...script, "src/a.py": "from check_rows import count\n" }), "");
  assert.equal(await found(script, { body: "check_rows.py shows the effect." }), "");
  assert.equal(
    await found({ "runs/2026-01-02_10-30.json": "{}\n" }, { body: "Kept in runs/ for good." }),
    "",
  );
  assert.equal(await found({ ...script, "src/cart.js": "a\n" }), "");
  assert.equal(await found({ "test_load.py": "x\n" }, { tracked: { "load.py": "x\n" } }), "");
  assert.equal(await found({ "memo.txt": "x\n" }, { title: "docs: explain rounding" }), "");
});

Deno.test("loose files do not explain each other, and a young project has none", async () => {
  const written = { "memo.txt": "Run check_rows.py\n", "check_rows.py": "x\n" };
  assert.equal(await found(written), "notes in the root; a one-off script");
  const { change, view } = editsOf({ "cart.py": "a\n" }, { ...written, "cart.py": "b\n" });
  assert.deepEqual(await findStrayFiles(change, { view, title: "Round", honourMarks: false }), []);
});
