import assert from "assert";
import { credential } from "./support/credentials.ts";
import { codeLines, entry, Repo, type Run } from "./support/repo.ts";

let seed = 0;
const token = () => credential("github_token", seed++);
const scan = (repo: Repo, args: string[] = [], options = {}) =>
  repo.jevet(["scan", "--history", "--format", "json", ...args], options);
const found = ({ json }: Run) =>
  (entry(json, "secret").findings ?? []).map(({ location, commit }) => [location?.path, commit]).sort();

Deno.test("every ref, stash, note, tag, message and merge is scanned, and names the commit that brought it", async () => {
  const code = codeLines(200);
  using repo = new Repo({ "app.js": code, "both.txt": "0\n" });
  const leak = `${code}const key = "${token()}";\n${code}`;
  const added = repo.commit("Add a key", { "app.js": leak });
  repo.commit("Keep it", { "app.js": `// Moved down.\n${leak}` });
  repo.commit("Remove it", { "app.js": code });
  repo.commit("Bring it back", { "app.js": leak });
  const message = repo.commit(`Use ${token()}`, { "app.js": null });

  repo.git("checkout", "-qb", "side");
  const side = repo.commit("Side", { "both.txt": "1\n", "side.txt": token() });
  repo.git("checkout", "-q", "main");
  repo.commit("Main", { "main.txt": "" });
  repo.git("merge", "--no-commit", "side");
  const merge = repo.commit("Merge", { "both.txt": token() });
  repo.git("checkout", "-q", "--detach");
  const pulled = repo.commit("Propose", { "pull.txt": token() });
  repo.git("update-ref", "refs/pull/1/head", pulled);
  repo.git("checkout", "-q", "main");

  repo.write({ "main.txt": token(), "untracked.txt": token() }).git("stash", "-u");
  const [stash, untracked] = repo.git("rev-parse", "stash", "stash^3").split("\n");
  repo.write({ "main.txt": "harmless" }).git("stash");
  repo.git("notes", "add", "-m", token(), added);
  repo.git("tag", "-a", "v1", "-m", `Deploy with ${token()}`);
  repo.write({ "../loose": token() }).git("tag", "key", repo.git("hash-object", "-w", "../loose"));

  const run = await scan(repo);
  assert.equal(run.code, 20);
  const expected = [
    ["app.js", added],
    [undefined, message],
    ["side.txt", side],
    ["both.txt", merge],
    ["pull.txt", pulled],
    ["main.txt", stash],
    ["untracked.txt", untracked],
    [added, repo.git("rev-parse", "refs/notes/commits")],
    [undefined, repo.git("rev-parse", "v1")],
    ["refs/tags/key", undefined],
  ];
  assert.deepEqual(found(run), expected.sort());
  const inMessages = entry(run.json, "secret").findings.filter(({ location }) => !location);
  assert.deepEqual(inMessages.map(({ reason }) => /is in (.* message)/.exec(reason)?.[1]), [
    "the commit message",
    "a tag's message",
  ]);
  const objects = repo.git("cat-file", "--batch-all-objects", "--batch-check=%(objecttype)");
  assert.equal(run.json.scan.files, objects.match(/blob/g)!.length);
  assert.match(
    (await repo.jevet(["scan", "--all"])).stdout,
    new RegExp(`app.js:201 .* in commit ${added.slice(0, 10)}`),
  );
});

Deno.test("a copy out of an excluded folder, and a value that only its file's structure shows, are found", async () => {
  const manifest = `kind: Secret\nstringData:\n${"  # A comment.\n".repeat(30)}`;
  const key = token();
  using repo = new Repo({
    ".jevet.yml": "commit: { exclude: [vendor/**] }\n",
    "vendor/a.txt": key,
    "app.yaml": manifest,
  });
  const sha = repo.commit("Copy", {
    "a.txt": key,
    "b.txt": key,
    "app.yaml": `${manifest}  first: Xk29sl-Qm7vTz\n`,
  });
  const expected = [["a.txt", sha], ["app.yaml", sha], ["b.txt", sha]];
  assert.deepEqual(found(await scan(repo)), expected);
  // A bare clone has no work tree, so its policy is HEAD's.
  repo.git("clone", "-q", "--bare", ".", "../bare.git");
  assert.deepEqual(found(await scan(repo, ["../bare.git"])), expected);
  const asFiles = await repo.jevet(["scan", "../bare.git"]);
  assert.equal(asFiles.code, 2);
  assert.match(asFiles.stdout, /which --history scans/);
});

Deno.test("a shallow, a partial and a damaged clone are scanned as far as they go, and do not pass", async () => {
  using repo = new Repo({ "old.txt": token() });
  const first = repo.git("rev-parse", "HEAD");
  repo.commit("Remove it", { "old.txt": null, "new.txt": "fine\n" });
  repo.git("config", "uploadpack.allowFilter", "true");
  const clone = (name: string, flag: string) => {
    repo.git("clone", "-q", flag, `file://${repo.dir}`, `../${name}`);
    return `../${name}`;
  };
  const refuses = async (args: string[], cause: RegExp) => {
    const { code, json } = await scan(repo, args);
    assert.equal(code, 2);
    assert.match(json.unread, cause);
  };
  await refuses([clone("shallow", "--depth=1")], /shallow.*git fetch --unshallow/);
  await refuses([clone("treeless", "--filter=tree:0"), "--offline"], /without --filter/);
  const partial = clone("partial", "--filter=blob:none");
  await refuses([partial, "--offline"], /cannot read 1 version of old\.txt/);
  assert.deepEqual(found(await scan(repo, [partial])), [["old.txt", first]]);

  const last = repo.commit("Add another", { "z.txt": token() });
  const id = repo.git("rev-parse", `${first}:old.txt`);
  const object = `${repo.dir}/.git/objects/${id.slice(0, 2)}/${id.slice(2)}`;
  const bytes = Deno.readFileSync(object);
  Deno.removeSync(object);
  Deno.writeFileSync(object, bytes.subarray(0, -12));
  const damaged = await scan(repo);
  assert.deepEqual([damaged.code, found(damaged)], [20, [["z.txt", last]]]);
  assert.match(damaged.json.unread, /old\.txt; run git fsck/);
});

Deno.test("a repository without a commit is clean", async () => {
  using repo = new Repo();
  assert.equal((await scan(repo)).code, 0);
});
