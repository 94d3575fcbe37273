// Writes the CLI as one file, dist/jevet.js.
import { type AnyNode, parse, type Program } from "acorn";
import { ancestor, simple } from "acorn-walk";
import MagicString from "magic-string";
import manifest from "../deno.json" with { type: "json" };
import npmManifest from "../package.json" with { type: "json" };
import { writeWhole } from "../lib/store.ts";

export const ROOT = `${import.meta.dirname}/..`;

/** Loaded on use from beside the bundle: one is a native addon, and the other would slow every start. */
export const EXTERNAL = ["@napi-rs/keyring", "@clack/prompts"] as const;

/** A minified bundle of an entry point. */
export async function bundle(entry: string): Promise<string> {
  const args = ["bundle", "--quiet", "--minify", entry, ...EXTERNAL.map((name) => `--external=${name}`)];
  const { success, stdout } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stderr: "inherit" })
    .output();
  if (!success) throw new Error(`cannot bundle ${entry}`);
  const source = new TextDecoder().decode(stdout);
  const program = parse(source, { ecmaVersion: "latest", sourceType: "module" });
  const code = new MagicString(source);
  trimManifests(program, code);
  compileEagerly(program, code);
  return code.toString();
}

/** The bundler inlines each manifest whole. This is all that the program reads of them, by package name. */
const MANIFESTS = {
  [manifest.name]: { version: manifest.version },
  [npmManifest.name]: { dependencies: npmManifest.dependencies },
};

function trimManifests(program: Program, code: MagicString): void {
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

/**
 * Puts every function in parentheses, which V8 takes as a hint to compile it at once. Deno's code cache holds only
 * what was compiled before the program ran, so without this each start would compile the same functions again.
 */
function compileEagerly(program: Program, code: MagicString): void {
  ancestor(program, {
    Function(node, _state, ancestors) {
      const parent = ancestors.at(-2) as AnyNode;
      const isMethod = parent.type === "MethodDefinition" ||
        (parent.type === "Property" && (parent.method || parent.kind !== "init"));
      if (node.type !== "FunctionDeclaration") {
        if (!isMethod) code.prependRight(node.start, "(").appendLeft(node.end, ")");
      } else if (parent.type === "Program" && node.id) {
        // A declaration is hoisted and a variable's value is not, so it moves to the top.
        code.prependRight(node.start, `var ${node.id.name}=(`).appendLeft(node.end, ");");
        if (node.start > 0) code.move(node.start, node.end, 0);
      }
    },
  });
}

if (import.meta.main) {
  writeWhole(`${ROOT}/dist/jevet.js`, await bundle("main.ts"));
  Deno.chmodSync(`${ROOT}/dist/jevet.js`, 0o644);
}
