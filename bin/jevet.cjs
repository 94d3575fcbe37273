#!/usr/bin/env node
// The npm package's executable: runs the built CLI on the Deno that was installed with it.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { join } = require("node:path");
const process = require("node:process");

// The judged repository's own configuration is never read, and nothing is installed there.
const FLAGS = ["--allow-all", "--no-config", "--no-lock", "--node-modules-dir=manual"];

function findDeno() {
  try {
    // This finds the binary even where npm skipped the package's install script.
    return require("deno/install_api.cjs").runInstall();
  } catch {
    return "deno";
  }
}

const program = join(__dirname, "..", "dist", "jevet.js");
const child = spawn(findDeno(), ["run", ...FLAGS, program, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" },
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
child.on("error", (error) => {
  console.error(
    `jevet: cannot start Deno (${error.code}): reinstall jevet with its optional dependencies, or put deno on the PATH`,
  );
  process.exit(2);
});
