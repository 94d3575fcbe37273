import assert from "assert";
import { withinTimeLimit } from "./time_limit.ts";

Deno.test("withinTimeLimit gives the work's result, and passes its errors on", () => {
  assert.equal(withinTimeLimit("the sum", () => 1 + 1), 2);
  assert.throws(() => withinTimeLimit("the parse", () => JSON.parse("{")), SyntaxError);
});

Deno.test("withinTimeLimit stops a runaway pattern, names it, and still works afterwards", () => {
  assert.throws(() => withinTimeLimit("the pattern slow", () => /(a+)+$/.test(`${"a".repeat(80)}b`)), {
    name: "JevetError",
    message: /^the pattern slow ran for over 2 s: simplify it/,
  });
  assert.equal(withinTimeLimit("the sum", () => 1 + 1), 2);
});
