// What a tool call tells about a run of the tests, the build, the lint or the type check. Whatever is not known to be
// something else may have run them, so an unknown script or tool never leads to a finding.
import { alternatives } from "../../alternatives.ts";
import { baseName, wordSet } from "../../change/kinds.ts";
import type { ToolCall } from "../transcripts/transcript.ts";
import type { RunKind } from "./claims.ts";

/** `perhaps`: it may have run them, or it ran them and did not fail as far as is known. */
export type RunEvidence = "none" | "perhaps" | "failed";

const TASK = String
  .raw`(?:npm|pnpm|yarn|bun|deno|cargo|go|dotnet|swift|mix|make|just|rake|mvnw?|gradlew?|bazel|flutter|dart|zig|composer)(?: -\S+)*(?: run| task)?(?: -\S+)* `;
const runnerPattern = (tasks: string, programs: string) =>
  RegExp(`^(?:${TASK}(?:${tasks})|${programs})(?![\\w-])`);

const RUNNERS: Record<RunKind, RegExp> = {
  tests: runnerPattern(
    "test|t|nextest|spec",
    "pytest|unittest|jest|vitest|mocha|ava|rspec|phpunit|ctest|tox|node --test|(?:playwright|rails|manage.py) test",
  ),
  build: runnerPattern("build|compile|assemble", "(?:vite|next) build"),
  lint: runnerPattern("lint|clippy|vet", "eslint|ruff|flake8|pylint|golangci-lint|rubocop|biome|shellcheck"),
  types: runnerPattern("type-?check", "tsc|mypy|pyright"),
};

/** Running the tests often builds first, a build checks types, and people may call a type check a build or a lint. */
const MAY_ALSO_RUN: Record<RunKind, RunKind[]> = {
  tests: ["build", "types"],
  build: ["types"],
  lint: ["types"],
  types: ["build", "lint"],
};

const PLAIN_PROGRAMS = wordSet(
  `cd ls cat head tail grep rg sed awk echo printf git rm mv cp mkdir touch chmod pwd
  wc sort uniq cut tr tee diff true false sleep which tree export set jq nl stat apply_patch patch prettier gofmt black`,
);
const PLAIN_COMMANDS = /^(?:(?:npm|pnpm|yarn|pip3?|uv) (?:install|i|ci|add)(?: |$)|find (?!.*-exec))/;
const PLAIN_TOOL_NAME = alternatives(
  // They write files.
  /(?:multi|notebook)?edit|write(?:_file|_todos)?|create|replace|apply_patch/,
  // They read files.
  /read(?:_file|_many_files)?|view(?:_image)?|glob|grep(?:_search)?|list(?:_directory)?/,
  // They plan, search or change the mode.
  /todo\w+|task(?:create|update|list)|toolsearch|web_?search|update_(?:plan|topic)/,
  /report_intent|(?:enter|exit)(?:worktree|planmode)/,
);
const PLAIN_TOOLS = RegExp(`^(?:${PLAIN_TOOL_NAME})$`, "i");
const EDITING_TOOLS = /edit|write|create|replace|patch/i;
const WRAPPERS =
  /^(?:(?:\w+=\S*|time|env|timeout \S+|npx(?: -\S+)*|bunx|(?:uv|poetry|pipenv) run|(?:bundle|pnpm) exec|\S*python[\d.]*(?: -m)?) )*(?:\S*\/)?/;
const WRITES =
  /\b(?:sed|perl) (?:-\w+ )*-\w*i|(?<![\d&=-])>(?! ?(?:&|\/dev\/|\/tmp\/))|\b(?:rm|apply_patch)\b/;

const FAILURE_SUMMARY =
  /^[\s=]*(?:Tests?:? +)?(?:\d+ \w+, )*[1-9]\d* (?:failed|failing)\b|^(?:#|ℹ) fail [1-9]|^(?:--- )?FAIL\b|^FAILED\b|^test result: FAILED|^\d+ (?:examples|runs|tests),.* [1-9]\d* failures?/m;
const SUCCESS_SUMMARY = /\b\d+ (?:tests? )?pass(?:ed|ing)\b|^(?:#|ℹ) pass \d|^ok\s|\.{3}Passed$/m;
/** A run's summary comes last. */
const SUMMARY_CHARACTERS = 2_000;

export function evidenceOf(call: ToolCall, kind: RunKind): RunEvidence {
  const summary = String(call.output ?? "").slice(-SUMMARY_CHARACTERS);
  // A git hook may have run them, or the agent may be reading the log of a run.
  const byOutput = SUCCESS_SUMMARY.test(summary) && !EDITING_TOOLS.test(call.tool) ? "perhaps" : "none";
  const { command } = call.input;
  if (PLAIN_TOOLS.test(call.tool)) return byOutput;
  if (typeof command !== "string") return "perhaps";
  const parts = simpleCommands(command);
  const candidates = parts.filter((part) => mayRun(part, kind));
  if (candidates.length === 0) return parts.every(runsNoCheck) ? byOutput : "none";
  if (candidates.length > 1 || !RUNNERS[kind].test(candidates[0]!)) return "perhaps";
  // The exit code is that of the last part, and after a pipe only the output tells.
  const isLast = parts.at(-1) === candidates[0];
  const hasFailed = isLast ? call.hasFailed : kind === "tests" && FAILURE_SUMMARY.test(summary);
  return hasFailed ? "failed" : "perhaps";
}

/** Whether the call wrote to a file with one of these names. */
export function editsAnyOf({ tool, input, hasFailed }: ToolCall, names: ReadonlySet<string>): boolean {
  const { command, file_path, filePath, path, patch, patchText } = input;
  const text = [command, patch, patchText].filter((it) => typeof it === "string").join("\n");
  const patched = text.match(/(?<=^\*{3} \w+ File: ).*/gm) ?? [];
  const named = EDITING_TOOLS.test(tool) ? [file_path, filePath, path] : [];
  const writing = typeof command === "string"
    ? simpleCommands(command).filter((part) => WRITES.test(part))
    : [];
  const written = writing.map((part) => part.split(/[ >]/).at(-1));
  return !hasFailed &&
    [...patched, ...named, ...written].some((it) => names.has(baseName(String(it).replaceAll("\\", "/"))));
}

function mayRun(part: string, kind: RunKind): boolean {
  if (runsNoCheck(part)) return false;
  const known = (Object.keys(RUNNERS) as RunKind[]).find((each) => RUNNERS[each].test(part));
  // One task may be named after another, as in `make build test`, and Gradle's build runs everything.
  const hasMoreTasks = /^(?:make|just|rake|mvnw?|gradlew?) /.test(part);
  return !known || known === kind || hasMoreTasks || MAY_ALSO_RUN[known].includes(kind);
}

function runsNoCheck(part: string): boolean {
  return PLAIN_PROGRAMS.has(part.split(" ", 1)[0]!) || PLAIN_COMMANDS.test(part);
}

/** The simple commands of a shell line, each from its program's name on, without here-documents and quoted text. */
function simpleCommands(command: string): string[] {
  return command
    .replace(/<<-? ?(['"]?)(\w+)\1(.*)\n[^]*?(?:^[ \t]*\2$|(?![^]))/gm, "$3")
    .replace(
      /'[^']*'|"(?:[^"\\]|\\.)*"/g,
      (quoted) => /^.[\w./-]+.$/.test(quoted) ? quoted.slice(1, -1) : "_",
    )
    .replace(/\\\n|\d?>&\d/g, " ")
    .split(/[;&|\n()`]+/)
    .map((part) => part.trim().replace(/\s+/g, " ").replace(WRAPPERS, ""))
    .filter((part) => part && !part.startsWith("#"));
}
