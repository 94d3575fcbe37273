import manifest from "../../deno.json" with { type: "json" };
import npmManifest from "../../package.json" with { type: "json" };
import { JevetError } from "../../lib/errors.ts";
import { V8_FLAGS } from "../../lib/setup/v8_flags.ts";
import { VERSION } from "../../lib/version.ts";
import { EXTERNAL, ROOT } from "../build.ts";
import { PART_FILES } from "../build/parts.ts";
import { run } from "./run.ts";
import { binaryName, nameOf, permissionsFor, type Target } from "./targets.ts";

/** Compiles the built bundle, with the fixtures and the packages that it loads on use, and gives the binary. */
export async function compile(target: Target): Promise<Uint8Array> {
  const isNative = target.triple === Deno.build.target;
  if (Deno.env.has("DENORT_BIN") && !isNative) {
    throw new JevetError(
      `DENORT_BIN cannot be checked for ${nameOf(target)}: unset it, or name this machine with --target`,
    );
  }
  const scratch = Deno.makeTempDirSync({ prefix: "jevet-release-" });
  const binary = `${scratch}/${binaryName(target)}`;
  try {
    // Naming a package adds it to the lockfile, so Deno gets a copy.
    Deno.copyFileSync(`${ROOT}/deno.lock`, `${scratch}/deno.lock`);
    await run(
      [
        Deno.execPath(),
        "compile",
        ...["--no-check", "--config=deno.json", `--lock=${scratch}/deno.lock`, "--exclude-unused-npm"],
        ...embeddedIn(target).map((item) => `--include=${item}`),
        ...permissionsFor(target),
        V8_FLAGS,
        `--target=${target.triple}`,
        `--output=${binary}`,
        "dist/jevet.js",
      ],
      `cannot compile ${nameOf(target)}. deno compile needs its runtime, denort: let it download one, ` +
        "or name one in DENORT_BIN",
    );
    if (isNative) await checkRuns(binary);
    return Deno.readFileSync(binary);
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}

function embeddedIn({ keyring }: Target): string[] {
  const addon = keyring ? [`npm:@napi-rs/${keyring}@${npmManifest.dependencies["@napi-rs/keyring"]}`] : [];
  return [
    "fixtures",
    ...PART_FILES.map((file) => `dist/${file}`),
    ...EXTERNAL.map((name) => manifest.imports[name]),
    ...addon,
  ];
}

/** Deno embeds the program in whatever it is given as a runtime, and reports success. */
async function checkRuns(binary: string): Promise<void> {
  const failure =
    "the compiled binary does not run jevet: its runtime is not this Deno's denort; check DENORT_BIN";
  if ((await run([binary, "--version"], failure)).trim() !== `jevet ${VERSION}`) {
    throw new JevetError(failure);
  }
}
