import assert from "assert";
import * as fc from "fast-check";
import { damagedFile } from "../../../../../tests/support/damage.ts";
import { editsOf } from "../../../../../tests/support/edits.ts";
import { findStaleLockfiles } from "./stale_lockfiles.ts";

const json = (value) => JSON.stringify(value, null, 2);

/** Each case is a file, a text in it (or null for a new file), what replaces that, and the disagreement, if any. */
function testEdits(name, files, cases) {
  Deno.test(name, async () => {
    for (const [path, from, to, expected = ""] of cases) {
      assert.ok(from === null || files[path].includes(from), from);
      for (const saved of [(text) => text, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
        const tracked = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, saved(text)]));
        const { change, view } = editsOf(tracked, {
          [path]: saved(from === null ? to : files[path].replace(from, to)),
        });
        const findings = await findStaleLockfiles(change, view);
        assert.equal(
          findings.map(({ reason }) => reason.split(": ")[1]).join("; "),
          expected,
          `${path}: ${to}`,
        );
      }
    }
  });

  Deno.test(`${name}: a damaged file gives findings or none, and no error`, async () => {
    const isRead = fc.asyncProperty(damagedFile(files), async (damaged) => {
      for (const [before, after] of [[files, damaged], [{ ...files, ...damaged }, files]]) {
        const { change, view } = editsOf(before, after);
        for (const { reason } of await findStaleLockfiles(change, view)) {
          assert.match(reason, /^\S+ does not match: /);
        }
      }
    });
    await fc.assert(isRead, { seed: 20, numRuns: 150 });
  });
}

const ROOT = {
  version: "1.0.0",
  workspaces: ["apps/*"],
  dependencies: { ms: "^2.0.0", old: "npm:ms@^1.0.0" },
};
const WEB = { name: "web", dependencies: { ui: "*", zod: "^3.0.0" } };
const NODE = {
  "package.json": json(ROOT),
  "apps/web/package.json": json(WEB),
  "apps/ui/package.json": json({ name: "ui" }),
};
const COPIES = { "": ROOT, "apps/web": WEB, "apps/ui": {} };
const WITH_COPIES = [
  ["package.json", "^2.0.0", "^2.1.0", "ms ^2.1.0 is locked as ^2.0.0"],
  ["package.json", '"ms": "^2.0.0",', "", "ms is locked but not asked for"],
  ["package.json", "@^1.0.0", "@^0.7.0", "old npm:ms@^0.7.0 is locked as npm:ms@^1.0.0"],
  ["package.json", '"version"', '"scripts": { "a": "b" }, "version"'],
  ["package.json", '"version"', "not JSON"],
  ["apps/web/package.json", '"ui"', '"pg": "8", "ui"', "pg 8 is not locked"],
  ["apps/api/package.json", null, json(WEB), "the workspace's member apps/api is not locked"],
  ["other/package.json", null, json(WEB)],
];

testEdits("npm", {
  ...NODE,
  "package-lock.json": json({
    packages: { ...COPIES, "node_modules/ui": { link: true }, "node_modules/zod": { version: "3.2.0" } },
  }),
}, [
  ...WITH_COPIES,
  ["package.json", '"1.0.0"', '"1.1.0"'],
  ["apps/web/package.json", "^3.0.0", "^3.1.0"],
  ["apps/web/package.json", "^3.0.0", "latest"],
  ["apps/web/package.json", "^3.0.0", "^3.3.0", "zod ^3.3.0 is locked as ^3.0.0"],
  ["package-lock.json", "^2.0.0", "^1.0.0", "ms ^2.0.0 is locked as ^1.0.0"],
  ["apps/web/package.json", '"*"', '"1.0.0"'],
]);

testEdits("npm's first format, and disagreements that were there before", {
  "package.json": json({ version: "2.0.0", dependencies: { ms: "^2.0.0", pg: "8" } }),
  "package-lock.json": json({ version: "1.0.0", dependencies: { ms: { version: "2.1.3" } } }),
}, [
  ["package.json", "^2.0.0", "^2.1.0"],
  ["package.json", "^2.0.0", "^3.0.0", "ms ^3.0.0 is locked as 2.1.3"],
  ["package.json", '"2.0.0"', '"2.0.1"'],
]);

testEdits("a member's own lockfile gives way to its workspace's", {
  ...NODE,
  "bun.lock": json({ workspaces: COPIES }),
  "apps/web/package-lock.json": json({ packages: { "": {} } }),
}, [["apps/web/package.json", "^3.0.0", "^4.0.0", "zod ^4.0.0 is locked as ^3.0.0"]]);

testEdits("Bun", { ...NODE, "bun.lock": json({ workspaces: COPIES, packages: { ms: [] } }) }, WITH_COPIES);

testEdits("of two lockfiles, only the declared tool's counts", {
  "package.json": json({ packageManager: "bun@1.2.0", ...ROOT }),
  "bun.lock": json({ workspaces: COPIES }),
  "package-lock.json": json({ packages: COPIES }),
}, [WITH_COPIES[0]]);

testEdits("pnpm", {
  ...NODE,
  "apps/ui/package.json": json({
    dependencies: { vue: "catalog:", pg: "^7" },
    peerDependencies: { react: "*" },
  }),
  "pnpm-workspace.yaml": "packages:\n  - apps/*\ncatalog:\n  vue: 3.10\noverrides:\n  pg@<8: 8.0.0\n",
  "pnpm-lock.yaml": `lockfileVersion: '9.0'
catalogs:
  default:
    vue: { specifier: '3.10' }
overrides:
  pg@<8: 8.0.0
importers:

  .:
    dependencies:
      ms: { specifier: ^2.0.0 }
      old: { specifier: npm:ms@^1.0.0 }

  apps/ui:
    dependencies:
      vue: { specifier: 'catalog:' }

  apps/web:
    dependencies:
      ui: { specifier: '*' }
      zod: { specifier: ^3.0.0 }

packages:
  what follows: is: never: parsed
`,
}, [
  ...WITH_COPIES.filter(([, , to]) => !to.includes("pg")),
  ["pnpm-workspace.yaml", "3.10", "3.11", "vue 3.11 is locked as 3.10"],
  ["pnpm-workspace.yaml", "8.0.0", "8.1.0", "the override pg@<8 8.1.0 is locked as 8.0.0"],
  ["apps/ui/package.json", "^7", "^6"],
  ["apps/ui/package.json", "react", "preact"],
]);

Deno.test("pnpm locks the runtime of devEngines, which is no dependency", async () => {
  const lockfile = "\nimporters:\n  .:\n    devDependencies:\n      ms: { specifier: ^2.0.0 }\n";
  const manifest = { devDependencies: { ms: "^2.0.0" } };
  const { change, view } = editsOf({ "package.json": json(manifest), "pnpm-lock.yaml": lockfile }, {
    "package.json": json({ ...manifest, devEngines: { runtime: { name: "deno", version: "2.1.0" } } }),
    "pnpm-lock.yaml": `${lockfile}      deno: { specifier: "runtime:2.1.0" }\n`,
    // A change of settings makes the check compare the files in full.
    "pnpm-workspace.yaml": "engineStrict: true\n",
  });
  assert.deepEqual(await findStaleLockfiles(change, view), []);
});

testEdits("pnpm, indented by a formatter", {
  "package.json": json({ dependencies: { ms: "^2.0.0" } }),
  "pnpm-lock.yaml": "\nimporters:\n    .:\n        dependencies:\n            ms: { specifier: ^2.0.0 }\n",
}, [WITH_COPIES[0]]);

testEdits("Yarn from version 2", {
  ...NODE,
  "yarn.lock": `__metadata:\n  version: 8

"root@workspace:.":
  resolution: "root@workspace:."
  dependencies:\n    ms: ^2.0.0\n    old: "npm:ms@^1.0.0"

"web@workspace:apps/web":
  resolution: "web@workspace:apps/web"
  dependencies:\n    ui: "npm:*"\n    zod: "npm:^3.0.0"
`,
}, WITH_COPIES);

const YARN_1 = 'ms@^2.0.0, ms@^2.1.0:\n  version "2.1.3"\n\n"old@npm:ms@^1.0.0":\n  version "1.0.0"\n';

testEdits("Yarn 1 with a workspace", { ...NODE, "yarn.lock": YARN_1 }, [
  ["package.json", "^2.0.0", "^2.1.0"],
  ["package.json", "^2.0.0", "^2.1.1", "ms ^2.1.1 is not locked"],
  ["apps/web/package.json", '"*"', '"1.0.0"'],
  ["apps/api/package.json", null, json(WEB), "zod ^3.0.0 is not locked"],
]);

testEdits(
  "Yarn 1 alone",
  { "package.json": json({ dependencies: ROOT.dependencies }), "yarn.lock": YARN_1 },
  [WITH_COPIES[1]],
);

const crate = (name, version) =>
  `[[package]]\nname = "${name}"\nversion = "${version}"\nsource = "registry"\n\n`;

testEdits("Cargo", {
  "Cargo.toml":
    '[workspace]\nmembers = ["a"]\npackage.version = "0.1.0"\n[workspace.dependencies]\nlog = "0.4"\n',
  "a/Cargo.toml": '[package]\nname = "a"\nversion.workspace = true\n[dependencies]\nlog.workspace = true\n' +
    'random = { package = "rand", version = "0.8" }\n',
  "Cargo.lock":
    '[[package]]\nname = "own"\nversion = "9.0.0"\n\n[[package]]\nname = "b"\nversion = "0.1.0"\n\n' +
    '[[package]]\nname = "a"\nversion = "0.1.0"\ndependencies = [\n "log",\n "rand 0.8.5",\n]\n\n' +
    crate("log", "0.4.20") + crate("rand", "0.8.5") + crate("rand", "0.9.0"),
}, [
  ["Cargo.toml", '"0.4"', '"0.4.10"'],
  ["Cargo.toml", '"0.4"', '"0.4.21"', "log 0.4.21 is locked as 0.4.20"],
  ["Cargo.toml", "0.1.0", "0.2.0", "the package's version 0.2.0 is locked as 0.1.0"],
  ["a/Cargo.toml", "0.8", "0.9", "rand 0.9 is locked as 0.8.5"],
  ["a/Cargo.toml", "log.workspace = true", "", "log is locked but not asked for"],
  ["a/Cargo.toml", "random", '[target.x.dev-dependencies]\nfnv = "1"\nrandom', "fnv 1 is not locked"],
  ["fuzz/Cargo.toml", null, '[package]\nname = "fuzz"\n[workspace]\n'],
]);

testEdits("Go", {
  "go.mod": "module x\n\nrequire (\n\ta.dev/a v1.0.0 // indirect\n)\n",
  "go.sum": "a.dev/a v1.0.0/go.mod h1:x\n",
  "go.work": "use ./b\n",
  "b/go.mod": "module a.dev/b\n",
}, [
  ["go.mod", "v1.0.0", "v1.1.0", "a.dev/a v1.1.0 is not locked"],
  ["go.mod", "module x", "module x\nreplace a.dev/a => a.dev/fork v2.0.0", "a.dev/fork v2.0.0 is not locked"],
  ["go.mod", "module x", "module x\nrequire a.dev/c v0.0.0\nreplace a.dev/c => ./c"],
  ["go.mod", "module x", "module x\nrequire a.dev/b v0.0.0"],
]);

const PYPROJECT = '[project]\nname = "My_App"\nversion = "0.1.0"\ndependencies = ["Six <2, >=1.10"]\n';

testEdits("uv", {
  "pyproject.toml": PYPROJECT,
  "uv.lock":
    '[[package]]\nname = "my-app"\nversion = "0.1.0"\nsource = { virtual = "." }\n\n[package.metadata]\n' +
    'requires-dist = [{ name = "six", specifier = ">=1.10,<2" }]\n',
}, [
  ["pyproject.toml", "Six <2, >=1.10", "six>=1.10.0,<2"],
  ["pyproject.toml", "1.10", "1.11", "six <2,>=1.11 is locked as <2,>=1.10"],
  ["pyproject.toml", "0.1.0", "0.2.0", "the package's version 0.2.0 is locked as 0.1.0"],
  ["pyproject.toml", '"Six', '"six<3", "Six', "six <2,>=1.10 or <3 is locked as <2,>=1.10"],
  ["pyproject.toml", "Six", "six[Fast]", "six[fast] is not locked"],
  ["pyproject.toml", "[project]", '[dependency-groups]\ndev = ["ruff"]\n[project]', "ruff is not locked"],
]);

const OTHER_HASH = "its content hash is that of other dependencies or settings";

// Poetry computed this hash.
testEdits("Poetry", {
  "pyproject.toml": `${PYPROJECT}requires-python = ">=3.10"\n`,
  "poetry.lock":
    '[[package]]\nname = "six"\nversion = "1.17.0"\n\n[metadata]\ncontent-hash = "be2c8afee4fd6440b33f212ed8c4e599a11eb80d42f4482dd6c8afa6e7898e3b"\n',
}, [
  ["pyproject.toml", "0.1.0", "0.2.0"],
  ["pyproject.toml", "1.10", "1.11", OTHER_HASH],
  ["pyproject.toml", "1.10", "1.18", `six <2,>=1.18 is locked as 1.17.0, ${OTHER_HASH}`],
]);

testEdits("Composer", {
  "composer.json": json({ description: "a", require: { php: ">=8", "v/one": "~1.2" } }),
  "composer.lock": json({
    packages: [{ name: "v/one", version: "v1.2.3", require: { "v/two": "*" } }, { name: "v/two" }],
  }),
}, [
  ["composer.json", '"a"', '"b"'],
  ["composer.json", ">=8", ">=8.1"],
  ["composer.json", "~1.2", "^2", "v/one ^2 is locked as v1.2.3"],
  ["composer.json", "v/one", "ext-one", "v/one is locked but not asked for"],
]);

testEdits("Bundler", {
  Gemfile:
    'gem "rails", "~> 7.1", ">= 7.1.2"\ngroup :test do\n  gem "pg", "1.5", require: false # why\nend\n',
  "Gemfile.lock":
    "GIT\n  tag: v1\n\nDEPENDENCIES\n  pg (= 1.5)\n  rails (~> 7.1, >= 7.1.2)\n\nBUNDLED WITH\n   2.5.0\n",
}, [
  ["Gemfile", '"~> 7.1", ">= 7.1.2"', "'>=7.1.2', '~>7.1'"],
  ["Gemfile", "1.5", "1.6", "pg 1.6 is locked as = 1.5"],
  ["Gemfile", '  gem "pg"', '  # gem "pg"', "pg is locked but not asked for"],
  ["Gemfile", "require: false", 'github: "a/pg", tag: "v1"'],
  ["Gemfile", "require: false", 'github: "a/pg", :tag => "v2"', "pg at tag v2 is not locked"],
  ["Gemfile", "end", 'end\ngem "puma"', "puma is not locked"],
  ["Gemfile", "end", 'end\nif ENV["A"]\n  gem "puma"\nend\ngem "pry" if ENV["B"]'],
  ["Gemfile", 'gem "rails", "~> 7.1", ">= 7.1.2"', "gemspec"],
]);

const reasonsIn = async (change, view) =>
  (await findStaleLockfiles(change, view)).map(({ reason }) => reason).join("; ");

Deno.test("what npm and Composer would install is a slip where the lockfile usually follows", async () => {
  const locked = { version: "1.0.0", dependencies: { ms: "^2.0.0" } };
  const files = {
    "package.json": json(locked),
    "package-lock.json": json({ packages: { "": locked, "node_modules/ms": { version: "2.1.3" } } }),
    "composer.json": json({ require: { "v/é": "^1.0" }, extra: {}, scripts: { a: "b" } }),
    // The MD5 of {"extra":[],"require":{"v\/\u00e9":"^1.0"}}
    "composer.lock": json({
      "content-hash": "dafb3614e4de1665e7f3ecb760f93ef1",
      packages: [{ name: "v/é", version: "1.2.0" }],
    }),
  };
  const commits = (shas) => Promise.resolve([...shas].map((sha) => ({ sha })));
  for (
    const [path, from, to, expected] of [
      ["package.json", "^2.0.0", "~2.1.0", /ms ~2.1.0 is locked as \^2.0.0$/],
      ["package.json", "1.0.0", "1.1.0", /^$/],
      ["composer.json", "^1.0", "^1.1", /content hash/],
      ["composer.json", '"b"', '"c"', /^$/],
    ]
  ) {
    const { change, view } = editsOf(files, { [path]: files[path].replace(from, to) });
    const withUpdates = (shas) => ({ ...view, history: (of) => commits(of === path ? "0123456789" : shas) });
    assert.match(await reasonsIn(change, withUpdates("02468")), expected);
    assert.equal(await reasonsIn(change, withUpdates("0246ab")), "");
  }
  const { change, view } = editsOf({ ...files, "composer.json": "{}" }, files);
  assert.equal(await reasonsIn(change, { ...view, history: () => commits("0123456789") }), "");
});

Deno.test("a crate's own version and a spare package count only where the lockfile always follows", async () => {
  const own = '[package]\nname = "a"\nversion = "1.0.0"\n';
  const lock = `${own.replace("[package]", "[[package]]")}dependencies = ["log"]\n\n${crate("log", "1.0.0")}`;
  const files = { "Cargo.toml": `${own}[dependencies]\nlog = "1"\n`, "Cargo.lock": lock };
  const { change, view } = editsOf(files, { "Cargo.toml": own.replace("1.0", "1.1") });
  const updatedIn = (sha) => ({ ...view, history: (of) => [{ sha: of === "Cargo.toml" ? "1" : sha }] });
  assert.match(await reasonsIn(change, updatedIn("1")), /log is locked but.*1.1.0 is locked as 1.0.0$/);
  assert.equal(await reasonsIn(change, updatedIn("2")), "");
});

Deno.test("a second lockfile does not count where the manifest's edits mostly passed it over", async () => {
  const { change, view } = editsOf(
    {
      "package.json": json({}),
      "yarn.lock": "#\n",
      "package-lock.json": json({ packages: { "": { name: "a" } } }),
    },
    { "package.json": json({ dependencies: { pg: "8" } }), "yarn.lock": "pg@8:\n" },
  );
  for (const [updates, expected] of [["ab", /^package-lock.json does not match/], ["a", /^$/]]) {
    const shas = (path) => path === "package-lock.json" ? updates : "abc";
    view.history = (path) => Promise.resolve([...shas(path)].map((sha) => ({ sha, title: "" })));
    assert.match(await reasonsIn(change, view), expected);
  }
});

Deno.test("a second lockfile counts until it has fallen far behind, or Bun has taken over", async () => {
  const stale = /^package-lock.json does not match: pg 8 is not locked$/;
  const cases = [["abc", "yarn.lock", stale], ["abcdef", "yarn.lock", /^$/], ["", "bun.lockb", /^$/]];
  for (const [behind, rival, expected] of cases) {
    const ranges = Object.fromEntries([...behind].map((name) => [name, "1"]));
    const withRival = (dependencies) => ({
      "package.json": json({ workspaces: ["ui"], dependencies }),
      [rival]: Object.entries(dependencies).map((entry) => `${entry.join("@")}:\n`).join(""),
    });
    const { change, view } = editsOf(
      { ...withRival(ranges), "package-lock.json": json({ packages: { "": { name: "a" } } }) },
      { ...withRival({ ...ranges, pg: "8" }), "ui/package.json": "{}" },
    );
    assert.match(await reasonsIn(change, view), expected);
  }
});

Deno.test("a lockfile is not read where its hunks copy the manifest's edit", async () => {
  const lines = (ranges, line) => Object.entries(ranges).map(([name, range]) => line(name, range)).join("");
  const lockfiles = {
    "package-lock.json": (dependencies) =>
      JSON.stringify(
        { packages: { "": { dependencies }, "node_modules/a": { resolved: "r", dependencies } } },
        null,
        4,
      ),
    "pnpm-lock.yaml": (ranges) =>
      `\nimporters:\n  .:\n    dependencies:\n${
        lines(ranges, (name, range) => `      '${name}':\n        specifier: ${range}\n`)
      }`,
    "yarn.lock": (ranges) =>
      `__metadata:\n\n"a@workspace:.":\n  resolution: "a@workspace:."\n  dependencies:\n${
        lines(ranges, (name, range) => `    "${name}": "npm:${range}"\n`)
      }`,
  };
  const [old, now] = [{ ms: "^1.0.0" }, { "@a/b": "^3.0.0", ms: "^2.0.0" }];
  for (const [lockfile, lockOf] of Object.entries(lockfiles)) {
    for (
      const [manifest, locked, expected] of [
        [{ dependencies: now }, now, /^$/],
        [{ dependencies: now }, { ms: "^2.0.0" }, /@a\/b \^3.0.0 is not locked/],
        [{ dependencies: { ms: "^2.0.0" } }, now, /@a\/b is locked but not asked for/],
        [{ dependencies: old }, now, /ms \^1.0.0 is locked as/],
      ]
    ) {
      const { change, view } = editsOf(
        { "package.json": json({ dependencies: old }), [lockfile]: lockOf(old) },
        { "package.json": json(manifest), [lockfile]: lockOf(locked) },
      );
      const paths = [];
      const read = (path) => (paths.push(path), view.after.read(path));
      const reasons = await reasonsIn(change, { ...view, after: { ...view.after, read } });
      assert.match(reasons, expected);
      assert.equal(paths.includes(lockfile), reasons !== "", lockfile);
    }
  }
});
