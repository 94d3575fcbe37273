// Only a JavaScript action can set an output for each task, and runners have no Deno, so this starts it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { actionEnvironment, installerEnvironment } from "./environment.js";
import { getDeno } from "./get_deno.js";

// Never the workspace: npm and Deno both read settings from where they start.
const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs a step of the set-up, whose output matters only if it fails. */
function install(what, program, args) {
  const options = { cwd: root, env: installerEnvironment(), encoding: "utf8", timeout: 300_000 };
  const { status, stderr, error } = spawnSync(program, args, options);
  if (status === 0) return;
  process.stderr.write(stderr ?? "");
  throw new Error(
    `cannot install ${what} (${error?.code ?? `exit code ${status}`}); check that npm works here`,
  );
}

try {
  const deno = getDeno(root, install);
  // Unless it is lazy, Deno fetches every locked package, those of the tests and the build too.
  const locked = ["--config", join(root, "deno.json"), "--frozen", "--unstable-npm-lazy-caching"];
  const entry = ["--quiet", ...locked, join(root, "action", "main.ts")];
  install("the Action's libraries", deno, ["cache", ...entry]);
  const child = spawn(deno, ["run", "--allow-all", "--cached-only", ...entry], {
    cwd: root,
    env: actionEnvironment(),
    stdio: "inherit",
  });
  // A cancelled job still completes its Check Run.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, "exit");
  process.exitCode = code ?? 1;
} catch (error) {
  process.stdout.write(`::error title=jevet::${error.message.replace(/[%\r\n]/g, encodeURIComponent)}\n`);
  process.exitCode = 1;
}
