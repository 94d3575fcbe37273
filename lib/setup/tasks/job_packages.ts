// Which packages a job builds and tests, judged by its commands. In doubt, none is named.
import { alternatives } from "../../alternatives.ts";
import { pathInFolder, resolvePath } from "../../paths.ts";
import type { FoundCommand } from "../../policy/tasks/commands.ts";
import { isWithin } from "../../workspace/folders.ts";
import { namesMatching } from "../../workspace/names.ts";
import type { Package } from "../../workspace/package.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Commands that steer the script or prepare the machine, and read no source. */
const PREPARES = RegExp(alternatives(
  /^(?:echo|printf|set|exit|true|cd|pushd|popd|mkdir|test|\[+|fi|done|for)(?: |$)/,
  /^(?:rustup|corepack|apt|apt-get|apk|brew|choco|curl|wget|sysctl|prlimit)(?: |$)/,
  /^(?:cargo|cross) (?:\+\S+ )?(?:install|binstall|update|fetch|--version|miri setup)\b/,
  /^go (?:mod download|env|version)\b/,
));
/** Commands that read only what their packages are built from. */
const CARGO_BUILDS = /^(?:build|check|test|nextest|clippy|doc|bench|miri|hack|llvm-cov|wasi)$/;
const GO_BUILDS = /^(?:build|test|vet)$/;

/** The entries for a task's `packages`; undefined if a command may read anything. */
export function packagesBuiltBy(
  commands: readonly FoundCommand[],
  workspace: Workspace,
): string[] | undefined {
  const entries = new Set<string>();
  for (const command of commands.filter(({ words }) => !PREPARES.test(words.join(" ")))) {
    const built = packagesOf(command, workspace);
    if (!built?.length) return undefined;
    for (const entry of built) entries.add(entry);
  }
  if (entries.has("*")) return ["*"];
  const isCovered = (name: string) =>
    [...entries].some((entry) => entry !== name && namesMatching(entry, new Set([name])).length > 0);
  return entries.size > 0 ? [...entries].filter((name) => !isCovered(name)).sort() : undefined;
}

function packagesOf(
  { words: [program, ...args], folder }: FoundCommand,
  workspace: Workspace,
): string[] | undefined {
  if (folder === undefined || args.some((word) => word.includes("../"))) return undefined;
  const holder = workspace.holdersOf(pathInFolder(folder, "any")).find(({ role }) => role === "member");
  const verb = args.find((word) => !/^[+-]/.test(word)) ?? "";
  if (program === "cargo" || program === "cross") {
    return CARGO_BUILDS.test(verb) ? cratesOf(args, holder, workspace) : undefined;
  }
  if (program === "go") return GO_BUILDS.test(verb) ? goPackagesOf(args, folder, workspace) : undefined;
  return holder && holder.tool !== "go" ? [holder.name] : undefined;
}

function cratesOf(
  args: readonly string[],
  holder: Package | undefined,
  { named }: Workspace,
): string[] | undefined {
  const crates = named.filter(({ tool }) => tool === "cargo").map(({ name }) => name);
  const packageFlags = args.join(" ").matchAll(/(?:^| )(?:-p ?|--package[ =])(\S+)/g);
  const chosen = Array.from(packageFlags, ([, name]) => name!);
  if (args.some((word) => word.startsWith("--manifest-path"))) return undefined;
  const isWhole = args.includes("--workspace") || args.includes("--all");
  if (!isWhole && chosen.length > 0 && chosen.every((name) => crates.includes(name))) return chosen;
  if (!isWhole && chosen.length === 0 && holder?.tool === "cargo") return [holder.name];
  return crates.length === named.length ? ["*"] : crates;
}

function goPackagesOf(args: readonly string[], folder: string, { named }: Workspace): string[] | undefined {
  const patterns = args.filter((word) => word.startsWith("."));
  if (args.some((word) => word.includes("$"))) return undefined;
  const entries = patterns.map((pattern) => {
    const start = resolvePath(folder, pattern.replace(/\.\.\.$/, "")) ?? "";
    const below = named.find((pkg) => pkg.tool === "go" && isWithin(start, pkg.folder));
    if (!below) return undefined;
    const depth = below.folder.split("/").filter(Boolean).length - start.split("/").filter(Boolean).length;
    const name = below.name.split("/").slice(0, depth === 0 ? undefined : -depth).join("/");
    if (pattern.endsWith("...")) return name ? `${name}/...` : undefined;
    return depth === 0 ? name : undefined;
  });
  return entries.every((entry) => entry !== undefined) ? entries : undefined;
}
