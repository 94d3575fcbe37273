import assert from "assert";
import { VERSION } from "../lib/version.ts";
import { ROOT } from "../scripts/build.ts";
import { assemble } from "../scripts/release/assets.ts";
import { archiveName, nameOf, targetNamed, TARGETS } from "../scripts/release/targets.ts";
import { Repo } from "./support/repo.ts";

const unix = { ignore: Deno.build.os === "windows" };
const encode = (text) => new TextEncoder().encode(text);

/** A machine that has an old jevet, and a server with a release whose binaries print their target. */
async function setUp(script = (target) => `echo jevet ${nameOf(target)}`) {
  const assets = await assemble(
    new Map(TARGETS.map((each) => [each, encode(`#!/bin/sh\n${script(each)}`)])),
    "",
  );
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const path = new URL(url).pathname;
    const asset = assets.get(path.replace("/latest/download/", "").replace(`/download/v${VERSION}/`, ""));
    return new Response(asset, { status: asset ? 200 : 404 });
  });
  const repo = new Repo().write({ "my bin/jevet": "old" });
  const folder = `${repo.dir}/my bin`;
  return {
    assets,
    folder,
    installed: () =>
      Array.from(Deno.readDirSync(folder), ({ name }) => Deno.readTextFileSync(`${folder}/${name}`)),
    install(system, machine, env = {}) {
      const uname = `#!/bin/sh\nif [ "$1" = -s ]; then echo ${system}; else echo ${machine}; fi`;
      Deno.writeTextFileSync(`${repo.dir}/uname`, uname, { mode: 0o755 });
      return repo.run(["sh", `${ROOT}/install.sh`], {
        env: {
          PATH: `${repo.dir}:${repo.env.PATH}`,
          JEVET_RELEASES: `http://127.0.0.1:${server.addr.port}`,
          JEVET_INSTALL_DIR: folder,
          ...env,
        },
      });
    },
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      repo[Symbol.dispose]();
    },
  };
}

Deno.test("the install script picks this machine's archive", unix, async () => {
  await using site = await setUp();
  for (
    const [system, machine, target, version] of [
      ["Linux", "x86_64", "linux_amd64", ""],
      ["Linux", "aarch64", "linux_arm64", VERSION],
      ["Darwin", "x86_64", "darwin_amd64", `v${VERSION}`],
      ["Darwin", "arm64", "darwin_arm64", "latest"],
    ]
  ) {
    const { output } = await site.install(system, machine, { JEVET_VERSION: version });
    assert.equal(output, `Installed jevet ${target} in ${site.folder}\nAdd that folder to your PATH.\n`);
    assert.deepEqual(site.installed(), [`#!/bin/sh\necho jevet ${target}`]);
  }
});

Deno.test("the install script keeps the old jevet whenever it fails", unix, async () => {
  await using site = await setUp(() => "exit 1");
  const refuses = async (message, ...args) => {
    const { code, stderr } = await site.install(...args);
    assert.equal(code, 1);
    assert.match(stderr, message);
    assert.deepEqual(site.installed(), ["old"]);
  };
  await refuses(/does not run here/, "Linux", "x86_64");
  await refuses(/no binary for FreeBSD/, "FreeBSD", "amd64");
  await refuses(/no binary for riscv64/, "Linux", "riscv64");
  await refuses(/cannot download checksums.txt/, "Linux", "x86_64", { JEVET_VERSION: "0.0.0" });
  await refuses(/cannot write to/, "Linux", "x86_64", { JEVET_INSTALL_DIR: `${site.folder}/jevet/below` });
  site.assets.get(archiveName(targetNamed("linux_amd64")))[4] ^= 1;
  await refuses(/does not match its checksum/, "Linux", "x86_64");
  site.assets.set("checksums.txt", encode("<html>Sign in</html>"));
  await refuses(/no archive for linux_amd64/, "Linux", "x86_64");
});
