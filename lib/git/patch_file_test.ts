import assert from "assert";
import { parsePatchFile } from "./patch_file.ts";

const HUNK = "@@ -1,3 +1,3 @@\n a\n \n--- b\n+++ c\n";
const GIT = `diff --git a/src/x b/src/x\nindex 1..2 100644\n--- a/src/x\n+++ b/src/x\n${HUNK}`;
const summary = (patch) =>
  parsePatchFile(patch).map(({ path, status, kind, added, removed }) =>
    `${status} ${kind} ${path} +${added} -${removed}`
  );

Deno.test("parsePatchFile reads one change however it was made and saved", () => {
  for (
    const patch of [
      GIT,
      GIT.replaceAll("\n", "\r\n"),
      GIT.replaceAll("\n", "  \n"),
      GIT.replace("\n \n", "\n\n").trimEnd(),
      GIT.replaceAll(" a/", " i/").replaceAll(" b/", " w/"),
      GIT.replaceAll(/ [ab]\//g, " "),
      `From 1 Mon\nSubject: x\n\n+ a bullet\n---\n src/x | 2 +-\n\n${GIT}-- \n2.39.5\n`,
      `--- old/src/x\t2026-01-01\n+++ new/src/x\t2026-01-02\n${HUNK}`,
    ]
  ) assert.deepEqual(summary(patch), ["modified text src/x +1 -1"], patch);
});

Deno.test("parsePatchFile reads quoted names, renames and files without hunks", () => {
  const patch = 'diff --git "a/caf\\303\\251" "b/caf\\303\\251"\nnew file mode 100644\n' +
    "diff --git a/a b/c b/long name\nrename from a b/c\nrename to long name\n" +
    "diff --git a/a b/i.png b/a b/i.png\ndeleted file mode 100644\nBinary files a/a b/i.png and /dev/null differ\n";
  assert.deepEqual(summary(patch), [
    "added text café +0 -0",
    "renamed text long name +0 -0",
    "deleted binary a b/i.png +0 -0",
  ]);
});

Deno.test("parsePatchFile refuses a patch in which lines could go unread", () => {
  assert.throws(() => parsePatchFile(`${GIT}+stray\n`), /line 10: an added line lies outside/);
  assert.throws(() => parsePatchFile(GIT.replace("+++ c\n", "")), /line 5: the hunk's lines do not match/);
  assert.throws(() => parsePatchFile(GIT.replaceAll("\n", "\r")), /lines end in CR/);
  assert.throws(() => parsePatchFile("diff --cc x\n"), /combined diff/);
  assert.throws(() => parsePatchFile("hello\n"), /no file header/);
});
