// What a command of a job reads, judged by its words.
import { alternatives } from "../../alternatives.ts";
import { folderOf, pathBelow, pathInFolder, resolvePath } from "../../paths.ts";
import type { FoundCommand } from "../../policy/tasks/commands.ts";
import { ROOT } from "../../policy/tasks/shell_state.ts";
import { isWithin } from "../../workspace/folders.ts";
import { namesMatching } from "../../workspace/names.ts";
import type { Package } from "../../workspace/package.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface CommandInputs {
  /** Entries for a task's `packages`. */
  packages?: string[];
  /** Files and folders, which need not exist. */
  paths?: string[];
}

/** Also takes in the packages that are added after the draft, as a list of names would not. */
export const EVERY_PACKAGE = "*";

/** Commands that steer the script or prepare the machine, and read no source. */
const PREPARES = RegExp(`^(?:${
  alternatives(
    /echo|printf|set|unset|exit|true|false|:|cd|pushd|popd|test|\[+|fi|done|for|which|type|command -v/,
    /mkdir|mktemp|rm|rimraf|touch|chmod|ls|pwd|tee|sleep|date|nproc|uname|df|printenv|ulimit|sysctl|prlimit/,
    /rustup|corepack|apt|apt-get|apk|brew|choco|snap|curl|wget|husky|simple-git-hooks|only-allow/,
    /\S+ (?:--version|-V|-Vv|-vV)$|(?:go|git|docker|openssl) version/,
    /git (?:rev-parse|config|status|diff(?: --exit-code| --quiet)*$)/,
    /(?:cargo|cross) (?:install(?!.* --path)|binstall|update|fetch|generate-lockfile|clean|miri setup)/,
    /go (?:mod download|mod verify|env|clean|install \S+@\S+$)|playwright install(?:-deps)?/,
    /(?:npm|pnpm|yarn) (?:config|cache|store|set)/,
  )
})(?: |$)`);
/** Commands that read the files and folders that they are given. */
const READS_OPERANDS =
  /^(?:cat|cp|mv|head|tail|wc|sed|grep(?!.* -\w*[rR])|tr|cut|sort|jq|diff|tar|unzip)(?: |$)/;
const OUTSIDE_REPOSITORY = /^(?:-|[/~]|\$\{?(?:HOME|RUNNER_\w+|GITHUB_\w+)\b)/;
/** Commands that look for their project in the folders above, or name one of those. */
const LEAVES_FOLDER = /^(?:git|go|cargo|nx|just|task|mise|bazel|changeset|pre-commit)(?: |$)|\.\.(?:\/| |$)/;
/** Compilers, test runners and linters that may read any package, but no document. */
const READS_ALL_CODE = RegExp(`^(?:${
  alternatives(
    /vitest|jest|mocha|ava|node --test|tsc|tsgo|vue-tsc|tsup|tsdown/,
    /gofmt|gofumpt|goimports|golangci-lint|staticcheck|govulncheck|gotestsum|go (?:fmt|get|list|mod|tool cover)/,
    /cargo (?:fmt|tree|metadata|install|udeps|minimal-versions|semver-checks|check-external-types)/,
  )
})(?: |$)`);
/** Commands that read only what their packages are built from. */
const CARGO_BUILDS =
  /^(?:cargo|cross) (?:build|check|test|nextest|clippy|doc|rustdoc|bench|miri|hack|llvm-cov|wasi)(?: |$)/;
const GO_BUILDS = /^go (?:build|install|test|vet)\b/;

/** Undefined if the command may read anything. */
export function inputsOf({ words, folder }: FoundCommand, workspace: Workspace): CommandInputs | undefined {
  const line = words.filter((word) => !word.startsWith("+")).join(" ")
    .replace(/^(?:(?:pnpm|yarn|npm) exec |\S*node_modules\/\.bin\/)/, "")
    .replace(/^go run \S+\/([a-z-]+)@\S+/, "$1");
  const tool = line.replace(/^(?:pnpm|yarn) /, "");
  if (PREPARES.test(line) || /^playwright install/.test(tool)) return {};
  if (CARGO_BUILDS.test(line)) return { packages: cratesOf(words, folder, workspace) ?? [EVERY_PACKAGE] };
  if (GO_BUILDS.test(line)) return { packages: goPackagesOf(words, folder, workspace) ?? [EVERY_PACKAGE] };
  if (folder !== undefined && READS_OPERANDS.test(line) && !line.includes(ROOT)) {
    const paths = words.slice(1).filter((word) => word && !OUTSIDE_REPOSITORY.test(word))
      .flatMap((word) => resolvePath(folder, word.replace(/[^/]*[$*?{[][^]*/, "")) ?? []);
    return paths.includes("") ? undefined : { paths };
  }
  const holder = folder === undefined ? undefined : memberAround(folder, workspace);
  if (holder && !LEAVES_FOLDER.test(tool) && !line.includes(ROOT)) return { paths: [folder!] };
  return READS_ALL_CODE.test(tool) ? { packages: [EVERY_PACKAGE] } : undefined;
}

function memberAround(folder: string, workspace: Workspace): Package | undefined {
  return workspace.holdersOf(pathInFolder(folder, "any")).find(({ role }) => role === "member");
}

/** Undefined if it may be any crate. */
function cratesOf(words: readonly string[], folder: string | undefined, workspace: Workspace) {
  const line = words.join(" ").replace(/ (?:--features|--target|--profile|--test|-F|-j) \S+/g, "");
  if (folder === undefined || / (?:--workspace|--all|\$\S*)(?: |$)/.test(line)) return undefined;
  const chosen = Array.from(line.matchAll(/ (?:-p ?|--package[ =])(\S+)/g), ([, name]) => name!);
  const isCrate = (name: string) => workspace.named.some((pkg) => pkg.tool === "cargo" && pkg.name === name);
  if (chosen.length > 0) return chosen.every(isCrate) ? chosen : undefined;
  const manifest = resolvePath(folder, / --manifest-path[ =](\S+)/.exec(line)?.[1] ?? "Cargo.toml") ?? "";
  const crate = memberAround(folderOf(manifest), workspace);
  // A crate below a member, such as its fuzzer, may depend on any other.
  return crate?.tool === "cargo" && crate.folder === folderOf(manifest) ? [crate.name] : undefined;
}

/** Undefined if it may be any package. */
function goPackagesOf(words: readonly string[], folder: string | undefined, workspace: Workspace) {
  if (folder === undefined || words.some((word) => /^(?:all$|-C|\$)/.test(word))) return undefined;
  const patterns = words.flatMap((word) => word.split(/[=,]/)).filter((word) => /^\.|\//.test(word));
  const names = new Set(workspace.named.map(({ name }) => name));
  const entries = patterns.map((pattern) => {
    if (namesMatching(pattern, names).length > 0) return [pattern];
    const start = resolvePath(folder, pattern.replace(/\.\.\.$/, ""));
    if (start === undefined) return [];
    return pattern.endsWith("...") ? goTreesIn(start, workspace) : goPackageIn(start, workspace);
  });
  // With no package named, Go takes the one in the folder. A path after a flag may be that flag's value.
  const isNamed = words.some((word, at) =>
    patterns.includes(word) && !/^-(?:o|cover\w+)$/.test(words[at - 1]!)
  );
  if (!isNamed) entries.push(goPackageIn(folder, workspace));
  return entries.every((names) => names.length > 0) ? entries.flat() : undefined;
}

function goPackageIn(folder: string, { named }: Workspace): string[] {
  return named.filter((pkg) => pkg.tool === "go" && pkg.folder === folder).map(({ name }) => name);
}

/** Entries that end in `/...` and cover the Go packages at and below a folder, which may be of several modules. */
export function goTreesIn(start: string, { named }: Workspace): string[] {
  const below = named.filter(({ tool, folder }) => tool === "go" && isWithin(start, folder));
  const tops = below.map(({ name, folder }) => {
    const rest = `/${pathBelow(start, folder)}`;
    return name.endsWith(rest) ? name.slice(0, -rest.length) : name;
  });
  return Array.from(new Set(tops), (top) => `${top}/...`);
}
