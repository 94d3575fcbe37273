#!/usr/bin/env node
// The npm package's executable: runs the built CLI on the Deno that was installed with it.
const { spawn } = require("node:child_process");
const { existsSync } = require("node:fs");
const { constants } = require("node:os");
const { join } = require("node:path");
const process = require("node:process");
const { config } = require("../package.json");

// The judged repository's own configuration is never read, and nothing is installed there.
const FLAGS = ["--allow-all", "--no-config", "--no-lock", "--node-modules-dir=manual"];
// lib/setup/v8_flags.ts says why.
const V8_FLAGS = `--v8-flags=${config.v8Flags.join()}`;

function findDeno() {
  try {
    // This finds the binary even where npm skipped the package's install script.
    return require("deno/install_api.cjs").runInstall();
  } catch {
    return "deno";
  }
}

function fail(message) {
  console.error(`jevet: ${message}`);
  process.exit(2);
}

const deno = findDeno();
const program = join(__dirname, "..", "dist", "jevet.js");
// What the user has set for their own Node and Deno programs could stop this one, or load code into it.
const RUNTIME_VARIABLE = /^(?:NODE_(?!EXTRA_CA_CERTS$)|DENO_(?!(?:DIR|CERT|TLS_CA_STORE)$)|OTEL_DENO)/i;
for (const name of Object.keys(process.env)) if (RUNTIME_VARIABLE.test(name)) delete process.env[name];
process.env.DENO_NO_UPDATE_CHECK = "1";

if (!existsSync(program)) {
  console.error("jevet: building once, since npm ran no install script");
  try {
    require("./build.cjs")(deno, program);
  } catch (error) {
    fail(`cannot build (${error.message}): reinstall jevet with --ignore-scripts=false`);
  }
}

// Ctrl-C reaches Deno from the terminal, and jevet would take a copy for a second one.
process.on("SIGINT", () => {});
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
// The handlers come first, so that no signal can end this process and leave Deno running.
const child = spawn(deno, ["run", ...FLAGS, V8_FLAGS, program, ...process.argv.slice(2)], {
  stdio: "inherit",
});
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
child.on("error", ({ code }) => {
  fail(
    `cannot start Deno (${code}): reinstall jevet with its optional dependencies, or put deno on the PATH`,
  );
});
