import assert from "assert";
import { Buffer } from "node:buffer";
import { changeOf } from "../../tests/support/change.ts";
import { credential } from "../../tests/support/credentials.ts";
import { findSecrets } from "../checks/commit/secret.ts";
import { Scanner } from "./scanner.ts";

/** What the `secret` check makes of the text in a new file. The value must be masked whatever that is. */
function verdictOf(form, value, path = "src/app.js") {
  const change = changeOf({ [path]: form.replace("§", value).split("\n").map((line) => `+${line}`) });
  const scanner = new Scanner();
  const findings = findSecrets(change, "", { scanner, allowed: new Set(), honourMarks: true });
  assert.ok(!scanner.maskHunk(change[0].hunks[0]).includes(form.replace("§", value)), form);
  if (findings.length === 0) return "quiet";
  return findings.some(({ blocks }) => blocks) ? "blocks" : "warns";
}

function jwtOf(claims) {
  const parts = [{ alg: "HS256" }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url")
  );
  return [...parts, credential("mistral_key")].join(".");
}

Deno.test("the key of a Firebase app or of a map in a page is quiet, and any other Google key blocks", () => {
  const key = credential("google_api_key");
  const domain = 'authDomain: "acme.firebaseapp.com",';
  assert.equal(verdictOf(`apiKey: "§",\n${domain}`, key), "quiet");
  assert.equal(verdictOf(`${domain}\nprojectId: "acme",\n"apiKey": "§"`, key), "quiet");
  assert.equal(verdictOf("VITE_FIREBASE_API_KEY=§\nVITE_FIREBASE_AUTH_DOMAIN=a", key, "web.env"), "quiet");
  assert.equal(verdictOf('<script src="https://maps.googleapis.com/maps/api/js?v=3&key=§">', key), "quiet");
  assert.equal(verdictOf('apiKey: "§"', key), "blocks");
  assert.equal(verdictOf(`${domain}\ngeminiApiKey: "§"`, key), "blocks");
});

Deno.test("Supabase's anonymous token is quiet, and its service token blocks", () => {
  const claims = { iss: "supabase", ref: "qwkzpvd", iat: 1700000000 };
  assert.equal(verdictOf('const SUPABASE_API_KEY = "§"', jwtOf({ ...claims, role: "anon" })), "quiet");
  assert.equal(verdictOf('const ANON_KEY = "§"', jwtOf({ ...claims, role: "service_role" })), "blocks");
});

Deno.test("a presigned link is quiet once it has expired", () => {
  const [id, signature] = [credential("aws_access_key"), credential("azure_shared_key").slice(0, 43)];
  const links = (year) => {
    const seconds = Date.UTC(year, 0) / 1000;
    return [
      [`https://s3.amazonaws.com/a?X-Amz-Credential=§%2Fs3&X-Amz-Date=${year}0101T000000Z`, id],
      [`<img src="https://s3.amazonaws.com/a?Expires=${seconds}&amp;AWSAccessKeyId=§">`, id],
      [`https://acme.blob.core.windows.net/a?sv=2018-03-28&se=${year}-01-01T00%3A00Z&sig=§`, signature],
    ];
  };
  for (const [form, value] of links(2019)) assert.equal(verdictOf(form, value), "quiet", form);
  for (const [form, value] of links(2199)) assert.equal(verdictOf(form, value), "blocks", form);
  assert.equal(verdictOf("https://acme.io?token=§&Expires=1500000000", credential("github_token")), "blocks");
  assert.equal(
    verdictOf("https://acme.io?Expires=1500000000 https://acme.io?AWSAccessKeyId=§", id),
    "blocks",
  );
});

Deno.test("a manual's example login is quiet, in any language", () => {
  const url = (user) => [`mysql://${user}`, "§@servidor.com/db"].join(":");
  for (const word of ["contraseña", "contrase%C3%B1a", "sua_senha", "Passwort", "mot_de_passe"]) {
    assert.equal(verdictOf(url("usuario"), word, "README.md"), "quiet", word);
  }
  assert.equal(verdictOf(url("wiki"), "wiki", "docs/install.md"), "quiet");
  assert.equal(verdictOf(url("wiki"), "wiki", "config/production.yml"), "blocks");
  assert.equal(verdictOf(url("wiki"), credential("config_credential"), "docs/install.md"), "blocks");
});

Deno.test("values that real history shows to be invented are quiet, and their real twins are not", () => {
  const key = credential("config_credential");
  const signed = jwtOf({ message: "hello" });
  const quiet = [
    ['const FAKE_API_KEY = "§"', key],
    ['headers.set("Sec-WebSocket-Key", "§")', `${key}Qx7A==`],
    ['<input name="authenticity_token" value="§">', key],
    ['token = "§"', signed.slice(0, signed.lastIndexOf(".") + 8)],
    ['token = "§"', `ss${signed}`, "jwt.test.ts"],
    ['token = "§"', jwtOf({ sub: "1234567890", name: "John Doe" })],
    ['expect(read).toHaveBeenCalledWith("SHOP_API_KEY", "§")', credential("heroku_key"), "shop.test.js"],
    ["secret_key_base: §", key, "config/secrets.yml"],
    ['password: "§"', "StrongPass#9"],
    ["https://files.acme.io/a.mp4?share_token=§", key],
    ['token = "§"', `0x${credential("github_client_secret")}`],
    ['password = "§"', "password12345"],
    ["SECRET_PASSWORD=§", "minimum-32-characters", "sample.env"],
    ['secret = getenv("SECRET") or "§"', "worldpeace2024", "job.py"],
    ["The demo's password is §", "Demouser1!", "README.md"],
    ["// Use § for empty password", "encodeBase64"],
    ['accessToken: "§"', `pk.${key}${key}`],
    ['body: {"order_token": "§"}', key, "cassettes/a.yml"],
    ['"client_secret": "§"', `pi_${key}_secret_${key}`, "cassettes/a.yml"],
    ["'secret' => '§'", key, "database/seeds/Users.php"],
    [["http://ada", "§@localhost:6789"].join(":"), "k3yst0n3"],
    ["![](https://circleci.com/gh/a/b.svg?circle-token=§)", credential("circleci_legacy_token"), "README.md"],
    ["cloudflare_api_token = §", "0123456789abcdef".repeat(3).slice(0, 40), "dns.ini"],
    [["rtsp://bruker", "§@192.168.1.100"].join(":"), "passord", "locales/nb/a.json"],
    ["GET http://localhost:8181/api?apikey=§", key, "api.py"],
    ['"current_key": "§"', credential("google_api_key"), "app/google-services.json"],
    ["JWT_SECRET=§", key, ".env.example"],
    ["sonar.projectKey=§", key, "sonar-project.properties"],
    ['RECAPTCHA_KEY = "§"', key],
    ['<string name="example_password">§</string>', "orange11", "res/text.xml"],
    ['log("password.outcome", "§")', "argon2id_match"],
    [["https://{token}", "§@git.acme.io"].join(":"), "x-access-token"],
    [["smtp://ada", "§@smtp.acme.io"].join(":"), "secret-words", "mail_test.py"],
    ["API_TOKEN=§", btoa("some-token-value"), "README.md"],
    [["https://ada", "§@example.org"].join(":"), "abc123%40%20%25"],
  ];
  for (const [form, value, path] of quiet) assert.equal(verdictOf(form, value, path), "quiet", form);
  assert.equal(verdictOf('const API_KEY = "§"', key), "warns");
  assert.equal(verdictOf("ACME_API_KEY=§", key, ".env.example"), "warns");
  assert.equal(verdictOf('RECAPTCHA_SECRET_KEY = "§"', key), "warns");
  assert.equal(verdictOf("DB_PASSWORD=§", "orange11", ".env"), "warns");
  assert.equal(verdictOf('password = "§"', "Orange11"), "warns");
  assert.equal(verdictOf("API_TOKEN=§", btoa(key), "README.md"), "warns");
});

Deno.test("a page whose address ends like an Octopus key is no finding", () => {
  const id = credential("twilio_auth_token").toUpperCase();
  assert.equal(verdictOf("https://acme.notion.site/API-§", id, "README.md"), "quiet");
  assert.equal(verdictOf('set apikey="§"', credential("octopus_key")), "warns");
});

Deno.test("a token that expired long ago is quiet, and one that has not blocks", () => {
  assert.equal(verdictOf('token = "§"', jwtOf({ sub: "ada", exp: 1_560_000_000 })), "quiet");
  assert.equal(verdictOf('token = "§"', jwtOf({ sub: "ada", exp: 9_000_000_000 })), "blocks");
});

Deno.test("an application's own secret is quiet in the settings of a test run, and a service's key is not", () => {
  const value = credential("config_credential");
  assert.equal(verdictOf("SECRET_KEY_BASE: §", value, ".github/workflows/test.yml"), "quiet");
  assert.equal(verdictOf("APP_KEY=§", value, ".env.testing"), "quiet");
  assert.equal(verdictOf("APP_KEY=§", value, ".env.production"), "warns");
  assert.equal(verdictOf("ACME_APP_KEY=§", value, ".env.testing"), "warns");
});

Deno.test("in a manual, a random value warns if its name says whose it is", () => {
  const value = credential("datadog_key");
  for (const path of ["README.md", "docs/setup.md"]) {
    assert.equal(verdictOf('acmeToken = "§"', value, path), "warns");
    assert.equal(verdictOf('accessToken = "§"', value, path), "quiet");
  }
});

Deno.test("in a test, a private key blocks, and a JWT is quiet unless a provider issued it", () => {
  const pem = credential("private_key");
  for (const path of ["e2e/certs/key.pem", "server/testdata/a.txt", "tls_test.go"]) {
    assert.equal(verdictOf("§", pem, path), "blocks", path);
    assert.equal(verdictOf("§", jwtOf({ sub: "ada" }), path), "quiet", path);
    assert.equal(verdictOf("§", jwtOf({ iss: "supabase", role: "service_role" }), path), "blocks", path);
    assert.equal(verdictOf('ACME_API_KEY = "§"', jwtOf({ sub: "ada" }), path), "blocks", path);
    assert.equal(verdictOf('"private_key": §', JSON.stringify(pem), path), "blocks", path);
  }
  assert.equal(verdictOf("§", pem, "certs/key.pem"), "blocks");
  assert.equal(verdictOf("§", jwtOf({ sub: "ada" })), "blocks");
});

Deno.test("in a developer's settings, only a service's credential warns", () => {
  const value = credential("config_credential");
  for (const path of ["docker-compose.yml", "config/dev.yml"]) {
    for (const name of ["POSTGRES_PASSWORD", "APP_SECRET"]) {
      assert.equal(verdictOf(`${name}: §`, value, path), "quiet", name);
      assert.equal(verdictOf(`${name}: §`, value, "config/production.yml"), "warns", name);
    }
    for (const name of ["SMTP_PASSWORD", "ACME_TOKEN"]) {
      assert.equal(verdictOf(`${name}: §`, value, path), "warns");
    }
  }
  assert.equal(verdictOf("DB_PASSWORD=§", value, ".env.dev"), "warns");
  const url = (host) => ["postgres://app", `§@${host}/app`].join(":");
  assert.equal(verdictOf(url("db"), value, "compose.yml"), "quiet");
  assert.equal(verdictOf(url("db"), value, ".env"), "warns");
  assert.equal(verdictOf(url("db.acme.io"), value, "compose.yml"), "blocks");
});
