import assert from "assert";
import * as fc from "fast-check";
import { codeLines, Repo } from "../../tests/support/repo.ts";
import { DIFF_FLAGS } from "./diff.ts";
import { cutBetweenFiles, parseDiff, readDiff } from "./diff_output.ts";
import { Git } from "./runner.ts";

Deno.test("a diff that is parsed as it comes equals one that is parsed whole", async () => {
  const files = Array.from({ length: 60 }, (_, at) => [
    `f${at}.ts`,
    `${codeLines(at * 7)}diff --git a/x b/x\n${"é日本🙂".repeat(at * 40)}\n`,
  ]);
  using repo = new Repo({ "a.ts": "a();\n" }).stage(Object.fromEntries(files));
  const git = new Git({ cwd: repo.dir });
  const args = ["diff-index", "--cached", ...DIFF_FLAGS, "HEAD"];
  const told = [];
  const change = await readDiff(git, args, (hunks) => told.push(...hunks));
  assert.deepEqual(change, parseDiff(await git.run(args)));
  assert.equal(change.length, 60);
  assert(told.length > 10);
  assert.deepEqual(told, change.flatMap(({ hunks }) => hunks).slice(-told.length));
});

Deno.test("wherever the reads end, no cut falls inside the list of files or inside a file", async () => {
  const list = ":000000 100644 0 1 A\0a\ndiff --git b\0:000000 100644 0 1 A\0c\ndiff --git d\0\0";
  const patch = "diff --git a/x b/x\n@@ -0,0 +1,2 @@\n+diff --git y\n+\0\0\n";
  const output = list + patch.repeat(4);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(output.length)), async (places) => {
      const ends = [0, ...places.sort((a, b) => a - b), output.length];
      const reads = ends.slice(1).map((end, at) => output.slice(ends[at], end));
      const [first, ...rest] = await Array.fromAsync(cutBetweenFiles(reads));
      assert.equal(first + rest.join(""), output);
      assert(first.startsWith(list));
      for (const text of rest) assert.equal(text.replaceAll(patch, ""), "");
    }),
    { seed: 1 },
  );
});
