import assert from "assert";
import { setupServer } from "msw/node";
import { GitHub } from "../lib/hosts/github/api.ts";
import { CheckRun } from "../lib/hosts/github/check_run.ts";
import { putComment } from "../lib/hosts/github/comment.ts";
import { MockGitHub, TOKEN } from "./support/github_api.ts";
import { SLUG } from "./support/github_remote.ts";

const ORIGIN = "http://127.0.0.1:9";
const BOT = "github-actions[bot]";
const OUTPUT = { title: "clean", summary: "clean" };

function test(name: string, body: (api: MockGitHub, github: GitHub) => Promise<void>): void {
  Deno.test(`GitHub: ${name}`, async () => {
    const api = new MockGitHub();
    const server = setupServer(...api.handlers(ORIGIN));
    server.listen({ onUnhandledRequest: "error" });
    try {
      await body(api, new GitHub({ apiUrl: ORIGIN, repository: SLUG, token: TOKEN }));
    } finally {
      server.close();
    }
  });
}

function remarks(count: number) {
  return Array.from({ length: count }, (_, at) => ({
    id: "x".repeat(300),
    message: "語".repeat(at === 0 ? 30_000 : 1),
    location: { path: "a.js", line: at || null },
  }));
}

for (const [total, own] of [[35, 33], [250, 233]]) {
  test(`the comment is updated in place when it is number ${own} of ${total}`, async (api, github) => {
    for (let at = 1; at <= total; at++) api.addComment(BOT, at === own ? "<!-- jevet -->\nold" : "other");
    await putComment(github, 7, { name: "jevet", text: "new" });
    assert.deepEqual([api.comments.length, api.comments[own - 1].body], [total, "<!-- jevet -->\nnew"]);
  });
}

test("a comment that only holds the marker, or is someone else's, is left alone", async (api, github) => {
  api.addComment("author", "<!-- jevet -->\nmine");
  api.addComment(BOT, "<!-- jevet%20gate -->\n`<!-- jevet -->`");
  const before = structuredClone(api.comments);
  await putComment(github, 7, { name: "jevet", text: "new" });
  assert.deepEqual([api.comments.slice(0, 2), api.comments.length], [before, 3]);
});

test("a person's or an app's token finds its own comment", async (api, github) => {
  api.app = { id: 5, slug: "vetter" };
  for (const text of ["one", "two"]) await putComment(github, 7, { name: "a-->b", app: "vetter", text });
  api.person = "maintainer";
  for (const text of ["three", "four"]) await putComment(github, 7, { name: "a-->b", text });
  assert.deepEqual(api.comments.map(({ body }) => body), [
    "<!-- a-%2D%3Eb -->\ntwo",
    "<!-- a-%2D%3Eb -->\nfour",
  ]);
});

test("annotations go in batches of 50, each within its limits", async (api, github) => {
  await (await CheckRun.start(github, "jevet", "abc")).finish("failure", OUTPUT, remarks(120));
  assert.deepEqual([api.checkRuns[0].annotations.length, api.requests.length], [120, 5]);
});

test("a batch that broke off is not sent twice, and the verdict stands", async (api, github) => {
  const run = await CheckRun.start(github, "jevet", "abc");
  api.intercept = () => api.requests.length > 2 ? new Response(null, { status: 502 }) : undefined;
  await assert.rejects(run.finish("failure", OUTPUT, remarks(1)), /HTTP 502/);
  assert.deepEqual([api.checkRuns[0].conclusion, api.requests.length], ["failure", 3]);
});

test("a short rate limit or outage is waited out, and a long one is reported", async (api, github) => {
  const refusals = [
    new Response(null, { status: 403, headers: { "retry-after": "0" } }),
    new Response(null, { status: 503 }),
  ];
  api.intercept = () => refusals.pop();
  await putComment(github, 7, { name: "jevet", app: "github-actions", text: "new" });
  assert.equal(api.comments.length, 1);
  const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Date.now() / 1000 + 3000) };
  api.intercept = () => new Response(null, { status: 403, headers });
  await assert.rejects(CheckRun.start(github, "jevet", "abc"), { message: /rate limit/, isForbidden: false });
});

test("an app that cannot write checks keeps one comment, and leaves others' alone", async (api, github) => {
  api.app = { id: 5, slug: "vetter" };
  api.addComment(BOT, "<!-- jevet -->\ntheirs");
  api.comments.push({ id: 2, user: null, body: "<!-- jevet -->\na ghost's" });
  const listed = () => api.comments.map(({ id, body }) => `${id} ${body.split("\n")[1]}`);
  for (const text of ["one", "two"]) await putComment(github, 7, { name: "jevet", text });
  assert.deepEqual(listed(), ["1 theirs", "2 a ghost's", "3 two"]);
  api.intercept = (route) => route === "POST /graphql" ? Response.json({ data: null }) : undefined;
  await putComment(github, 7, { name: "jevet", text: "three" });
  assert.deepEqual(listed(), ["1 theirs", "2 a ghost's", "4 three"]);
});
