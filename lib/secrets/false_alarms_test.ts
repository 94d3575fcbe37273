import assert from "assert";
import { changeOf } from "../../tests/support/change.ts";
import { credential } from "../../tests/support/credentials.ts";
import { findSecrets } from "../checks/commit/secret.ts";
import { Scanner } from "./scanner.ts";

const RANDOM = credential("config_credential");
const HEX = credential("datadog_key");
const url = (start, password, host) => [start, `${password}@${host}`].join(":");

function verdict(change, message = "") {
  const findings = findSecrets(change, message, {
    scanner: new Scanner(),
    allowed: new Set(),
    honourMarks: true,
  });
  if (findings.length === 0) return "quiet";
  return findings.some(({ blocks }) => blocks) ? "blocks" : "warns";
}

const inFile = (path, line) => verdict(changeOf({ [path]: [`+${line}`] }));

Deno.test("a placeholder between percent signs is quiet, and a password between them warns", () => {
  const line = (value) => `$api_key: '%${value}%'`;
  for (const name of ["env(PROVIDER_ELEMENT14_KEY)", "env(string:S3_B2C_V4X_KEY)", "partdb.element14.k8"]) {
    assert.equal(inFile("config/services.yaml", line(name)), "quiet", name);
  }
  assert.equal(inFile("config/services.yaml", line(RANDOM)), "warns");
});

Deno.test("Sentry's public key is quiet, and its secret warns", () => {
  const line = (name) => `report = "https://errors.acme.io/api/7/security/?${name}=${HEX}"`;
  assert.equal(inFile("headers.py", line("sentry_key")), "quiet");
  assert.equal(inFile("headers.py", line("sentry_secret")), "warns");
});

Deno.test("in an image, only a credential's own form counts", () => {
  const pixels = url("405://2600.20", "=CGA7EKGD9", "7.0410");
  assert.equal(inFile("banner.dat", pixels), "blocks");
  for (const path of ["banner.xcf", "banner.PSD", "banner.svg"]) {
    assert.equal(inFile(path, pixels), "quiet", path);
    assert.equal(inFile(path, `token="${RANDOM}"`), "quiet", path);
    assert.equal(inFile(path, url("https://ada", RANDOM, "cdn.acme.io")), "blocks", path);
    assert.equal(inFile(path, credential("github_token")), "blocks", path);
  }
});

Deno.test("the signature in the merge of a signed tag is quiet, and a token beside it blocks", () => {
  const body = credential("private_key").split("\n").slice(2, -1);
  for (const type of ["PGP", "SSH"]) {
    const signature = [`-----BEGIN ${type} SIGNATURE-----`, ...body, `-----END ${type} SIGNATURE-----`];
    const signer = `gpg:                using RSA key ${credential("github_client_secret").toUpperCase()}`;
    for (const mark of ["", "# "]) {
      const message = `Merge tag 'v2'\n\n${[...signature, signer].map((line) => mark + line).join("\n")}`;
      assert.equal(verdict([], message), "quiet");
      assert.equal(verdict([], `${message}\n${credential("github_token")}`), "blocks");
    }
  }
  assert.equal(verdict([], `Deploy using API key ${HEX}`), "warns");
});

Deno.test("a sample login in a copy of a published package is quiet, and a generated one blocks", () => {
  const line = (password) => `throw Error("write it like ${url("vault://", password, "vault.acme.io")}")`;
  for (const path of [".yarn/releases/yarn-4.4.0.cjs", "web/node_modules/vault/main.js"]) {
    assert.equal(inFile(path, line("key_1234")), "quiet", path);
    assert.equal(inFile(path, line(RANDOM)), "blocks", path);
  }
  assert.equal(inFile("dist/server.js", line("key_1234")), "blocks");
});

Deno.test("a file's digest or path, data for end-to-end tests and a disguised filler word are quiet", () => {
  const twins = [
    [[".lint-cache", `{"src/TokenService.php":"${HEX}"}`], [".lint-cache", `{"token.service":"${HEX}"}`]],
    [["a.json", '"storage_key": "media/2025/01/uuid2.png"'], ["a.json", `"storage_key": "${RANDOM}"`]],
    [["e2etest_service.go", `Token: "${RANDOM}"`], ["service.go", `Token: "${RANDOM}"`]],
    [["config.py", "SECRET_KEY = 'Hlju_S3creT_key_KEY'"], ["config.py", `SECRET_KEY = '${RANDOM}'`]],
  ];
  for (const [harmless, real] of twins) {
    assert.deepEqual([inFile(...harmless), inFile(...real)], ["quiet", "warns"], harmless[0]);
  }
});

Deno.test("a listed digest, a gem's version and an older Sentry address are quiet", () => {
  const digest = (HEX + HEX.split("").reverse().join("")).slice(0, 64);
  assert.equal(inFile("ci/src-digests.toml", `slack = "${digest}"`), "quiet");
  assert.equal(inFile("ci/src-digests.toml", `slack = "${credential("slack_token")}"`), "blocks");
  assert.equal(inFile("keys.toml", `slack = "${digest}"`), "warns");
  assert.equal(inFile("Gemfile", "gem 'devise-pwned_password', '~> 0.2.0'"), "quiet");
  const address = (host) => url(`https://${digest.slice(0, 32)}`, digest.slice(32), host);
  assert.equal(inFile("errors.js", address("app.getsentry.com/7")), "quiet");
  assert.equal(inFile("errors.js", address("api.acme.io/7")), "blocks");
});

Deno.test("a phrase and a count after a key's prefix are quiet, and a key that ends in a count blocks", () => {
  const phrase = ["sk", "proj", "THIS_MUST_NEVER_APPEAR_IN_DIAGNOSTICS"].join("-");
  assert.equal(inFile("check.sh", `echo '${phrase}_123456789'`), "quiet");
  assert.equal(inFile("check.sh", `echo '${credential("openai_key")}_123456789'`), "blocks");
});

Deno.test("Rust's inline tests are judged as a test file is, and the code around them is not", () => {
  const opening = ["+#[cfg(test)]", "+mod tests {"];
  const inRust = (lines, heading = "") => {
    const change = changeOf({ "src/redact.rs": lines });
    change[0].hunks[0].heading = heading;
    return verdict(change);
  };
  const values = [
    [`let secret = "${RANDOM}";`, "quiet", "warns"],
    [`parse("${url("https://user", "password123", "github.com")}");`, "quiet", "blocks"],
    [`let acme_api_key = "${RANDOM}";`, "warns", "warns"],
    [`parse("${credential("github_token")}");`, "blocks", "blocks"],
    [`parse("${credential("private_key").replaceAll("\n", "\\n")}");`, "blocks", "blocks"],
  ];
  for (const [code, inside, outside] of values) {
    const line = `+    ${code}`;
    assert.equal(inRust([...opening, line, "+}"]), inside);
    assert.equal(inRust([line], "mod tests {"), inside);
    assert.equal(inRust([line, ...opening, "+}"]), outside);
    assert.equal(inRust([...opening, "+}", "+fn main() {", line]), outside);
    assert.equal(inRust(["+fn main() {", line], "mod tests {"), outside);
  }
});
