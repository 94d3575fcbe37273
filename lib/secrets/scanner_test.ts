import assert from "assert";
import * as fc from "fast-check";
import { credential, credentialName } from "../../tests/support/credentials.ts";
import { SAMPLE_KINDS } from "./sample.ts";
import { Scanner } from "./scanner.ts";

const scanner = new Scanner();
const KEY = credential("aws_access_key");
const TOKEN = credential("github_token");
const RANDOM = credential("config_credential");
const HEX = credential("github_client_secret");
const url = (login, rest) => `postgres://${login}@${rest}`;

function verdictOf(text) {
  const hits = scanner.find(text);
  if (hits.length > 0) return hits.some((hit) => hit.blocks) ? "blocks" : "warns";
  return scanner.mask(text) === text ? "untouched" : "masked";
}

function assertAll(verdict, texts) {
  for (const text of texts) assert.equal(verdictOf(text), verdict, text);
}

Deno.test("temporary AWS keys, project keys and live payment keys block", () => {
  assertAll("blocks", [`ASIA${KEY.slice(4)}`, credential("openai_key"), credential("stripe_key")]);
});

Deno.test("kinds that are known by their setting block", () => {
  const secret = credential("aws_secret_key");
  assertAll("blocks", [
    `AccountName=acme;AccountKey=${credential("azure_storage_key")};EndpointSuffix=core.windows.net`,
    `new S3({ secretAccessKey: "${secret}" })`,
    `aws configure set aws_secret_access_key ${secret}`,
    `https://api.telegram.org/bot${credential("telegram_token")}/getMe`,
    `https://${TOKEN}@github.com/acme/app`,
    `next=%2Fa%3Ft%3D${TOKEN}`,
  ]);
  assert.equal(scanner.mask(`ci,${KEY},${secret}`), "ci,[masked aws_access_key],[masked aws_secret_key]");
});

Deno.test("a URL's password is judged by its value and its host", () => {
  assertAll("blocks", [
    url(`app:${RANDOM}`, "localhost/app"),
    url(`:${RANDOM}`, "db.example.com"),
    url("admin:hunter2", "db.acme.io"),
    url("postgres:postgres", "db.acme.io:5432"),
  ]);
  assertAll("masked", [
    url("postgres:postgres", "localhost:5432/app"),
    url("guest:guest", "rabbitmq"),
    url("user:password", "db.acme.io"),
  ]);
  assertAll("untouched", [
    url("${DB_USER}:${DB_PASS}", "db/app"),
    url("app:$DB_PASS", "db.acme.io"),
    url("%s:%s", "db.acme.io"),
    url("app:{password}", "db.acme.io"),
    url("app:<password>", "db.acme.io"),
    "https://acme.io:8080?mail=me@acme.io",
    "ssh://git@github.com:22/acme/app",
  ]);
  assert.equal(scanner.mask(url(`a:x@${RANDOM}`, "acme.io")), url("a:[masked url_credentials]", "acme.io"));
});

Deno.test("a generic value warns, and is masked whole", () => {
  const forms = [
    'password = "@"',
    "DB_PASSWORD=@",
    "  bindpw: @",
    "const apiKey: string = '@';",
    "'client_secret' => '@',",
    "<password>@</password>",
    'curl -H "Authorization: Bearer @"',
    "Server=db;Pwd=@;Timeout=3",
    "mysql --password @ app",
    'setPassword("@")',
    '"{\\"token\\": \\"@\\"}"',
  ];
  for (const form of forms) {
    for (const value of [RANDOM, HEX, `k9!${RANDOM}#`, `ä${RANDOM}`]) {
      const text = form.replace("@", value);
      assert.equal(verdictOf(text), "warns", text);
      assert.equal(scanner.mask(text), form.replace("@", "[masked config_credential]"));
    }
  }
  assertAll("warns", [`v = "${credential("high_entropy_string")}"`, `password = "${"kXqPz"}LmWvTrB"`]);
  assert.equal(scanner.mask(`password = "${RANDOM}' ${RANDOM}"`), 'password = "[masked config_credential]"');
});

Deno.test("names, references, hashes, public keys and ordinary code are left alone", () => {
  assertAll("untouched", [
    'DB_SECRET_NAME = "PROD-PG15-API-KEY"',
    'secret = "PROD-PG15-API-KEY"',
    `public_key = "${credential("high_entropy_string")}"`,
    `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${credential("high_entropy_string")} me@acme.io`,
    `monkey = "${RANDOM}"`,
    `rapid_author = "${RANDOM}"`,
    "password: ${{ secrets.DB_PASS }}",
    'password = os.environ["DB_PASSWORD"]',
    "const token = await getToken(user2);",
    "withCredentials: defaultToConfig2,",
    "def load(private_key: ed25519.Ed25519PrivateKey):",
    'password: "Enter your password"',
    'password: "Contraseña"',
    'option("--password", prompt=True)',
    'acme_token: "acme_live_[0-9a-f]{32}"',
    'Token: "#d8dee9"',
    '"js-tokens": "^4.0.0", "token": "^10.2.1"',
    'private_key = "/etc/ssl/private/site1.key"',
    `password = "$2b$12$${RANDOM}${RANDOM}"`,
    `"integrity": "sha512-${credential("azure_storage_key")}"`,
    `commit = "${HEX}"`,
    `id = "${credential("heroku_key")}"`,
    'cipher = "TLS_ECDH_anon_WITH_3DES_EDE_CBC_SHA"',
    '<div class="sk-proj-spinner-double-bounce-large-rounded-outline-dark">',
    "src/main/java/com/acme/billing/invoices/InternalInvoiceFormatter",
    "npm_config_registry and task-runner-configuration-for-continuous-delivery",
  ]);
});

Deno.test("examples, default passwords and cut tokens are masked but not reported", () => {
  assertAll("masked", [
    `AKIA${"IOSFODNN7"}EXAMPLE`,
    `ghp_${"x".repeat(36)}`,
    "POSTGRES_PASSWORD: postgres",
    'password = "changeme123"',
    'passphrase = "correct horse battery staple"',
    `token = "${credential("heroku_key")}"`,
    `function login(${TOKEN.slice(0, 22)}`,
  ]);
});

Deno.test("base64 is unwrapped over several lines, and twice", () => {
  const wrapped = btoa(`the first line of this file is filler\n${credential("github_pat")}\n`);
  assert.equal(
    scanner.mask(wrapped.replace(/.{76}/g, "$&\n")),
    Array(3).fill("[masked github_pat]").join("\n"),
  );
  assertAll("blocks", [btoa(KEY), btoa(JSON.stringify({ auth: btoa(`me:${TOKEN}`) }))]);
});

Deno.test("maskHunk masks lines of every sign, and keeps the rest", () => {
  const hunk = (value) => ` a = ${value}\n-${value}\n++ ${value}\r\n\n+b\n\\ No newline at end of file\n`;
  assert.equal(scanner.maskHunk(hunk(KEY)), hunk("[masked aws_access_key]"));
  assert.equal(scanner.maskHunk(""), "");
});

Deno.test("a literal is masked wherever it stands, and never reported", () => {
  const own = new Scanner({ literals: ["key", ""] });
  assert.equal(own.mask(own.mask("monkeys")), "mon[masked jev_api_key]s");
  assert.deepEqual(own.find("monkeys"), []);
});

Deno.test("a team's pattern blocks and is masked, one line at a time and without the sign", () => {
  const team = (pattern) => new Scanner({ patterns: [{ id: "acme-1", pattern }] });
  assert.deepEqual(team(/acme\d+/g).find("a acme12").map((hit) => [hit.kind, hit.blocks]), [[
    "acme-1",
    true,
  ]]);
  assert.equal(
    team(/^acme\d+$/g).maskHunk("+\ufeffacme1\r\n-acme2\n  acme3\n"),
    "+\ufeff[masked acme-1]\r\n-[masked acme-1]\n  acme3\n",
  );
  assert.equal(team(/pin=[^;]*/g).mask("pin=1\nnext;"), "[masked acme-1]\nnext;");
  assert.equal(team(/z*/gu).mask("a😀zz"), "a😀[masked acme-1]");
  assert.equal(team(/acme-\d/g).mask("[masked acme-1] acme-2"), "[masked acme-1] [masked acme-1]");
});

Deno.test("masking hides the value and is idempotent, whatever surrounds it", () => {
  const noise = fc.array(fc.constantFrom(..."\n\"' =:@,", "password", "token", "://", "a1", RANDOM, KEY))
    .map((parts) => parts.join(""));
  const kind = fc.constantFrom(...SAMPLE_KINDS);
  fc.assert(
    fc.property(noise, kind, fc.nat(20), noise, (before, id, seed, after) => {
      const value = credential(id, seed);
      const masked = scanner.mask(`${before}\n${credentialName(id)} = "${value}" ${after}`);
      assert.ok(!masked.includes(value), masked);
      assert.equal(scanner.mask(masked), masked);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a token is found at the end of a long and hostile line", () => {
  for (
    const unit of [
      "a-",
      "eyJ-",
      "sk-proj-",
      "password=",
      "://a:",
      "QUFB",
      "token=abc&",
      `${"A".repeat(21)}b%`,
    ]
  ) {
    assert.equal(scanner.find(`${unit.repeat(300_000 / unit.length)} ${KEY}`).at(-1).kind, "aws_access_key");
  }
});
