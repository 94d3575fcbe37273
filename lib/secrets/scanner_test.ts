import assert from "assert";
import * as fc from "fast-check";
import { changeOf } from "../../tests/support/change.ts";
import { credential, credentialName } from "../../tests/support/credentials.ts";
import { LINES_WITH_PASSWORDS, SETTINGS_WITH_PASSWORDS } from "../../tests/support/private_values.ts";
import { SAMPLE_KINDS } from "./sample.ts";
import { reportedBy, reportedIn } from "../../tests/support/scan.ts";
import { Scanner } from "./scanner.ts";

const scanner = new Scanner();
const KEY = credential("aws_access_key");
const TOKEN = credential("github_token");
const RANDOM = credential("config_credential");
const HEX = credential("github_client_secret");
const url = (login, rest) => `postgres://${login}@${rest}`;

function verdictOf(text) {
  const hits = reportedIn(text);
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
  assertAll("warns", [url(`app:${RANDOM}`, "localhost/app")]);
  assertAll("blocks", [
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
    "password\u202f:\u00a0@",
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
  assertAll("masked", [`v = "${credential("high_entropy_string")}"`]);
  assertAll("warns", [`password = "${"kXqPz"}LmWvTrB"`]);
  assert.equal(scanner.mask(`password = "${RANDOM}' ${RANDOM}"`), 'password = "[masked config_credential]"');
});

Deno.test("names, references, hashes, public keys and ordinary code are left alone", () => {
  assertAll("untouched", [
    'DB_SECRET_NAME = "PROD-PG15-API-KEY"',
    `secret = "${"PROD-PG15"}-API-KEY"`,
    `public_key = "${credential("high_entropy_string")}"`,
    `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${credential("high_entropy_string")} me@acme.io`,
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
    `"integrity": "sha512-${credential("azure_storage_key")}"`,
    `commit = "${HEX}"`,
    'cipher = "TLS_ECDH_anon_WITH_3DES_EDE_CBC_SHA"',
    '<div class="sk-proj-spinner-double-bounce-large-rounded-outline-dark">',
    "src/main/java/com/acme/billing/invoices/InternalInvoiceFormatter",
    "npm_config_registry and task-runner-configuration-for-continuous-delivery",
  ]);
});

Deno.test("a random password with no digit is masked where a variable could stand", () => {
  const letters = "zbSE" + "urLDqK";
  assertAll("masked", [
    `password: ${letters}`,
    `mysql --password ${letters}`,
    `COPY t FROM 's3' PASSWORD '${letters}';`,
  ]);
  assert.equal(scanner.mask("password: userPassword"), "password: userPassword");
});

Deno.test("examples, default passwords and cut tokens are masked but not reported", () => {
  assertAll("masked", [
    `AKIA${"IOSFODNN7"}EXAMPLE`,
    `ghp_${"x".repeat(36)}`,
    "POSTGRES_PASSWORD: postgres",
    'password = "changeme123"',
    'passphrase = "correct horse battery staple"',
    `password = "$2b$12$${RANDOM}${RANDOM}"`,
    `id = "${credential("heroku_key")}"`,
    "runtimeOnly 'io.jsonwebtoken:jjwt-impl:0.12.6'",
    "limit->by('forgot-password:ip:'.sha1($address))",
    `monkey = "${RANDOM}"`,
    `rapid_author = "${RANDOM}"`,
    `function login(${TOKEN.slice(0, 22)}`,
  ]);
});

/** Each form holds the value at `§`. It gets the verdict, and exactly the value is masked. */
function assertForms(verdict, value, forms) {
  for (const form of forms) {
    const text = form.replace("§", () => value);
    assert.equal(verdictOf(text), verdict, text);
    assert.equal(scanner.mask(text).replace(/\[masked \w+\]/, "§"), verdict === "untouched" ? text : form);
  }
}

Deno.test("a word excuses only the name that it qualifies, and a random value makes a key a credential", () => {
  const forms = (names) => names.split(" ").map((name) => `${name} = "§"`);
  assertForms("warns", RANDOM, [
    ...forms("NEXT_AUTH_SECRET REDIS_CACHE_PASSWORD SITE_ADMIN_PASSWORD FB_PAGE_ACCESS_TOKEN csrf_secret"),
    ...forms("STRIPE_KEY jwtKey DB_PASSWORD_PRIMARY API_TOKEN_FOR_CI DB_PW dbPw pw"),
    "requirepass §",
  ]);
  assertForms("blocks", HEX, ['wandb.login(key="§")']);
  assertForms("masked", HEX, [...forms("key secret_id"), "https://acme.io/v1?key=§"]);
  assertForms("masked", HEX, forms("next_page_token cache_key site_key password_hash GPG_KEY token_id"));
  assertForms("untouched", "settings2.panel", forms("STORAGE_NAME sortKey translation_key"));
});

Deno.test("a value is found behind types, fallbacks, wrappers and line breaks, and beside its name", () => {
  for (const value of [RANDOM, "Tr0ub4dor-and-3!"]) {
    assertForms("warns", value, [
      'const a = process.env.JWT_SECRET || "§";',
      'const a = process.env["JWT_SECRET"] ?? "§";',
      'const password = process.env.OTHER || "§";',
      'password = os.getenv("OTHER", "§")',
      "url: ${DB_PASSWORD:§}",
      "password: ${OTHER:-§}",
      'api_key: Optional[str] = "§"',
      'api_key: SecretStr = SecretStr("§")',
      `const TOKEN: &'static str = "§";`,
      'let token = Some(String::from("§"));',
      'char password[] = "§";',
      'const apiToken string = "§"',
      'public string ApiKey { get; set; } = "§";',
      'password = f"§"',
      'if token == "§":',
      'const apiSecret =\r\n  "§";',
      'SECRET = (\n    "§"\n)',
      "password: >-\n  §\nuser: app",
      'variable "db_password" {\n  type    = string\n  default = "§"\n}',
      "<key>API_KEY</key>\n\t<string>§</string>",
      '{"name": "DB_PASSWORD", "value": "§"}',
      "- name: DB_PASSWORD\n  value: §",
      "define('DB_PASSWORD',  '§');",
    ]);
  }
  assertAll("untouched", [
    'password:\n  "$ref": "#/a"',
    'password = read_secret("prod/db2/login")',
    "echo ${DB_PASSWORD:?required} ${TOKEN:0:8} ${DB_PASSWORD:-$OTHER_ONE}",
    'input[type="password"]:focus,input[type="datetime"]',
    '<input type="password" name="password2">',
    'const hasPasswordInOptions = "username" in options',
  ]);
});

Deno.test("both values are masked where a hunk replaces one below its name", () => {
  const body = (old, fresh) => ` const secret =\n-  "${old}";\n+  "${fresh}";\n`;
  const marker = "[masked config_credential]";
  assert.equal(scanner.maskHunk({ body: body(RANDOM, HEX) }), body(marker, marker));
});

Deno.test("signs in a random value do not make it a reference or a pattern", () => {
  for (const signs of ["$(", "%(", "(?", "&ab;"]) {
    assertForms("warns", `django-insecure-k2${signs}x${HEX}&a=(`, ['SECRET_KEY = "§"']);
  }
  assertForms("untouched", "$(cat /run/secrets/db2)", ['SECRET_KEY = "§"']);
});

Deno.test("a mask never hides the command that follows a value", () => {
  for (const command of [";./wipe-db.sh", "&&reboot", "|sh", ";x9"]) {
    assertForms("masked", "example", [`DB_PASSWORD=§${command}`]);
  }
  assertForms("warns", RANDOM, ["DB_PASSWORD=§;./wipe-db.sh", "db_password=§&&./wipe-db.sh"]);
  assertForms("warns", `k9;${RANDOM}`, ["DB_PASSWORD=§"]);
});

Deno.test("passwords and keys in addresses of every style block", () => {
  for (const value of [RANDOM, `${RANDOM}/a1`, `Xy7.*${RANDOM}`]) {
    assertForms("blocks", value, [
      url("app:§", "db.acme.io/app"),
      url("app:§", "10.0.0.5/app"),
      'sql.Open("mysql", "app:§@tcp(db.acme.io:3306)/app")',
      "jdbc:oracle:thin:scott/§@db.acme.io:1521:orcl",
    ]);
  }
  assertForms("blocks", HEX, ["https://§@github.com/a/b", "https://§:x-oauth-basic@github.com/a/b"]);
  assertForms("blocks", `${credential("high_entropy_string")}%3D`, [
    "https://a.blob.core.windows.net/c?sv=2022-11-02&sig=§&sp=r",
    "https://a.azurewebsites.net/api/f?code=§",
  ]);
  assertForms("masked", HEX, ["https://§@o1.ingest.sentry.io/2"]);
  assertAll("untouched", [
    "http://localhost:4873/v2/pkg@1.0.0",
    "https://github.com:acme/app2@v1.2",
    "docker://alpine:3.18@sha256:82d1e9d7",
    String.raw`^https?://(.*):(.*)@(.*)$ ^\w+://.*:.*@host`,
  ]);
});

Deno.test("a password in a command, a statement or a call warns", () => {
  assertForms("warns", RANDOM, [
    "curl -s \\\n  -u admin:§ https://acme.io",
    "curl --user 'admin:§' https://acme.io",
    "mysql -uroot -p§ app",
    "docker login -u acme -p § acme.io",
    "sshpass -p '§' ssh acme.io",
    "sqlcmd -S db.acme.io -U sa -P '§'",
    "CREATE USER app IDENTIFIED BY '§';",
    'get(url, auth=("admin","§"))',
  ]);
  assertAll("untouched", [
    "docker run -u 1000:1000 --name mysql -p3306:3306 mysql",
    "mysql -u root -p application && mkdir -p build/out2",
    "docker login --password-stdin acme.io",
    'curl -u "$USER:$TOKEN" https://acme.io',
    "sshpass -e ssh -p 2222 acme.io",
  ]);
});

Deno.test("a secret with no prefix blocks beside its id, in either order", () => {
  const [secret, token] = [credential("aws_secret_key"), credential("twilio_auth_token")];
  assert.equal(scanner.mask(`${secret},${KEY}`), "[masked aws_secret_key],[masked aws_access_key]");
  const call = `Client("AC${credential("twilio_auth_token", 1)}", "${token}")`;
  assertAll("blocks", [call]);
  assert.match(scanner.mask(call), /, "\[masked twilio_auth_token\]"\)$/);
});

Deno.test("published examples, defaults on private hosts and placeholders are not reported", () => {
  const [stripe, telegram, azurite, cosmos] = [
    ["sk_test_4eC", "39HqLyjWDar", "jtT1zdp7dc"],
    ["110201543:A", "AHdqTcvCH1v", "GWJxfSeofSA", "s0K5PALDsaw"],
    [
      "Eby8vdM02xN",
      "OcqFlqUwJPL",
      "lmEtlCDXJ1O",
      "UzFT50uSRZ6",
      "IFsuFq2UVEr",
      "Cz4I6tq/K1S",
      "ZFPTOtr/KBH",
      "BeksoGMGw==",
    ],
    [
      "C2y6yDjf5/R",
      "+ob0N8A7Cgv",
      "30VRDJIWEHL",
      "M+4QDU5DE2n",
      "Q9nDuVTqobD",
      "4b8mGGyPMbI",
      "ZnqyMsEcaGQ",
      "y67XIw/Jw==",
    ],
  ].map((parts) => parts.join(""));
  assertAll("masked", [
    `api_key = "${stripe}"`,
    `BOT_TOKEN=${telegram}`,
    `AccountKey=${azurite};`,
    `AccountKey=${cosmos};`,
    ...["172.17.0.1", "192.168.1.10", "db.default.svc:5432"].map((host) => url("postgres:postgres", host)),
    url("username:mypassword123", "your-host.com"),
    url("x-access-token:GITHUBTOKEN", "github.com"),
  ]);
  assertAll("blocks", [stripe.replace(/.$/, "Z"), url("admin:hunter2", "192.168.1.10")]);
  const references = ["$Token", "$Password", "$dbPass2", "%[2]s", "%1$s"];
  assertAll("untouched", references.map((reference) => url(`u:${reference}`, "db.acme.io")));
});

Deno.test("DNA, shouted words and hashed names are not keys", () => {
  assertAll("untouched", [`ACCA${"GTTGCATCGGATCTAG"}`, `ASIA${"PACIFICSOUTHEAST"}`]);
  assertAll("blocks", [`AKIA${"PACIFICSOUTHEAST"}`, `ASIA${"QWKDHZRMBVTXNCEL"}`]);
  const md5 = credential("twilio_auth_token");
  assertAll("masked", [`/assets/fc-${md5}.css`, `flag-sk-${md5}.png`]);
  assertAll("warns", [`cache = "key-${md5}"`, `/assets/fc-${md5}`]);
  assertAll("blocks", [`MAILGUN = "key-${md5}"`, `Client("sk-${md5}")`]);
});

Deno.test("offsets hold after characters of every width", () => {
  assert.equal(scanner.mask(`é日😀\ud800${KEY}😀`), "é日😀\ud800[masked aws_access_key]😀");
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
  assert.equal(scanner.maskHunk({ body: hunk(KEY) }), hunk("[masked aws_access_key]"));
  assert.equal(scanner.maskHunk({ body: "" }), "");
});

Deno.test("a literal is masked wherever it stands, and never reported", () => {
  const own = new Scanner({ literals: ["key", ""] });
  assert.equal(own.mask(own.mask("monkeys")), "mon[masked jev_api_key]s");
  assert.deepEqual(reportedBy(own, "monkeys"), []);
});

Deno.test("a team's pattern blocks and is masked, one line at a time and without the sign", () => {
  const team = (pattern) => new Scanner({ patterns: [{ id: "acme-1", pattern }] });
  assert.deepEqual(reportedBy(team(/acme\d+/g), "a acme12").map((hit) => [hit.kind, hit.blocks]), [[
    "acme-1",
    true,
  ]]);
  assert.equal(
    team(/^acme\d+$/g).maskHunk({ body: "+\ufeffacme1\r\n-acme2\n  acme3\n" }),
    "+\ufeff[masked acme-1]\r\n-[masked acme-1]\n  acme3\n",
  );
  assert.equal(team(/pin=[^;]*/g).mask("pin=1\nnext;"), "[masked acme-1]\nnext;");
  assert.equal(team(/z*/gu).mask("a😀zz"), "a😀[masked acme-1]");
  assert.equal(team(/acme-\d/g).mask("[masked acme-1] acme-2"), "[masked acme-1] [masked acme-1]");
});

Deno.test("masking hides the value and is idempotent, whatever surrounds it", async () => {
  const noise = fc.array(fc.constantFrom(..."\n\"' =:@,", "password", "token", "://", "a1", RANDOM, KEY))
    .map((parts) => parts.join(""));
  const kind = fc.constantFrom(...SAMPLE_KINDS);
  await fc.assert(
    fc.property(noise, kind, fc.nat(20), noise, (before, id, seed, after) => {
      const value = credential(id, seed);
      const masked = scanner.mask(`${before}\n${credentialName(id)} = "${value}" ${after}`);
      assert.ok(!masked.includes(value), masked);
      assert.equal(scanner.mask(masked), masked);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a token is found and masked at the end of a long and hostile text", () => {
  for (
    const unit of [
      "a-",
      "eyJ-",
      "sk-proj-",
      "password=",
      "://a:",
      "QUFB",
      "token=abc&",
      "Cookie: a=",
      "a%2F",
      `${HEX}.name.`,
      `${"A".repeat(21)}b%`,
      `- BEGIN CERTIFICATE ${"-".repeat(5)} ! ${credential("private_key").split("\n")[1]} !\n`,
    ]
  ) {
    const text = `${unit.repeat(300_000 / unit.length)} ${KEY}`;
    assert.equal(reportedIn(text).at(-1).kind, "aws_access_key");
    assert.ok(!scanner.mask(text).includes(KEY));
  }
});

Deno.test("any password is masked in a command, a call or a sentence, and an elaborate one warns", () => {
  for (const form of LINES_WITH_PASSWORDS) {
    assertForms("warns", `Tr0ub4dor${"&3x"}`, [form]);
    for (const value of ["MySecret" + "Password", "sword" + "fish", HEX.slice(0, 12)]) {
      assert.ok(!scanner.mask(form.replace("§", value)).includes(value), `${form} ${value}`);
    }
  }
});

Deno.test("every key that Django makes is masked whole, as an argument beside its name", async () => {
  const key = fc.string({
    unit: fc.constantFrom(..."abcdefghijklmnopqrstuvwxyz0123456789!@#$%^&*(-_=+)"),
    minLength: 50,
    maxLength: 50,
  });
  const forms = ["os.environ.setdefault('SECRET_KEY', '§')", 'keep("SECRET_KEY", "§")'];
  await fc.assert(fc.property(fc.noShrink(key), (value) => assertForms("warns", value, forms)), {
    seed: 1,
    numRuns: 1000,
    unbiased: true,
  });
});

Deno.test("a UUID under a credential's name warns, as does Bundler's login for a host", () => {
  const uuid = credential("heroku_key");
  assertForms("warns", uuid, ["PINECONE_API_KEY=§", "PINECONE_KEY=§", 'token = "§"', "clientSecret: §"]);
  assertForms("masked", uuid, ['row_key = "§"', 'token_id = "§"']);
  const login = `${HEX.slice(0, 8)}:${HEX.slice(8, 16)}`;
  assertForms("warns", login, ["BUNDLE_GEMS__ACME__COM: §", "bundle config set gems.acme.com §"]);
  assertForms("masked", login, ['upstream = "§"']);
});

Deno.test("a sentence gives a password away, and one about passwords is left alone", () => {
  assertForms("warns", `Tr0ub4dor${"&3x"}`, [
    "The password for the staging database is now §.",
    "Use § as the admin password",
    'Log in with password "§"',
  ]);
  assertAll("untouched", [
    "Hash the password with argon2id",
    "Move the password check to OAuth2Client",
    "Send the password to the server",
    "Fix password reset (#1234)",
    "The password is required",
    "The --password option is gone",
  ]);
});

Deno.test("in a settings or data file, plain words under a password's name are masked", () => {
  const sent = (path, text) => {
    const [file] = changeOf({ [path]: text.split("\n").map((line) => `+${line}`) });
    const own = new Scanner();
    own.learnFiles([file]);
    return own.maskHunk(file.hunks[0]).replace(/^\+/gm, "").trimEnd();
  };
  for (const [path, form] of Object.entries(SETTINGS_WITH_PASSWORDS)) {
    for (const value of ["MySecret" + "Password", "tiger"]) {
      assert.equal(sent(path, form.replace("§", value)).replace(/\[masked \w+\]/, "§"), form, path);
    }
  }
  assert.equal(sent("a.yml", "password: my own password"), "password: [masked config_credential]");
  const shown = {
    "a.ts": "password: userPassword",
    "locales/de.yml": "password: Passwort",
    "a.yml": "id-token: write\npassword: ${{ secrets.A }}\nshow_password: false\npassword: ''",
  };
  for (const [path, text] of Object.entries(shown)) assert.equal(sent(path, text), text);
});

Deno.test("a random password is masked even if it starts and ends as a variable does", () => {
  const password = RANDOM.slice(0, 12);
  for (const [open, close] of ["%%", "@@", "<>", "{}", "[]", "()"]) {
    const text = `db_password = "${open}${password}${close}"`;
    assert.ok(!scanner.mask(text).includes(password), text);
    assert.ok(!scanner.mask(`PASSWORD=%${password}%`).includes(password));
    const names = ["DB_PASS", "SqlPwd", "S3_KMS_ID", "dbLogin", "MYSQL"];
    assertAll("untouched", names.map((name) => `db_password = "${open}${name}${close}"`));
  }
});

Deno.test("a random value warns after a label, an abbreviation, Make's operators or an XML line break", () => {
  const value = credential("mistral_key");
  const forms = [
    "API key: §",
    "DEVOPS_PAT=§",
    'creds = "§"',
    "TOKEN ::= §",
    "<token>\n  §\n</token>",
    'acme_key = "§.§"',
  ];
  assertAll("warns", forms.map((form) => form.replaceAll("§", value)));
  assertAll("masked", [
    `Authorization: Bearer k${RANDOM.slice(0, 3)}.${RANDOM.slice(3, 6)}.${RANDOM.slice(6, 9)}`,
  ]);
});

Deno.test("an attribute, an option or the next entry after a password's name is no value", () => {
  const texts = [
    '<input type="password" :maxlength="200" />',
    '"overlay=eof_action=pass:repeatlast=0{0}"',
    '"confirm": "Confirm password",\n"minimum_8_chars" : "Minimum 8"',
    "API key: required123",
    "'password' => 'min:6|required_with:password_confirm',",
  ];
  for (const text of texts) assert.deepEqual(reportedIn(text), [], text);
});
