import assert from "assert";
import { startStandIn } from "../scripts/stand_in.ts";
import { Repo } from "./support/repo.ts";
import { BASE, init, script, UNIX, withoutInstalledJevet } from "./support/setup.ts";

Deno.test("a sound set-up passes, with one question each time and no word of the key", async () => {
  await using server = startStandIn();
  using repo = new Repo(BASE).useServer(server);
  await init(repo, "--pre-push", "--agent", "codex");
  const { code, stdout } = await repo.jevet(["doctor"], { env: { JEV_API_KEY: "a-private-key" } });
  assert.equal(code, 0, stdout);
  for (
    const line of [
      /each commit/,
      /each push/,
      /Codex skips the guard.s hooks that you have not trusted/,
      /starts jevet/,
      /from JEV_API_KEY/,
      /stand-in answered/,
    ]
  ) {
    assert.match(stdout, line);
  }
  assert.doesNotMatch(stdout, /private|✗/);
  await repo.jevet(["doctor"]);
  await repo.jevet(["doctor", "--offline"]);
  assert.deepEqual(server.requests.map(({ state }) => state), [{ text: "Hello." }, { text: "Hello." }]);
});

Deno.test("every problem is listed with its cure", async () => {
  await using server = startStandIn({ intercept: () => Response.json({}, { status: 401 }) });
  using repo = new Repo({ ".jevet.yml": "rule: {}\n" }).useServer(server);
  const { code, stdout } = await repo.jevet(["doctor"]);
  assert.equal(code, 2);
  assert.match(
    stdout,
    /✗ policy .*did you mean "rules"[^]*✗ hooks .*\n.*run jevet init[^]*✗ model .*jevet login\n\n3 problems/,
  );
});

Deno.test("a hook that git would not run is a problem, which init mends", UNIX, async () => {
  using repo = withoutInstalledJevet(new Repo(BASE));
  const doctor = async () => (await repo.jevet(["doctor", "--offline"])).code;
  await init(repo);
  for (
    const spoil of [
      () => Deno.chmodSync(`${repo.dir}/.git/hooks/commit-msg`, 0o644),
      () => repo.git("config", "core.hooksPath", "hooks"),
      () => repo.write({ ".git/jevet/run": null }),
    ]
  ) {
    spoil();
    assert.equal(await doctor(), 2);
    await init(repo);
    assert.equal(await doctor(), 0);
  }
});

Deno.test("an old git, no repository, no key and a bad address are each named", async () => {
  using repo = new Repo();
  const doctor = async (options) => (await repo.jevet(["doctor", "--offline"], options)).stdout;
  assert.match(await doctor({ cwd: repo.scratch }), /✗ git +not inside[^]*! key +none.*\n.*jevet login/);
  assert.match(await doctor({ env: { TYPESAFE_BASE_URL: "nonsense" } }), /✗ key +the base URL is unusable/);
  if (UNIX.ignore) return;
  script(`${repo.scratch}/bin/git`, "#!/bin/sh\necho git version 2.9.5\n");
  assert.match(await doctor({ env: { PATH: `${repo.scratch}/bin` } }), /2\.9\.5 is too old/);
});

Deno.test("a policy under YAML's other extension is named", async () => {
  using repo = new Repo({
    ".jevgate.yaml": "threshold: 1\n",
    ".jevet.yaml": "rules: { missing_test: false }\n",
  });
  const doctor = async (...flags) => (await repo.jevet(["doctor", "--offline", ...flags])).stdout;
  assert.match(await doctor(), /! policy +\.jevgate\.yaml is not read.*\n.*rename it to \.jevgate\.yml/);
  assert.match(await doctor(), /\.jevet\.yaml:1: .*turns nothing off.*did you mean "missing_tests"/);
  assert.doesNotMatch(await doctor("--config", ".jevgate.yaml"), /rename/);
});

Deno.test("damaged settings of Codex are named, never quoted, and hide no other line", async () => {
  using repo = new Repo({ "a.js": "a();\n" });
  await repo.jevet(["init", "--agent", "codex"]);
  const env = { CODEX_HOME: `${repo.dir}/home` };
  repo.write({ "home/config.toml": 'password = "quokka77"\nmodel = \n' });
  const { output } = await repo.jevet(["doctor", "--offline"], { env });
  assert.match(output, /commit-msg[^]*config\.toml is not valid TOML/);
  assert.doesNotMatch(output, /quokka77/);
  repo.write({ "home/config.toml": '\ufeffmodel = "a"\r\n' });
  assert.match((await repo.jevet(["doctor", "--offline"], { env })).output, /have not trusted/);
});
