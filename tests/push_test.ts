import assert from "assert";
import { credential } from "./support/credentials.ts";
import { MOST_IN_FLIGHT } from "../lib/model/throttle.ts";
import { startStandIn } from "../scripts/stand_in.ts";
import { needs } from "./support/programs.ts";
import { entry, JEVET, Repo } from "./support/repo.ts";
import { BASE, LEAK } from "./support/setup.ts";

const ZERO = "0".repeat(40);

/** A repository whose main branch is on its remote, with jevet as the pre-push hook. */
function pushed(files: Record<string, string> = BASE) {
  const repo = new Repo(files);
  repo.git("init", "-q", "--bare", `${repo.scratch}/remote.git`);
  repo.git("remote", "add", "origin", `${repo.scratch}/remote.git`);
  repo.git("push", "-q", "origin", "main");
  const command = JEVET.map((word) => `'${word}'`).join(" ");
  const script = `#!/bin/sh\nexec ${command} commit --pre-push --format json "$@"\n`;
  Deno.writeTextFileSync(`${repo.dir}/.git/hooks/pre-push`, script, { mode: 0o755 });
  return repo;
}

const push = (repo: Repo, ...args: string[]) => repo.run(["git", "push", "-q", "origin", ...args]);
const shas = ({ json }: { json: { commits: { sha: string }[] } }) => json.commits.map(({ sha }) => sha);

Deno.test("a push is judged by the commits that the remote lacks", async () => {
  using repo = pushed(LEAK);
  const first = repo.commit("Add the constant a", BASE);
  assert.deepEqual(shas(await push(repo, "main")), [first]);
  const second = repo.commit("Add the constant b", { "b.js": "export const b = 2;\n" });
  assert.deepEqual(shas(await push(repo, "main:topic")), [second]);
  const deletion = await push(repo, ":topic");
  assert.deepEqual([deletion.code, shas(deletion)], [0, []]);
  repo.git("tag", "-a", "-m", "A file", "blob", "HEAD:b.js");
  const blob = await push(repo, "blob");
  assert.deepEqual([blob.code, blob.json.outcome, shas(blob)], [0, "pass", []]);
});

Deno.test("a credential that a later commit removed blocks a branch and a tag, under a bad policy too", async () => {
  using repo = pushed();
  repo.commit("Add the configuration", LEAK);
  repo.commit("Remove the configuration", { "config.js": null });
  repo.git("tag", "-a", "-m", "First release", "v1");
  assert.equal((await push(repo, "v1")).code, 1);
  const { code, json } = await push(repo.write({ ".jevet.yml": "nonsense: 1\n" }), "main");
  assert.equal(code, 1);
  assert.match(json.notes[0], /only the default local checks ran/);
  assert.notEqual((await push(repo.write({ ".jevet.yml": "exclude: [config.js]\n" }), "main")).code, 0);
  assert.equal(
    (await push(repo.write({ ".jevet.yml": "commit: { exclude: [config.js] }\n" }), "main")).code,
    0,
  );
});

Deno.test("an unknown remote commit, and pre-commit's variables, select the same commits", async () => {
  using repo = pushed();
  const tip = repo.commit("Add the configuration", LEAK);
  for (
    const options of [
      { stdin: `main@{1 day ago} ${tip} refs/heads/main ${"1".repeat(40)}\r\n\n` },
      { env: { PRE_COMMIT_TO_REF: tip, PRE_COMMIT_FROM_REF: repo.git("rev-parse", "HEAD^") } },
      { env: { PRE_COMMIT_LOCAL_BRANCH: "refs/heads/main", PRE_COMMIT_REMOTE_NAME: "origin" } },
    ]
  ) {
    const run = await repo.jevet(["commit", "--pre-push", "--format", "json"], options);
    assert.deepEqual([run.code, shas(run)], [20, [tip]]);
  }
});

/** Without leave to read /proc, jevet is where it would be on macOS, and with no `ps` either, on Windows. */
const WITHOUT_PROC = ["--allow-read", "--allow-write", "--allow-env", "--allow-net", "--no-prompt"];

for (
  const [means, permissions] of Object.entries({
    "/proc": ["-A"],
    ps: [...WITHOUT_PROC, "--allow-run=git,ps"],
    nothing: [...WITHOUT_PROC, "--allow-run=git"],
  })
) {
  Deno.test(
    `pre-commit names one ref, and all of a push are scanned: by ${means}`,
    needs("pre-commit", "ps"),
    async () => {
      using repo = pushed();
      const command = [
        ...JEVET.flatMap((word) => word === "-A" ? permissions : word),
        "commit",
        "--pre-push",
      ];
      const entry = `${command.map((word) => `'${word}'`).join(" ")} --secrets-only`;
      const hook = {
        id: "scan",
        name: "scan",
        entry,
        language: "system",
        always_run: true,
        pass_filenames: false,
      };
      repo.commit("Add the hook", {
        ".pre-commit-config.yaml": JSON.stringify({ repos: [{ repo: "local", hooks: [hook] }] }),
      });
      repo.git("tag", "-am", `Pushed before, with ${credential("github_token")}`, "old");
      repo.git("push", "-q", "--no-verify", "origin", "main", "main:topic", "old");
      await repo.run(["pre-commit", "install", "--overwrite", "-t", "pre-push"]);
      repo.commit("Add the constant b", { "b.js": "export const b = 2;\n" });
      const isBlocked = async (line) => {
        const { code, output } = await repo.run(["git", ...line.split(" "), "--dry-run"]);
        assert.equal(code !== 0, /\[secret/.test(output), output);
        return code !== 0;
      };
      assert.equal(await isBlocked("push --tags origin main"), false);

      repo.git("switch", "-qc", "topic");
      repo.commit("Add the configuration", LEAK);
      repo.git("switch", "-q", "main");
      assert.equal(await isBlocked("push origin main :topic"), means === "nothing");
      assert.ok(await isBlocked("push origin main +topic:other"));
      if (means !== "/proc") return;
      repo.git("tag", "-am", `Deploy with ${credential("github_token")}`, "new");
      for (
        const line of [
          "push --all origin",
          "push --follow-tags origin main",
          "-c push.default=matching push origin",
          "-c remote.origin.push=refs/heads/*:refs/heads/* push origin",
        ]
      ) assert.ok(await isBlocked(line), line);
    },
  );
}

Deno.test("a git failure lets the push through, and says so", async () => {
  using repo = pushed();
  const tip = repo.commit("Add the constant b", { "b.js": "export const b = 2;\n" });
  const blob = repo.git("rev-parse", "HEAD:b.js");
  Deno.removeSync(`${repo.dir}/.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`);
  repo.write({ "b.js": null });
  const stdin = `HEAD ${tip} refs/heads/x ${ZERO}\n`;
  const { code, json } = await repo.jevet(["commit", "--pre-push", "--format", "json", "origin"], { stdin });
  assert.deepEqual([code, json.outcome], [0, "unavailable"]);
  assert.match(json.commits[0].unread, /b\.js went unscanned/);
});

Deno.test("--secrets-only blocks a staged credential and nothing else", async () => {
  using repo = new Repo(BASE).stage({ "a.js": "debugger;\n" });
  const scan = () => repo.jevet(["commit", "--secrets-only", "--strict"]);
  assert.match((await scan()).stdout, /^jevet ✓ clean/);
  repo.stage(LEAK);
  const { code, output } = await scan();
  assert.equal(code, 20);
  assert.doesNotMatch(output, /message is kept/);
  repo.stage({ "config.js": LEAK["config.js"].replace("\n", " // jevet: allow\n") });
  assert.equal((await scan()).code, 0);
});

Deno.test("--secrets-only does not block a merge for the other side's commits", async () => {
  using repo = new Repo(BASE);
  repo.git("checkout", "-q", "-b", "side");
  repo.commit("Add the configuration", LEAK);
  repo.git("checkout", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "--no-commit", "side");
  assert.equal((await repo.jevet(["commit", "--secrets-only"])).code, 0);
});

Deno.test("the forms of commit refuse each other's arguments", async () => {
  using repo = new Repo(BASE);
  for (
    const args of [["a.js", "a.js"], ["--secrets-only", "a.js"], ["--pre-push", "--range", "HEAD"], [
      "--pre-push",
    ]]
  ) {
    assert.equal((await repo.jevet(["commit", ...args], { stdin: "nonsense\n" })).code, 2, args.join(" "));
  }
});

Deno.test("a Jev that hangs costs a push one deadline, and the local checks still reach the oldest commit", async () => {
  await using server = startStandIn({ intercept: () => new Promise(() => {}) });
  using repo = pushed().useServer(server);
  delete repo.env.JEVET_TIMEOUT;
  repo.commit("Add the configuration", LEAK);
  for (let n = 0; n < 2 * MOST_IN_FLIGHT; n++) {
    repo.commit(`Set a to ${n + 2}`, { "a.js": `export const a = ${n + 2};\n` });
  }
  const { code, json } = await push(repo, "main");
  assert.deepEqual([code, json.commits.at(-1).outcome], [1, "fail"]);
  assert.ok(
    server.bodies.length > 0 && server.bodies.length <= MOST_IN_FLIGHT,
    `${server.bodies.length} requests`,
  );
});

Deno.test("the guard for credentials is silent on a clean push, and reads tags' messages and files' names", async () => {
  using repo = pushed();
  const guard = (ref) =>
    repo.jevet(["commit", "--pre-push", "--secrets-only", "origin"], {
      stdin: `${ref} ${repo.git("rev-parse", ref)} refs/x ${ZERO}\n`,
    });
  repo.commit("wip", { "b.js": "debugger;\n" });
  repo.git("tag", "-a", "-m", "First release", "v1");
  assert.partialDeepStrictEqual(await guard("v1"), { code: 0, output: "" });

  const token = credential("github_token");
  repo.git("tag", "-a", "-m", `Deploy with ${token}`, "inner");
  repo.git("tag", "-a", "-m", "Second release", "v2", "inner");
  repo.commit("Add a backup", { [`backup-${token}.txt`]: "Nothing.\n" });
  for (const [ref, said] of [["v2", /tag inner[^]*is in a tag's message/], ["HEAD", /in the file's name/]]) {
    const { code, output } = await guard(ref);
    assert.deepEqual([code, said.test(output), output.includes(token)], [20, true, false], output);
  }
});

Deno.test("history that a new fork or an address has already does not block, and what it lacks does", async () => {
  using repo = pushed();
  const remote = (name) => `${repo.scratch}/${name}.git`;
  repo.commit("Add the configuration", LEAK);
  repo.git("push", "-q", "--no-verify", "origin", "main");
  for (const name of ["fork", "ahead"]) repo.git("clone", "-q", "--bare", remote("remote"), remote(name));
  const newer = repo.git("-C", remote("ahead"), "commit-tree", "-p", "main", "-m", "Newer", "main^{tree}");
  repo.git("-C", remote("ahead"), "update-ref", "refs/heads/main", newer);
  repo.git("init", "-q", "--bare", remote("empty"));
  repo.git("remote", "add", "fork", remote("fork"));
  const own = repo.commit("Add the constant b", { "b.js": "export const b = 2;\n" });
  const pushTo = (target) => repo.run(["git", "push", "-q", target, "main:topic"]);
  for (const target of ["fork", remote("remote"), remote("ahead")]) {
    const run = await pushTo(target);
    assert.deepEqual([run.code, shas(run)], [0, [own]], target);
  }
  assert.equal((await pushTo(remote("empty"))).code, 1);
});

Deno.test("a shallow clone's oldest commit never blocks a push", async () => {
  using repo = pushed(LEAK);
  repo.commit("Add the constant a", BASE);
  repo.git("clone", "-q", "--depth=1", `file://${repo.dir}`, "../shallow");
  const stdin = `HEAD ${repo.git("rev-parse", "HEAD")} refs/heads/x ${ZERO}\n`;
  const run = await repo.jevet(["-C", "../shallow", "commit", "--pre-push", "--secrets-only", "elsewhere"], {
    stdin,
  });
  assert.partialDeepStrictEqual(run, { code: 0, output: "" });
});

Deno.test("each merge of a range is judged by its own lines, also one that deletes a file", async () => {
  using repo = new Repo({ "old.txt": "one\n" });
  const base = repo.git("rev-parse", "HEAD").trim();
  const edits = [{ "a.js": "debugger;\n" }, {}, { "old.txt": null, "b.js": "debugger;\n" }];
  for (const [index, edit] of edits.entries()) {
    repo.git("switch", "-qc", `side${index}`);
    repo.commit("Add a side", { [`side${index}.txt`]: "side\n" });
    repo.git("switch", "-q", "main");
    repo.git("merge", "-q", "--no-ff", "--no-commit", `side${index}`);
    repo.commit(`Merge ${index}`, edit);
  }
  const { json } = await repo.jevet(["commit", "--range", `${base}..HEAD`, "--offline", "--format", "json"]);
  const merges = json.commits.filter(({ title }) => title.startsWith("Merge"));
  assert.deepEqual(merges.map((merge) => entry(merge, "debug").locations.map(({ path }) => path)), [
    ["b.js"],
    [],
    ["a.js"],
  ]);
});
