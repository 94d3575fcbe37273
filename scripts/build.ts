// Writes the CLI as one file, dist/jevet.js.
import { simple } from "acorn-walk";
import manifest from "../deno.json" with { type: "json" };
import npmManifest from "../package.json" with { type: "json" };
import { writeWhole } from "../lib/store.ts";
import { compileEagerly } from "./build/eager.ts";
import { type Chunk, link, toChunk, withImports } from "./build/link.ts";

export const ROOT = `${import.meta.dirname}/..`;

/** Loaded on use from beside the bundle: one is a native addon, and the other would slow every start. */
export const EXTERNAL = ["@napi-rs/keyring", "@clack/prompts"] as const;

/** What the commit hook imports on use, by file name. Every start loads the compiled code of these and their imports. */
const HOOK = /^(?:commit|commit_hook|hunks|parse|client|cache)-/;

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
  [npmManifest.name]: { dependencies: npmManifest.dependencies },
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

async function build(): Promise<string> {
  const chunks = await split();
  const entry = chunks.find(({ name }) => name === "main.js")!;
  const eager = withImports([entry, ...chunks.filter(({ name }) => HOOK.test(name))], chunks);
  chunks.forEach(trimManifests);
  chunks.forEach(escapePatterns);
  eager.forEach(compileEagerly);
  return link(entry, chunks, eager);
}

if (import.meta.main) {
  writeWhole(`${ROOT}/dist/jevet.js`, await build());
  Deno.chmodSync(`${ROOT}/dist/jevet.js`, 0o644);
}
