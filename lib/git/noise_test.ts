import assert from "assert";
import { createHash } from "node:crypto";
import { credential } from "../../tests/support/credentials.ts";
import { entry, Repo } from "../../tests/support/repo.ts";
import { withoutNoise } from "./noise.ts";

const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const cleaned = (text) => String.fromCharCode(...withoutNoise(bytesOf(text)));

Deno.test("only unreadable lines below a hunk's first NUL are emptied", () => {
  const noise = "\x01\xff\x80ab\x02";
  const header = `id\0title\n-${noise}\0\ndiff --git a/b b/b\n@@ -1 +1,7 @@\n-${noise}\n+\x89PNG\0\x01\n`;
  const readable = `+${noise}readable\n+\x01\0w\0i\0d\0e\n+\xd0\xb4\xd0\xb0\r\n`;
  const text = `diff --git a/t b/t\n@@ -0,0 +1 @@\n+${noise}\n`;
  assert.equal(
    cleaned(`${header}+${noise}\n${readable} ${noise}\n+${noise}\n${text}`),
    `${header}+\n${readable} \n+\n${text}`,
  );
});

Deno.test("a credential amid random bytes is found on its line, and a huge binary keeps its size", async () => {
  const lines = createHash("shake256", { outputLength: 6000 }).digest().toString("latin1");
  const unreadable = `${"\x01\xff".repeat(100)}\n`.repeat(30_000);
  using repo = new Repo({ "a.txt": "a\n" }).stage({
    "model.dat": bytesOf(`\0${lines}\x01${credential("github_token")}\x01${lines}`),
    "huge.dat": bytesOf(`\0\n${unreadable}`),
  });
  const staged = await repo.hook("Add the model's data", ["--offline", "--format", "json"]);
  repo.git("commit", "-qm", "Add the model's data");
  const range = await repo.jevet(["commit", "--range", "HEAD^..HEAD", "--offline", "--format", "json"]);
  for (const report of [staged.json, range.json.commits[0]]) {
    const line = lines.split("\n").length;
    assert.deepEqual(entry(report, "secret").locations, [{ path: "model.dat", line }]);
    assert.match(entry(report, "stray").reason, /5\.8 MiB/);
  }
});
