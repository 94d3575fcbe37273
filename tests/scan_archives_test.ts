import assert from "assert";
import { gzipSync, zipSync } from "fflate";
import { createTar } from "nanotar";
import { gzipSync as nativeGzip } from "node:zlib";
import { LIMITS } from "../lib/limits.ts";
import { Agent } from "./support/agent.ts";
import { credential } from "./support/credentials.ts";
import { entry, Repo, type Run } from "./support/repo.ts";

const bytesOf = (text: string) => new TextEncoder().encode(text);
const leak = (seed: number) =>
  bytesOf(`one\ntoken = "${credential("github_token", seed)}"\n${"end\n".repeat(99)}`);
const scan = (repo: Repo, args: string[] = []) => repo.jevet(["scan", "--format", "json", ...args]);
const placesIn = ({ json }: Run) =>
  (entry(json, "secret").findings ?? []).map(({ location }) => `${location.path}:${location.line}`).sort();

Deno.test("zip, tar and gzip are unpacked, also inside each other and in history", async () => {
  const deep = `${"folder/".repeat(20)}a.txt`;
  using repo = new Repo({ [deep]: leak(1) });
  for (const format of ["zip", "tar.gz"]) repo.git("archive", "-o", `git.${format}`, "HEAD");
  repo.commit("Add the archives", {
    "clean.jar": zipSync({ "A.class": bytesOf("\0\0code"), "empty/": new Uint8Array() }),
    "log.txt.gz": new Uint8Array([...gzipSync(bytesOf("zero\n")), ...gzipSync(leak(2))]),
    "nested.tar": createTar([{
      name: "./app.war",
      data: zipSync({ "lib/a.jar": zipSync({ "a.yml": leak(3) }) }),
    }]),
    "run.jar": new Uint8Array([...bytesOf("#!/bin/sh\n"), ...zipSync({ "a.yml": leak(6) })]),
    "plain.tar": createTar([{ name: "a.txt", data: leak(4) }]),
    "large.zip": zipSync({
      "a.bin": [new Uint8Array(LIMITS.wholeFileBytes).fill(200), { level: 0 }],
      "b": leak(5),
    }),
  });
  for (const args of [[], ["--history"]]) {
    const run = await scan(repo, args);
    assert.deepEqual([run.code, run.json.unread], [20, undefined]);
    assert.deepEqual(placesIn(run), [
      `${deep}:2`,
      `git.tar.gz!/${deep}:2`,
      `git.zip!/${deep}:2`,
      "large.zip!/b:2",
      "log.txt.gz!/log.txt:3",
      "nested.tar!/app.war!/lib/a.jar!/a.yml:2",
      "plain.tar:2",
      "run.jar!/a.yml:2",
    ]);
  }
  assert.equal((await scan(repo, ["clean.jar"])).code, 0);
  assert.equal((await scan(repo, ["nested.tar", "--exclude", "*/lib/*"])).code, 0);
});

Deno.test("an archive that cannot be read whole exits 2 until it is excluded, and hides no other member", async () => {
  const zip = zipSync({ "a.txt": bytesOf("one ".repeat(99)), "b.txt": leak(1) });
  const damaged = zip.with(37, zip[37]! ^ 1);
  const megabyte = nativeGzip(new Uint8Array(1 << 20));
  let nested = bytesOf("one");
  for (let depth = 0; depth <= LIMITS.archiveDepth; depth++) nested = gzipSync(nested);
  const files = {
    "cut.zip": zip.subarray(0, -30),
    "cut.tgz": gzipSync(createTar([{ name: "a", data: new Uint8Array(2000) }]).subarray(0, 1024)),
    "cut.gz": gzipSync(leak(2)).subarray(0, 30),
    "bomb.gz": await new Blob(Array(LIMITS.archiveBytes / (1 << 20) + 1).fill(megabyte)).bytes(),
    "nested.gz": nested,
    "program.pyz": await new Blob([new Uint8Array(LIMITS.wholeFileBytes).fill(200), zip]).bytes(),
    "other.zip": zipSync({ "a.xz": Uint8Array.fromHex("fd377a585a000000") }),
  };
  using repo = new Repo(files);
  for (const args of [[], ["--history"]]) {
    const { code, json } = await scan(repo, args);
    assert.deepEqual([code, json.scan.skipped.length], [2, 7]);
    assert.match(json.unread, /bomb\.gz \(an archive that holds over 256 MiB\); unpack it/);
  }
  assert.equal((await scan(repo, ["--exclude", "*.*z", "--exclude", "cut.zip"])).code, 0);
  const run = await scan(repo.write({ "damaged.zip": damaged }), ["damaged.zip"]);
  assert.deepEqual([run.code, placesIn(run)], [20, ["damaged.zip!/b.txt:2"]]);
  assert.match(run.json.unread, /damaged\.zip \(an archive that is encrypted, damaged/);
});

Deno.test("the hook, a range and check find a credential in an archive, unless it was there before", async () => {
  using repo = new Repo({ "old.zip": zipSync({ "a.txt": leak(1) }) });
  const hook = (...flags: string[]) =>
    repo.hook("Add the backup of the settings", ["--format", "json", ...flags]);
  repo.stage({ "old.zip": zipSync({ "a.txt": leak(1), "b.txt": bytesOf("one") }) });
  assert.equal(entry((await hook()).json, "secret").outcome, "pass");

  repo.stage({
    "old.zip": zipSync({ "a.txt": leak(1), "b.txt": leak(2) }),
    "backup.bin": gzipSync(createTar([{ name: "app.jar", data: zipSync({ "a.yml": leak(3) }) }])),
    "plain.tar": createTar([{ name: "a.txt", data: leak(4) }]),
    "large.zip": zipSync({
      "a.bin": [new Uint8Array(LIMITS.wholeFileBytes).fill(200), { level: 0 }],
      "b": leak(5),
    }),
  });
  const places = ["backup.bin!/app.jar!/a.yml:2", "large.zip!/b:2", "old.zip!/b.txt:2", "plain.tar:2"];
  const blocked = await hook();
  assert.deepEqual([blocked.code, placesIn(blocked)], [20, places]);
  assert.deepEqual(placesIn(await hook("--exclude", "*.zip", "--exclude", "*.yml")), ["plain.tar:2"]);

  repo.git("rm", "-qf", "large.zip", "plain.tar");
  repo.commit("Add the backup");
  const pushed = await repo.jevet(["commit", "--secrets-only", "--range", "HEAD~..HEAD"]);
  assert.equal(pushed.code, 20);
  assert.match(pushed.stdout, /old\.zip!\/b\.txt:2/);
  repo.commit("Take the backup out", { "backup.bin": null });
  const checked = await repo.jevet(["check", "HEAD~2", "--format", "json"]);
  assert.deepEqual(placesIn(checked), ["backup.bin!/app.jar!/a.yml:null", "old.zip!/b.txt:2"]);
});

Deno.test("an archive that the hook cannot unpack is named, and is no pass", async () => {
  using repo = new Repo({ "a.txt": "one\n" });
  repo.stage({ "data.xz": Uint8Array.fromHex("fd377a585a000000"), "a.zip": zipSync({ "a.txt": leak(1) }) });
  const { code, json } = await repo.hook("Add the data", ["--format", "json", "--exclude", "a.zip"]);
  assert.deepEqual([code, entry(json, "secret").outcome], [0, "unavailable"]);
  assert.match(
    entry(json, "secret").reason,
    /data\.xz went unscanned: an archive in the xz format; unpack it/,
  );
  const stdin = repo.git("diff", "--cached", "--text", "a.zip") + "\n";
  const patched = await repo.jevet(["check", "--patch", "-", "--format", "json"], { stdin });
  assert.match(entry(patched.json, "secret").reason, /a\.zip cannot be unpacked from a patch/);
});

Deno.test("the guard finds a credential that a turn packs, and none that was packed before it", async () => {
  using repo = new Repo({ "old.zip": zipSync({ "a.txt": leak(1) }) });
  repo.write({ "untracked.zip": zipSync({ "a.txt": leak(2) }) });
  const agent = new Agent(repo);
  const repack = (member: Uint8Array) =>
    agent.turn(() =>
      repo.write({
        "old.zip": zipSync({ "a.txt": leak(1), "b.txt": member }),
        "untracked.zip": zipSync({ "a.txt": leak(2), "b.txt": member }),
      })
    );
  assert.deepEqual((await repack(bytesOf("one"))).found, []);

  const leaked = await repack(leak(3));
  assert.deepEqual([leaked.outcome, leaked.found], ["fail", [
    "secret old.zip!/b.txt:2",
    "secret untracked.zip!/b.txt:2",
  ]]);
  assert.ok(!JSON.stringify(leaked).includes(credential("github_token", 3)));

  const committed = await agent.turn(() => repo.commit("Add a log", { "log.gz": gzipSync(leak(4)) }));
  assert.deepEqual(committed.found, ["secret log.gz!/log:2"]);

  const unread = await agent.turn(() => repo.write({ "data.xz": Uint8Array.fromHex("fd377a585a000000") }));
  assert.equal(unread.outcome, "unavailable");
  assert.match(unread.entries[0].reason, /data\.xz went unscanned: an archive in the xz format/);
});
