import { pathSet, PROTECTIVE } from "../change/globs.ts";
import { tableAt, textsIn } from "../manifests/manifest.ts";
import { glob, linePattern } from "./schema_types.ts";
import { toRegExp } from "./patterns.ts";
import { DEFAULT_POLICY, type Policy } from "./policy.ts";
import { parseYaml, type TextFile } from "./yaml.ts";

/** The defaults, with whatever the secret scan needs that can still be read from policy files with a mistake. */
export function salvagePolicy(files: readonly TextFile[]): Policy {
  const read = (...path: string[]) =>
    files.filter(({ name }) => !/\.md$/i.test(name))
      .flatMap(({ text }) => readableValues(withPatternsQuoted(text).split(/\r\n?|\n/), path)).flat();
  const patterns = [
    ...read("preflight", "secret_regexes").map((text, index) =>
      [`secret_regexes_${index + 1}`, text] as const
    ),
    ...read("secrets", "patterns").flatMap((named) => Object.entries(tableAt(named))),
  ];
  return {
    ...DEFAULT_POLICY,
    files: files.map(({ name }) => name),
    exclude: pathSet(readableGlobs(read("exclude")), PROTECTIVE),
    commit: { ...DEFAULT_POLICY.commit, exclude: pathSet(readableGlobs(read("commit", "exclude"))) },
    secretPatterns: patterns.flatMap(([id, written]) => {
      const { data } = linePattern.safeParse(written);
      return data ? [{ id, pattern: toRegExp(data, "g") }] : [];
    }),
    allowedSecrets: new Set(textsIn(read("secrets", "allow")).map((id) => id.trim().toLowerCase())),
  };
}

/** YAML refuses a pattern such as `"\w+"`, which was plainly meant as `'\w+'`. */
function withPatternsQuoted(text: string): string {
  return text.replace(
    /(?<=[:,[-][ \t]{0,9})"([^"\n]{1,1000})"/g,
    (quoted, inner: string) =>
      /\\[^\\/bnrt]/.test(inner.replaceAll("\\\\", "")) ? `'${inner.replaceAll("'", "''")}'` : quoted,
  );
}

/** Losing a `!` glob would exclude more than was written, so then nothing is excluded. */
function readableGlobs(written: readonly unknown[]): string[] {
  const lost = written.filter((item) => !glob.safeParse(item).success);
  const kept = written.flatMap((item) => glob.safeParse(item).data ?? []);
  const isWider = lost.some((item) => String(item).includes("!")) ||
    (lost.length > 0 && kept.every((item) => item.startsWith("!")));
  return isWider ? [] : kept;
}

/**
 * The values at a path of keys. Text that does not parse is cut into its entries by indentation, and each is
 * read alone, so that a mistake costs only the entry that holds it.
 */
function readableValues(lines: readonly string[], path: readonly string[]): unknown[] {
  try {
    const { value } = parseYaml({ name: "", text: lines.join("\n") });
    return [path.reduce((parent, key) => tableAt(parent)[key], value) ?? []];
  } catch {
    const entries = entriesOf(lines);
    if (entries.length > 1) return entries.flatMap((entry) => readableValues(entry, path));
    const [first = "", ...below] = entries[0] ?? [];
    // An error stands for the lost entry, so that a list of globs can tell what it lacks.
    if (path.length === 0) return [new Error(first)];
    const key = /^\s*(\w+)\s*:\s*(?:#.*)?$/.exec(first)?.[1];
    return key === path[0] ? readableValues(below, path.slice(1)) : [];
  }
}

/** Groups lines, less comments, under the least indented ones. A list may stand level with its key. */
function entriesOf(lines: readonly string[]): string[][] {
  const written = lines.filter((line) => !/^\s*(?:#|$)/.test(line));
  const margin = written.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  const entries: string[][] = [];
  for (const line of written.map((line) => line.slice(margin))) {
    const entry = entries.at(-1);
    const continues = /^[\s\]}]/.test(line) || (line.startsWith("- ") && !entry?.[0]?.startsWith("- "));
    if (entry && continues) entry.push(line);
    else entries.push([line]);
  }
  return entries;
}
