import assert from "assert";
import { JevetError, vetPatch, vetRevisions } from "./mod.ts";
import { startStandIn } from "./scripts/stand_in.ts";
import { credential } from "./tests/support/credentials.ts";
import { entry, Repo } from "./tests/support/repo.ts";

const POLICY = `gate: { threshold: 0.95 }
rules:
  raw_sql: { ask: Does an added line build SQL from input? }
tasks:
  unit: { description: Unit tests of the queries. }
`;
const patchAdding = (line) => `--- a/db.js\n+++ b/db.js\n@@ -1 +1,2 @@\n open();\n+${line}\n`;

Deno.test("a patch is judged under the given policy, and its credential is masked", async () => {
  await using jev = startStandIn({ answers: { raw_sql: 0.99 } });
  const secret = credential("aws_access_key");
  const policy = "rules:\n  raw_sql: { ask: Does an added line build SQL from input? }";
  const report = await vetPatch(patchAdding(`query("${secret}");`), {
    policy,
    baseUrl: jev.url,
    key: "none",
  });
  assert.deepEqual(entry(report, "secret").locations, [{ path: "db.js", line: 2 }]);
  assert.equal(entry(report, "raw_sql", "jev").probability, 0.99);
  assert(!(JSON.stringify(report) + jev.bodies).includes(secret));
});

Deno.test("revisions give the command's report, and share its cache", async () => {
  await using jev = startStandIn();
  using repo = new Repo({ ".jevet.yml": POLICY, "db.js": "open();\n" }).useServer(jev);
  repo.commit("Close the database", {
    ".jevet.yml": "commit: { strict: true }",
    "db.js": "close();\ndebugger;\n",
  });
  const options = { directory: repo.dir, baseUrl: jev.url, key: "none", model: "jev-1.14.0" };
  const { usage, ...report } = await vetRevisions("HEAD~", "HEAD", options);
  const { usage: again, ...printed } = (await repo.jevet(["check", "HEAD~", "--format=json"])).json;
  assert.deepEqual(JSON.parse(JSON.stringify(report)), printed);
  assert(report.gate && report.tasks.unit && usage.requests > 0);
  assert.equal(again.cached, usage.requests);
  assert.equal((await vetRevisions("HEAD~", "HEAD", { ...options, cache: false })).usage.cached, 0);
});

Deno.test("a failure of Jev is a report, and unusable input is an error", async () => {
  await using jev = startStandIn({ intercept: () => new Response("", { status: 401 }) });
  const report = await vetPatch(patchAdding("close();"), { policy: POLICY, baseUrl: jev.url, key: "none" });
  assert.equal(report.outcome, "unavailable");
  assert.equal(report.tasks.unit.run, true);

  using repo = new Repo({ "db.js": "open();\n" });
  await assert.rejects(vetPatch("not a patch", { offline: true }), JevetError);
  await assert.rejects(vetRevisions("gone", "HEAD", { directory: repo.dir }), /unusable revision "gone"/);
  await assert.rejects(vetRevisions("HEAD", "HEAD", { directory: `${repo.dir}/gone` }), /cannot enter/);
});

Deno.test("run, the module is the command; imported, it runs nothing", async () => {
  using repo = new Repo();
  const deno = [Deno.execPath(), "run", "-A", `--config=${import.meta.dirname}/deno.json`];
  const module = import.meta.resolve("./mod.ts");
  assert.match((await repo.run([...deno, module, "--version"])).stdout, /^jevet \d/);
  const imported = await repo.run([...deno, "-", "--version"], {
    stdin: `import "${module}"; console.log("after");`,
  });
  assert.equal(imported.stdout, "after\n");
});
