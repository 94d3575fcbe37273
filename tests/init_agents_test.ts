import assert from "assert";
import { parse } from "jsonc-parser";
import { Repo } from "./support/repo.ts";
import { BASE, contents, init, read, script, UNIX } from "./support/setup.ts";

const PATH = ".claude/settings.json";
const MINE = '{ "hooks": [{ "type": "command", "command": "make" }] }';

const SETTINGS = {
  "nothing": "",
  "an empty object": "{}",
  "empty lists": '{"hooks": {"Stop": []}}\n',
  "one line": `{"model":"x","hooks":{"Stop":[${MINE}]}}`,
  "comments, tabs and last commas":
    `// Top\n{\n\t"hooks": {\n\t\t"Stop": [\n\t\t\t${MINE} // Why, mine\n\t\t], /* More */\n\t},\n\t"n": 1.50, // End\n}\n`,
  "CRLF and a BOM": '\ufeff{\r\n    "model": "x"\r\n}\r\n',
};

for (const [kind, text] of Object.entries(SETTINGS)) {
  Deno.test(`settings with ${kind} are only added to, and come back byte for byte`, async () => {
    using repo = new Repo({ ...BASE, [PATH]: text });
    await init(repo, "--agent", "claude");
    const merged = read(`${repo.dir}/${PATH}`);
    assert.equal([...merged].reduce((seen, next) => seen + Number(text[seen] === next), 0), text.length);
    const errors = [];
    const { hooks } = parse(merged.trim(), errors, { allowTrailingComma: true });
    assert.deepEqual(errors, []);
    for (const event of ["UserPromptSubmit", "Stop"]) {
      assert.match(hooks[event].at(-1).hooks[0].command, /guard claude$/);
    }
    if (text.includes("\r")) assert.doesNotMatch(merged, /[^\r]\n/);
    await init(repo, "--uninstall");
    assert.equal(read(`${repo.dir}/${PATH}`), text);
  });
}

Deno.test("what the user adds to the settings later outlives jevet's entries", async () => {
  using repo = new Repo(BASE);
  await init(repo, "--agent", "claude");
  const settings = JSON.parse(read(`${repo.dir}/${PATH}`));
  const { hooks: [mine] } = JSON.parse(MINE);
  settings.hooks.Stop.push({ hooks: [mine] });
  settings.hooks.UserPromptSubmit[0].hooks.push(mine);
  await init(repo.write({ [PATH]: JSON.stringify({ ...settings, model: "x" }, null, 2) }), "--uninstall");
  const left = { hooks: { UserPromptSubmit: [{ hooks: [mine] }], Stop: [{ hooks: [mine] }] }, model: "x" };
  assert.equal(read(`${repo.dir}/${PATH}`), JSON.stringify(left, null, 2));
});

Deno.test("unreadable settings, and a link out of the repository, are refused before anything is written", async () => {
  using repo = new Repo(BASE);
  const refused = async (message) => {
    const before = contents(repo);
    const { code, stderr } = await repo.jevet(["init", "--agent", "cursor", "--agent", "claude"]);
    assert.match(stderr, message);
    assert.deepEqual([code, contents(repo)], [2, before]);
  };
  for (
    const [text, message] of [
      ['{\n"a": }', /settings\.json:2: this is not valid JSON/],
      ["[]", /the file must be an object/],
      ['{"hooks": {"Stop": {}}}', /hooks\.Stop must be a list/],
      [new Uint8Array([...new TextEncoder().encode('{"a": "'), 0xe9, 0x22, 0x7d]), /not UTF-8/],
    ]
  ) {
    repo.write({ [PATH]: text });
    await refused(message);
  }
  if (UNIX.ignore) return;
  Deno.symlinkSync(repo.scratch, `${repo.dir}/.cursor`);
  await refused(/leads out of the repository/);
});

Deno.test("an agent's command finds jevet from a subfolder, and never gives the code that blocks", async () => {
  using repo = new Repo({ "src/a.js": "" });
  await init(repo, "--agent", "cursor");
  const { version, hooks } = JSON.parse(read(`${repo.dir}/.cursor/hooks.json`));
  assert.equal(version, 1);
  const run = () => repo.run(["sh", "-c", hooks.stop[0].command], { cwd: `${repo.dir}/src`, stdin: "event" });
  script(`${repo.dir}/.git/jevet/run`, '#!/bin/sh\necho "$* $(cat)"; exit 2\n');
  const { code, stdout } = await run();
  assert.deepEqual([code, stdout], [1, "guard cursor event\n"]);
  repo.write({ ".git/jevet/run": null });
  assert.equal((await run()).code, 0);
});

Deno.test("what init writes passes jevet's own checks", async () => {
  using repo = new Repo(BASE);
  await init(repo, "--agent", "claude,codex,cursor,opencode", "--github", "--policy");
  const { code, output } = await repo.jevet(["check", "--strict", "--offline"]);
  assert.equal(code, 0, output);
});

Deno.test("a list of excluded files that starts with a BOM keeps its first pattern", async () => {
  using repo = new Repo(BASE);
  const excluded = "\ufeffprivate.txt\r\n";
  repo.write({ ".git/info/exclude": excluded, "private.txt": "mine\n" });
  await repo.jevet(["init", "--agent", "claude"]);
  assert.deepEqual(repo.git("ls-files", "--others", "--exclude-standard").trim(), PATH);
  await repo.jevet(["init", "--uninstall"]);
  assert.equal(Deno.readTextFileSync(`${repo.dir}/.git/info/exclude`), excluded);
});
