import { type FileReader, filesAt, filesIn, pathFromRoot, type Repository } from "../git/repository.ts";
import { LIMITS } from "../limits.ts";
import { readInput, readOptionalFile } from "../read.ts";
import { DEFAULT_POLICY, type Policy } from "./policy.ts";
import type { Source } from "./yaml.ts";

/** Where policy lives, from the root. Where two files set one thing, the later wins. */
export const POLICY_FILES: readonly string[] = [
  ".jev/config.yaml",
  ".jev/rules.md",
  ".jevgate.yml",
  ".jev.yml",
  ".jevet.yml",
];

const BOUND = { what: "the policy", limit: LIMITS.policyBytes };

/** The policy files that exist. */
export async function readSources(read: FileReader, names = POLICY_FILES): Promise<Source[]> {
  const texts = await Promise.all(names.map((name) => read(name, BOUND)));
  return names.flatMap((name, index) => texts[index] === undefined ? [] : [{ name, text: texts[index] }]);
}

/** The YAML parser and the schemas load only where there is a file to read. */
export async function toPolicy(sources: readonly Source[]): Promise<Policy> {
  return sources.length > 0 ? (await import("./parse.ts")).parsePolicy(sources) : DEFAULT_POLICY;
}

/** Where to look: a named file, else the base commit, else the work tree. */
export interface PolicyPlace {
  config?: string;
  repository?: Repository;
  base?: string;
}

/** The policy, and what the user should know about where it came from. */
export async function loadPolicy(
  { config, repository, base }: PolicyPlace,
): Promise<{ policy: Policy; notes: string[] }> {
  if (config) return { policy: await toPolicy(await readNamed(config, repository)), notes: [] };
  const root = repository ? repository.root : ".";
  const onDisk = root ? readSources(filesIn(root)) : undefined;
  if (!repository || !base) return { policy: await toPolicy(await onDisk ?? []), notes: [] };

  // A change must not choose its own judge, so nothing about the work tree's copy can fail this.
  const [sources, copies] = await Promise.all([
    readSources(filesAt(repository.git, base)),
    onDisk?.catch(() => undefined),
  ]);
  const textOf = (list: Source[], name: string) =>
    list.find((source) => source.name === name)?.text.replaceAll("\r\n", "\n");
  const notes = POLICY_FILES.filter((name) => copies && textOf(copies, name) !== textOf(sources, name)).map((
    name,
  ) =>
    `the work tree's ${name} differs from the base commit's, which is the one in force; --config reads a file from disk`
  );
  return { policy: await toPolicy(sources), notes };
}

/** JevGuard's rules come with the thresholds that lie beside them. */
async function readNamed(path: string, repository: Repository | undefined): Promise<Source[]> {
  const named = { name: path, text: await readInput(path, BOUND) };
  const beside = /\.md$/i.test(path)
    ? await readSources(readOptionalFile, [path.replace(/[^\\/]*$/, "config.yaml")])
    : [];
  return [named, ...beside].map(({ name, text }) => ({ name: pathFromRoot(repository, name), text }));
}
