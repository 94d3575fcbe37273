import assert from "assert";
import { entry, Repo } from "./support/repo.ts";

Deno.test("a password of plain words warns in a file of logins, in the hook and in a scan", async () => {
  const setting = (value: string) => `PORT=5432\nDB_PASSWORD=${value}\n`;
  const reported = {
    ".env": setting("purplemonkeydish"),
    ".env.local": setting("hunter2").replaceAll("\n", "\r\n"),
    ".env.production": setting('"tired walrus lantern"'),
    "config/secrets.yml": "db:\n  password: moonshine\n",
    "credentials": setting("sunshine"),
  };
  const unreported = {
    ".env.example": setting("orangemonkeydish"),
    "settings.ini": setting("yellowmonkeydish"),
    "tests/.env": setting("silvermonkeydish"),
    "default.env": ["postgres", "changeme", "shop_password", "${SHOP}", ""].map(setting).join(""),
    "shop.env": `DB_USER=webshop\n${setting("webshop")}# DB_PASSWORD=greenmonkeydish\n`,
  };
  using repo = new Repo({ "a.txt": "one\n" }).stage({ ...reported, ...unreported });
  const runs = [
    await repo.hook("Add the settings", ["--format", "json"]),
    await repo.jevet(["scan", "--format", "json"]),
  ];
  for (const { json, output } of runs) {
    const { outcome, locations } = entry(json, "secret");
    assert.equal(outcome, "warn");
    assert.deepEqual(
      locations.map(({ path, line }) => `${path}:${line}`).sort(),
      Object.keys(reported).map((path) => `${path}:2`).sort(),
    );
    assert.doesNotMatch(output, /monkey|hunter|walrus|shine/);
  }
});
