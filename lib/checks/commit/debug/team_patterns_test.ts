import assert from "assert";
import { changeOf } from "../../../../tests/support/change.ts";
import { findLeftovers, whyPatternsFailed } from "./leftovers.ts";

const PEEK = { name: "peek", pattern: /\bpeek\(.*\)$/ };

async function places(files: Record<string, string[]>, teamPatterns = [PEEK]) {
  const found = await findLeftovers(changeOf(files), { teamPatterns, honourMarks: true });
  return found.map(({ location }) => `${location.path}:${location.line}`);
}

Deno.test("a team's pattern counts in any code, whatever surrounds it", async () => {
  const files = {
    "bin/a.py": [" if verbose:", "+    peek(cart)  # noqa", '+peek("a")\r'],
    "examples/a.twig": ["+peek(cart)\r"],
  };
  assert.deepEqual(await places(files), ["bin/a.py:2", "bin/a.py:3", "examples/a.twig:1"]);
  const quoted = { name: "quoted", pattern: /log\("mine/ };
  assert.deepEqual(await places({ "a.js": ['+log("mine"); // why'] }, [quoted]), ["a.js:1"]);
});

Deno.test("a team's pattern does not count in comments, prose, the policy, or marked and moved lines", async () => {
  const files = {
    "a.js": ["+// peek(a)", "+run() // peek(b)", "+/*", "+peek(c)", "+*/", "+peek(d) // jevet: allow"],
    "b.js": ["-peek(e)", "+  peek(e)"],
    "a.yml": ["+# peek(a)"],
    "README.md": ["+peek(a)"],
    ".jevet.yml": ["+context: peek(a)"],
  };
  assert.deepEqual(await places(files), []);
});

Deno.test("a line that is also a known leftover is reported once, by the team's name", async () => {
  const teamPatterns = [{ name: "stop", pattern: /debugger/ }];
  const found = await findLeftovers(changeOf({ "a.js": ["+debugger;"] }), { teamPatterns });
  assert.deepEqual(found.map(({ reason }) => reason), [
    "a debugging call was added (stop in commit.leftovers)",
  ]);
});

Deno.test("a pattern that runs away spoils only itself", async () => {
  const patterns = [{ name: "slow", pattern: /(a+)+$/ }, PEEK];
  const lines = [`+${"a".repeat(60)}()`, "+peek(a)", "+debugger;"];
  assert.deepEqual(await places({ "a.js": lines }, patterns), ["a.js:2", "a.js:3"]);
  assert.match(whyPatternsFailed(patterns), /^the pattern slow of commit.leftovers ran for over/);
  assert.equal(whyPatternsFailed([PEEK]), undefined);
});
