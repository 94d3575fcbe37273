import assert from "assert";
import { editsOf } from "../../../../tests/support/edits.ts";
import { Repo } from "../../../../tests/support/repo.ts";
import { ObjectReader } from "../../../git/objects.ts";
import { Git } from "../../../git/runner.ts";
import { CommittedTree } from "../../../git/trees.ts";
import { LIMITS } from "../../../limits.ts";
import { globsAround } from "./tree_queries.ts";

Deno.test("a search covers the widest folder that is within the limit", async () => {
  const small = { "app/[id]/ui/a.py": "", "far/b.py": "" };
  const many = Array.from({ length: LIMITS.searchedEntries }, (_, index) => [`app/data/${index}`, ""]);
  const globsIn = (files, path, top) => globsAround(editsOf(files, {}).view.after, path, ["*.py"], top);
  assert.deepEqual(await globsIn(small, "app/[id]/ui/a.py"), ["*.py"]);
  assert.deepEqual(await globsIn(small, "app/[id]/ui/a.py", "app"), ["app/*.py"]);
  const large = { ...small, ...Object.fromEntries(many) };
  assert.deepEqual(await globsIn(large, "app/[id]/ui/a.py"), ["app/\\[id]/*.py"]);
  assert.deepEqual(await globsIn(large, "app/c.py"), ["app/c.py"]);
});

Deno.test("a folder that was counted for one commit counts in full for the next", async () => {
  const files = Array.from({ length: LIMITS.searchedEntries / 200 }, (_, index) => [`${index}`, ""]);
  using repo = new Repo(Object.fromEntries(files));
  const git = new Git({ cwd: repo.dir });
  const holding = async (copies, id) => {
    const rows = Array.from({ length: copies }, (_, index) => `040000 tree ${id}\t${index}`);
    return (await git.feed(["mktree"], rows)).trim();
  };
  const overHalf = await holding(100, repo.git("rev-parse", "HEAD^{tree}").trim());
  await using objects = new ObjectReader(git);
  const globsIn = async (copies) =>
    globsAround(new CommittedTree(objects, await holding(copies, overHalf)), "0/0/a.py", ["*.py"]);
  assert.deepEqual([await globsIn(1), await globsIn(2), await globsIn(1)], [["*.py"], ["0/*.py"], ["*.py"]]);
});
