// Deno reads a file whole, with all of its compiled code, so what a commit seldom needs lies in other files.
import { type Chunk, ENTRY, withImports } from "./chunk.ts";

/** One file of the built CLI. */
export interface Part {
  file: string;
  /** Whether its functions are compiled ahead, which pays where most of them run. */
  isEager: boolean;
  members: Chunk[];
}

/** A chunk is named after the file that an `import()` names. It goes, with its imports, to the first row that fits. */
const PARTS = [
  {
    file: "jevet.js",
    isEager: true,
    names: `${ENTRY} commit commit_hook hunks find changed_logic new_paths client cache enclosing ` +
      "new_disagreements changed_source yarn go data archives",
  },
  { file: "jevet.yaml.js", isEager: true, names: "yaml_table" },
  { file: "jevet.policy.js", isEager: true, names: "parse" },
  { file: "jevet.debug.js", isEager: true, names: "leftover_findings" },
  { file: "jevet.edits.js", isEager: true, names: "weakened_tests weakened_checks broken_code bundler" },
  {
    file: "jevet.checks.js",
    isEager: false,
    names: "members npm pnpm bun cargo uv poetry composer package_json yaml toml xml json_errors " +
      "announcements local_dependencies home_paths gitignore",
  },
  { file: "jevet.unpack.js", isEager: false, names: "unpack" },
];

const REST = "jevet.rest.js";

/** The files that jevet.js loads from beside itself. */
export const PART_FILES = [...PARTS.slice(1).map(({ file }) => file), REST];

export function toParts(chunks: readonly Chunk[]): Part[] {
  let left = new Set(chunks);
  const parts = PARTS.map(({ names, ...part }) => {
    const members = withImports(names.split(" ").flatMap((name) => chunksNamed(name, chunks)), chunks)
      .intersection(left);
    left = left.difference(members);
    return { ...part, members: [...members] };
  });
  return [...parts, { file: REST, isEager: false, members: [...left] }];
}

function chunksNamed(name: string, chunks: readonly Chunk[]): Chunk[] {
  // Only the entry has no hash in its name, which tells it from a library's own main.js.
  const found = chunks.filter((chunk) => chunk.name.replace(/-\w{8}\.js$/, "") === name);
  if (found.length === 0) throw new Error(`no import() names ${name}.ts: correct scripts/build/parts.ts`);
  return found;
}
