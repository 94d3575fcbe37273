// Joins the bundler's chunks into one file. Each becomes a function, so a command pays only for those that it loads.
import { type AnyNode, parse, type Program } from "acorn";
import { simple } from "acorn-walk";
import MagicString from "magic-string";

/** One of the ES modules that the bundler wrote. */
export interface Chunk {
  name: string;
  program: Program;
  code: MagicString;
}

export function toChunk(name: string, source: string): Chunk {
  const program = parse(source, { ecmaVersion: "latest", sourceType: "module" });
  return { name, program, code: new MagicString(source) };
}

/** The chunk that a statement or an expression imports. Undefined for a library outside the bundle. */
function importedBy(node: AnyNode, chunks: readonly Chunk[]): Chunk | undefined {
  const source = "source" in node && node.source?.type === "Literal" && node.source.value;
  return chunks.find(({ name }) => source === `./${name}`);
}

/** These chunks, and all that they import statically. */
export function withImports(roots: readonly Chunk[], chunks: readonly Chunk[]): Set<Chunk> {
  const found = new Set(roots);
  for (const { program } of found) {
    for (const statement of program.body) {
      const imported = importedBy(statement, chunks);
      if (imported) found.add(imported);
    }
  }
  return found;
}

/** The entry runs at once. The `eager` chunks are marked for compiling ahead, and the rest are compiled on use. */
export function link(entry: Chunk, chunks: readonly Chunk[], eager: ReadonlySet<Chunk>): string {
  const functions = chunks.map((chunk) => {
    const text = `${chunk === entry ? "async " : ""}function(){${bodyOf(chunk, chunks)}}`;
    return eager.has(chunk) ? `(${text})` : text;
  });
  return `const __loaded=[],__load=(at=>__loaded[at]??=__chunks[at]()),__chunks=[\n${
    functions.join(",\n")
  }\n];
await __load(${chunks.indexOf(entry)});\n`;
}

/** A chunk's code, with calls for its imports and a returned object for its exports. */
function bodyOf({ name, program, code }: Chunk, chunks: readonly Chunk[]): string {
  const textOf = ({ start, end }: AnyNode) => code.original.slice(start, end);
  const load = (chunk: Chunk) => `__load(${chunks.indexOf(chunk)})`;
  const exported: string[] = [];
  simple(program, {
    ImportDeclaration(node) {
      const chunk = importedBy(node, chunks);
      if (!chunk) throw new Error(`${name}: ${textOf(node)} would slow every start; use import() instead`);
      const names = node.specifiers.map((each) =>
        `${"imported" in each ? textOf(each.imported) : "default"}:${each.local.name}`
      );
      code.update(node.start, node.end, `${names.length > 0 ? `const{${names}}=` : ""}${load(chunk)};`);
    },
    ImportExpression(node) {
      const chunk = importedBy(node, chunks);
      if (chunk) code.update(node.start, node.end, `Promise.resolve(${chunks.indexOf(chunk)}).then(__load)`);
    },
    ExportNamedDeclaration(node) {
      exported.push(...node.specifiers.map((each) => `${textOf(each.exported)}:${textOf(each.local)}`));
      code.remove(node.start, node.end);
    },
  });
  return `${code};return{${exported}}`;
}
