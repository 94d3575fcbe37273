import assert from "assert";
import { Buffer } from "node:buffer";
import { changeOf } from "../../../tests/support/change.ts";
import { credential } from "../../../tests/support/credentials.ts";
import { Scanner } from "../../secrets/scanner.ts";
import { findSecrets } from "./secret.ts";

const KEY = credential("aws_access_key");
const PEM = credential("private_key").split("\n");
const signed = (sign, lines) => lines.map((line) => sign + line);

function find(files, { message = "Add the client", ...options } = {}) {
  const defaults = { scanner: new Scanner(), allowed: new Set(), honourMarks: true };
  return findSecrets(changeOf(files), message, { ...defaults, ...options });
}

function places(files, options) {
  return find(files, options).map(({ location, blocks }) =>
    `${location.path}:${location.line} ${blocks ? "blocks" : "warns"}`
  );
}

Deno.test("a finding names the kind and the line, and holds nothing of the value", () => {
  const [{ fingerprint, baseline_id: _, revoke: __, ...finding }] = find({
    "a.py": [" import os", "-k = None", `+k = "${KEY}"`],
  });
  assert.deepEqual(finding, {
    reason: "an AWS access key was added",
    location: { path: "a.py", line: 2 },
    blocks: true,
    kind: "aws_access_key",
  });
  assert.match(fingerprint, /^[\da-f]{16}$/);
});

Deno.test("a removed or untouched secret is no finding", () => {
  assert.deepEqual(find({ "a.py": [`-k = "${KEY}"`, ` j = "${credential("github_token")}"`, "+k = 1"] }), []);
  assert.deepEqual(find({ "a.pem": signed("-", PEM) }), []);
});

Deno.test("no path, file count or line content hides a secret", () => {
  const filler = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`f${index}`, ["+x"]]));
  for (const path of ["dist/app.min.js", "package-lock.json", "café.ts", "tests/fixtures/example.txt"]) {
    assert.deepEqual(places({ ...filler, [path]: [`+${KEY}`] }), [`${path}:1 blocks`]);
  }
  for (const start of ["++ ", "a\f", "a\r", "a\0", "\ufeff", `${"x ".repeat(6_000_000)}`]) {
    assert.deepEqual(places({ a: [`+${start}${KEY}`] }), ["a:1 blocks"]);
  }
});

Deno.test("UTF-16 is scanned in both byte orders, also when only a middle line changes", () => {
  const little = Buffer.from(`\ufeffa\r\nk = "${KEY}"\r\n${PEM.join("\r\n")}\r\n`, "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16()]) {
    const lines = bytes.toString().split("\n");
    assert.deepEqual(places({ a: signed("+", lines) }), ["a:2 blocks", "a:3 blocks"]);
    assert.deepEqual(places({ a: [` ${lines[0]}`, `+${lines[1]}`] }), ["a:2 blocks"]);
  }
});

Deno.test("the message is scanned, and a value that the change removes still blocks there", () => {
  const [finding, ...rest] = find({ a: [`-${KEY}`] }, { message: `Rotate the key\n\n- it was ${KEY}` });
  assert.deepEqual([finding.reason, finding.blocks, finding.location, rest], [
    "an AWS access key is in the commit message",
    true,
    undefined,
    [],
  ]);
});

Deno.test("a moved value only warns, and a new one beside it blocks", () => {
  const other = credential("aws_access_key", 1);
  assert.deepEqual(places({ a: [`+k = "${KEY}", "${other}"`], b: [`-KEY=${KEY}`] }), [
    "a:1 warns",
    "a:1 blocks",
  ]);
  assert.deepEqual(places({ a: signed("+    ", PEM), b: signed("-", PEM) }), ["a:1 warns"]);
  const plain = credential("datadog_key");
  assert.deepEqual(places({ a: [`-x = "${plain}"`, `+DD_API_KEY = "${plain}"`] }), ["a:1 warns"]);
});

Deno.test("a key whose body is replaced under the same header blocks at its first new line", () => {
  const fresh = credential("private_key", 1).split("\n").slice(1, -1);
  const hunk = [` ${PEM[0]}`, ...signed("-", PEM.slice(1, -1)), ...signed("+", fresh), ` ${PEM.at(-1)}`];
  assert.deepEqual(places({ a: hunk }), ["a:2 blocks"]);
});

Deno.test("an allow mark lifts its own line, and only where marks are honoured", () => {
  const files = { a: [`+${KEY} # jevet: allow`, `+${credential("npm_token")}`] };
  assert.deepEqual(places(files), ["a:2 blocks"]);
  assert.deepEqual(places(files, { honourMarks: false }), ["a:1 blocks", "a:2 blocks"]);
  assert.match(find(files, { honourMarks: false })[0].reason, /allow mark counts only in the commit hook/);
  assert.deepEqual(find({ a: signed("+", `k = """${PEM.join("\n")}""" # jevet: allow`.split("\n")) }), []);
});

Deno.test("a fingerprint allows one value in one file, on any line", () => {
  const allowed = new Set([find({ a: [`+${KEY}`] })[0].fingerprint]);
  const files = { a: [" x", `+k = "${KEY}"\r`, `+${credential("aws_access_key", 1)}`], b: [`+${KEY}`] };
  assert.deepEqual(places(files, { allowed }), ["a:3 blocks", "b:1 blocks"]);
});

Deno.test("a token that only shows an image is expected", () => {
  const token = (claims) => {
    const parts = credential("jwt").split(".").with(1, btoa(JSON.stringify(claims)).replaceAll("=", ""));
    return [`+${parts.join(".")}`];
  };
  const files = {
    "a.md": token({ iss: "github.com" }),
    "b.md": token({ iss: "github.com", aud: "raw.githubusercontent.com" }),
  };
  assert.deepEqual(places(files), ["a.md:1 blocks"]);
});

Deno.test("a team's pattern blocks in each of thousands of files", () => {
  const scanner = new Scanner({ patterns: [{ id: "acme", pattern: /^acme_\d+$/g }] });
  const files = Array.from(
    { length: 3000 },
    (_, index) => [`f${index}`, [` ${"x".repeat(500)}`, `+acme_${index}`]],
  );
  assert.deepEqual(
    places(Object.fromEntries(files), { scanner }),
    files.map(([path]) => `${path}:2 blocks`),
  );
});

Deno.test("in UTF-16 a token is found between Japanese words, in both byte orders", () => {
  const little = Buffer.from(`\ufeffトークンは${KEY}は一つ\r\n`, "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16()]) {
    assert.deepEqual(places({ a: signed("+", bytes.toString().split("\n")) }), ["a:1 blocks"]);
  }
});

Deno.test("where marks only soften, a marked credential warns", () => {
  const files = { a: [`+${KEY} # jevet: allow`, `+${credential("npm_token")}`] };
  assert.deepEqual(places(files, { honourMarks: "warn" }), ["a:1 warns", "a:2 blocks"]);
  assert.equal(
    find(files, { honourMarks: "warn" })[0].reason,
    "an AWS access key was added; it has an allow mark",
  );
});

Deno.test("an invented login in a test's URL is no finding, and a random one blocks", () => {
  const line = (password) => [`+parse("ftp://joe:${password}@files.acme.io")`];
  const files = {
    "url_test.go": line("open%20sesame1"),
    "db_test.go": line(credential("config_credential")),
    "url.go": line("open%20sesame1"),
  };
  assert.deepEqual(places(files), ["db_test.go:1 blocks", "url.go:1 blocks"]);
});

Deno.test("what only looks like a credential raises no warning", () => {
  const [sha1, base64] = [credential("github_client_secret"), credential("high_entropy_string")];
  const files = {
    "icon.svg": [`+<path d="M12c0-1h2v3Zm4-5H7l8-9a1Q2T3s4V5c6-7z" data="${base64}"/>`],
    "src/ja.ts": ['+password: "パスワードは6文字以上です",'],
    "locales/de.json": ['+"password": "Passwort(mind.8Zeichen)"'],
    "sealed.yaml": ["+kind: SealedSecret", "+spec:", "+  encryptedData:", `+    password: ${base64}`],
    "ios/Podfile.lock": [`+  FirebaseAuth: ${sha1}`],
    "Db.Designer.cs": ['+[Migration("20241011143144_PeopleOverhaulPart1")]'],
    "hash_test.go": [`+token := "${sha1}"`, `+password := "averyl0ng${"password"}"`],
    "user.rs": ["+  pub password: Argon2Hash,", "+  secret: Ed25519KeyPair,", "+  token: Base64UrlSafe<V2>,"],
    "build.sh": [`+git checkout ${sha1}`, `+git merge heroku ${sha1}`],
    "page.ts": [`+cursor: "${base64}",`, `+checkout: "${sha1}",`],
    "links.go": ["+links := compile(`https?://[-a-z0-9@:%._+~#=]{1,256}\\.[a-z]{1,6}[-a-z0-9()@:%_+]*`)"],
    "src/it.ts": ['+JSON.parse("{\\"a\\":\\"Password dimenticata?\\",\\"Weq9zb\\":\\"Generale\\"}")'],
    "users.yml": [`+password: "$pbkdf2-sha512$310000$${base64.slice(0, 22)}$${base64}"`],
    "openapi.json": [`+"password": "${base64}"`],
    "Header.java": [`+decode("${"A".repeat(21)}B${base64.replace(/\W/g, "").repeat(3)}+w==")`],
    "schema.ts": [`+graph: "${base64.replace(/\W/g, "_").repeat(3)}-${credential("facebook_token")}"`],
    "config.toml": ['+s3_access_key = "env(S3_ACCESS_KEY)"'],
    "push.sh": ["+docker login --password-stdin 639281736450.dkr.ecr.us-east-1.amazonaws.com"],
    "auth.cpp": ['+"identityToken": "XBL3.0 x=%1;%2"'],
    "compose.yml": ["+MYSQL_PASSWORD: cap-local-pwd-123"],
    "keys_test.go": [`+USER_PRIV_KEY = "${base64}"`],
    "agent.rb": ["+password = google_oauth2_access_token"],
    "User.php": ["+'password' => 'required|string|min:8',"],
    "run.go": ['+env = append(env, "DB_PASSWORD="+config.Password2)'],
  };
  assert.deepEqual(places(files), []);
});

Deno.test("in a test, a manual or a comment, a key warns only under a constant's or a provider's name", () => {
  const line = (name, kind = "config_credential") => [`+${name}: "${credential(kind)}"`];
  const files = {
    "a_test.go": line("API_KEY"),
    "docs/a.md": line("stripeSecret"),
    "README.md": line("acme_api_key"),
    "a.py": line("# API_KEY"),
    "notes.txt": line("api_key"),
    "test/cassettes/a.yml": line("api_key", "datadog_key"),
  };
  assert.deepEqual(places(files), Object.keys(files).map((path) => `${path}:1 warns`));
  const samples = { "a_test.go": line("token"), "README.md": line("api_key"), "A.java": line(' * "secret"') };
  assert.deepEqual(places(samples), []);
});

Deno.test("a key that is only moved within a test is no finding", () => {
  const key = credential("github_token");
  const moved = [`-a = "${key}"`, `+b = "${key}"`];
  assert.deepEqual(places({ "a_test.go": moved }), []);
  assert.deepEqual(places({ "a.go": moved }), ["a.go:1 warns"]);
});

Deno.test("a private key is no finding in a vendored library's tests, or if only its public start is there", () => {
  const files = { "vendor/acme/tests/a.pem": signed("+", PEM), "vendor/acme/a.pem": signed("+", PEM) };
  assert.deepEqual(places(files), ["vendor/acme/a.pem:1 blocks"]);
  const lines = (count) =>
    signed("+", [PEM[0], `MIIEowIBAAKCAQEA${PEM[2].slice(16)}`, ...PEM.slice(3, 2 + count), PEM.at(-1)]);
  assert.deepEqual(places({ "cut.pem": lines(2), "longer.pem": lines(3) }), ["longer.pem:1 blocks"]);
});
