import assert from "assert";
import { exists } from "../lib/store.ts";
import { Agent, filesUnder, lastVerdict } from "./support/agent.ts";
import { credential } from "./support/credentials.ts";
import { entry, Repo } from "./support/repo.ts";

const OLD = `AWS_KEY=${credential("aws_access_key")}\n`;
const NEW = `GITHUB=${credential("github_token")}\n`;
const PIN = "PIN=quokka77\n";

/** Everything under the guard's folder, with each snapshot's objects unpacked. */
function storedBy(repo: Repo): string {
  const files = filesUnder(`${repo.dir}/.git/jevet`);
  const stores = Object.keys(files).flatMap((path) => /.*\/snapshots(?=\/index$)/.exec(path) ?? []);
  assert.equal(stores.length, 1);
  repo.write({ ".git/objects/info/alternates": `${stores[0]}/objects\n` });
  const objects = repo.git("cat-file", "--batch-all-objects", "--batch");
  repo.write({ ".git/objects/info/alternates": null });
  return JSON.stringify(files) + objects;
}

const STATES: Record<string, (repo: Repo) => unknown> = {
  untracked: () => {},
  tracked: (repo) => repo.commit("Add settings", { ".env": "A=1\n" }),
  "skip-worktree": (repo) => {
    repo.commit("Add settings", { ".env": "A=1\n" });
    repo.git("update-index", "--skip-worktree", ".env");
  },
};

for (const [state, prepare] of Object.entries(STATES)) {
  Deno.test(`a sensitive file that is ${state} is never stored, and is still judged`, async () => {
    using repo = new Repo({ "a.js": "a();\n" });
    prepare(repo);
    repo.write({ ".env": OLD + PIN, "b.js": "copied();\n" });
    const agent = new Agent(repo);
    await agent.prompt("Set up the local settings");
    repo.write({ ".env": OLD + PIN + NEW });
    // A new background task keeps the turn open, with both of its snapshots.
    await agent.stop("", { background_tasks: [{ id: "1" }] });
    assert.deepEqual((await lastVerdict(repo)).found, ["secret .env:3"]);
    const stored = storedBy(repo);
    assert.match(stored, /copied/);
    assert.doesNotMatch(stored, new RegExp(`quokka|${OLD.slice(8, -1)}|${NEW.slice(7, -1)}`));
    const keyFile = /keyFile\\":\\"([^\\]+)/.exec(stored)![1]!;
    assert.ok(!stored.includes(Deno.readTextFileSync(keyFile)));
    await agent.stop();
    assert.throws(() => Deno.statSync(keyFile), Deno.errors.NotFound);

    assert.equal((await agent.turn(() => repo.write({ ".env": OLD + PIN + NEW }))).outcome, "skipped");
    const shortened = await agent.turn(() => repo.write({ ".env": NEW + OLD }));
    assert.deepEqual([shortened.outcome, shortened.change], ["pass", { files: 1, added: 0, removed: 1 }]);
    const reworded = await agent.turn(() => repo.write({ ".env": `export ${NEW}${OLD}` }));
    assert.equal(reworded.outcome, "warn");
    const { json } = await repo.jevet(["check", "--format", "json"]);
    assert.deepEqual(entry(json, "secret").locations.map(({ line }) => line), [1, 2]);
  });
}

Deno.test("a turn that moves, stashes or commits a sensitive file is not blamed for its lines", async () => {
  using repo = new Repo({ "a.js": "a();\n" }).write({ ".env": OLD + PIN });
  const agent = new Agent(repo);
  const steps = [
    () => repo.write({ ".env": null, ".env.local": OLD + PIN }),
    () => repo.git("stash", "-qu"),
    () => repo.git("stash", "pop"),
    () => {
      repo.commit("Add settings", { ".env.local": OLD + PIN });
      repo.commit("Drop settings", { ".env.local": null });
    },
  ];
  for (const step of steps) {
    assert.deepEqual((await agent.turn(step)).found.filter((found) => !found.startsWith("stray")), []);
  }
});

Deno.test("a sensitive file that cannot be compared is named, and hides nothing beside it", async () => {
  using repo = new Repo({ "a.js": "a();\n" });
  const state = "{}\n".repeat(400_000) + OLD;
  repo.write({ "a.tfstate": state });
  const { found, entries } = await new Agent(repo).turn(() =>
    repo.write({ "a.tfstate": `${state}{}\n`, ".env": NEW })
  );
  assert.deepEqual(found, ["secret .env:1", "turn"]);
  assert.match(entries[1].reason, /^sensitive and changed.*: a\.tfstate$/);
});

Deno.test("a bare check reads a sensitive file that is only touched, in conflict, or a folder's name", async () => {
  using repo = new Repo({ ".env": "A=1\n", ".npmrc": "a=1\n" });
  repo.git("switch", "-qc", "side");
  repo.commit("Theirs", { ".env": NEW });
  repo.git("switch", "-q", "main");
  repo.commit("Ours", { ".env": "A=2\n" });
  assert.throws(() => repo.git("merge", "side"));
  Deno.utimeSync(`${repo.dir}/.npmrc`, 1, 1);
  repo.write({ "venv/.env/a.py": "a = 1\n" });
  const { json } = await repo.jevet(["check", "--format", "json"]);
  assert.deepEqual([json.change.files, entry(json, "secret").locations], [2, [{ path: ".env", line: 4 }]]);
});

Deno.test("--uninstall removes the snapshots of open turns, in every work tree", async () => {
  using repo = new Repo({ "a.js": "a();\n" }).write({ "notes.md": "private\n" });
  repo.git("worktree", "add", "-q", "../linked");
  await new Agent(repo).prompt("Add a table");
  await new Agent(repo).prompt("Add a table", { cwd: `${repo.scratch}/linked` });
  await new Agent(repo, "codex").prompt("Add a table");
  const snapshots = () =>
    Object.keys(filesUnder(`${repo.dir}/.git`)).filter((path) => path.endsWith("/snapshots/index"));
  assert.equal(snapshots().length, 3);
  await repo.jevet(["init", "--uninstall", "--agent", "codex"]);
  assert.equal(snapshots().length, 2);
  assert.match((await repo.jevet(["init", "--uninstall"])).stdout, /2 guarded sessions/);
  assert.deepEqual(
    Object.keys(filesUnder(`${repo.dir}/.git`)).filter((path) => path.includes("/turns/")),
    [],
  );
});

Deno.test("the key to a turn's hashes goes with its session, when that is old or uninstalled", async () => {
  using repo = new Repo({ "a.js": "a();\n" }).write({ ".env": PIN });
  async function openTurn(session: string) {
    await new Agent(repo, "claude", session).prompt("Add a table");
    const files = Object.entries(filesUnder(`${repo.dir}/.git/jevet/turns`));
    const [path, text] = files.find(([path]) => path.endsWith(".json"))!;
    return { folder: path.replace(/\/[^/]+$/, ""), keyFile: JSON.parse(text).turn.start.sensitive.keyFile };
  }
  const old = await openTurn("old");
  Deno.utimeSync(old.folder, 1, 1);
  const fresh = await openTurn("fresh");
  assert.deepEqual([exists(old.keyFile), exists(fresh.keyFile)], [false, true]);
  await repo.jevet(["init", "--uninstall"]);
  assert.equal(exists(fresh.keyFile), false);
});
