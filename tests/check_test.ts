import assert from "assert";
import { startStandIn } from "../scripts/stand_in.ts";
import { codeLines, entry, Repo } from "./support/repo.ts";

const POLICY = `context: A shop.
gate: { threshold: 0.9 }
rules:
  raw_sql: { ask: "Is SQL joined?" }
tasks:
  changes_logic: { description: A task whose id is also a question of the gate's. }
`;

Deno.test("check sends an ordinary diff twice, once without prose, and human review does not fail it", async () => {
  await using server = startStandIn({
    answers: { ai_approval_allowed: 0.2, changes_logic: 0.9, changes_logic_: 0.01 },
  });
  using repo = new Repo({ ".jevet.yml": POLICY }).useServer(server);
  repo.commit("Add the price constants", { "src/price.ts": codeLines(200) });
  const { code, json } = await repo.jevet(["check", "HEAD^", "--format", "json"]);
  assert.deepEqual([code, json.outcome, json.tasks.changes_logic.run], [0, "pass", false]);
  assert.deepEqual(json.gate, {
    ai_approval_allowed: false,
    confidence: 0.2,
    threshold: 0.9,
    concerns: ["it changes program logic"],
  });
  const asked = Object.fromEntries(
    server.requests.map(({ state, questions }) => [state.title ?? "no prose", Object.keys(questions)]),
  );
  assert.deepEqual([server.bodies.length, asked["no prose"].at(0), asked["no prose"].at(-1)], [
    2,
    "ai_approval_allowed",
    "changes_logic_",
  ]);
  assert.deepEqual(asked["Add the price constants"], [
    "filler",
    "contradiction",
    "debug",
    "unmentioned",
    "secret",
    "raw_sql",
  ]);

  const together = server.bodies.splice(0).join("").length;
  for (
    const args of [["commit", "--range", "HEAD^.."], ["gate", "HEAD^", "HEAD"], ["rules", "HEAD^"], [
      "select",
      "HEAD^",
    ]]
  ) {
    await repo.jevet([...args, "--no-cache"]);
  }
  assert.ok(together <= 0.6 * server.bodies.join("").length);
  assert.match(
    (await repo.jevet(["check", "HEAD^"])).stdout,
    /gate: human review required \(20\.0%, threshold 90\.0%\)[^]*skip {2}changes_logic/,
  );
});

Deno.test("a change too large for the gate is still judged in parts by the other jobs", async () => {
  await using server = startStandIn({ answers: { changes_logic: 0.01, changes_logic_: 0.01 } });
  using repo = new Repo({ ".jevet.yml": POLICY }).useServer(server);
  repo.commit("Add the price constants", { "src/price.ts": codeLines(4000) });
  const { json } = await repo.jevet(["check", "HEAD^", "--format", "json"]);
  assert.deepEqual([json.outcome, json.gate.ai_approval_allowed, json.tasks.changes_logic.run], [
    "pass",
    false,
    false,
  ]);
  assert.match(json.gate.undecided, /too large/);
});

Deno.test("the claims of several commits are not held against their sum, but a title's are", async () => {
  using repo = new Repo({ "a.js": "a();\n" });
  repo.commit("Add tests for a", { "tests/a_test.js": "test(a);\n" });
  repo.commit("Call b and drop the tests", { "tests/a_test.js": null, "a.js": "a();\nb();\n" });
  const outcome = async (...flags) =>
    entry(
      (await repo.jevet(["check", "HEAD~2", "--offline", "--format", "json", ...flags])).json,
      "contradiction",
    ).outcome;
  assert.deepEqual([await outcome(), await outcome("--title", "Add tests for b")], ["skipped", "warn"]);
});

Deno.test("on uncommitted work, what git could not read allows nothing and skips nothing", async () => {
  await using server = startStandIn({ answers: { ai_approval_allowed: 1, changes_logic_: 0 } });
  using repo = new Repo({ ".jevet.yml": POLICY, "notes.md": "One.\n" }).useServer(server);
  const verdicts = async () => {
    const { json } = await repo.jevet(["check", "--format", "json"]);
    return [json.gate.ai_approval_allowed, json.tasks.changes_logic.run];
  };
  repo.write({ "notes.md": "Two.\n" });
  assert.deepEqual(await verdicts(), [true, false]);
  repo.git("init", "-q", "nested");
  repo.write({ "nested/b.js": "b();\n" });
  assert.deepEqual(await verdicts(), [false, true]);
});

Deno.test("on uncommitted work, a file that an agent's instructions import is a veto", async () => {
  using repo = new Repo({ ".jevet.yml": POLICY, "CLAUDE.md": "Read @notes.md\n", "notes.md": "One.\n" });
  const { json } = await repo.write({ "notes.md": "Two.\n" }).jevet(["check", "--format", "json"]);
  assert.match(json.gate.reasons[0], /^notes\.md: /);
});
