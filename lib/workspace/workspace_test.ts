import assert from "assert";
import { Repo } from "../../tests/support/repo.ts";
import { diffTrees } from "../git/diff.ts";
import { ObjectReader } from "../git/objects.ts";
import { Git } from "../git/runner.ts";
import { openView } from "../git/view.ts";
import { namesMatching } from "./names.ts";
import { WorkspaceChange } from "./workspace_change.ts";

const json = JSON.stringify;
const EVERYTHING = "(outside)";

/** Commits each change in turn, and compares the names that it affects. A path alone is a file to write. */
async function assertAffected(repo, rows) {
  const git = new Git({ cwd: repo.dir });
  await using objects = new ObjectReader(git);
  for (const [at, [edit, expected]] of rows.entries()) {
    const before = repo.git("rev-parse", "HEAD");
    const revision = typeof edit === "function"
      ? edit()
      : repo.commit("Edit", typeof edit === "string" ? { [edit]: `// ${at}\n` } : edit);
    const change = await diffTrees(git, before, revision);
    const workspace = await WorkspaceChange.read(openView(objects, { before, after: { revision } }), change);
    const { affected, outside } = workspace.impactOf(change);
    assert.equal(
      outside.length > 0 ? EVERYTHING : [...affected.keys()].sort().join(" "),
      expected,
      json(edit),
    );
  }
}

function bumpSubmodule(repo, path) {
  return () => {
    repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},${path}`);
    repo.git("commit", "-qm", "Bump");
    Deno.mkdirSync(`${repo.dir}/${path}`, { recursive: true });
    return repo.git("rev-parse", "HEAD");
  };
}

Deno.test("pnpm: every kind of dependency, nested and excluded packages, and packages that come and go", async () => {
  const member = (name, rest = {}) => ({ [`p/${name}/package.json`]: `\ufeff${json({ name, ...rest })}` });
  using repo = new Repo({
    "pnpm-workspace.yaml":
      "packages: ['!p/left', ./p/*/, p/outer/inner, docs]\r\ncatalog: { listed: 'npm:core@1' }\r\n",
    "package.json": json({ name: "root", devDependencies: { tool: "workspace:*" } }),
    ...member("core"),
    ...member("tool"),
    ...member("left"),
    ...member("outer"),
    ...member("range", { devDependencies: { core: "^1" } }),
    ...member("alias", { optionalDependencies: { other: "workspace:core@*" } }),
    ...member("catalog", { peerDependencies: { listed: "catalog:" } }),
    ...member("linked", { dependencies: { x: "link:../range" } }),
    ...member("filed", { dependencies: { x: "file:../../lib/x", y: "file:../outer/y.tgz" } }),
    "lib/x/package.json": json({ dependencies: { z: "file:../../p/alias" } }),
    "p/outer/inner/package.json": "{}",
    "docs/package.json": json({ name: "docs" }),
    "docs/demo/package.json": "not a member",
  });
  await assertAffected(repo, [
    ["p/core/a.js", "alias catalog core filed linked range"],
    ["p/linked/a.js", "linked"],
    ["p/outer/inner/a.js", "filed outer p/outer/inner"],
    ["docs/demo/a.js", "docs"],
    ["p/tool/a.js", "alias catalog core docs filed linked outer p/outer/inner range tool"],
    ["p/left/a.js", EVERYTHING],
    ["pnpm-lock.yaml", EVERYTHING],
    [member("new"), "new"],
    [{ "p/new/package.json": null }, "new"],
    [{ "p/range/package.json": json({ name: "renamed" }) }, "linked range renamed"],
    [{ "p/linked/a.js": null, "docs/a.js": "// 1\n" }, "docs linked"],
    [bumpSubmodule(repo, "docs/theme"), "docs"],
    [bumpSubmodule(repo, "p/engine"), EVERYTHING],
    [member("user", { dependencies: { engine: "workspace:*" } }), "user"],
    ["docs/b.js", "docs user"],
  ]);
});

Deno.test("npm and Yarn: a workspace below the root, members of members, overrides and links", async () => {
  using repo = new Repo({
    "package.json": "{}",
    "web/package.json": json({ workspaces: { packages: ["*"] }, resolutions: { "**/fork": "link:./fork" } }),
    "web/fork/package.json": json({ name: "fork" }),
    "web/a/package.json": json({ name: "a", workspaces: ["sub"] }),
    "web/a/sub/package.json": json({ name: "sub" }),
    "web/b/package.json": json({ name: "b" }),
    "web/b/native/Cargo.toml": '[workspace]\nmembers = ["c"]\n',
    "web/b/native/c/Cargo.toml": '[package]\nname = "c"\n',
  });
  await assertAffected(repo, [
    ["web/a/sub/a.js", "a sub"],
    ["web/fork/a.js", "a b fork sub"],
    ["web/yarn.lock", EVERYTHING],
    ["web/b/native/c/lib.rs", "b c"],
    ["web/b/native/Cargo.lock", EVERYTHING],
  ]);
  if (Deno.build.os === "windows") return;
  Deno.symlinkSync("../a/shared.js", `${repo.dir}/web/b/shared.js`);
  await assertAffected(repo, [["web/b/a.js", "b"], ["web/a/shared.js", "a b"]]);
});

Deno.test("JavaScript: what a package imports counts, though its manifest does not declare it", async () => {
  const member = (name, files = {}, scripts = {}) =>
    Object.fromEntries(
      Object.entries({ "package.json": json({ name, scripts }), ...files })
        .map(([path, text]) => [`p/${name.replace("@x/", "")}/${path}`, text]),
    );
  const many = Array.from({ length: 30 }, (_, at) => `n${at + 10}`);
  using repo = new Repo({
    "package.json": json({ workspaces: ["p/*"] }),
    "tsconfig.base.json": '// Shared\n{ "compilerOptions": { "paths": { "@lib/*": ["p/core/src/*"], } } }',
    "shared/index.ts": 'export * from "./more";\n',
    "shared/more.ts": 'export * from "core";\n',
    ...member("core"),
    ...member("@x/theme"),
    ...member("relative", { "src/a.ts": "import {\r\n  a,\r\n} from '../../core/src/a';\r\n" }),
    ...member("hoisted", { "a.cjs": 'require("relative/a");\n', "a.scss": '@use "@x/theme/colours";\n' }),
    ...member("aliased", { "a.vue": 'import("@lib/a");\n' }),
    ...member("joined", { "a.js": 'read(join(__dirname, "..", "core", "data.json"));\n' }),
    ...member("scripted", {}, { build: "node ../core/build.js" }),
    ...member("indirect", { "a.ts": 'import "../../shared";\n' }),
    "rust/Cargo.toml": '[workspace]\nmembers = ["wasm"]\n',
    "rust/wasm/Cargo.toml": '[package]\nname = "wasm"\n',
    ...member("bound", { "a.js": 'import "../../rust/wasm/pkg";\n' }),
    ...member("tested", { "a.test.ts": 'import "core";\n' }),
    ...member("apart", {
      "src/a.ts": 'import "../core";\nimport "tested";\nlog("core");\n// import "core";\n',
      "tsconfig.json": json({ extends: "../../tsconfig.base.json" }),
    }),
  });
  await assertAffected(repo, [
    ["p/core/src/a.ts", "aliased core hoisted indirect joined relative scripted tested"],
    ["rust/wasm/lib.rs", "bound wasm"],
    ["p/theme/colours.scss", "@x/theme hoisted"],
    [{ "p/theme/package.json": null, "p/theme/colours.scss": null }, "@x/theme hoisted"],
    // With this many names, the search is for any import.
    [Object.assign({}, ...many.map((name) => member(name))), many.join(" ")],
    ["p/relative/src/b.ts", "hoisted relative"],
  ]);
});

Deno.test("Cargo: implicit members, patches, renamed, inherited and target dependencies, and included files", async () => {
  const crate = (folder, rest = "") => ({
    [`${folder}/Cargo.toml`]: `[package]\nname = "${folder.split("/").at(-1)}"\n${rest}`,
  });
  using repo = new Repo({
    "Cargo.toml": `[package]\nname = "top"\n[dependencies]\ncli = { path = "c/cli" }
[workspace]\nmembers = ["c/*"]\nexclude = ["c/left"]
[workspace.dependencies]\nshared = { package = "core", path = "c/core" }
[patch.crates-io]\npatched = { path = "c/patched" }\nfork = { path = "c/left" }`,
    ...crate("c/core", '[build-dependencies]\nhidden = { path = "../../tools/hidden" }'),
    ...crate("tools/hidden"),
    ...crate("c/left"),
    ...crate("c/patched"),
    ...crate("c/helper"),
    ...crate("c/heir", "[dependencies]\nshared.workspace = true"),
    ...crate("c/tested", '[dev-dependencies]\nhelper.path = "../helper"'),
    ...crate(
      "c/cli",
      `[dependencies]\ntested = { path = "../tested" }\n[target.'cfg(unix)'.dependencies]\np = { package = "patched", version = "1" }`,
    ),
    "c/heir/src/lib.rs": 'const A: &str = include_str!("../../helper/data.txt");\n',
    "c/helper/data.txt": "a\n",
  });
  await assertAffected(repo, [
    ["tools/hidden/lib.rs", "core heir hidden"],
    ["c/patched/lib.rs", "cli patched top"],
    ["c/helper/data.txt", "heir helper tested"],
    ["c/left/lib.rs", EVERYTHING],
    ["src/main.rs", EVERYTHING],
    [{ "Cargo.lock": '[[package]]\nsource = "registry"\ndependencies = [\n "patched",\n]\n' }, EVERYTHING],
    ["c/patched/lib.rs", "cli core heir helper hidden patched tested top"],
  ]);
});

Deno.test("Go: test imports, build tags, testdata, embedded files, several modules and replacements", async () => {
  const source = (...imports) => `package p\nimport (${imports.map((path) => `_ "${path}"`).join("; ")})\n`;
  using repo = new Repo({
    ".gitattributes": "*.pb.go -diff\n",
    "go.mod": "module m\nreplace (\n old => ./lib\n example.org/x v1.0.0 => ./forks/x\n)\n",
    "templates/package.json": "{{ body }}",
    "templates/Cargo.toml": "[package]\nname = {{name}}\n",
    "main.go": source("m/a"),
    "a/a.pb.go": source("m/core"),
    "a/a_test.go": `${source("m/helper")}var f = "../core/testdata/" + name\n`,
    "b/b_windows.go": `//go:build windows\n${source("m/a", "old/util", "m/web/engine/x")}`,
    "core/core.go": source(),
    "core/testdata/go.mod": "module fixture\n",
    "core/testdata/prog/main.go": source("m/web/static"),
    "helper/helper.go": source(),
    "web/web.go": 'package web\n//go:embed "all:static" *.txt\nvar files embed.FS\n',
    "web/static/static.go": source(),
    "lib/go.mod": "module lib\n",
    "lib/lib.go": source(),
    "lib/util/util.go": source("lib"),
    "forks/x/go.mod": "module example.org/x\n",
    "forks/x/x.go": source(),
  });
  await assertAffected(repo, [
    ["core/more.go", "m m/a m/b m/core"],
    ["helper/more.go", "m/a m/helper"],
    ["helper/testdata/case.txt", "m/a m/helper"],
    ["web/static/a.css", "m/core m/web m/web/static"],
    ["lib/more.go", "lib lib/util m/b"],
    ["lib/go.sum", EVERYTHING],
    ["other.go", EVERYTHING],
    ["vendor/x/x.go", EVERYTHING],
    ["forks/x/more.go", "example.org/x m m/a m/b m/core m/helper m/web m/web/static"],
    [bumpSubmodule(repo, "web/engine"), "m/b m/web"],
    [{ "lib/util/util.go": null }, "lib/util m/b"],
  ]);
});

Deno.test("Go and Cargo: a relative path counts however it is written, and a Go test's reaches no importer", async () => {
  const crate = (name, code = "") => ({
    [`rs/${name}/Cargo.toml`]: `[package]\nname = "${name}"\n`,
    [`rs/${name}/src/lib.rs`]: code,
  });
  using repo = new Repo({
    "go.mod": "module m\n",
    "data/data.go": "package data\n",
    "data/a.txt": "a\n",
    "joined/a_test.go": 'var f = filepath.Join("..", "data", name)\n',
    "flag/a_test.go": 'var f = "--root ../data/a.txt"\n',
    "dotted/a.go": 'var f = "./../data/a.txt"\n',
    "generated/a.go": "//go:generate go run ../data\n",
    "remark/a.go": "// See ../data/a.txt.\n",
    "user/a.go": 'import _ "m/joined"\n',
    "rs/Cargo.toml": '[workspace]\nmembers = ["*"]\n',
    ...crate("core"),
    ...crate("chained", 'root.join("..").join("core");\n'),
    ...crate("embedded", '#[folder = "$CARGO_MANIFEST_DIR/../core"]\n'),
    ...crate("formatted", 'format!("{root}/../core");\n'),
  });
  await assertAffected(repo, [
    ["data/a.txt", "m/data m/dotted m/flag m/generated m/joined"],
    ["rs/core/a.txt", "chained core embedded formatted"],
  ]);
});

Deno.test("npm: an alias for a member's older release does not depend on the member", async () => {
  const user = (name, wanted) => ({ [`${name}/package.json`]: json({ name, dependencies: { x: wanted } }) });
  using repo = new Repo({
    "package.json": json({ workspaces: ["*"], devDependencies: { "core-v3": "npm:@x/core@^3.5.2" } }),
    "core/package.json": json({ name: "@x/core", version: "6.1.0" }),
    ...user("old", "npm:@x/core@5"),
    ...user("same", "npm:@x/core@^6.0.0"),
    ...user("either", "npm:@x/core@^5 || ^6"),
  });
  await assertAffected(repo, [["core/a.js", "@x/core either same"]]);
});

Deno.test("an entry of packages is a name, a pattern with stars, or a path with all below it", () => {
  const names = new Set(["@x/a", "@x/ab", "m/a", "m/a/b", "m/ab"]);
  assert.deepEqual(namesMatching("@x/*", names), ["@x/a", "@x/ab"]);
  assert.deepEqual(namesMatching("m/a/...", names), ["m/a", "m/a/b"]);
  assert.deepEqual(namesMatching("m/a*ab", names), []);
});
