import assert from "assert";
import { credential } from "../../tests/support/credentials.ts";
import { reportedIn } from "../../tests/support/scan.ts";
import { Scanner } from "./scanner.ts";

const scanner = new Scanner();
const SHA = credential("github_client_secret");
const UUID = credential("heroku_key");
const HEX = credential("twilio_auth_token");
const BASE64 = credential("azure_storage_key");
const MIXED = BASE64.replace(/\W/g, "").slice(0, 26);
const MARK = /\[masked (?:random|id)_[\da-f]{4}\]/g;
const hits = (text) => scanner.findInHunks([{ body: `+${text.replaceAll("\n", "\n+")}\n` }])[0];

/** Exactly the value at `§` is masked, and nothing is reported. */
function assertHidden(value, forms) {
  for (const form of forms) {
    const text = form.replace("§", () => value);
    const masked = scanner.mask(text);
    assert.equal(masked.replace(MARK, "§"), form, text);
    assert.equal(scanner.mask(masked), masked);
    assert.deepEqual(hits(text).filter((hit) => !hit.quiet), [], text);
  }
}

Deno.test("a random value of any alphabet is masked under an innocent name, or under none", () => {
  for (const value of [HEX, SHA, UUID, MIXED, MIXED.toLowerCase(), MIXED.toUpperCase(), `0x${HEX}`]) {
    assertHidden(value, [
      'MAILER="§"',
      "SMS = '§'\r\n",
      "  relay: § # live",
      "ENV UPSTREAM §",
      "./deploy.sh production §",
      "mailer,ops,§",
      "INSERT INTO integrations VALUES (1, '§');",
      "<string>§</string>",
      '{"text": ["first\\n§\\n"]}',
      "https://rpc.acme.io/v3/§",
      "https://dl.acme.io/§/tool.tgz",
      "https://acme.io/weather?q=Oslo&appid=§&units=metric",
      "POST /hooks/§ 200",
      "api_hash = '§'",
      "Log in as ops with §.",
    ]);
  }
});

Deno.test("a cookie is masked whole, even if it is short, signed or escaped", () => {
  const signed = `${MIXED}.${encodeURIComponent(BASE64.slice(30, 70))}`;
  for (const value of [MIXED.slice(0, 14), HEX.slice(0, 16), signed]) {
    assertHidden(value, [
      "Cookie: theme=dark; sid=§; lang=en",
      "Set-Cookie: connect.sid=s%3A§; Path=/; HttpOnly",
      "curl -b 'PHPSESSID=§' https://acme.io",
      'curl --cookie "JSESSIONID=§.node1" https://acme.io',
      '{"cookie": "sessionid=§"}',
      'COOKIE = "_shop_session=§"',
    ]);
  }
  assertHidden(MIXED.match(/.{13}/g).join("%2B"), ["https://acme.io/?state=§"]);
});

Deno.test("a salt or a key that is full of signs is masked", () => {
  const value = MIXED.match(/.{5}/g).join("#^");
  for (const name of ["NONCE_SALT", "LOGGED_IN_KEY"]) {
    assert.equal(
      scanner.mask(`define('${name}', '${value}');`),
      `define('${name}', '[masked config_credential]');`,
    );
  }
});

Deno.test("a short random value is masked, with signs in it or without", () => {
  const signed = MIXED.slice(0, 15).match(/.{5}/g).join("#^");
  for (const value of [HEX.slice(0, 16), MIXED.slice(0, 20), signed]) {
    assertHidden(value, ['db_master = "§"', "  - SMTP=§", "relay: §\r\n", "TOTP('§')"]);
  }
  assertHidden(MIXED.slice(0, 18), ["snmp-server community § RO", "https://acme.io/?a=1&k=§"]);
});

Deno.test("a value of under 16 characters is masked if it is random, or looks chosen as a password", () => {
  const places = [
    'RELAY="§"',
    "relay: §\r\n",
    "connect('§')",
    "<a>§</a>",
    "args:\n  - §",
    "https://acme.io/?k=§",
  ];
  const grouped = MIXED.replace(/\d/g, "").toLowerCase().match(/.{4}/g).slice(0, 4).join("-");
  for (
    const value of [MIXED.slice(0, 8), MIXED.slice(0, 12), HEX.slice(0, 12), grouped, `Tr0ub4dor${"&3x"}`]
  ) {
    assertHidden(value, places);
  }
  assertHidden(grouped.replaceAll("-", " "), ['GMAIL="§"']);
  assertHidden("Summer2024", ['RELAY="§"', "export ADMIN=§"]);
  for (const value of ["correcthorse", "48151623", "open-sesame"]) {
    assertHidden(value, ['MAILGUN="§"', "TWILIO: §"]);
  }
});

Deno.test("a random value warns after a credential's word or a provider's name, with any sign between", () => {
  const warned = (text) => reportedIn(text).map(({ start, end }) => text.slice(start - 1, end - 1));
  const forms = [
    "flickr KEY §",
    "acme-access-§",
    "field 'API_KEY' , '\"§\"'",
    "postmark: §",
    "Authorization: acmev1 §",
  ];
  for (const value of [HEX, UUID, MIXED]) {
    for (const form of forms) assert.deepEqual(warned(form.replace("§", value)), [value], form);
  }
  assert.deepEqual(warned(`mvn -Dsonar.login=${SHA}`), [SHA]);
  const harmless = [
    "from_secret: §",
    "'user_password' => 'VARCHAR(255) DEFAULT NULL'",
    "cache key §",
    "public key §",
    "readonly key = '§'",
    "![](https://acme.io/graph/badge.svg?token=§)",
    "github:aB3/nix2x/§",
    "with key go-Linux-§",
    "ServerIDKey, '§'",
  ];
  for (const form of harmless) assert.deepEqual(warned(form.replace("§", HEX)), [], form);
});

Deno.test("a secret is masked in other encodings too", () => {
  const value = `Tr0ub4dor${"&3x"}`;
  const copies = [
    encodeURIComponent(value),
    value.replace("&", "&amp;"),
    new TextEncoder().encode(value).toHex(),
  ];
  const masked = scanner.mask(`password = "${value}"\n${copies.join(" or ")}`);
  assert.deepEqual(masked.split("\n")[1].split(" or "), Array(3).fill("[masked config_credential]"));
});

Deno.test("a changed value reads as changed, and a moved one as the same", () => {
  const body = `-id = "${HEX}"\n+id = "${credential("twilio_auth_token", 1)}"\n+old = "${HEX}"\n`;
  const [removed, added, moved] = scanner.maskHunk({ body }).match(MARK);
  assert.notEqual(added, removed);
  assert.equal(moved, removed);
});

Deno.test("pinned commits, digests, versions, paths and names stay in view", () => {
  const texts = [
    `uses: actions/checkout@${SHA} # v4`,
    `rev = "${SHA}"`,
    `This reverts commit ${SHA}.`,
    `https://github.com/acme/app/blob/${SHA}/README.md`,
    `FROM alpine@sha256:${HEX}${HEX}`,
    `checksum = "${HEX}${HEX}"`,
    `integrity sha512-${BASE64}`,
    `acme.io/app v0.0.0-20210608205507-${HEX.slice(0, 12)} h1:${BASE64.slice(0, 43)}=`,
    `${HEX}${HEX}  app-linux-amd64`,
    `<img src="data:image/png;base64,${BASE64}">`,
    `assets/app.${HEX}.js`,
    `fuzz/corpus/${SHA}`,
    `/tmp/build-${MIXED}/out`,
    "convertIPv4MappedIPv6ToIPv4(sha256WithRSAEncryption)",
    "@rollup/rollup-win32-arm64-msvc x86_64-unknown-linux-musleabihf",
    "import acme.io/cpuguy83/go-md2man/v2/md2man",
    "0123456789abcdefghijklmnopqrstuvwxyz 00000000-0000-0000-0000-000000000001",
    `[\`${SHA}\`](https://github.com/acme/app/commit/${SHA})`,
    `url("/fonts/a.woff2?${HEX}")`,
    `Fixed in \`${HEX.slice(0, 12)}\``,
    'STRIPE = "stripe_checkout"; MODE = "production"; f("PostgreSQL", "dateToSdn", "mame2003", 0xF0F8FF)',
    "Cookie: theme=solarized-dark; expires=2027-01-01T00:00:00Z",
  ];
  for (const text of texts) assert.equal(scanner.mask(text), text);
});

Deno.test("a random value neither renames the credentials beside it nor joins them", () => {
  const text = [credential("aws_access_key"), MIXED, credential("aws_access_key", 1)].join(".");
  assert.deepEqual(hits(text).map(({ blocks }) => blocks), [true, true]);
  assert.match(
    scanner.mask(text),
    /^\[masked aws_access_key\]\.?\[masked random_\w+\]\.?\[masked aws_access_key\]$/,
  );
});

Deno.test("a short value of random small letters is masked, and a word is not", () => {
  for (const value of ["qhvtmrae", "wuxlokdbzi", "tnesgkfhaojl"]) assertHidden(value, ["relay: §", 'f("§")']);
  const words = 'f("knowledge", "strengths", "postgresql", "mysqladmin", "lightningcss", "bcryptjs")';
  assert.equal(scanner.mask(words), words);
});

Deno.test("a private key whose lines were wrapped at random is masked", () => {
  const [first, ...lines] = credential("private_key").split("\n");
  const last = lines.pop();
  const body = lines.join("").match(/.{1,7}/g).join("\n");
  assert.match(scanner.mask([first, body, last].join("\n")), /^-+BEGIN.*\n(?:\[masked key_body\]\n)+-+END/);
});
