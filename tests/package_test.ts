import { parse } from "acorn";
import assert from "assert";
import denoManifest from "../deno.json" with { type: "json" };
import npmManifest from "../package.json" with { type: "json" };
import { V8_FLAGS } from "../lib/setup/v8_flags.ts";
import { EXTERNAL, ROOT } from "../scripts/build.ts";
import { PART_FILES } from "../scripts/build/parts.ts";
import { JEVET, Repo } from "./support/repo.ts";
import { npmCommand, script, UNIX } from "./support/setup.ts";

const read = (path) => Deno.readTextFileSync(`${ROOT}/${path}`);

Deno.test("the manifests and the changelog agree on the version", () => {
  assert.equal(npmManifest.version, denoManifest.version);
  assert.equal(/^## (\d\S*)/m.exec(read("CHANGELOG.md"))[1], denoManifest.version);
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

Deno.test("the bundle is ASCII, starts with no import, and does not carry the manifests", () => {
  for (const file of ["jevet.js", ...PART_FILES]) {
    const bundle = read(`dist/${file}`);
    const { body } = parse(bundle, { ecmaVersion: "latest", sourceType: "module" });
    assert.deepEqual(body.flatMap((statement) => statement.source?.value ?? []), []);
    assert.equal(bundle.match(/[^\t\n -~]/g), null);
    assert(!bundle.includes(denoManifest.tasks.build));
    assert(!bundle.includes(npmManifest.scripts.prepare));
  }
});

Deno.test("a plain commit is judged without the bundle's other parts", async () => {
  using repo = new Repo({ "a.js": "export const a = 1;\n" });
  repo.stage({ "a.js": 'import "./b.js";\nexport const a = 2;\n', "b.js": "export const b = 1;\n" });
  repo.write({ "../jevet.js": read("dist/jevet.js") });
  const command = [...JEVET.slice(0, -1), `${repo.scratch}/jevet.js`, "commit", "-"];
  const { output } = await repo.run(command, { stdin: "Raise a to 2, and load b" });
  assert.match(output, /^jevet . clean \(local checks\)[^\n]*\n$/);
});

Deno.test("the launcher passes on arguments, input and the exit code", async () => {
  using repo = new Repo();
  const program =
    "console.log(Deno.args.join('|'), await new Response(Deno.stdin.readable).text()); Deno.exit(20)";
  const { code, stdout } = await repo.run([...npmCommand(repo, program), "a b", "--help", "$HOME"], {
    stdin: "in",
  });
  assert.deepEqual([code, stdout], [20, "a b|--help|$HOME in\n"]);
});

Deno.test("the hook and the npm command tune V8 alike, so that they share compiled code", UNIX, async () => {
  using repo = new Repo();
  await repo.jevet(["init"]);
  const command = npmCommand(repo);
  script(`${repo.scratch}/echo`, '#!/bin/sh\necho "$@"\n');
  repo.write({
    "../package/node_modules/deno/install_api.cjs": `exports.runInstall = () => "${repo.scratch}/echo";`,
  });
  const routes = [(await repo.run(command)).stdout, Deno.readTextFileSync(`${repo.dir}/.git/jevet/run`)];
  for (const route of routes) assert.equal(/--v8-flags=[^\s']+/.exec(route)[0], V8_FLAGS);
});

Deno.test("the launcher passes on a request to stop", { ignore: Deno.build.os === "windows" }, async () => {
  using repo = new Repo();
  const program =
    "Deno.addSignalListener('SIGTERM', () => Deno.exit(7)); console.log(); setTimeout(() => {}, 9000)";
  const child = repo.spawn(npmCommand(repo, program));
  await child.stdout.getReader().read();
  child.kill("SIGTERM");
  assert.equal((await child.status).code, 7);
});
