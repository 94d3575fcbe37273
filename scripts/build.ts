// Writes the CLI to dist: jevet.js, and the parts that it loads on use.
import { simple } from "acorn-walk";
import manifest from "../deno.json" with { type: "json" };
import npmManifest from "../package.json" with { type: "json" };
import { writeWhole } from "../lib/store.ts";
import { compileEagerly } from "./build/eager.ts";
import { type Chunk, toChunk } from "./build/chunk.ts";
import { link } from "./build/link.ts";
import { toParts } from "./build/parts.ts";

export const ROOT = `${import.meta.dirname}/..`;

/** Loaded on use from beside the bundle: one is a native addon, and the other would slow every start. */
export const EXTERNAL = ["@napi-rs/keyring", "@clack/prompts"] as const;

/** The CLI, minified, and split at each `import()`. */
async function split(): Promise<Chunk[]> {
  const folder = Deno.makeTempDirSync({ prefix: "jevet-build-" });
  try {
    const flags = ["--minify", "--code-splitting", ...EXTERNAL.map((name) => `--external=${name}`)];
    const args = ["bundle", "--quiet", ...flags, `--outdir=${folder}`, "main.ts"];
    const { success } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status;
    if (!success) throw new Error("cannot bundle main.ts");
    const names = Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();
    return names.map((name) => toChunk(name, Deno.readTextFileSync(`${folder}/${name}`)));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/** The bundler inlines each manifest whole. This is all that the program reads of them, by package name. */
const MANIFESTS = {
  [manifest.name]: { version: manifest.version },
  [npmManifest.name]: { dependencies: npmManifest.dependencies, config: npmManifest.config },
};

function trimManifests({ program, code }: Chunk): void {
  simple(program, {
    ObjectExpression({ start, end }) {
      for (const [name, kept] of Object.entries(MANIFESTS)) {
        if (code.original.startsWith(`{name:"${name}",version:"${manifest.version}",`, start)) {
          code.update(start, end, JSON.stringify(kept));
        }
      }
    },
  });
}

/** One character beyond ASCII doubles the source's size in memory. The bundler escapes them all but in patterns. */
function escapePatterns({ program, code }: Chunk): void {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  simple(program, {
    Literal({ start, end, regex, raw = "" }) {
      if (regex) code.update(start, end, raw.replace(/[^ -~]/g, escape));
    },
  });
}

/** A library that only asks whether it runs on Node would load Deno's Node layer, so it is told that it does not. */
function hideProcess({ program, code }: Chunk): void {
  simple(program, {
    UnaryExpression({ start, end }) {
      if (code.original.slice(start, end) === "typeof process") code.update(start, end, '"undefined"');
    },
  });
}

async function build(): Promise<Map<string, string>> {
  const chunks = await split();
  const parts = toParts(chunks);
  chunks.forEach(trimManifests);
  chunks.forEach(escapePatterns);
  chunks.forEach(hideProcess);
  for (const { isEager, members } of parts) if (isEager) members.forEach(compileEagerly);
  return link(parts, chunks);
}

if (import.meta.main) {
  // jevet.js comes last, so that it is never there without its parts.
  for (const [file, code] of [...await build()].reverse()) {
    writeWhole(`${ROOT}/dist/${file}`, code);
    Deno.chmodSync(`${ROOT}/dist/${file}`, 0o644);
  }
}
