import assert from "assert";
import { Agent, filesUnder, lastVerdict } from "./support/agent.ts";
import { codeLines, Repo } from "./support/repo.ts";

const FILES = { "app.js": codeLines(10), "old.js": codeLines(10, "old"), ".env.local": "MODE=shared\n" };
const WORK = {
  "app.js": codeLines(10) + codeLines(5, "mine"),
  "old.js": codeLines(3, "old"),
  "my notes/it's.md": "An idea\r\n",
  "latin.txt": new Uint8Array([0x63, 0x61, 0x66, 0xe9, 0x20, 0x0a]),
  "sketch.bin": new Uint8Array([0, 1, 2, 255]),
};
const bytesOf = (repo: Repo) => Object.keys(WORK).map((path) => Deno.readFileSync(`${repo.dir}/${path}`));

Deno.test("wiped work is named, outlives the session, and comes back byte for byte", async () => {
  using repo = new Repo(FILES).write({ ...WORK, ".env": "MODE=private\n", ".env.local": "MODE=private\n" });
  const [agent, before] = [new Agent(repo), bytesOf(repo)];
  repo.git("config", "apply.whitespace", "fix");
  const { outcome, entries, answer, restore } = await agent.turn(() => {
    repo.git("reset", "--hard");
    repo.git("clean", "-fd");
    repo.write({ "app.js": codeLines(11), "new.js": "export {};\n" });
  }, { prompt: "Revert the last commit, but do not discard my changes" });
  assert.equal(outcome, "warn");
  assert.deepEqual(
    entries.filter(({ id }) => id === "discarded").map(({ reason }) => reason.split(": ")[1]),
    [
      "app.js, latin.txt, my notes/it's.md, old.js, sketch.bin",
      ".env.local, .env",
    ],
  );
  assert.ok(answer.systemMessage.includes(restore));
  await agent.send("SessionEnd");
  await repo.jevet(["init", "--uninstall"]);
  assert.ok((await repo.jevet(["guard", "log"])).stdout.includes(restore));
  assert.doesNotMatch(JSON.stringify(filesUnder(`${repo.dir}/.git/jevet`)), /private/);
  assert.equal((await repo.run(["sh", "-c", restore], { cwd: repo.scratch })).code, 0);
  assert.deepEqual(bytesOf(repo), before);
  assert.equal(repo.git("ls-files", "--others", "new.js"), "new.js");
});

Deno.test("work that is stashed, committed, moved, rewritten or discarded on request gets no warning", async () => {
  using repo = new Repo(FILES);
  const discarded = async (work: () => unknown, prompt?: string) => {
    repo.write(WORK);
    const { found, restore } = await new Agent(repo).turn(work, { prompt });
    return [found.includes("discarded"), Boolean(restore)];
  };
  assert.deepEqual(await discarded(() => repo.git("restore", "app.js"), "Revert my edits"), [false, true]);
  assert.deepEqual(await discarded(() => repo.git("restore", "app.js")), [true, true]);
  for (
    const work of [
      () => repo.git("stash", "--include-untracked"),
      () => repo.write({ "app.js": codeLines(10) + codeLines(5, "better") }),
      () =>
        repo.write({ "sketch.bin": null, "art/sketch.bin": WORK["sketch.bin"], ".gitignore": "latin.txt\n" }),
      () => [
        repo.git("switch", "-qc", "saved"),
        repo.commit("Save the work"),
        repo.git("switch", "-q", "main"),
      ],
    ]
  ) assert.deepEqual(await discarded(work), [false, false], `${work}`);
});

Deno.test("an agent may take back its own small edits, but not the user's part of them", async () => {
  using repo = new Repo(FILES);
  const agent = new Agent(repo);
  const draft = () => repo.write({ "app.js": codeLines(11), "scratch.js": codeLines(30, "try") });
  const takeBack = () => repo.write({ "app.js": FILES["app.js"], "scratch.js": null });
  await agent.turn(draft);
  assert.equal((await agent.turn(takeBack)).restore, undefined);
  await agent.turn(draft);
  repo.write({ "scratch.js": codeLines(31, "try") });
  assert.match((await agent.turn(takeBack)).entries[0].reason, /discarded: scratch\.js$/);
});

Deno.test("ignored files that no build makes again are named when they are wiped", async () => {
  const ignored = {
    ".env": "MODE=private\n",
    "api/dev.sqlite3": "rows",
    "uploads/cat.png": "a picture",
    "dist/app.js": "built",
    "api/test.db": "a test's rows",
  };
  using repo = new Repo({
    ".gitignore": ".env*\n!.env.example\n*.sqlite3\n*.db\nuploads\ndist\n",
    ".env.example": "MODE=\n",
    "api/app.js": codeLines(3),
  });
  const wiped = async (command: string, prompt?: string) => {
    repo.write(ignored);
    const { entries } = await new Agent(repo).turn(() => repo.run(["sh", "-c", command]), { prompt });
    return entries.flatMap(({ id, reason }) => id === "discarded" ? reason.split(": ")[1] : []).join();
  };
  assert.equal(await wiped("git clean -fdx"), ".env, api/dev.sqlite3, uploads/");
  assert.equal(await wiped("cp .env.example .env"), ".env");
  assert.equal(await wiped("rm .env", "Delete .env."), "");
  assert.equal(await wiped("rm -r uploads", "Delete the pictures in uploads"), "");
  assert.equal(
    await wiped("rm api/dev.sqlite3", "Remove the old rows from `api/dev.sqlite3`"),
    "api/dev.sqlite3",
  );
  assert.equal(await wiped("cp .env.example .env", "Undo my changes in .env"), "");
  assert.equal(await wiped("rm -r .env uploads", "Remove process.env from .env.example"), ".env, uploads/");
  assert.equal(await wiped("echo PORT=1 >> .env; rm -r dist api/test.db"), "");
  // Whatever its date, this stash is older than the later turns, and so excuses none of them.
  assert.equal(await wiped("GIT_COMMITTER_DATE=2090-01-01T00:00:00 git stash --all"), "");
  assert.equal(await wiped("mv .env .env.old; mv uploads api"), "");

  const interrupted = new Agent(repo.write(ignored));
  await interrupted.prompt("Tidy up");
  repo.write({ ".env": null });
  await interrupted.prompt("Stop that");
  assert.deepEqual((await lastVerdict(repo)).found, ["discarded"]);
});
