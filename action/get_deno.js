import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { execPath, platform } from "node:process";
import { installerEnvironment, programFolders, scratch } from "./environment.js";

const DENO = platform === "win32" ? "deno.exe" : "deno";

/** The path of the pinned Deno: one that is installed, or else its makers' npm package. */
export function getDeno(root, install) {
  const version = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).optionalDependencies.deno;
  const prefix = join(scratch, `jevet-deno-${version}`);
  const own = join(prefix, "node_modules", "deno", DENO);
  const isPinned = (path) =>
    existsSync(path) &&
    spawnSync(path, ["-V"], { cwd: root, env: installerEnvironment(), encoding: "utf8" }).stdout?.trim() ===
      `deno ${version}`;
  const found = [own, ...programFolders.map((folder) => join(folder, DENO))].find(isPinned);
  if (found) return found;

  const flags = ["--prefix", prefix, "--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"];
  install(`Deno ${version}`, execPath, [findNpm(), "install", ...flags, `deno@${version}`]);
  // Newer npm runs no install script unasked. This one puts the platform's executable in its place.
  install(`Deno ${version}`, execPath, [join(dirname(own), "install.cjs")]);
  return own;
}

/** npm's script, since on Windows its command needs a shell. */
function findNpm() {
  const script = join("node_modules", "npm", "bin", "npm-cli.js");
  const found = [dirname(execPath), ...programFolders]
    .flatMap((folder) => [join(folder, script), join(folder, "..", "lib", script), join(folder, "npm")])
    .filter((path) => existsSync(path)).map((path) => realpathSync(path))
    .find((path) => path.endsWith("npm-cli.js"));
  if (!found) throw new Error("cannot find npm, which installs Deno; run actions/setup-node first");
  return found;
}
