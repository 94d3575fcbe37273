import assert from "assert";
import { cpSync } from "node:fs";
import { readSourceGraph, SOURCES } from "./support/source_graph.ts";

const ROOT = `${import.meta.dirname}/..`;

/**
 * What each part may import, besides its own files and the helpers directly in lib/. An entry is a folder of lib, a
 * file or a package. From those under `types`, it may import only types.
 */
const ALLOWED = {
  "helpers": { code: "deno.json package.json npm:@noble/hashes", types: "node:vm" },
  "change": { code: "npm:picomatch npm:ignore" },
  "syntax": { code: "change" },
  "secrets": { code: "change" },
  "archives": { code: "change npm:@zip.js/zip.js npm:modern-tar node:zlib" },
  "git": { code: "change" },
  "model": { code: "npm:zod" },
  "manifests": { code: "change npm:js-yaml npm:smol-toml npm:semver" },
  "workspace": { code: "change syntax manifests npm:jsonc-parser" },
  "policy": {
    code: "change syntax manifests workspace git lib/model/protocol.ts npm:zod npm:js-yaml npm:markdown-it",
    types: "secrets",
  },
  "checks": {
    code:
      "change syntax manifests workspace secrets policy lib/model/protocol.ts npm:zod npm:js-yaml npm:jsonc-parser " +
      "npm:smol-toml npm:@rgrove/parse-xml npm:@noble/hashes npm:markdown-it",
    types: "model",
  },
  "engine": { code: "change model", types: "checks secrets" },
  "run": { code: "change archives git policy secrets checks engine model workspace" },
  "report": { code: "checks lib/model/protocol.ts npm:@lowlighter/xml", types: "change model setup" },
  "hosts": {
    code:
      "change git policy secrets checks model run report npm:zod npm:@actions/core npm:@octokit/request " +
      "npm:@noble/hashes",
  },
  "guard": { code: "change git policy checks model run report", types: "engine secrets" },
  "scan": { code: "change archives git policy secrets checks run" },
  "setup": {
    code:
      "change manifests workspace git policy model guard package.json npm:jsonc-parser npm:smol-toml node:url",
  },
  "cli": {
    code: "change git policy checks model run report hosts guard scan setup npm:arg",
    types: "engine npm:@clack/prompts",
  },
  "lib/cli/eval.ts": { code: "eval" },
  "main.ts": { code: "cli" },
  "mod.ts": { code: "main.ts change git policy model run", types: "checks" },
  "action": { code: "change git policy checks model run report hosts npm:@actions/core", types: "engine" },
  "eval": {
    code: "change git policy secrets checks model run report lib/engine/in_order.ts npm:zod npm:js-yaml",
    types: "engine",
  },
};

/** Globals that reach outside the process, and the only places that may use them. */
const EFFECTS = [
  [
    /^(?:fetch|WebSocket|EventSource|Deno\.(?:connect|listen|serve|createHttpClient|resolveDns)\w*)$/,
    "lib/model/client.ts",
  ],
  [
    /^Deno\.(?:Command|spawn\w*|run|dlopen)$/,
    "lib/git/runner.ts lib/setup/diagnose_launcher.ts lib/hosts/git_hook/pushed_refs.ts",
  ],
  [/^Worker$/, "lib/model/key_store.ts"],
  // Through these, any of the others could be reached without naming it.
  [/^(?:Deno|globalThis|self|eval|Function|process|require)$/, "lib/time_limit.ts"],
  [
    /^(?:Deno\.(?!errors$)\w+|console|confirm|prompt|localStorage|caches)$/,
    "helpers git model run hosts guard scan setup cli action eval main.ts mod.ts " +
    "lib/policy/load.ts lib/report/terminal.ts lib/report/setup.ts",
  ],
];

/** These parts, and all that they import, use no global of the list above. */
const PURE = "checks syntax manifests";
/** It takes node:vm from `process`, only to stop a pattern that runs too long. */
const HARMLESS = "lib/time_limit.ts";

function partOf(path) {
  const [top, folder, file] = path.split("/");
  if (top !== "lib") return path.includes(":") ? path : top;
  return file ? folder : "helpers";
}

const isIn = (list = "", path) => list.split(" ").some((entry) => entry === path || entry === partOf(path));

function mayImport(path, { target, kind }) {
  return [partOf(path), "helpers"].includes(partOf(target)) ||
    [ALLOWED[partOf(path)], ALLOWED[path]].some((rule) =>
      isIn(rule?.code, target) || (kind === "type" && isIn(rule?.types, target))
    );
}

/** The files that run when this one does, sooner or later. */
function reachedFrom(graph, path, reached = new Set()) {
  for (const { target, kind } of graph.get(path)?.imports ?? []) {
    if (kind !== "type" && !reached.has(target)) reachedFrom(graph, target, reached.add(target));
  }
  return reached;
}

/** One sentence for each rule that the project at `root` breaks. */
function breachesIn(root) {
  const graph = readSourceGraph(root);
  const effectsOf = (path) =>
    [...graph.get(path)?.globals ?? []].flatMap((name) =>
      EFFECTS.filter(([pattern]) => pattern.test(name)).slice(0, 1).map(([, places]) => ({ name, places }))
    );
  return [...graph].flatMap(([path, { imports, exportsVariable }]) => {
    const reached = [...reachedFrom(graph, path)];
    const impure = isIn(PURE, path) &&
      reached.find((each) => each !== HARMLESS && effectsOf(each).length > 0);
    return [
      ...imports.filter((each) => !mayImport(path, each)).map(({ target, kind }) =>
        `${path} has a ${kind} import of ${target}`
      ),
      ...effectsOf(path).filter(({ places }) => !isIn(places, path)).map(({ name }) =>
        `${path} uses ${name}`
      ),
      ...impure ? [`${path} is not pure: it reaches ${impure}`] : [],
      ...reached.includes(path) ? [`${path} is in a cycle of imports`] : [],
      // The build copies each export once, so a later assignment would not be seen.
      ...exportsVariable ? [`${path} exports a variable`] : [],
    ];
  });
}

Deno.test("each part imports and uses only what it is allowed", () => {
  const breaches = breachesIn(ROOT);
  assert.deepEqual(breaches, [], `${breaches.join("\n")}\nIf this is meant, add it to ALLOWED or EFFECTS.`);
});

/** A file, a line to add to it, and what must then be reported of it. */
const FAULTS = [
  ["lib/report/markdown.ts", "export const send = (url: string) => fetch(url);", "uses fetch"],
  ["lib/checks/gate/gate.ts", 'import "../../git/runner.ts";', "has a static import of lib/git/runner.ts"],
  ["lib/report/sarif.ts", 'export const get = globalThis["fetch"];', "uses globalThis"],
  ["lib/guard/planted.ts", "const { Command } = Deno; new Command(program);", "uses Deno"],
  ["lib/hosts/planted.ts", "new Deno.Command(program);", "uses Deno.Command"],
  ["lib/syntax/planted.ts", 'await import("node:fs");', "has a dynamic import of node:fs"],
  ["lib/secrets/planted.ts", 'import "@octokit/request";', "has a static import of npm:@octokit/request"],
  [
    "lib/policy/planted.ts",
    'import type {} from "../checks/check.ts";',
    "has a type import of lib/checks/check.ts",
  ],
  ["action/planted.ts", 'import "../lib/cli/flags.ts";', "has a static import of lib/cli/flags.ts"],
  ["lib/cli/planted.ts", 'import "../../eval/statistics.ts";', "has a static import of eval/statistics.ts"],
  ["lib/checks/planted.ts", 'import "../store.ts";', "is not pure: it reaches lib/store.ts"],
  ["lib/git/planted.ts", 'import "./planted.ts";', "is in a cycle of imports"],
  ["lib/model/planted.ts", "export let count = 0;", "exports a variable"],
];

Deno.test("faults planted in a copy are reported, and words in a comment or a string are not", () => {
  const copy = Deno.makeTempDirSync({ prefix: "jevet-architecture-" });
  try {
    for (const path of [...SOURCES, "deno.json", "package.json"]) {
      cpSync(`${ROOT}/${path}`, `${copy}/${path}`, { recursive: true });
    }
    for (const [path, line] of FAULTS) Deno.writeTextFileSync(`${copy}/${path}`, line, { append: true });
    Deno.writeTextFileSync(
      `${copy}/lib/checks/innocent.ts`,
      '// fetch(url)\nexport const text = "Deno.Command";',
    );
    const breaches = breachesIn(copy);
    for (const [path, , breach] of FAULTS) {
      assert.ok(breaches.includes(`${path} ${breach}`), `${path} ${breach}`);
    }
    assert.deepEqual(breaches.filter((breach) => breach.includes("innocent")), []);
  } finally {
    Deno.removeSync(copy, { recursive: true });
  }
});
