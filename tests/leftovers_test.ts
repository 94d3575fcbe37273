import assert from "assert";
import { entry, Repo } from "./support/repo.ts";

const FILLER_LINES = "run();\n".repeat(20);
const REPORT = 'console.log("The order was sent.");\n'.repeat(3);

function places(stdout: string): string[] {
  return entry(JSON.parse(stdout), "debug").locations.map(({ path, line }) => `${path}:${line}`);
}

Deno.test("a print is judged by its whole file and by the commit's message", async () => {
  using repo = new Repo({ "cart.js": FILLER_LINES, "receipt.js": REPORT + FILLER_LINES });
  const print = 'console.log("Loaded the tags");\n';
  repo.stage({ "cart.js": FILLER_LINES + print, "receipt.js": REPORT + FILLER_LINES + print });
  const { output } = await repo.hook("Load the tags of a cart");
  assert.match(output, /cart\.js:21/);
  assert.match(output, /a debugging print was added/);
  assert.doesNotMatch(output, /receipt\.js/);

  const announced = await repo.hook("Load the tags of a cart\n\nThis also adds logging for the tags.");
  assert.doesNotMatch(announced.output, /debugging print/);

  repo.commit("Load the tags of a cart");
  const range = await repo.jevet(["commit", "--range", "HEAD^..HEAD", "--offline", "--format", "json"]);
  const [commit] = JSON.parse(range.stdout).commits;
  assert.deepEqual(places(JSON.stringify(commit)), ["cart.js:21"]);
});

Deno.test("commit.leftovers warns outside comments, and a slow pattern is named without hiding the rest", async () => {
  using repo = new Repo({
    ".jevet.yml": "commit:\n  leftovers:\n    slow: '(a+)+$'\n    peek: '\\bpeek\\('\n",
    "cart.js": FILLER_LINES,
  });
  const check = () => repo.jevet(["check", "--offline", "--format", "json"]);
  repo.stage({ "cart.js": `${FILLER_LINES}// peek(cart);\npeek(cart);\n` });
  assert.deepEqual(places((await check()).stdout), ["cart.js:22"]);

  const runaway = `${FILLER_LINES}${"a".repeat(60)}();\n`;
  repo.stage({ "cart.js": `${runaway}peek(cart);\n` });
  const found = await check();
  assert.deepEqual(places(found.stdout), ["cart.js:22"]);
  assert.match(found.stdout, /the pattern slow of commit.leftovers ran for over/);

  repo.stage({ "cart.js": runaway });
  assert.equal(entry(JSON.parse((await check()).stdout), "debug").outcome, "unavailable");
});
