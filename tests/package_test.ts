import assert from "assert";
import denoManifest from "../deno.json" with { type: "json" };
import npmManifest from "../package.json" with { type: "json" };
import { EXTERNAL, ROOT } from "../scripts/build.ts";
import { Repo } from "./support/repo.ts";

const read = (path) => Deno.readTextFileSync(`${ROOT}/${path}`);

Deno.test("the manifests and the changelog agree on the version", () => {
  assert.equal(npmManifest.version, denoManifest.version);
  assert.equal(/^## (\S+)/m.exec(read("CHANGELOG.md"))[1], denoManifest.version);
});

Deno.test("one command sets the version, and changes nothing else", async () => {
  const manifests = ["deno.json", "package.json"];
  using repo = new Repo(Object.fromEntries(manifests.map((name) => [name, read(name)])));
  const script = [Deno.execPath(), "run", "-A", "--no-config", `${ROOT}/scripts/release/version.ts`];
  assert.equal((await repo.run([...script, "soon"])).code, 2);
  assert.equal(repo.git("status", "--short"), "");
  await repo.run([...script, "9.8.7-rc.1"]);
  for (const name of manifests) {
    const expected = { ...JSON.parse(read(name)), version: "9.8.7-rc.1" };
    assert.deepEqual(JSON.parse(Deno.readTextFileSync(`${repo.dir}/${name}`)), expected);
  }
});

Deno.test("npm installs what the bundle leaves out, at the versions that were tested", () => {
  const { specifiers } = JSON.parse(read("deno.lock"));
  const locked = EXTERNAL.map((name) => [name, specifiers[denoManifest.imports[name]]]);
  assert.deepEqual(npmManifest.dependencies, Object.fromEntries(locked));
  assert(npmManifest.scripts.prepare.includes(` deno@${npmManifest.optionalDependencies.deno} `));
});

Deno.test("the bundle starts with no import, and does not carry the manifest", () => {
  const bundle = read("dist/jevet.js");
  assert.equal(bundle.match(/(?:\bfrom|\bimport) ?"(?:node:|@)[^"]*"/g), null);
  assert(!bundle.includes(denoManifest.tasks.build));
});
