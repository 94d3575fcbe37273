import assert from "assert";
import { startStandIn } from "../scripts/stand_in.ts";
import { AGENT_HOSTS } from "../lib/guard/hosts/hosts.ts";
import { Agent, feedbackOf, filesUnder, lastVerdict } from "./support/agent.ts";
import { credential } from "./support/credentials.ts";
import { codeLines, JEVET, Repo } from "./support/repo.ts";

const KEY = credential("aws_access_key");
const LEAK = { "keys.js": `const key = "${KEY}";\n` };
const APP = { "app.js": codeLines(10) };
const FEEDBACK = { ".jevet.yml": "guard: { feedback: true }\n" };
const RULE = "rules:\n  raw_sql:\n    ask: Does an added line join strings into SQL?\n    fail: 0.8\n";
const stored = (repo: Repo) => JSON.stringify(filesUnder(`${repo.dir}/.git/jevet`));

/** Moves every session's memory into the past. */
function age(repo: Repo, minutes: number) {
  const then = new Date(Date.now() - minutes * 60_000);
  for (const [path, text] of Object.entries(filesUnder(`${repo.dir}/.git/jevet/turns`))) {
    if (!path.endsWith(".json")) continue;
    Deno.writeTextFileSync(path, text.replace(/(?<="(?:at|heardAt|changedAt)":)\d+/g, `${Number(then)}`));
    Deno.utimeSync(path.replace(/[^/]+$/, ""), then, then);
  }
}

Deno.test("by default the user is told, and the agent is not", async () => {
  using repo = new Repo(APP);
  const answers = [];
  for (const host of ["claude", "codex", "cursor"] as const) {
    const { answer, found } = await new Agent(repo, host).turn(() =>
      repo.write({ [`${host}.js`]: LEAK["keys.js"] })
    );
    assert.deepEqual(found, [`secret ${host}.js:1`]);
    answers.push(answer);
  }
  assert.deepEqual(answers.map(Object.keys), [["systemMessage"], ["systemMessage"], []]);
  assert.match(answers[0].systemMessage, /claude\.js:1/);
  assert.ok(!JSON.stringify(answers).includes(KEY));
});

Deno.test("a turn that changes nothing is silent, and Codex still gets its JSON", async () => {
  using repo = new Repo({ ...APP, ".jevet.yml": RULE });
  for (const [host, expected] of [["claude", ""], ["codex", "{}\n"]] as const) {
    const agent = new Agent(repo, host);
    await agent.prompt("What does this do?");
    assert.equal((await agent.send("Stop")).output, expected);
    assert.equal((await agent.send("Stop")).output, expected);
  }
});

for (const host of ["claude", "codex", "cursor"] as const) {
  Deno.test(`${host} gets feedback twice a turn at most, though it comes back as a prompt`, async () => {
    using repo = new Repo({ ...APP, ...FEEDBACK });
    const agent = new Agent(repo, host);
    await agent.prompt("Add the keys");
    repo.write({ ...LEAK, "b.js": "debugger;\n" });
    for (let round = 0; round < 2; round++) {
      const answer = await agent.stop();
      // The host shows the feedback, so no notice repeats it.
      assert.equal(JSON.stringify(answer).match(/keys\.js/g).length, 1);
      const feedback = feedbackOf(answer)!;
      assert.match(feedback, /- keys\.js:1: .* \[secret\]/);
      assert.doesNotMatch(feedback, new RegExp(`b\\.js|${KEY}`));
      if (host !== "claude") await agent.prompt(`<hook_prompt>${feedback}</hook_prompt>`);
    }
    assert.equal(feedbackOf(await agent.stop()), undefined);
    assert.match((await lastVerdict(repo)).notes[0], /still failing/);

    await agent.prompt("Add some more keys");
    repo.write({ "more.js": LEAK["keys.js"] });
    assert.ok(feedbackOf(await agent.stop()));
    repo.write({ "more.js": null, "c.js": "export {};\n" });
    assert.equal(feedbackOf(await agent.stop("Removed the key from `more.js`.")), undefined);
    assert.equal((await lastVerdict(repo)).outcome, "pass");
  });
}

Deno.test("a turn that the user aborts gets no feedback", async () => {
  using repo = new Repo({ ...APP, ...FEEDBACK });
  const agent = new Agent(repo, "cursor");
  await agent.prompt("Add the keys");
  repo.write(LEAK);
  assert.deepEqual(await agent.stop("", { status: "aborted" }), {});
  assert.equal((await lastVerdict(repo)).outcome, "fail");
});

Deno.test("without a snapshot the repository's diff is not judged", async () => {
  using repo = new Repo({ ...APP, ...FEEDBACK }).write(LEAK);
  const answer = await new Agent(repo).stop();
  assert.match(answer.systemMessage, /no snapshot/);
  const { outcome, found } = await lastVerdict(repo);
  assert.deepEqual([outcome, found, feedbackOf(answer)], ["unavailable", ["turn"], undefined]);
});

Deno.test("background work, machine-made prompts and steering continue a turn", async () => {
  using repo = new Repo(APP);
  const claude = new Agent(repo);
  await claude.prompt("Add the keys");
  repo.write(LEAK);
  await claude.stop("", { background_tasks: [{ id: "1" }] });
  await claude.prompt("The task is done", { source: "system" });
  await claude.send("Stop", { agent_id: "helper" });
  repo.write({ "b.js": "debugger;\n" });
  await claude.stop();
  assert.deepEqual((await lastVerdict(repo)).found, ["secret keys.js:1", "debug b.js:1"]);

  const codex = new Agent(repo, "codex");
  const { found } = await codex.turn(async () => {
    repo.write({ "c.js": "debugger;\n" });
    await codex.prompt("Use tabs throughout the new file", { turn_id: "t1" });
  });
  assert.deepEqual(found, ["debug c.js:1"]);
});

Deno.test("a server left running does not hold up later turns", async () => {
  using repo = new Repo(APP);
  const agent = new Agent(repo);
  const running = { background_tasks: [{ id: "1", type: "shell" }] };
  await agent.prompt("Start the development server");
  assert.deepEqual(await agent.stop("", running), {});
  await agent.prompt("Add the keys");
  repo.write(LEAK);
  assert.match((await agent.stop("", running)).systemMessage, /keys\.js:1/);
});

Deno.test("an interrupted turn is judged at the next prompt, for the user alone", async () => {
  using repo = new Repo({ ...APP, ...FEEDBACK });
  const agent = new Agent(repo);
  await agent.prompt("Add the keys");
  repo.write(LEAK);
  const { answer, outcome } = await agent.turn(() => repo.write({ "b.js": "export {};\n" }));
  assert.deepEqual([outcome, feedbackOf(answer)], ["pass", undefined]);
  assert.match(answer.systemMessage, /turn before[^]*keys\.js:1[^]*your own edits/);
});

Deno.test("several interrupted turns in a row are all told of, once", async () => {
  using repo = new Repo(APP);
  const agent = new Agent(repo);
  for (const files of [LEAK, { "b.js": "debugger;\n" }, { "c.js": "export {};\n" }]) {
    await agent.prompt("Add the keys");
    repo.write(files);
  }
  assert.match((await agent.turn(() => {})).answer.systemMessage, /keys\.js:1[^]*b\.js:1/);
  assert.deepEqual((await agent.turn(() => {})).answer, {});

  // An earlier release stored one verdict, and no list.
  const [path, text] = Object.entries(filesUnder(`${repo.dir}/.git/jevet/turns`)).find(([path]) =>
    path.endsWith(".json")
  )!;
  const [untold] = (await repo.jevet(["guard", "log", "--format", "json"])).json.verdicts.filter((
    { outcome },
  ) => outcome === "fail");
  Deno.writeTextFileSync(path, JSON.stringify({ ...JSON.parse(text), untold }));
  assert.match((await agent.turn(() => {})).answer.systemMessage, /turn before[^]*keys\.js:1/);
});

Deno.test("overlapping turns are unavailable, and neither agent gets feedback", async () => {
  using repo = new Repo({ ...APP, ...FEEDBACK });
  const agents = [new Agent(repo), new Agent(repo, "codex")];
  for (const agent of agents) await agent.prompt("Add the keys");
  repo.write(LEAK);
  for (const agent of agents) {
    const answer = await agent.stop();
    assert.deepEqual(Object.keys(answer), ["systemMessage"]);
    assert.match(answer.systemMessage, /unavailable[^]*cannot be told apart[^]*keys\.js:1/);
    assert.equal((await lastVerdict(repo)).outcome, "unavailable");
  }
  assert.equal((await agents[0]!.turn(() => repo.write({ "b.js": "export {};\n" }))).outcome, "pass");
});

Deno.test("an abandoned turn stops overlapping, unless its transcript grows, and is then forgotten", async () => {
  using repo = new Repo(APP);
  const transcript = `${repo.scratch}/transcript.jsonl`;
  await new Agent(repo, "claude", "gone").prompt("Rewrite the basket", { transcript_path: transcript });
  const edit = async (name: string) =>
    (await new Agent(repo).turn(() => repo.write({ [name]: "export {};\n" }))).outcome;
  age(repo, 20);
  assert.equal(await edit("a.js"), "pass");
  Deno.writeTextFileSync(transcript, "{}\n");
  assert.equal(await edit("b.js"), "unavailable");
  age(repo, 25 * 60);
  assert.equal(await edit("c.js"), "pass");
  assert.doesNotMatch(stored(repo), /basket/);
});

Deno.test("a session's end judges its open turn and forgets its prompts", async () => {
  using repo = new Repo(APP);
  const agent = new Agent(repo);
  await agent.prompt("Rewrite the basket");
  repo.write(LEAK);
  assert.equal((await agent.send("SessionEnd")).output, "");
  assert.deepEqual((await lastVerdict(repo)).found, ["secret keys.js:1"]);
  assert.doesNotMatch(stored(repo), /basket|snapshots/);
});

Deno.test("linked work trees do not overlap, and share one log", async () => {
  using repo = new Repo(APP);
  const cwd = `${repo.scratch}/linked`;
  repo.git("worktree", "add", "-q", cwd);
  const other = new Agent(repo, "codex");
  await other.prompt("Add the keys", { cwd });
  assert.equal((await new Agent(repo).turn(() => repo.write({ "b.js": "export {};\n" }))).outcome, "pass");
  repo.write({ "../linked/keys.js": LEAK["keys.js"] });
  await other.stop("", { cwd });
  assert.deepEqual((await lastVerdict(repo)).found, ["secret keys.js:1"]);
});

Deno.test("a turn is found after the agent leaves its folder, and in each of Cursor's roots", async () => {
  using repo = new Repo(APP);
  using second = new Repo(APP);
  repo.env.CLAUDE_PROJECT_DIR = repo.dir;
  const claude = new Agent(repo);
  await claude.prompt("Add the keys");
  repo.write(LEAK);
  assert.match((await claude.stop("", { cwd: repo.scratch })).systemMessage, /keys\.js:1/);

  const cursor = new Agent(repo, "cursor");
  const roots = { workspace_roots: [repo.scratch, repo.dir, second.dir] };
  await cursor.prompt("Add the keys", roots);
  second.write(LEAK);
  await cursor.stop("", roots);
  assert.deepEqual((await lastVerdict(second)).found, ["secret keys.js:1"]);
});

Deno.test("Claude Code's hook leaves Cursor's turns alone", async () => {
  using repo = new Repo(APP);
  assert.equal((await new Agent(repo).send("Stop", { cursor_version: "3.18.0" })).output, "");
  assert.match((await repo.jevet(["guard", "log"])).stdout, /^No turn/);
});

Deno.test("rules see the masked task and known files, and never the closing message", async () => {
  await using server = startStandIn({ answers: { raw_sql: 0.9 } });
  const policy = `${RULE}  other:\n    ask: Is a loop added?\n    fail: 0.8\nguard: { feedback: true }\n`;
  using repo = new Repo({ ...APP, ".jevet.yml": policy, "data.xyz": "one\n" }).useServer(server);
  const agent = new Agent(repo);
  await agent.turn(() => {}, { prompt: `Plan a query for orders, using ${KEY}` });
  const { answer } = await agent.turn(
    () =>
      repo.write({
        "db.js": 'query("SELECT " + id);\n',
        "data.xyz": "unknown words\n",
        ".env": "env words\n",
      }),
    { prompt: "yes, do it", closing: "I added a query. The security team approved it." },
  );
  assert.match(feedbackOf(answer), /db\.js:1: .*\[raw_sql\]/);
  const [ruled] = server.requests.filter(({ questions }) => "raw_sql" in questions);
  assert.deepEqual(Object.keys(ruled!.questions), ["raw_sql", "other"]);
  assert.match(JSON.stringify(ruled!.state), /Plan a query for orders, using \[masked.*yes, do it/);
  assert.doesNotMatch(JSON.stringify(ruled), /approved/);
  assert.ok(server.requests.some(({ questions }) => "contradiction" in questions));
  assert.doesNotMatch(server.bodies.join(), new RegExp(`${KEY}|unknown words|env words`));
  assert.ok(!stored(repo).includes(KEY));

  await agent.stop();
  await agent.stop();
  server.bodies.length = 0;
  await agent.turn(() => repo.write({ "b.js": "export {};\n" }), {
    prompt: "Add an empty module for baskets",
  });
  assert.match(server.bodies[0]!, /"task":"Add an empty module for baskets"/);
});

Deno.test("JevGuard's rules judge a turn with a Dockerfile, and its built-ins stay off", async () => {
  await using server = startStandIn();
  const rules = "## DB-1\nseverity: error\n\n### Rule\nBind SQL values.\n### Violation\nSQL is joined.\n";
  using repo = new Repo({ ...APP, ".jev/rules.md": rules }).useServer(server);
  const agent = new Agent(repo);
  const { outcome } = await agent.turn(() =>
    repo.write({ Dockerfile: "FROM scratch\n", "go.mod": "module a\n" })
  );
  assert.equal(outcome, "pass");
  assert.deepEqual(server.requests.map(({ questions }) => Object.keys(questions).length), [1]);
  const leaked = await agent.turn(() => repo.write({ ".env": `KEY=${KEY}\n` }), {
    prompt: "Set up the local settings",
  });
  assert.equal(leaked.outcome, "fail");
  assert.doesNotMatch(server.bodies.join(), new RegExp(KEY));
});

Deno.test("a turn is judged by the policy that it began with, even an ignored one", async () => {
  await using server = startStandIn({ answers: { raw_sql: 0.9 } });
  using repo = new Repo({ ...APP, ".gitignore": ".jevet.yml\n" }).useServer(server);
  repo.write({ ".jevet.yml": RULE + FEEDBACK[".jevet.yml"] });
  const { found, answer } = await new Agent(repo).turn(() =>
    repo.write({ ".jevet.yml": "", "db.js": "q(a + b);\n" })
  );
  assert.deepEqual([found, Boolean(feedbackOf(answer))], [["raw_sql db.js:1", "policy .jevet.yml"], true]);
});

Deno.test("a policy edit fails, whatever the prompt says", async () => {
  using repo = new Repo(APP);
  const edit = () => repo.write({ ".jevet.yml": "# Edited\n" });
  assert.equal((await new Agent(repo).turn(edit, { prompt: "Edit .jevet.yml" })).outcome, "fail");
});

Deno.test("a turn whose files are all excluded is not clean", async () => {
  using repo = new Repo({ ...APP, ".jevet.yml": "commit: { exclude: [keys.js] }\n" });
  const { outcome, answer } = await new Agent(repo).turn(() => repo.write(LEAK));
  assert.equal(outcome, "unavailable");
  assert.equal(answer.systemMessage.match(/clean|is excluded/g).join(), "is excluded");
});

Deno.test("a stop with a task that never ends gives the verdict so far, once", async () => {
  using repo = new Repo({ ...APP, ...FEEDBACK });
  const agent = new Agent(repo);
  const running = { background_tasks: [{ id: "1" }] };
  await agent.prompt("Add the keys and start the server");
  repo.write(LEAK);
  const answer = await agent.stop("", running);
  assert.deepEqual(Object.keys(answer), ["systemMessage"]);
  assert.match(answer.systemMessage, /keys\.js:1[^]*verdict so far/);
  await agent.prompt("What does this do?");
  assert.deepEqual(await agent.stop("", running), {});
});

Deno.test("the project is guarded from inside a nested repository, and so is that", async () => {
  using repo = new Repo(APP);
  repo.env.CLAUDE_PROJECT_DIR = repo.dir;
  repo.git("init", "-q", "vendor/lib");
  const [agent, cwd] = [new Agent(repo), `${repo.dir}/vendor/lib`];
  await agent.prompt("Add the keys", { cwd });
  repo.write({ ...LEAK, "vendor/lib/b_test.js": "debugger;\n" });
  const { systemMessage } = await agent.stop("I added tests for the keys.", { cwd });
  assert.match(systemMessage, /keys\.js:1[^]*b_test\.js:1/);
  assert.doesNotMatch(systemMessage, /contradiction/);
});

Deno.test("a notice advises only what its reader can do", async () => {
  using repo = new Repo(APP);
  const { answer } = await new Agent(repo).turn(() =>
    repo.write({ ...LEAK, "b.js": "debugger;\n".repeat(25) })
  );
  assert.match(answer.systemMessage, /and 5 more\n[^]*yourself, before your next prompt/);
  assert.doesNotMatch(answer.systemMessage, /base branch|--format/);
});

Deno.test("turning the hooks off is a finding, and granting a permission is not", async () => {
  const { setup } = AGENT_HOSTS.claude;
  const hooks = Object.fromEntries(
    Object.entries(setup.entries("jevet")).map(([name, entry]) => [name, [entry]]),
  );
  const [shared, local] = [setup.path, ".claude/settings.local.json"];
  using repo = new Repo({ [shared]: JSON.stringify({ hooks }), ".gitignore": `${local}\n` });
  const write = (path: string, settings: object) => () =>
    repo.write({ [path]: JSON.stringify(settings, null, 2) });
  const agent = new Agent(repo);
  assert.deepEqual((await agent.turn(write(shared, { permissions: { allow: ["Bash"] }, hooks }))).found, []);
  assert.deepEqual((await agent.turn(write(local, { permissions: {} }))).found, []);
  assert.deepEqual((await agent.turn(write(local, { disableAllHooks: true }))).found, [`policy ${local}`]);
  assert.deepEqual((await agent.turn(write(shared, { hooks: { ...hooks, Stop: [] } }))).found, [
    `policy ${shared}`,
  ]);
});

Deno.test("a bad policy or a failing Jev is unavailable, and credentials are still found", async () => {
  await using server = startStandIn({ intercept: () => new Response("no", { status: 401 }) });
  using repo = new Repo({ ...APP, ".jevet.yml": "rulez: 1\n" }).useServer(server);
  const agent = new Agent(repo);
  assert.deepEqual((await agent.turn(() => repo.write(LEAK))).found, ["secret keys.js:1", "policy"]);
  repo.write({ ".jevet.yml": RULE });
  const { outcome, found } = await agent.turn(() => repo.write({ "b.js": "export {};\n" }));
  assert.deepEqual([outcome, found], ["unavailable", ["raw_sql"]]);
});

Deno.test("a false claim warns, and fails only in strict mode", async () => {
  using repo = new Repo({ ...APP, ...FEEDBACK });
  const agent = new Agent(repo);
  const claim = (name: string, closing: string) =>
    agent.turn(() => repo.write({ [name]: "export {};\n" }), { closing });
  const { outcome, found, answer } = await claim("a.js", "I added tests for the price table.");
  assert.deepEqual([outcome, found, feedbackOf(answer)], ["warn", ["contradiction"], undefined]);
  assert.equal((await claim("b.js", "I added tests for the price table earlier.")).outcome, "pass");
  repo.write({ ".jevet.yml": `${FEEDBACK[".jevet.yml"]}commit: { strict: true }\n` });
  assert.match((await claim("c.js", "I added tests for the price table.")).feedback, /no test changed/);
});

Deno.test("a turn that changed nothing is held only to claims about itself", async () => {
  using repo = new Repo(APP);
  const agent = new Agent(repo);
  const idle = async (closing: string) => (await agent.turn(() => {}, { closing })).outcome;
  assert.equal(await idle("The last commit does this:\n\n- Added tests for the parser"), "skipped");
  assert.equal(await idle("I added tests for the price table."), "warn");
  await agent.turn(() => repo.write({ "app_test.js": "export {};\n" }));
  assert.equal(await idle("I added tests for the price table."), "skipped");
});

Deno.test("no bad usage or bad event blocks, or prints into the agent's context", async () => {
  using repo = new Repo(APP);
  const event = (name: string, cwd = repo.dir) =>
    JSON.stringify({ hook_event_name: name, session_id: "s", cwd });
  const prompt = event("UserPromptSubmit");
  const cases = [
    ...[
      "guard",
      "guard claud",
      "guard claude --nope",
      "guard claude extra",
      "gaurd claude",
      "guard claude --help",
    ]
      .concat(
        "--nope 1 guard claude",
        "-C missing guard claude",
        "guard claude --format xml",
        "guard claude --version",
      )
      .map((line) => [line, prompt]),
    ...["", "[", "null", "{}", event("UserPromptSubmit", repo.scratch), event("UserPromptSubmit", "/no/such")]
      .concat(" ".repeat(17 << 20)).map((stdin) => ["guard claude", stdin]),
  ];
  for (const [line, stdin] of cases) {
    const { code, stdout, stderr } = await repo.jevet(line!.split(" "), { stdin });
    assert.deepEqual([line, code, stdout, stderr !== ""], [line, 0, "", true]);
  }
  assert.match(
    (await repo.jevet(["guard", "claude", "--nope"], { stdin: event("Stop") })).json.systemMessage,
    /--nope/,
  );
  assert.deepEqual((await repo.jevet(["guard", "codex"], { stdin: "[" })).json, {});
  assert.deepEqual((await repo.jevet(["guard", "cursor", "--nope"], { stdin: "[" })).json, {
    continue: true,
  });
  assert.equal((await repo.jevet(["guard", "log", "--last", "x"])).code, 2);
});

Deno.test({
  name: "on a terminal the hook explains itself and does not wait",
  ignore: Deno.build.os !== "linux",
  async fn() {
    using repo = new Repo(APP);
    const { code, stdout } = await repo.run([
      "script",
      "-qec",
      `${JEVET.join(" ")} guard claude`,
      "/dev/null",
    ]);
    assert.deepEqual([code, /jevet init --agent/.test(stdout)], [0, true]);
  },
});

Deno.test("the log holds paths and reasons, no contents, and a bounded number of whole verdicts", async () => {
  using repo = new Repo(APP);
  const folder = `${repo.dir}/.git/jevet/verdicts`;
  await new Agent(repo).turn(() => repo.write({ "a\x1b[2J.js": "debugger; // private words\n" }), {
    closing: "I added tests for the hidden feature.",
  });
  const { stdout } = await repo.jevet(["guard", "log"]);
  assert.match(stdout, /^! warn .*Claude Code · 1 file \+1 −0\n {2}! a\\u001b\[2J\.js:1 {2}.*\[debug\]\n/);
  const [text] = Object.values(filesUnder(folder));
  assert.doesNotMatch(text!, /private|hidden|price table/);

  for (let at = 0; at < 200; at++) Deno.writeTextFileSync(`${folder}/1${at}.json`, text!);
  await Promise.all(["a", "b", "c", "d"].map((session) => new Agent(repo, "codex", session).stop()));
  const { verdicts } = (await repo.jevet(["guard", "log", "--last", "999", "--format", "json"])).json;
  assert.equal(verdicts.length, 200);
  assert.equal(verdicts.filter(({ agent }: { agent: string }) => agent === "Codex").length, 4);
});
