// The launcher is the only file that holds this machine's paths. Hooks and settings find it through git.
import { folderOf } from "../paths.ts";
import { packageSpecifier } from "../external_packages.ts";
import { exists } from "../store.ts";
import { shellWord } from "../words.ts";
import { displayPath, isExecutable, readText, writeText } from "./files.ts";
import type { Installation } from "./installation.ts";
import type { Step } from "./step.ts";
import { V8_FLAGS } from "./v8_flags.ts";

export const LAUNCHER = "jevet/run";

/** The shell's words for the git directory that linked work trees share. */
export const COMMON_DIR = "$(git rev-parse --git-common-dir 2>/dev/null)";

/** Shell commands that set `$jevet` to this clone's launcher, or else to the one on the PATH. */
export function findJevet(commonDir = COMMON_DIR): string[] {
  return [`jevet="${commonDir}/${LAUNCHER}"`, '[ -x "$jevet" ] || jevet=jevet'];
}

/**
 * Variables that are set for the user's own programs, and that stop Node or Deno, load code into them, or make them
 * write reports. Those for certificates, proxies and Deno's cache are not among them.
 */
const RUNTIME_VARIABLES = [
  "NODE_OPTIONS",
  "NODE_CHANNEL_FD",
  "NODE_DEBUG",
  "NODE_V8_COVERAGE",
  "OPENSSL_CONF",
  "DENO_V8_FLAGS",
  "DENO_COMPAT",
  "DENO_CONDITIONS",
  "DENO_COVERAGE_DIR",
  "DENO_AUDIT_PERMISSIONS",
  "DENO_LOG",
  "DENO_UNSTABLE_CONTROL_SOCK",
  "OTEL_DENO",
];

const UNSET = `unset ${RUNTIME_VARIABLES.join(" ")}`;

/** Runs `$jevet` in a subshell, so that the user's own lines in the same script keep their environment. */
export const runJevet = (words: string) => `(${UNSET}; "$jevet" ${words})`;

export function isOnPath(): boolean {
  const folders = Deno.env.get("PATH")?.split(Deno.build.os === "windows" ? ";" : ":") ?? [];
  return folders.some((folder) =>
    ["jevet", "jevet.exe"].some((name) => exists(`${folder}/${name}`) && isExecutable(`${folder}/${name}`))
  );
}

/** The program and the arguments that start this same jevet, and the files that they need. */
async function fastestRoute(): Promise<{ command: string[]; needs: string[] }> {
  const program = Deno.execPath().replaceAll("\\", "/");
  if (Deno.build.standalone) return { command: [program], needs: [program] };
  const run = [program, "run", "--quiet", "--allow-all", V8_FLAGS];
  if (!Deno.mainModule.startsWith("file:")) {
    return { command: [...run, "--no-config", "--no-lock", Deno.mainModule], needs: [program] };
  }
  const entry = (await import("node:url")).fileURLToPath(Deno.mainModule).replaceAll("\\", "/");
  const isPackage = packageSpecifier("@napi-rs/keyring").includes("/node_modules/");
  // The judged repository's deno.json, package.json and .npmrc must have no say.
  const flags = entry.endsWith(".ts")
    ? ["--config", `${folderOf(entry)}/deno.json`]
    : ["--no-config", "--no-lock", `--node-modules-dir=${isPackage ? "manual" : "none"}`];
  return { command: [...run, ...flags, entry], needs: [program, entry] };
}

async function launcherScript(): Promise<string> {
  const { command, needs } = await fastestRoute();
  return `#!/bin/sh
# Written by jevet init: starts jevet by the fastest route on this machine.
${UNSET}
if ${needs.map((path) => `[ -f ${shellWord(path)} ]`).join(" && ")}; then
  DENO_NO_UPDATE_CHECK=1 ${command.map(shellWord).join(" ")} "$@"
elif command -v jevet >/dev/null 2>&1; then
  jevet "$@"
else
  echo "jevet: jevet is gone, so nothing was checked; install it, then run jevet init" >&2
  exit 1
fi
status=$?
case $status in
  0 | 20) ;;
  *) echo "jevet: could not run (exit code $status), so nothing was checked; run jevet doctor" >&2 ;;
esac
exit $status
`;
}

export async function launcherSteps(install: Installation): Promise<Step[]> {
  const path = `${install.commonDir}/${LAUNCHER}`;
  const name = displayPath(install, path);
  if (install.uninstall) {
    return exists(path)
      ? [{ outcome: "pass", text: `removed ${name}`, apply: () => Deno.removeSync(path) }]
      : [];
  }
  const script = await launcherScript();
  if (readText(path) === script && isExecutable(path)) return [];
  return [{
    outcome: "pass",
    text: `wrote ${name}: it starts jevet on this machine`,
    apply: () => writeText(path, script, 0o755),
  }];
}
