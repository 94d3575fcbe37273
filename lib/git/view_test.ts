import assert from "assert";
import { Repo } from "../../tests/support/repo.ts";
import { readStaged } from "./diff.ts";
import { ObjectReader } from "./objects.ts";
import { Git } from "./runner.ts";
import { openView } from "./view.ts";

const BEFORE = { "a.txt": "old\n", "dir/only.txt": "moved\n", "kept/é b.txt": "kept\n", "turns": "a file\n" };
const EDITS = { "a.txt": "new\n", "dir/only.txt": null, "deep/er/only.txt": "moved\n" };

async function describeTree(tree) {
  const paths = (await tree.files()).map(({ path }) => path).sort();
  return {
    texts: Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await tree.read(path)]))),
    top: (await tree.list("")).map(({ path, kind }) => `${path} ${kind}`).sort(),
    found: await tree.search(["moved", "new"], ["*.txt"]),
    absent: [await tree.entry("dir/only.txt/x"), await tree.read("kept"), await tree.list("a.txt")],
  };
}

Deno.test("the index, the work tree and the commit made of them give one view, under both hash functions", async () => {
  for (const format of ["sha1", "sha256"]) {
    using repo = new Repo(BEFORE, [`--object-format=${format}`]);
    repo.write({ turns: null }).stage({ ...EDITS, "turns/into.md": "a folder\n" });
    const git = new Git({ cwd: repo.dir });
    await using objects = new ObjectReader(git);
    const { change } = await readStaged(git);
    const viewOf = (after, before = "HEAD") => openView(objects, { before, after }, repo.dir);
    const uncommitted = [
      await describeTree(viewOf({ staged: change }).after),
      await describeTree(viewOf({ onDisk: change }).after),
    ];
    repo.write({ "loose.js": "" });
    assert.deepEqual(
      await Promise.all(["loose.js", "a.txt", "no.js"].map(viewOf({ staged: change }).isUntracked)),
      [true, false, false],
    );

    repo.git("commit", "-qm", "Move things");
    const view = viewOf({ revision: "HEAD" }, "HEAD^");
    const expected = {
      texts: {
        "a.txt": "new\n",
        "deep/er/only.txt": "moved\n",
        "kept/é b.txt": "kept\n",
        "turns/into.md": "a folder\n",
      },
      top: ["a.txt file", "deep folder", "kept folder", "turns folder"],
      found: [{ path: "a.txt", line: 1, text: "new" }, { path: "deep/er/only.txt", line: 1, text: "moved" }],
      absent: [undefined, undefined, []],
    };
    assert.deepEqual([...uncommitted, await describeTree(view.after)], [expected, expected, expected]);
    assert.deepEqual((await describeTree(view.before)).texts, BEFORE);
    assert.deepEqual((await view.history("a.txt", 5)).map(({ title }) => title), ["Start the project"]);
  }
});

Deno.test("a file past the limit has a size and no text, and the next one is still read", async () => {
  using repo = new Repo({ big: new Uint8Array(2 ** 24 + 1), small: "text" });
  await using objects = new ObjectReader(new Git({ cwd: repo.dir }));
  const { after } = openView(objects, { before: undefined, after: { revision: "HEAD" } });
  assert.deepEqual([await after.read("big"), await after.size("big"), await after.read("small")], [
    undefined,
    2 ** 24 + 1,
    "text",
  ]);
});

Deno.test("a search for several words takes each as it is written", async () => {
  const words = ["a.c", "x|y", "[id]", "f(", "c++", "$a^", "{2}", "\\w", "b*?", "é"];
  using repo = new Repo({ "found.txt": words.join("\n"), "other.txt": "abc\nx\ni\nc\nw\n2\nb\ne\n" });
  await using objects = new ObjectReader(new Git({ cwd: repo.dir }));
  const { after } = openView(objects, { before: undefined, after: { revision: "HEAD" } });
  assert.deepEqual((await after.search(words, [])).map(({ text }) => text), words);
});

Deno.test("a search takes more words than fit in one argument, from any folder", async () => {
  const words = Array.from({ length: 1_500 }, (_, at) => `name-${at}-`.padEnd(100, "x"));
  using repo = new Repo({ "a.txt": `${words.at(-1)}\n`, "sub/b.txt": "other\n" });
  await using objects = new ObjectReader(new Git({ cwd: `${repo.dir}/sub` }));
  const { after } = openView(objects, { before: undefined, after: { revision: "HEAD" } });
  assert.deepEqual(await after.search(words, []), [{ path: "a.txt", line: 1, text: words.at(-1) }]);
});
