import assert from "assert";
import { Repo } from "./support/repo.ts";

/** The findings on the staged change. `untracked` files are written after staging. */
async function findings(before, change, untracked = {}) {
  using repo = new Repo(before).stage(change).write(untracked);
  const { json } = await repo.hook("Change the project", ["--offline", "--format", "json"]);
  const result = json.checks.find(({ id }) => id === "incomplete");
  assert.notEqual(result.outcome, "unavailable", result.reason);
  return result.findings ?? [];
}

/** Each line that should be flagged holds the word `lost`, in any letter case, and no other line does. */
async function assertFlagsLost(before, change, untracked = {}) {
  const expected = Object.entries({ ...before, ...change }).flatMap(([path, text]) =>
    (text ?? "").split("\n").flatMap((line, index) => /lost/i.test(line) ? [`${path}:${index + 1}`] : [])
  );
  const found = (await findings(before, change, untracked)).map(({ location }) =>
    `${location.path}:${location.line}`
  );
  assert.deepEqual(found.sort(), expected.sort());
}

const empty = (paths) => Object.fromEntries(paths.split(/\s+/).map((path) => [path, `${path.length}\n`]));

Deno.test("JavaScript: paths, extensions, queries and what only looks like an import", () =>
  assertFlagsLost(empty("src/a.ts src/b/index.tsx src/c.svg src/d.ios.js src/parser.pegjs src/w.ts"), {
    "src/main.ts": `import a from "./a.js";
import b from "./b";
import c from "./c.svg?url";
import d from "./d";
import parser from "./parser";
import type { PageData } from "./$types";
import { tree } from "./routeTree.gen";
import react from "react-dom/client";
import outside from "../../other/x";
import {
  one,
} from "./lost1";
export * from "./lost2.js";
const lazy = () => import(/* name */ "./lost3");
const old = require("./lost4");
new Worker(new URL("./w.js", import.meta.url));
new Worker(new URL("@scope/pkg/worker.js", import.meta.url));
new Worker(new URL("./lost5.ts", import.meta.url));
// import x from "./commented";
const text = \`
import y from "./quoted";
\`;
try {
  require("./optional");
} catch {}
// @ts-ignore
import z from "./known";
import marked from "./marked"; // jevet: allow
`,
    "src/App.vue":
      `<script>\r\nimport A from "./Lost.vue";\r\n</script>\r\n<style>\r\n@import "./lost";\r\n</style>\r\n`,
    "src/main.test.ts":
      `await import("./does-not-exist");\nconst code = \`new URL("./a.png", import.meta.url)\`;\n`,
    "test/fixtures/bad.js": `import "./absent";\n`,
  }));

Deno.test("JavaScript: aliases, package imports and workspace packages", () =>
  assertFlagsLost({
    ...empty("web/src/ui/a.ts web/shared/b.ts kit/src/lib/c.ts packages/core/d.ts"),
    "base.json": `{ // shared\n"compilerOptions": { "baseUrl": "web", "paths": { "@/*": ["src/*"] }, } }`,
    "web/tsconfig.json": `{ "extends": "../base" }`,
    "web/package.json": `{ "imports": { "#shared/*": { "default": "./shared/*.ts" } } }`,
    "packages/core/package.json": `{ "name": "@shop/core" }`,
  }, {
    "web/src/main.ts": `import "@/ui/a";
import "@/ui/lost";
import "shared/b";
import "shared/lost1";
import "#shared/b";
import "#shared/lost2";
import "next/link";
import "@shop/core/d";
import "@shop/core/lost";
import "@other/core/e";
`,
    "kit/src/routes/page.svelte":
      `<script>\nimport "$lib/c";\nimport "$lib/lost";\nimport "$app/stores";\n</script>\n`,
  }));

Deno.test("Python: modules, members, namespace packages and compiled extensions", () =>
  assertFlagsLost({
    ...empty("src/shop/cart.py src/shop/fast.pyx app/db.py alembic/versions/one.py"),
    "src/shop/__init__.py": "version = 1\n",
    "Cargo.toml": `[lib]\nname = "_native"\n`,
  }, {
    "src/shop/pay.py": `import os.path
import shop.cart
import shop.lost1
from .lost2 import total
from shop import (
    cart,  # the basket
    version,
    lost3 as other,
)
from . import fast, _native
from .items_pb2 import Item
"""
from .prose import x
"""
try:
    from .local import DEBUG
except ImportError:
    pass
`,
    "app/main.py": "from app.db import x\nfrom app.lost import y\n",
    "tests/email/__init__.py": "from email.message import Message\n",
    "alembic/env.py": "from alembic import context\nfrom alembic.config import Config\n",
  }));

Deno.test("the end of a web address is no file", () =>
  assertFlagsLost(empty("public/logo.png"), {
    "src/a.js": `show(host + "/favicon.ico");
show("/books/" + id + "/cover.jpg?" + time);
show("/lost.png");
`,
  }));

Deno.test("Dart, whose generated files count where others are tracked", () =>
  assertFlagsLost({ ...empty("app/lib/a.dart app/lib/old/a.g.dart"), "app/pubspec.yaml": "name: shop\n" }, {
    "app/lib/main.dart": `import 'package:shop/a.dart';
import 'package:shop/lost.dart';
import 'package:shop_ui/button.dart';
import '../../a.dart';
import '../lost2.dart';
part 'main.freezed.dart';
part 'old/lost.g.dart';
`,
  }));

Deno.test("Rust, Go and C", () =>
  assertFlagsLost({
    ...empty("src/a/b.rs src/other.rs api/api.go web/x.html c/include/ui/a.h c/config.h.in"),
    "go.mod": "module example.com/shop\n\nrequire example.com/shop/sdk v1.0.0\n",
    ".gitignore": "site/\n",
  }, {
    "src/lib.rs": `mod a;\npub mod lost;\n#[path = "other.rs"]\nmod moved;\nmod outer {\n    mod inner;\n}\n`,
    "src/a.rs": `mod b;\nconst Q: &str = include_str!("lost.sql");\n`,
    "main.go": `package main
import (
\t"example.com/shop/api"
\t"example.com/shop/sdk/client"
\tdb "example.com/shop/lost"
)
//go:embed web/*.html all:site
//go:embed lost.txt
var names = []string{
\t"example.com/shop/quoted",
}
`,
    "c/config.c":
      `#include "config.h"\n#include "ui/a.h"\n#include "ui/lost.h"\n#include "zlib.h"\n#include <sys/types.h>\n`,
  }));

Deno.test("Java, Kotlin and Android", () =>
  assertFlagsLost({
    ...empty("app/src/main/res/drawable/ic_cart.xml app/src/main/res/drawable-hdpi/ic_big.png"),
    "app/src/main/java/com/shop/data/Models.kt": "data class Item(val id: Int)\n",
    "core/src/main/java/com/shop/data/Store.java": "class Store {}\n",
  }, {
    "app/src/main/java/com/shop/Main.kt": `import com.shop.R
import com.shop.data.Item.Nested
import com.shop.data.Store
import com.shop.data.MainBinding
import com.shop.sdk.Client
import com.shop.data.Lost
val icons = listOf(R.drawable.ic_cart, R.drawable.ic_big, R.drawable.player_pause, android.R.layout.item)
val icon = R.drawable.ic_lost
`,
  }));

Deno.test("Ruby, PHP, shell and C# projects", () =>
  assertFlagsLost({
    ...empty(
      "lib/a.rb app/views/shared/_a.html.erb app/Models/User.php artisan resources/views/home.blade.php cs/a.cs",
    ),
    "composer.json": `{ "autoload": { "psr-4": { "App\\\\": "app/" } } }`,
  }, {
    "lib/main.rb": `require_relative "a"\nrequire_relative "lost"\nrequire "json"\n`,
    "app/views/home/show.html.erb": `<%= render "shared/a" %>\n<%= render "shared/lost" %>\n`,
    "app/Page.php": `<?php
use App\\Models\\User;
use App\\Models\\Unused;
use App\\Models\\Lost; new Lost(view('home'));
require __DIR__ . '/lost.php';
require __DIR__ . '/../vendor/autoload.php';
return view('lost.page');
`,
    "run.sh": `source ./lost.sh\nif [ -f ./mine.sh ]; then\n  source ./mine.sh\nfi\n`,
    "cs/App.csproj":
      `<Project>\n<Compile Include="A.cs" />\n<Compile Include="Sub\\Lost.cs" />\n</Project>\n`,
  }));

Deno.test("pages, style sheets, documents, settings and paths in strings", () =>
  assertFlagsLost(
    empty("public/img/a.png styles/_base.scss docs/a.md scripts/a.js t/testdata/a.json data/a.json"),
    {
      "index.html": `<img src="/img/a.png">\n<img src="/img/lost.png">\n<img src="/api/avatar/1.png">\n`,
      "styles/main.scss": `@use "base";\n@use "sass:math";\n@use "./lost";\n`,
      "README.md": "[a](docs/a.md#top)\n[b](docs/lost.md)\n`[c](docs/c.md)`\n```\n[d](docs/d.md)\n```\n",
      "package.json": `{ "scripts": {\n"a": "node scripts/a.js",\n"b": "node scripts/lost.js"\n} }\n`,
      "Dockerfile": "COPY --from=build app.conf /\nCOPY server /\nCOPY lost.sh /\n",
      ".github/workflows/ci.yml": `steps:
  - uses: ./.github/actions/lost
  - run: ./lost.sh
  - run: curl -o get.sh example.com && ./get.sh
  # - run: ./old.sh
`,
      "t/a_test.go":
        `package t\nvar a = open("testdata/lost.json")\nvar b = open("testdata/missing.json")\nvar c = "testdata/c.json"\n`,
      "plot.py": `savefig("public/img/chart.png")\nstate = "data/state.json"\n`,
    },
  ));

Deno.test("templates and assets, by the call or the attribute that loads them", () =>
  assertFlagsLost(
    empty(`web/templates/base.html web/static/css/a.css app/pubspec.yaml app/assets/a.png site/wwwroot/js/a.js
      core/res/static/img/a.jpg styles/theme/_colors.scss`),
    {
      "web/views.py":
        `render_template(\n    "lost.html",\n)\nrender(request, "base.html")\nreport = "report.html"\n`,
      "web/templates/page.html": `{% extends "theme.html" %}\n{% include "_lost.html" %}
<link href="{{ url_for('static', filename='css/lost.css') }}">\n<script src="/static/admin/js/core.js"></script>\n`,
      "web/static/css/b.css": "a { background: url(/static/images/lost.png); }\n",
      "web/header.php": `<link href="<?= base_url() ?>static/css/lost.css">\n`,
      "app/lib/main.dart": "final a = Image.asset('assets/lost.png');\n",
      "site/Views/Home.cshtml": `<script src="~/js/lost.js?v=1"></script>\n`,
      "ui/about.html": `<img src="static/img/lost.jpg">\n`,
      "styles/parts/page.scss": `@use "./theme/colors";\n`,
      "docs/overrides/main.html": `{% include "partials/nav.html" %}\n`,
      "eslint.config.js": `export default { ignores: ["./old.js"] };\n`,
    },
  ));

Deno.test("a name is a file's where the names like it in the same file are", () =>
  assertFlagsLost(
    empty("db/a.sql db/b.sql bot/prompts/plan/a.prompt schema/1.xml schema/2.xml src/a.cpp src/b.cpp"),
    {
      "server/patches.js": `apply("a.sql");\napply("b.sql");\napply("lost.sql");\ndump("backup.sql");\n`,
      "bot/agents/coder.py": `send("plan/lost.prompt")\nsend("other/b.prompt")\nhost = "example.com/a.b"\n`,
      "schema/all.xml": `<include file="1.xml"/>\n<include file="2.xml"/>\n<include file="lost.xml"/>\n`,
      "CMakeLists.txt": "add_executable(shop\n  src/a.cpp\n  src/lost.cpp\n)\n",
      "compose.yml": "services:\n  web:\n    build:\n      dockerfile: lost.Dockerfile\n",
      "sites/shop.yml": "first: db/a.sql\nsecond: db/theirs.sql\n",
      "install.sh": `cd tool && ./configure.sh\nbash "$HERE/lost.sh"\n`,
    },
  ));

Deno.test("aliases of a bundler, search paths inside a package, and new namespaces", () =>
  assertFlagsLost({
    ...empty("src/services/a.ts pilot/__init__.py pilot/helpers/agent.py app/Events/Paid.php"),
    "composer.json": `{ "autoload": { "psr-4": { "Shop\\\\": "app/" } } }`,
  }, {
    "src/main.ts":
      `import "@services/a";\nimport "@services/lost";\nimport "/@/services/lost1";\nimport "lodash/get";
try {\n  await import("./lost2");\n} catch {}\n`,
    "pilot/main.py": "from helpers.agent import Agent\nfrom helpers.lost import Debugger\n",
    "app/Page.php":
      "<?php\nuse Shop\\Events\\Cart\\Lost; new Lost();\nuse Shop\\Sdk\\Client; new Client();\n",
  }));

Deno.test("Python packages in a folder of their own name, or installed under another", () =>
  assertFlagsLost(empty("api/shop/shop/__init__.py src/__init__.py src/a.py src/b.py src/c.py"), {
    "api/shop/cart/views.py": "from shop.lost import x\n",
    "src/main.py":
      "import tool.a\nimport tool.b\nimport tool.c\nimport tool.lost\nimport web.a\nimport web.z\n",
  }));

Deno.test("resource lists, Meson, patch series, icons and extensions in capitals", () =>
  assertFlagsLost(
    empty("data/icons/a.svg data/ui/main.blp data/ui/b.ui public/a.png debian/patches/a.patch"),
    {
      "data/app.qrc": "<file>icons/a.svg</file>\n<file>icons/lost.svg</file>\n<file>ui/main.ui</file>\n",
      "src/app.gresource.xml": `<file alias="b.svg">../data/new/lost.svg</file>\n`,
      "data/meson.build": "install_data('icons/a.svg')\ninstall_data('icons/lost.svg')\n",
      "debian/patches/series": "a.patch -p1\n# old.patch\nlost.patch\n",
      "index.html": `<img src="/lost.JPG">\n`,
      "src/node.js": `this.icon = "lost.png";\n`,
    },
  ));

Deno.test("what a build fetches or generates, and strings that only look like references", () =>
  assertFlagsLost({
    ...empty(`c/a.h c/b.h artisan resources/views/home.twig main.js tests/a.py
      app/src/main/java/com/shop/data/Actions/Use.java`),
    "CMakeLists.txt": "target_link_libraries(app\n  hotkeys\n)\nadd_executable(app c/main.c)\n",
    "app/build.gradle.kts": `databases { create("Database") }\n`,
  }, {
    "c/main.c": `#include "a.h"\n#include "b.h"\n#include "hotkeys.h"\n`,
    "app/src/main/java/com/shop/Main.kt": `import com.shop.data.Database
import com.shop.data.Actions.Use
import com.shop.data.Lost
val licences = R.raw.licences
`,
    "page.php": "<?php\nreturn view('home');\n",
    "types.d.ts": `import { A } from "tests/data";\n`,
    "build.js": `if (id.includes("env.mjs")) skip();\nif (name === "./other.js") skip();\n`,
    "demo.py": `file = "tests/nonexistent.py"\n`,
    "german.ts": `<location filename="./old.js" line="7"/>\n`,
  }));

Deno.test("files of a framework, a package or another checkout, and a wrapped call that removes one", () =>
  assertFlagsLost(empty("app/a.js lib/a.js tools/a.sh"), {
    "page.js": `import "$app/forms";\nimport "$lib/lost";\nimport "@app/lost1";\n`,
    "bundle.js": `read(join(dirname(require.resolve("charts")), "lib/charts.js"));
removeEntry(
  project,
  "lib/old.js",
);
addEntry(
  project,
  "lib/lost.js",
);
`,
    ".github/workflows/site.yml": `steps:
  - uses: actions/checkout@v4
    with:
      repository: shop/site
      path: site
  - working-directory: site
    run: ./tools/deploy.sh
  - run: ./tools/lost.sh
`,
  }));

Deno.test("a bare name in markup counts in a page, but not where a string holds the markup", () =>
  assertFlagsLost(empty("a.png"), {
    "sample.py": `SAMPLE = """\n<img src="photo.png">\n"""\n`,
    "index.html": `<img src="lost.png">\n`,
    "view.jsx": `export default <img src="lost1.png" />;\n`,
  }));

Deno.test("ignored and built files, links, and references that were unresolved before, all pass", async () => {
  using repo = new Repo({
    ".gitignore": "src/secrets.ts\n*.js\n",
    "Makefile": "all:\n\tgit describe > src/version.ts\n",
    "src/old.ts": `import "./injected";\n`,
    "src/edited.ts": `import { a } from "./gone";\nconst c = require("./away");\n`,
    "src/settings.example.ts": "",
  });
  Deno.symlinkSync("../../elsewhere", `${repo.dir}/src/linked`);
  repo.stage({
    "src/edited.ts": `import { a, b } from "./gone";\nconst d = require("./away");\n`,
    "src/new.ts": ["secrets", "version", "injected", "settings", "linked/x", "sub/x", "lost"]
      .map((name) => `import "./${name}";\n`).join(""),
  }).write({ "src/secrets.ts": "" });
  repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.git("rev-parse", "HEAD")},src/sub`);
  const { json } = await repo.hook("Add the entry point", ["--offline", "--format", "json"]);
  const { locations } = json.checks.find(({ id }) => id === "incomplete");
  assert.deepEqual(locations, [{ path: "src/new.ts", line: 7 }]);
});

Deno.test("an ignore rule for the referring file's own folder excuses nothing", async () => {
  using repo = new Repo({ "src/mongo/index.ts": "" });
  repo.stage({ ".gitignore": "mongo\n" });
  repo.git("commit", "-qm", "Ignore the database's files");
  repo.write({ "src/mongo/index.ts": `import "./users";\nimport "./lost";\n`, "src/mongo/users.ts": "" });
  repo.git("add", "--update");
  const { json } = await repo.hook("Add the users", ["--offline", "--format", "json"]);
  const { findings } = json.checks.find(({ id }) => id === "incomplete");
  assert.match(
    findings.map(({ reason }) => reason).join(),
    /users.ts, which "mongo" .*lost, which is not in/,
  );
});

Deno.test("an ignore rule that tracked files of the same kind break excuses nothing", async () => {
  using repo = new Repo(empty("assets/a.png assets/b.png"));
  repo.stage({ ".gitignore": "*png\n" });
  repo.git("commit", "-qm", "Ignore screenshots");
  repo.stage({ "index.html": `<img src="assets/c.png">\n` }).write({ "assets/c.png": "" });
  const { output } = await repo.hook("Show the picture", ["--offline"]);
  assert.match(output, /git add -f assets\/c\.png/);
});

Deno.test("each cause has its own cure", async () => {
  const found = await findings({
    ".gitignore": "lib/\n",
    "src/Button.tsx": "export default 1;\n",
    "src/gone.ts": "export const gone = true;\n",
    "src/old.ts": "export const moved = 'a long enough line';\n",
    "src/user.ts": `import "./gone";\nimport "./old";\n`,
    "src/deep/mover.ts": `import "../Button";\n`,
  }, {
    "src/gone.ts": null,
    "src/old.ts": null,
    "src/fresh.ts": "export const moved = 'a long enough line';\n",
    "src/deep/mover.ts": null,
    "src/mover.ts": `import "../Button";\n`,
    "src/main.ts": `import "./my util";\nimport "./lib/api";\nimport "./button";\n`,
    "src/Shop.java": "class Shop { Cart cart; String name; }\n",
    "tool.py": "import helpers\nimport json\n",
  }, empty("src/lib/api.ts src/Cart.java helpers.py src/x.ts"));
  assert.deepEqual(found.map(({ location, reason, cure }) => `${location.path} ${reason}; ${cure}`).sort(), [
    "src/Shop.java refers to src/Cart.java, which is untracked; run git add src/Cart.java",
    "src/main.ts refers to ./my util, which is not in the repository; add the file, or correct the path",
    "src/main.ts refers to src/Button.tsx in another letter case, which fails on Linux; " +
    "spell it as the file is named, or rename the file with git mv",
    'src/main.ts refers to src/lib/api.ts, which "lib/" in .gitignore keeps out of git; ' +
    "narrow that rule, or run git add -f src/lib/api.ts",
    "src/mover.ts refers to ../Button, which is not in the repository; add the file, or correct the path",
    "src/user.ts refers to src/gone.ts, which this change deletes; remove the reference, or restore the file",
    "src/user.ts refers to src/old.ts, which this change renames; refer to src/fresh.ts",
    "tool.py refers to helpers.py, which is untracked; run git add helpers.py",
  ]);
});

Deno.test("an untracked file is named by the hook and by check, and is missed in the commit afterwards", async () => {
  using repo = new Repo({ "README.md": "A shop\n" }).installHook("--offline")
    .stage({ "main.js": `import "./my util.js";\n` }).write({ "my util.js": "" });
  assert.match((await repo.jevet(["check", "--staged", "--offline"])).output, /git add 'my util\.js'/);
  const commit = await repo.run(["git", "commit", "-m", "Load the helpers in main"]);
  assert.equal(commit.code, 0);
  assert.match(commit.output, /main\.js:1[^]*git add 'my util\.js'/);
  const range = await repo.jevet(["commit", "--range", "HEAD^..HEAD", "--offline"]);
  assert.match(range.output, /refers to \.\/my util\.js, which is not in the repository/);
});

Deno.test("build files: qmake, Automake, solutions, Gradle's wrapper and scripts of other languages", () =>
  assertFlagsLost({
    ...empty("src/a.cpp src/a.h App/App.csproj tools/a.ps1 art/a.png"),
    ".gitignore": "*.o\n",
  }, {
    "app.pro": "SOURCES += \\\n  src/a.cpp \\\n  src/lost.cpp\n# src/commented.cpp\n",
    "Makefile.am": "app_SOURCES = src/a.cpp src/lost.h\n",
    "App.sln": ["App", "Lost"].map((name) =>
      `Project("{1}") = "${name}", "${name}\\${name}.csproj", "{2}"\r\n`
    )
      .join("") + `Project("{3}") = "Docs", "Docs", "{4}"\r\n`,
    "gradlew": "CLASSPATH=$APP_HOME/gradle/wrapper/lost.jar\n",
    "build.ps1": "& tools/a.ps1\n& tools/lost.ps1\n",
    "main.lua": `load("art/a.png")\nload("art/lost.png")\n-- load("art/commented.png")\n`,
    "seed.sql": `insert into users values ('art/avatar.png');\n`,
  }));

Deno.test("loaders, data files among tracked peers, a new folder of pictures, and a script's own modules", () =>
  assertFlagsLost({
    ...empty("lang/de.json lang/fr.json public/assets/a.png src/hono/a.ts src/w.js"),
    "server/package.json": `{ "dependencies": { "@hono/validator": "1" } }`,
  }, {
    "src/main.js": `import A from "worker-loader?inline!./w";
import B from "worker-loader?inline!./lost1";
import { check } from "@hono/validator";
const languages = [
  "lang/de.json",
  "lang/fr.json",
  "lang/lost2.json",
];
const state = "cache/state.json";
const picture = "/assets/flags/lost3.svg";
const remote = host + "/assets/flags/remote.svg";
`,
    "train.py": "import numpy\nimport train_lost\nimport other_utils\n",
  }));

Deno.test("a broad ignore rule excuses no picture, wrapper or source file, and a narrow one does", async () => {
  using repo = new Repo({
    ...empty("assets/a.svg icons/a.svg"),
    ".gitignore": "*.png\n*.jar\nlib/\njobs/\nmessages/\n",
    "icons/.gitignore": "*.svg\n",
  });
  repo.stage({
    "index.html": `<img src="assets/b.png">\n<img src="icons/built.svg">\n`,
    "gradlew": "CLASSPATH=$APP_HOME/gradle/wrapper/gradle-wrapper.jar\n",
    "src/main.ts": `import "./lib/a";\nimport "./core/queue/jobs/b";\nimport "./messages/built";\n`,
  });
  const { json } = await repo.hook("Add the app", ["--offline", "--format", "json"]);
  const { locations } = json.checks.find(({ id }) => id === "incomplete");
  assert.deepEqual(
    locations.map(({ path, line }) => `${path}:${line}`),
    ["gradlew:1", "index.html:1", "src/main.ts:1", "src/main.ts:2"],
  );
});

Deno.test("a folder that only overrides some files of a package need not hold the others", () =>
  assertFlagsLost({
    ...empty("overrides/cache/Store.php"),
    "composer.json": JSON.stringify({ autoload: { "psr-4": { "Acme\\Cache\\": "overrides/cache/" } } }),
  }, { "app/Login.php": "<?php\nuse Acme\\Cache\\Limiter;\nnew Limiter();\n" }));

Deno.test("tests inside a source file make paths up, and may name the file that the change deletes", () => {
  const tests = `#[cfg(test)]\nmod tests {\n${"    fn other() {}\n".repeat(300)}`;
  return assertFlagsLost(empty("web/a.ts web/old.ts src/page/tests/more.rs"), {
    "web/old.ts": null,
    "src/page.rs": `const A: &str = "web/lost1.ts";
${tests}    mod more;
    fn stays_deleted() {
        assert!(lookup("web/old.ts").is_none());
    }
}
`,
    "tool.py": `def main():
    check("web/lost2.ts")

class Tests(unittest.TestCase):
    def test_paths(self):
        check("web/probe.ts")
`,
  });
});

Deno.test("a site's root, compiled modules, a package named with a hyphen, and a path that prose mentions", () =>
  assertFlagsLost({
    ...empty("site/content/faq.md src/preload.ts scripts/a.py"),
    "pyproject.toml": `[project]\ndependencies = ["store-client>=1"]\n`,
  }, {
    "site/content/guide/a.md": "[a](@/faq.md)\n[b](@site/content/faq.md)\n[c](@/lost1.md)\n",
    "src/main.ts": `new URL("./preload.cjs", import.meta.url);
new URL("./lost2.cjs", import.meta.url);
const help = "A path, such as \`scripts/analyze.py\`";
run(\`scripts/lost3.py\`);
`,
    "store.py": "import store_client\nimport store_lost\n",
  }));

Deno.test("a picture that a Rails view shows, and a package whose name setup.py only calls", () =>
  assertFlagsLost({
    ...empty("public/favicon.ico public/images/a.png shop/__init__.py"),
    "setup.py": `os.access(folder)\nExtension("shop.fast")\n`,
  }, {
    "app/views/a.html.erb": `<%= image_tag "a.png" %>\n<%= image_tag "lost1.png" %>\n`,
    "shop/app.py": "import shop.fast\nimport shop.access.lost2\n",
  }));
