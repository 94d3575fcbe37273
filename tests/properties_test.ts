import assert from "assert";
import * as fc from "fast-check";
import { startStandIn } from "../scripts/stand_in.ts";
import { changedLines } from "../lib/change/change.ts";
import { pack, renderPart, tokensOf, toPiece } from "../lib/engine/pieces.ts";
import { JevetError } from "../lib/errors.ts";
import { diffTrees } from "../lib/git/diff.ts";
import { parsePatchFile } from "../lib/git/patch_file.ts";
import { Git } from "../lib/git/runner.ts";
import { parsePolicy } from "../lib/policy/parse.ts";
import { changeOf } from "./support/change.ts";
import { credential } from "./support/credentials.ts";
import { Repo } from "./support/repo.ts";

const SEED = 20270101;
const joined = (parts, most) =>
  fc.array(fc.constantFrom(...parts), { maxLength: most }).map((chosen) => chosen.join(""));

const NAME_PARTS = [
  "a",
  " b",
  "é",
  "価",
  "-",
  "{x => y}",
  "'",
  ...Deno.build.os === "windows" ? [] : ['"', "\t", "\n", "\\", ":"],
];
const name = fc.tuple(
  fc.constantFrom("", "a/", "a b/"),
  joined(NAME_PARTS.filter((part) => Deno.build.os !== "windows" || !part.includes(">")), 3),
)
  .map(([folder, middle]) => `${folder}f${middle}.txt`);
const content = joined([
  "\n",
  "\n",
  "\n",
  "\r\n",
  "\r",
  "\f",
  "x",
  "++ ",
  "-- ",
  "@@ -1 +1 @@",
  "diff --git a/x b/x",
  "\\ No newline",
  "\0",
  "😀",
  " ",
], 30);
const tree = fc.dictionary(name, content, { maxKeys: 6 });

Deno.test("the parser agrees with git's own counts, from git and from a patch file", () =>
  fc.assert(
    fc.asyncProperty(tree, tree, content, async (before, after, tail) => {
      using repo = new Repo(before);
      const edits = Object.entries(before).map((
        [path, text],
        at,
      ) => [path, at % 3 === 0 ? null : tail + text.slice(at)]);
      repo.commit("Change", { ...Object.fromEntries(edits), ...after });
      // Git counts no lines in a file with a NUL unless an attribute calls it text.
      repo.write({ ".git/info/attributes": "* diff\n" });
      const numbers = repo.git("diff-tree", "-r", "-z", "-M", "--numstat", "HEAD^", "HEAD");
      const expected = [...numbers.matchAll(/(\d+)\t(\d+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g)].map((
        [, added, removed, path],
      ) => [path, +added, +removed]);
      repo.git("diff", "--text", "-M", "HEAD^", "HEAD", "--output=../patch");

      const fromGit = await diffTrees(new Git({ cwd: repo.dir }), "HEAD^", "HEAD");
      for (const change of [fromGit, parsePatchFile(Deno.readTextFileSync(`${repo.scratch}/patch`))]) {
        assert.deepEqual(change.map(({ path, added, removed }) => [path, added, removed]), expected);
      }
      for (const file of fromGit.filter(({ status }) => status !== "deleted")) {
        const lines = Deno.readTextFileSync(`${repo.dir}/${file.path}`).split("\n");
        // A binary's unreadable lines are emptied.
        const kept = changedLines(file, "+").filter(({ text }) => text !== "" || file.kind !== "binary");
        for (const { number, text } of kept) assert.equal(text, lines[number - 1]);
      }
    }),
    { seed: SEED, numRuns: 25 },
  ));

Deno.test("packing sends every character of every line once, in order, within the room", () => {
  const line = fc.tuple(joined(["word ", "0f3a", "😀", "価", "{}"], 12), fc.constantFrom(1, 1, 1, 60)).map((
    [text, times],
  ) => text.repeat(times));
  return fc.assert(
    fc.property(
      fc.array(fc.array(line, { minLength: 1, maxLength: 40 }), { maxLength: 8 }),
      fc.integer({ min: 150, max: 3000 }),
      (files, room) => {
        const change = changeOf(
          Object.fromEntries(files.map((lines, at) => [`f${at}`, lines.map((text) => `+${text};`)])),
        );
        const parts = [...pack(change.map((file) => toPiece(file)), room)];
        const sent = parts.flatMap((part) =>
          renderPart(part).split("\n").filter((text) => text.startsWith("+"))
        );
        assert.equal(
          sent.map((text) => text.slice(1)).join(""),
          files.flat().map((text) => `${text};`).join(""),
        );
        assert.ok(parts.every((part) => tokensOf(part) <= room) && sent.every((text) => text.isWellFormed()));
      },
    ),
    { seed: SEED, numRuns: 150 },
  );
});

Deno.test("a planted credential appears in no request, report or stored file", () => {
  const kind = fc.constantFrom(
    "aws_access_key",
    "github_token",
    "github_pat",
    "slack_token",
    "openai_key",
    "npm_token",
    "jwt",
    "private_key",
  );
  const around = fc.constantFrom(["k = '", "'"], ["debugger; // ", ""], ["https://host/?t=", "&a=1"], [
    `${"x ".repeat(30)}print("HERE", "`,
    '")',
  ], ["++ ", "\r"]);
  const POLICY =
    "gate:\nrules: { odd: { ask: 'Is it odd?' }, looks_like_secret: true }\ntasks: { unit: { description: Tests., context_files: [notes.txt] } }\n";
  return fc.assert(
    fc.asyncProperty(kind, fc.nat(999), around, fc.boolean(), async (id, seed, [before, after], isAdded) => {
      const secret = credential(id, seed);
      const text = `${before}${secret}${after}\n`;
      await using server = startStandIn({ answers: { odd: 0.9, contradiction: 0.9, unmentioned: 0.9 } });
      using repo = new Repo({
        ".jevet.yml": POLICY,
        "notes.txt": text,
        "old.js": `${text}a\n`,
        "far.js": `${text}${"\n".repeat(9)}a\n`,
      }).useServer(server);
      const message = `Use ${secret} in a.js`;
      repo.stage({
        "old.js": "a\n",
        "far.js": `${text}${"\n".repeat(9)}b\n`,
        "notes.txt": `${text}more\n`,
        ...isAdded && { "a.js": text },
      });
      const runs = [await repo.hook(message)];
      repo.commit(message);
      runs.push(
        ...await Promise.all(
          [["check", "HEAD^", "--format", "json"], ["commit", "--range", "HEAD^.."], [
            "check",
            "HEAD^",
            "--dry-run",
            "--no-cache",
          ]].map((args) => repo.jevet(args)),
        ),
      );
      const stored = await repo.run(["git", "grep", "--no-index", "-h", "-e", "", "--", "."], {
        cwd: `${repo.dir}/.git/jevet`,
        env: { GIT_CEILING_DIRECTORIES: `${repo.dir}/.git` },
      });
      assert.ok(server.bodies.length >= 3 && stored.stdout.includes("stand-in"));

      const everything = [...server.bodies, ...[...runs, stored].map(({ output }) => output)].join("\n");
      const body = secret.replace(/-----.*-----/g, "");
      for (const stretch of body.slice(10).match(/[\w+/-]{8}/g)) {
        assert.ok(!everything.includes(stretch), stretch);
      }
    }),
    { seed: SEED, numRuns: 10 },
  );
});

Deno.test("the patch and policy parsers give a result or a clear error on any bytes", () => {
  const bytes = fc.uint8Array({ maxLength: 200 }).map((array) => new TextDecoder().decode(array));
  const patchy = joined([
    "diff --git ",
    "a/x ",
    "b/x",
    '"',
    "\\303",
    "--- ",
    "+++ ",
    "/dev/null",
    "@@ -1,2 +1 @@",
    "@@ -",
    "\n",
    "\n",
    "\n+a",
    "\n-a",
    "\n a",
    "\r",
    "rename to ",
    "Binary files ",
  ], 25);
  const keys = fc.constantFrom(
    "rules",
    "tasks",
    "gate",
    "builtin",
    "secrets",
    "patterns",
    "a",
    "id",
    "on",
    "ask",
    "paths",
    "options",
    "levels",
    "type",
    "fail",
    "description",
    "constructor",
    "threshold",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, 0.5, 7, "", "x", "fail", "choice", "[", "!", "@(", "**"),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(keys, tie("value"), { maxKeys: 3 }),
    ),
  }));
  const marked = joined([
    "## ",
    "### ",
    "A",
    "Rule",
    "Violation",
    "severity: error",
    "scope: ",
    "constructor: x",
    "[",
    "```",
    "\n",
    "\n",
    ": ",
    "&a ",
    "*a",
    "- ",
  ], 25);
  const clear = (parse) => {
    try {
      parse();
    } catch (error) {
      assert.ok(error instanceof JevetError, error);
    }
  };
  return fc.assert(
    fc.property(fc.oneof(bytes, patchy, marked, value.map((each) => JSON.stringify(each))), (text) => {
      clear(() => parsePatchFile(text));
      for (const name of [".jevet.yml", ".jevgate.yml", ".jev.yml", ".jev/rules.md"]) {
        clear(() => parsePolicy([{ name, text }]));
      }
    }),
    { seed: SEED, numRuns: 3000 },
  );
});
