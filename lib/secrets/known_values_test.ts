import assert from "assert";
import { credential } from "../../tests/support/credentials.ts";
import { Scanner } from "./scanner.ts";

const KEY = credential("datadog_key");
const RANDOM = credential("config_credential");

function knowing(...texts) {
  const scanner = new Scanner();
  scanner.learn(texts);
  return scanner;
}

Deno.test("a learnt value is masked wherever it stands, in any form that gave it away", () => {
  for (const source of [`DD_API_KEY=${KEY}`, { body: `-DD_API_KEY=${KEY}\n` }, btoa(`DD_API_KEY=${KEY}`)]) {
    assert.equal(knowing(source).mask(`é😀 sha256:${KEY}y`), "é😀 sha256:[masked datadog_key]y");
  }
  const url = ["mysql://app", `${RANDOM}%21@db.acme.io`].join(":");
  assert.equal(knowing(url).mask(`f(${RANDOM}!)`), "f([masked url_credentials])");
  const long = [0, 1, 2, 3, 4].map((seed) => credential("datadog_key", seed)).join("");
  assert.equal(knowing(`secret = "${long}"`).mask(`f(${long})`), "f([masked config_credential])");
});

Deno.test("masking alone covers the repeats in its own text, and remembers nothing", () => {
  const scanner = new Scanner();
  assert.ok(!scanner.mask(`sha1:${KEY}\nDD_API_KEY=${KEY}`).includes(KEY));
  assert.equal(scanner.mask(`sha1:${KEY}`), `sha1:${KEY}`);
});

Deno.test("short values and common words are not masked elsewhere", () => {
  const words = ["postgres", "changeme123", "hunter2", "development", "password123"];
  const scanner = knowing(...words.map((word) => ["mysql://app", `${word}@db.acme.io`].join(":")));
  assert.equal(scanner.mask(words.join(" ")), words.join(" "));
});

Deno.test("thousands of values with one prefix are all masked", () => {
  const values = Array.from({ length: 5000 }, (_, seed) => `Zq8Zk3Xw${credential("datadog_key", seed)}`);
  const scanner = knowing(values.map((value) => `token = "${value}"`).join("\n"));
  assert.equal(scanner.mask(values.join(" ")), values.map(() => "[masked config_credential]").join(" "));
});
