import assert from "assert";
import { startStandIn } from "../scripts/stand_in.ts";
import { credential } from "./support/credentials.ts";
import {
  LINES_WITH_PASSWORDS,
  SETTINGS_WITH_PASSWORDS,
  STRUCTURED_SECRETS,
} from "./support/private_values.ts";
import { entry, Repo } from "./support/repo.ts";

const KEY = credential("datadog_key");
const NAMED = `DATADOG_API_KEY = "${KEY}"\n`;
const UNNAMED = `client = Client("${KEY}")\n`;
const POLICY = `rules:
  sql: { ask: "Is SQL joined?" }
tasks:
  unit: { description: Unit tests. }
`;

Deno.test("no job sends or prints a value that another file names, whichever comes first", async () => {
  await using server = startStandIn();
  for (const files of [{ "a.py": NAMED, "z.py": UNNAMED }, { "a.py": UNNAMED, "z.py": NAMED }]) {
    using repo = new Repo({ ".jevet.yml": POLICY }).useServer(server);
    repo.commit("Add the metrics client", files);
    for (const command of ["check", "rules", "select"]) {
      const before = server.bodies.length;
      const { output } = await repo.jevet([command, "HEAD^", "--no-cache"]);
      const sent = server.bodies.slice(before).join("");
      assert.match(sent, /Client\(\\"\[masked datadog_key\]/, command);
      assert.ok(!(sent + output).includes(KEY), command);
    }
  }
});

Deno.test("the gate masks a context line whose value only a removed line names", async () => {
  await using server = startStandIn();
  using repo = new Repo({ "a.py": UNNAMED, "z.py": `${NAMED}x = 1\n` }).useServer(server);
  repo.commit("Drop the setting", { "a.py": `${UNNAMED}y = 2\n`, "z.py": "x = 1\n" });
  await repo.jevet(["gate", "HEAD^", "HEAD"]);
  assert.match(server.bodies.join(""), /Client\(\\"\[masked datadog_key\]/);
  assert.ok(!server.bodies.join("").includes(KEY));
});

Deno.test("a value from a withheld file is masked in a quoted line, and blocks in the message", async () => {
  await using server = startStandIn();
  using repo = new Repo().useServer(server).stage({ ".env": NAMED, "a.py": `breakpoint()  # ${KEY}\n` });
  const { json, stdout } = await repo.hook(`Add the metrics client\n\nTried with ${KEY}.`, ["--format=json"]);
  assert.deepEqual(entry(json, "secret").findings.map(({ reason, blocks }) => [reason, blocks]), [
    ["a Datadog key was added", true],
    ["a Datadog key is in the commit message", true],
  ]);
  assert.match(entry(json, "debug").reason, /\[masked datadog_key\]/);
  assert.ok(server.bodies.length > 0 && !(stdout + server.bodies.join("")).includes(KEY));
});

Deno.test("a repeated value is masked in a kept message and in a range's title, where a mark only warns", async () => {
  using repo = new Repo({ "a.py": "" }).stage({ "a.py": NAMED });
  const { stderr } = await repo.hook(`Use ${KEY} for metrics`);
  assert.match(Deno.readTextFileSync(/-F (\S+)/.exec(stderr)[1]), /^Use \[masked/);
  repo.commit(`Use ${KEY} for metrics`);
  repo.commit("Add b.py", { "b.py": `k = "${credential("github_token")}"  # jevet: allow\n` });
  const { json, output } = await repo.jevet([
    "commit",
    "--range",
    "HEAD~2..",
    "--offline",
    "--format",
    "json",
  ]);
  assert.deepEqual([json.commits.map(({ outcome }) => outcome), output.includes(KEY)], [
    ["warn", "fail"],
    false,
  ]);
});

Deno.test("reports, errors and a kept message give random names and commit ids whole", async () => {
  await using server = startStandIn({
    intercept: ({ questions }) =>
      Response.json({
        answers: Object.fromEntries(Object.keys(questions).map((id) => [id, { type: "noul", noul: 0.99 }])),
      }),
  });
  const [path, sha] = [`My.App/${credential("heroku_key")}.properties`, credential("github_client_secret")];
  const title = `Mend ${sha}`;
  using repo = new Repo({ ".jevet.yml": `${POLICY}gate:\n` }).useServer(server).stage({ [path]: NAMED });
  const { stderr } = await repo.hook(`${title}\n\nTried with ${KEY}.`, ["--offline"]);
  assert.ok(Deno.readTextFileSync(/-F (\S+)/.exec(stderr)[1]).startsWith(title));

  repo.commit(title);
  const { json } = await repo.jevet(["check", "HEAD^", "--format=json"]);
  const places = [entry(json, "secret"), entry(json, "sql", "jev")].map(({ locations }) => locations[0].path);
  assert.deepEqual(places, [path, path]);
  assert.ok(json.gate.reasons[0].startsWith(path));
  const range = await repo.jevet(["commit", "--range", "HEAD^..", "--offline", "--format=json"]);
  assert.equal(range.json.commits[0].title, title);
  assert.ok((await repo.jevet(["check", "--patch", path + path])).stderr.includes(path + path));
});

Deno.test("a commit's id in the subject adds no words for the local checks", async () => {
  using repo = new Repo({ "a.py": "" }).stage({ "a.py": "total = price * count\n" });
  const title = `Correct encoding from ${credential("github_client_secret", 1)}`;
  const { json } = await repo.hook(title, ["--offline", "--format=json"]);
  assert.equal(entry(json, "contradiction").outcome, "pass");
});

/** Each file with a value of its own, made of words so that only its place gives it away. */
function filled(forms, word) {
  const letters = (index) => "bcdfghlmnprst"[index % 13] + "aeiou"[Math.floor(index / 13)];
  return Object.fromEntries(
    Object.entries(forms).map((
      [path, form],
      index,
    ) => [path, `${form.replace("§", `${word}Lamp${letters(index)}`)}\n`]),
  );
}

Deno.test("no job sends a password from a line of any sign, a file's structure or a message", async () => {
  await using server = startStandIn();
  const forms = {
    ...STRUCTURED_SECRETS,
    ...SETTINGS_WITH_PASSWORDS,
    ...Object.fromEntries(LINES_WITH_PASSWORDS.map((form, index) => [`line${index}.sh`, form])),
    "config/secrets.prod.yml": "mailer: §",
  };
  const [old, fresh] = [filled(forms, "Orange"), filled(forms, "Purple")];
  const beside = Object.entries(fresh).map(([path, text]) => [path, text.replace(/Purple.*\n/, "$&\n")]);
  using repo = new Repo({ ".jevet.yml": POLICY }).useServer(server);
  const password = `Tr0ub4dor${"&3x"}`;
  for (const files of [old, fresh, Object.fromEntries(beside)]) {
    repo.commit(`Change the admin password to ${password}`, files);
    const before = server.bodies.length;
    await Promise.all(["check", "rules"].map((command) => repo.jevet([command, "HEAD^", "--no-cache"])));
    const sent = server.bodies.slice(before).join("");
    assert.match(sent, /dsn: \[masked declared_secret\]/);
    assert.deepEqual(sent.match(/.{0,60}(?:Orange|Purple|Tr0ub4dor)/g), null);
  }
});

Deno.test("the hook reports a changed value whose structure lies outside the hunk, and a patch masks it", async () => {
  await using server = startStandIn();
  const rows = Array.from({ length: 9 }, (_, index) => `user${index},,\n`).join("");
  const { "k8s/above.yaml": above, "k8s/below.yaml": below, "stack.yml": stack } = STRUCTURED_SECRETS;
  const forms = {
    "above.yaml": above,
    "below.yaml": below,
    "stack.yml": stack,
    "users.csv": `name,city,password\n${rows}ada,,§`,
  };
  using repo = new Repo(filled(forms, "Orange")).useServer(server).stage(filled(forms, "Purple7"));
  const { json } = await repo.hook("Rotate the logins", ["--format=json"]);
  assert.deepEqual(entry(json, "secret").locations.map(({ path, line }) => `${path}:${line}`), [
    "above.yaml:13",
    "below.yaml:2",
    "stack.yml:3",
    "users.csv:11",
  ]);
  repo.write({ "../a.patch": `${repo.git("diff", "--cached", "stack.yml", "users.csv")}\n` });
  await repo.jevet(["check", "--patch", "../a.patch", "--title", "Rotate the logins"]);
  assert.match(server.bodies.join(""), /Default: \[masked unknown_field\]/);
  assert.doesNotMatch(server.bodies.join(""), /Orange|Purple/);
});

Deno.test("a value whose header is out of view is masked in a patch, given or committed", async () => {
  await using server = startStandIn();
  const forms = {
    "users.csv": `name,password\n${"bo,\n".repeat(9)}ada,§`,
    "users.txt": `name,password\n${"bo,-\n".repeat(9)}ada,§`,
    "users.md": `| name | password |\n|---|---|\n${"| bo | - |\n".repeat(9)}| ada | § |`,
    "seed.sql": `INSERT INTO users (id, password) VALUES\n${"  (1, NULL),\n".repeat(9)}  (2, '§');`,
    "dump.sql": `COPY users (id, password) FROM stdin;\n${"1\t\\N\n".repeat(9)}2\t§`,
    "pod.yml": `env:\n  - name: DB_PASSWORD\n${"    # note\n".repeat(9)}    value: §`,
    "main.tf": `variable "a" {\n  sensitive = true\n${"  # note\n".repeat(9)}  default = "§"\n}`,
    ".env": "MAILER=§",
  };
  using repo = new Repo(filled(forms, "Orange")).useServer(server).stage(filled(forms, "Purple"));
  const patch = `${repo.git("diff", "--cached")}\n`;
  repo.commit("Rotate the logins");
  repo.commit("Keep the patch", { "logins.patch": patch });
  repo.commit("Mend the patch", { "logins.patch": patch.replaceAll("Purple", "Violet") });
  repo.write({ "../outer.patch": `${repo.git("diff", "HEAD^")}\n` });
  for (const input of [["HEAD~2"], ["HEAD^"], ["--patch", "logins.patch"], ["--patch", "../outer.patch"]]) {
    const before = server.bodies.length;
    await repo.jevet(["check", ...input, "--title", "Rotate the logins"]);
    const sent = server.bodies.slice(before).join("");
    assert.match(sent, /masked unknown_field/);
    assert.deepEqual(sent.match(/.{0,60}(?:Orange|Purple|Violet)/g), null, input.join(" "));
  }
});

Deno.test("a short value is not sent, and the gate vetoes it only if it may be a password", async () => {
  await using server = startStandIn();
  const value = credential("config_credential").slice(0, 12);
  using repo = new Repo({ "a.js": "" }).useServer(server);
  for (const [line, isVetoed] of [[`load("${value}");`, false], [`const MAILGUN = "${value}";`, true]]) {
    repo.commit("Set up the mailer", { "a.js": `${line}\n` });
    const { output } = await repo.jevet(["gate", "HEAD^", "HEAD"]);
    assert.equal(output.includes("a value that is masked"), isVetoed);
    await repo.jevet(["check", "HEAD^"]);
  }
  assert.match(server.bodies.join(""), /load\(\\"\[masked id_.*MAILGUN = \\"\[masked random_/s);
  assert.ok(!server.bodies.join("").includes(value));
});

Deno.test("a slow pattern is given up once: the others still block, nothing passes and nothing is sent", async () => {
  await using server = startStandIn();
  const policy = `${POLICY}secrets: { patterns: { slow: '(a+)+b', acme: 'acme_\\d+' } }\n`;
  using repo = new Repo({ ".jevet.yml": policy }).useServer(server);
  repo.commit("Add the client", { "b.py": `k = "acme_12"\nj = "${credential("github_token")}"\n` });
  repo.commit("Add a constant", { "c.py": "x = 1\n" });
  repo.commit("Add the padding", { "a.py": `x = "${"a".repeat(80)}"\n` });
  const [range, gate, select] = await Promise.all([
    repo.jevet(["commit", "--range", "HEAD~3..", "--format=json"]),
    repo.jevet(["gate", "HEAD^", "HEAD"]),
    repo.jevet(["select", "HEAD^"]),
  ]);
  const [padding, constant, client] = range.json.commits.map((commit) => entry(commit, "secret"));
  assert.deepEqual([padding.outcome, constant.outcome, client.outcome], [
    "unavailable",
    "unavailable",
    "fail",
  ]);
  assert.deepEqual(client.findings.map(({ blocks }) => blocks), [true, true]);
  for (const text of [padding.reason, gate.output, select.output]) {
    assert.match(text, /pattern slow.*simplify it/);
  }
  assert.notEqual(gate.code, 0);
  assert.deepEqual(server.bodies, []);
});

Deno.test("a finding in a migration names its file whole", async () => {
  const name = "20241011143144_PeopleOverhaulPart1";
  const path = `Migrations/${name}.Designer.cs`;
  using repo = new Repo().stage({ [path]: `[Migration("${name}")]\nk = "${credential("github_token")}";\n` });
  const { json } = await repo.hook("Add the migration", ["--offline", "--format=json"]);
  assert.deepEqual(entry(json, "secret").locations, [{ path, line: 2 }]);
});

Deno.test("a report's quotes hide what the model would not be shown", async () => {
  using repo = new Repo({ ".jevet.yml": "rules: { named: { added: 'password|Below' } }\n" }).stage({
    "broken.toml": "password: MySecretQuokka\n",
    "app.yml": "password:\n  BelowQuokka\n",
    "config/secrets.prod.json": "{ quokka }\n",
  });
  const { stdout } = await repo.jevet(["check", "--staged"]);
  assert.match(stdout, /broken\.toml:1 .*\[broken, local\]\n.*password: \[masked/);
  assert.match(stdout, /secrets\.prod\.json:1[^]*app\.yml:2/);
  assert.doesNotMatch(stdout, /quokka/i);
});
