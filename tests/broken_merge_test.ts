import assert from "assert";
import { Repo } from "./support/repo.ts";

const code = (...names) => names.map((name) => `function ${name}() {\n  return "${name}";\n}\n`).join("");
const list = (...names) => `[\n${names.map((name) => `  "${name}"`).join(",\n")}\n]\n`;
const files = (name) => ({ "a.js": code("a", name), "b.json": list("a", name), "sound.js": code("a", name) });
const brokenPaths = ({ checks }) =>
  checks.find(({ id }) => id === "broken").findings?.map(({ location }) => location.path);

Deno.test("keeping both sides of a conflict can break a file, though it adds no new line", async () => {
  using repo = new Repo({ "a.js": code("a"), "b.json": list("a"), "sound.js": code("a") });
  repo.git("switch", "-qc", "side");
  repo.commit("Add b", files("b"));
  repo.git("switch", "-q", "main");
  repo.commit("Add c", files("c"));
  await repo.run(["git", "merge", "side"]);
  repo.stage({
    "a.js": code("a", "c").slice(0, -2) + code("b"),
    "b.json": `[\n  "a",\n  "c"\n  "b"\n]\n`,
    "sound.js": code("a", "c", "b"),
  });
  const hook = await repo.hook("Merge branch 'side'", ["--offline", "--format", "json"]);
  assert.deepEqual(brokenPaths(hook.json), ["a.js", "b.json"]);

  repo.git("commit", "--no-edit");
  const range = await repo.jevet(["commit", "--range", "HEAD^..HEAD", "--offline", "--format", "json"]);
  assert.deepEqual(brokenPaths(range.json.commits[0]), ["a.js", "b.json"]);
});
