import assert from "assert";
import { editsOf } from "../../../../tests/support/edits.ts";
import { localResult } from "../../local.ts";
import { findStrayFiles } from "./stray_files.ts";

async function found(written, tracked = {}, { title = "Round the total", honourMarks = false } = {}) {
  const { change, view } = editsOf(tracked, written);
  return (await findStrayFiles(change, { view, title, honourMarks })).map(({ reason }) => reason).join("; ");
}

const JUNK = {
  "left by the operating system": [
    "a/.DS_Store",
    "Thumbs.db",
    "tests/fixtures/.DS_Store",
    "a.pdf:Zone.Identifier",
  ],
  "an editor's swap or lock file": ["src/.a.ts.swp", "a.php~", "#a.el#"],
  "one person's settings": [".claude/settings.local.json", "A.csproj.user", ".env.local"],
  "left by a merge or a patch": ["a.ts.orig", "tests/a.py.rej", "a_BACKUP_123.ts"],
  "a backup copy": [
    ".env.bak",
    "tests/a.test.ts.bak",
    "src/a copy.ts",
    "a.old.h",
    ".gitignore_backup",
    "data/backup_2026-04-24.json",
    "a [conflicted].html",
  ],
  "a log or a crash dump": ["logs/error.log", "nohup.out", "core.1234", "app/.attach_pid4711"],
  "left by a test run": [".coverage", "coverage.out", "tests/a.snap.new"],
  "build output": [
    "src/a.o",
    "A.class",
    "compile_commands.json",
    "Shop.dmg",
    "web/vite.config.1700000000000.mjs",
  ],
  "a tool's cache": ["a.pyc", ".phpunit.result.cache", "tsconfig.tsbuildinfo"],
  "left by a mistyped command": ["-", "=2.0", "src/:wq", "nul", "1", "root@db", "git st"],
  "a scratch file": [
    "tmp.js",
    "api/users.json.tmp-4711-a3f",
    "a/temp",
    "img/temp.jpg",
    "output.txt",
    "lint_errors.txt",
    "debug_login.py",
    "a/Untitled1.ipynb",
  ],
  "working notes": [
    "LOGIN_FIX_SUMMARY.md",
    "cli/PLAN.md",
    "ISSUE_DRAFT.md",
    "PR_21_REVIEW.md",
  ],
  "a local database": ["db.sqlite3"],
  "a tool's state": [".planner/run-state.json"],
  "a saved diff": ["fix.patch"],
};

Deno.test("junk is known by its name or its first bytes", async () => {
  for (const [reason, paths] of Object.entries(JUNK)) {
    for (const path of paths) assert.equal(await found({ [path]: "x\n" }), reason, path);
  }
  assert.equal(await found({ "build/server": "\x7fELF\x02\0" }), "a compiled program");
  assert.match(await found({ "apps/cli/undefined/a.db": "x\n" }), /^left by a mistyped command/);
  assert.equal(await found({ tatus: "\x1b[33mcommit 1\x1b[m\n" }), "a command's saved output");
  assert.equal(await found({ x: "diff --git a/a b/a\n" }), "a command's saved output");
  assert.equal(await found({ "shop/_version.py": "# don't track this file\n" }), "build output");
  assert.equal(await found({ "shop/_version.py": 'version = "1.0"\n' }), "");
  assert.equal(await found({ install: "" }), "an empty file that a command left");
  assert.equal(
    await found({ "web/node_modules/a/a.js": "x\n", "web/node_modules/b/.DS_Store": "x\n" }),
    "installed packages: 2 files in web/node_modules/",
  );
});

Deno.test("a folder of junk is one finding, and its result locates each file", async () => {
  const paths = ["web/dist/assets/index-4f9c21ab.js", "web/dist/assets/index-77e0d1c2.css"];
  const { change, view } = editsOf({}, Object.fromEntries(paths.map((path) => [path, "x\n"])));
  const result = localResult(
    "stray",
    await findStrayFiles(change, { view, title: "Round", honourMarks: false }),
    "",
  );
  assert.deepEqual(result.locations.map(({ path }) => path), paths);
  assert.deepEqual(result.findings.map(Object.keys), [["reason", "cure", "location"]]);
});

Deno.test("ordinary files, fixtures and what is tracked on purpose are left alone", async () => {
  const ordinary =
    `CODEOWNERS a.js test-setup.ts src/temp.ts src/core/log.ts src/env/a.ts src/build/a.ts src/copy.ts patches/a.patch
    testdata/a.log testdata/a.c.orig tests/data/a.db tmp/.keep app/$id.tsx src/[id].tsx .idea/icon.svg change.log
    docs/ROLLOUT_PLAN.md src/backup.ts logo@2x.png`;
  for (const path of ordinary.split(/\s+/)) assert.equal(await found({ [path]: "x\n" }), "", path);
  assert.equal(await found({ ".nojekyll": "", "a/__init__.py": "", CNAME: "" }), "");
  assert.equal(await found({ "runs/b.log": "x\n" }, { "runs/a.log": "x\n" }), "");
  assert.equal(await found({ "dist/b.js": "x\n" }, { "dist/a.js": "x\n" }), "");
  assert.equal(await found({ "a.log": "x\n" }, { ".gitignore": "*.log\r\n!a.log\r\n" }), "");
  assert.equal(await found({ "b.log": "x\n" }, { ".gitignore": "*.log\n!a.log\n" }), "a log or a crash dump");
  assert.equal(await found({ "b.pyc": "x\n" }, { "a.pyc": "x\n" }), "a tool's cache");
  assert.match(await found({ ".helper/cache/a.pkl": "x\n" }), /^a tool's cache: 1 file in .helper\/cache\//);
  assert.match(await found({ "tests/node_modules/.bin/a": "x\n" }), /^installed packages/);
  assert.equal(await found({ "tests/node_modules/a/a.js": "x\n", "icon/Oval copy.svg": "x\n" }), "");
  assert.equal(await found({ ".vscode/settings.json": '{ "editor.rulers": [80] }\n' }), "");
  assert.equal(await found({ ".vscode/settings.json": "{}\n" }), "an editor's settings");
  assert.equal(await found({ ".vscode/settings.json": "{}\n" }, {}, { title: "Share VS Code settings" }), "");
});

Deno.test("a huge file is found, unless its like is tracked beside it", async () => {
  const huge = "x".repeat(6 * 2 ** 20);
  assert.equal(await found({ "data/b.csv": huge }), "its 6.0 MiB would stay in every clone");
  assert.equal(await found({ "dump.sql": huge }), "a scratch file: its 6.0 MiB would stay in every clone");
  assert.equal(await found({ "data/b.csv": huge }, { "data/a.csv": huge }), "");
});

Deno.test("a path under a person's home is found where it would be used", async () => {
  for (const path of ["/Users/mira/shop/a", "/home/mira/projects/a", "C:\\\\Users\\\\mira\\\\shop"]) {
    assert.equal(
      await found({ "a.py": `root = "${path}"\n` }),
      "a path under one person's home folder",
      path,
    );
  }
  const harmless = [
    ["a.py", 'root = "/home/node/work/a"\n'],
    ["a.py", 'route = "/home/feed/items"\n'],
    ["a.py", 'url = f"{base}/Users/Me/Items"\n'],
    ["a.py", "f()  # as in /Users/mira/shop\n"],
    ["a.py", '"""\nReads /Users/mira/shop\n"""\n'],
    ["a_test.py", 'root = "/Users/mira/shop"\n'],
    ["Dockerfile", "WORKDIR /home/shop/src\n"],
    ["deploy/docker/start.sh", "source /home/shop/venv/bin/activate\n"],
    ["a.rs", '#[cfg(test)]\nmod tests {\n    const A: &str = "/Users/mira/shop";\n}\n'],
    ["a.md", "/Users/mira/shop\n"],
  ];
  for (const [path, text] of harmless) assert.equal(await found({ [path]: text }), "", text);
  assert.equal(await found({ "a.py": 'a = "/Users/mira/b"\n' }, { "a.py": 'a = "/Users/mira/a"\n' }), "");
  const marked = { "a.py": 'root = "/Users/mira/shop"  # jevet: allow\n' };
  assert.equal(await found(marked, {}, { honourMarks: true }), "");
  assert.notEqual(await found(marked), "");
});

Deno.test("a dependency is found only where its folder is outside the repository", async () => {
  const lines = {
    "package.json": '"b": "file:../b"',
    "Cargo.toml": 'b = { path = "../b" }',
    "pyproject.toml": 'b = {path="../b", develop=true}',
    "go.mod": "replace example.com/b => ../b",
    Gemfile: 'gem "b", path: "../b"',
    "composer.json": '"url": "../b"',
    "requirements.txt": "-e ../b",
  };
  for (const [name, line] of Object.entries(lines)) {
    assert.equal(
      await found({ [name]: `${line}\n` }),
      "a dependency points at a folder outside the repository",
      name,
    );
    assert.equal(await found({ [`a/${name}`]: `${line}\n`, [name]: `# ${line}\n` }), "", name);
    assert.equal(await found({ [name]: `${line}\n${line}\n` }, { [name]: `${line}\n` }), "", name);
  }
});

Deno.test("a name that differs only in case is found once, and so is a second lockfile", async () => {
  assert.equal(
    await found({ "Readme.md": "x\n" }, { "README.md": "x\n" }),
    "Readme.md differs only in case from README.md",
  );
  assert.equal(
    await found({ "src/UI/b.ts": "x\n", "src/UI/c.ts": "x\n" }, { "src/ui/a.ts": "x\n" }),
    "src/UI differs only in case from src/ui",
  );
  assert.equal(await found({ "ui/c.ts": "x\n" }, { "ui/a.ts": "x\n", "UI/b.ts": "x\n" }), "");
  assert.equal(
    await found({ "package-lock.json": "{}\n" }, { "yarn.lock": "#\n", "package.json": "{}\n" }),
    "a second package manager's lockfile, beside yarn.lock",
  );
  assert.equal(
    await found({ "package-lock.json": "{}\n" }, { "web/package.json": "{}\n" }),
    "a lockfile with no package.json beside it",
  );
  const web = { "web/package.json": "{}\n", "web/yarn.lock": "#\n" };
  assert.match(await found(web, { "package.json": '{ "workspaces": ["web"] }' }), /member of the workspace/);
  assert.equal(await found(web, { "package.json": '{ "workspaces": ["api"] }' }), "");
});
