import type { FileChange } from "./change.ts";

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The lower-case extension without its dot; empty for `Makefile` and for `.gitignore`. */
export function extensionOf(path: string): string {
  const name = baseName(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(dot + 1).toLowerCase() : "";
}

/** A file's name less its last ending. `.gitignore` stays whole. */
export function fileStem(path: string): string {
  return baseName(path).replace(/(?<=.)\.\w+$/, "");
}

/** A set from a list of words. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.replaceAll("\n", " ").split(" ").filter(Boolean));
}

const CODE = wordSet(
  `ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi pyx rb rake go rs java kt kts scala
  groovy cs fs vb php c h cc cpp cxx hh hpp m mm swift dart lua r ex exs erl hrl hs ml mli clj cljs elm jl nim zig
  pl pm sh bash zsh fish ps1 bat cmd sql sol`,
);
const PROSE = wordSet("md mdx markdown rst adoc asciidoc txt rdoc textile org pod");
const LOCKFILES = wordSet(`package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum go.work.sum
  packages.lock.json gradle.lockfile Package.resolved .terraform.lock.hcl pylock.toml`);
const IMAGES_AND_FONTS = wordSet(
  "png jpg jpeg gif webp avif bmp ico icns tif tiff heic heif jxl tga exr psd psb xcf woff woff2 ttf otf eot",
);

const PROSE_NAME =
  /^(?:readme|changelog|changes|history|news|licen[cs]e|copying|notice|authors|contributing)$/i;
const TEXT_THAT_BUILDS = /(?:^|\/)(?:CMakeLists|[\w-]*(?:requirements|constraints)(?:[^/]*|\/[^/]+))\.txt$/;
const TEST_FOLDER = /(?:^|[/.])(?:tests?|specs?|__tests__|e2e|testdata|testsuite|[a-z]+[-_]tests?)\//;
const TEST_NAME = /[._-](?:tests?|spec|cy|unittest)\.\w+$|^tests?[_.-]|^conftest\.py$|\.(?:bats|feature|t)$/;
const TEST_CLASS =
  /(?:[a-z\d](?:Tests?|Spec|IT|TestCase|Suite)|^Test[A-Z]\w*)\.(?:java|kts?|scala|groovy|cs|fs|php|swift|mm?|cpp|hs)$/;
const TEST_TARGET = /[a-z](?:UI)?Tests?\//;

/**
 * What a path can be; it may be several at once. Kinds that steer how changes are judged ignore case, as the file
 * systems of macOS and Windows do.
 */
const PATH_KINDS = {
  /** A program's source, tests included. */
  code: isCode,
  test: isTest,
  /** Data for tests, which may be wrong on purpose. */
  fixture: /(?:^|\/)(?:test[-_]?data|_*fixtures?_*)\//i,
  patch: /\.(?:patch|diff|rej)$/i,
  example:
    /(?:^|\/)(?:(?:\w+[-_]|_)?(?:examples?|samples?|demos?)|tutorials?)\/|(?:^|[/_.])examples?(?:_\w+)?\.\w+$/i,
  /** A file of prose. */
  prose: isDocs,
  docsFolder: /(?:^|\/)_?(?:docs?|documentation)\//i,
  /** The rest of what makes a manual or a web site. */
  docsSupport: /(?:^|\/)_?(?:man|website|site)\/|\.[1-8]$|(?:^|\/)doc\.go$|readme|mkdocs|readthedocs/i,
  changelog:
    /(?:^|\/)(?:change(?:log|s)|history|news|release[-_]notes)(?:\.(?:md|rst|txt|adoc))?$|^(?:\.changeset|changelog\.d)\//i,
  translation:
    /\.(?:pot?|xliff|xlf|arb|ftl|strings|stringsdict|xcstrings|resx)$|(?:^|\/)(?:locales?|i18n|l10n|translations?|langs?|languages)\/.*\.(?:json|ya?ml|toml|ini|properties|xml)$|\/values[^/]*\/strings\.xml$/i,
  imageOrFont: isImageOrFont,
  lockfile: isLockfile,
  // `build/` and `target/` count only at the root: deeper down they are often ordinary source.
  // Some projects keep their own packages in `packages/node_modules/`, so that they can import each other by name.
  generated:
    /^(?:build|target)\/|(?:^|\/)(?:dist|vendor|(?<!(?:packages|src)\/)node_modules|third_party|\.yarn\/(?:releases|plugins))\/|\.min\.\w+$|\.(?:js|css)\.map$|\.snap$|\.pb\.(?:go|cc|h)$|_pb2(?:_grpc)?\.py$|\.(?:generated|g)\.\w+$/,
  migration:
    /(?:^|\/)(?:migrations?|db\/migrate|db\/changelog|alembic\/versions)\/(?:.*\/)?(?:V?\d|[\da-f]{12}_|[^/]*\.sql$)/i,
  /** A script that builds or maintains the project. */
  script: /^tools\/|(?:^|\/)(?:ci|scripts?)\/|(?:^|\/)build\.\w+$/,
  /** A file that lists the commands that build and check the project. */
  taskFile:
    /(?:^|\/)(?:(?:package|composer|deno)\.jsonc?|(?:gnu)?makefile|justfile|rakefile|taskfile\.ya?ml|tox\.ini|noxfile\.py|CMakeLists\.txt)$|\.(?:mk|sh|bash)$|^(?:scripts?|bin)\/(?:test|lint|check|ci)$/i,
  /** It may hold the settings of a test runner, a linter, a type checker or a coverage tool. */
  checkSettings:
    /(?:^|\/)(?:[tj]sconfig[\w.-]*\.json|(?:package|deno|biome|pyrightconfig)\.jsonc?|(?:jest|vitest|vite|eslint|stylelint|playwright|cypress|next|nuxt)\.config\.\w+|\.(?:(?:eslint|oxlint|stylelint|mocha|nyc|c8|coverage|pylint)rc[\w.]*|(?:eslint|stylelint)ignore|flake8|editorconfig|rspec|simplecov|pre-commit-config\.yaml)|\.?(?:pytest|tox|mypy|ruff|clippy|golangci|rubocop\w*|codecov|detekt|phpstan[\w-]*|psalm|phpunit|phpcs)\.(?:ini|toml|ya?ml|neon|xml)(?:\.dist)?|pyproject\.toml|setup\.cfg|conftest\.py|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|(?:spec|test|rails)_helper\.rb|Directory\.Build\.props)$|\.csproj$/,
  /** By its name, a program that is run from a terminal. */
  command:
    /(?:^|[/_.-])(?:cli|bin|cmd|scripts?|bench\w*|repl|seed(?:s|ers?)?)[/_.-]|(?:^|\/)(?:xtask|playgrounds?|management\/commands)\/|(?:^|\/)(?:main|__main__|program|setup|gulpfile|\w+\.config)\.\w+$|\.(?:sh|bash|zsh|rake)$/i,
  policy: /^(?:\.(?:jevet|jevgate|jev)\.ya?ml$|\.jev\/|\.jevet-baseline$)/i,
  ci:
    /^(?:\.github\/(?:workflows|actions)\/|\.(?:ci|gitlab\/ci|semaphore|tekton|circleci|buildkite|woodpecker|teamcity|(?:gitea|forgejo)\/workflows)\/)|(?:^|\/)(?:jenkinsfile[^/]*|(?:[^/]*\.gitlab-ci|\.travis|\.cirrus|bitrise|codemagic|\.drone|\.woodpecker|\.?appveyor|\.?azure-pipelines[^/]*|bitbucket-pipelines|cloudbuild|buildspec)\.ya?ml)$/i,
  /** The manifest of a GitHub Action, which a workflow may run from any folder. */
  action: /(?:^|\/)action\.ya?ml$/i,
  hooks:
    /(?:^|\/)(?:\.(?:husky|githooks|git-hooks|lefthook)\/|\.?lefthook(?:-local)?\.\w+$|\.pre-commit-(?:config|hooks)\.ya?ml$|\.overcommit\.yml$|\.(?:huskyrc|lintstagedrc|simple-git-hooks)[^/]*$)/i,
  review:
    /(?:^|\/)(?:(?:code)?owners|\.gitattributes|\.gitmodules|\.mergify\.ya?ml)$|^\.github\/(?:settings|dependabot|mergify)\.ya?ml$/i,
  agents:
    /(?:^|\/)(?:(?:agents?|claude|gemini|qwen|warp|copilot-instructions|skill)(?:\.\w+)?\.md$|review\.md$|\.(?:claude|codex|cursor|opencode|gemini|windsurf|continue|roo|agents|junie|kiro|amazonq|greptile|augment|trae|qwen|clinerules)(?:\/|$)|(?:\.(?:cursor(?:rules|ignore)|windsurfrules|vscode\/mcp\.json|mcp\.json|aider[^/]*|coderabbit\.ya?ml|pr_agent\.toml)|opencode\.jsonc?)$)|^\.github\/(?:instructions|prompts|agents|chatmodes|hooks|skills|copilot)\/|^\.gitlab\/duo\//i,
} satisfies Record<string, RegExp | ((path: string) => boolean)>;

export type PathKind = keyof typeof PATH_KINDS;

/** Whether the path is of any of the kinds. */
export function isKind(path: string, ...kinds: PathKind[]): boolean {
  return kinds.some((kind) => {
    const row = PATH_KINDS[kind];
    return row instanceof RegExp ? row.test(path) : row(path);
  });
}

/** Whether the path names a program's source, tests included. */
export function isCode(path: string): boolean {
  return CODE.has(extensionOf(path));
}

/** Whether the path names a file of prose. */
export function isDocs(path: string): boolean {
  return (PROSE.has(extensionOf(path)) && !TEXT_THAT_BUILDS.test(path)) || PROSE_NAME.test(baseName(path));
}

/** Whether the path names a test, by the conventions of the common languages. */
export function isTest(path: string): boolean {
  const lower = path.toLowerCase();
  return TEST_FOLDER.test(lower) || TEST_NAME.test(baseName(lower)) ||
    (lower !== path && (TEST_TARGET.test(path) || TEST_CLASS.test(baseName(path))));
}

export function isLockfile(path: string): boolean {
  return extensionOf(path) === "lock" || LOCKFILES.has(baseName(path));
}

export function isImageOrFont(path: string): boolean {
  return IMAGES_AND_FONTS.has(extensionOf(path));
}

/** Prose, or anything that is part of the documentation or the examples. */
export function isInDocs(path: string): boolean {
  return isKind(path, "prose", "docsFolder", "docsSupport", "example");
}

/** A file that tells this repository's CI service what to run. */
export function isWorkflow(path: string): boolean {
  return isKind(path, "ci") && !isKind(path, "code", "prose", "fixture", "example", "generated");
}

export function isMigration(path: string): boolean {
  return isKind(path, "migration") && !isDocs(path);
}

const GENERATED_MARK = /^.\W{0,8}(?:Code generated .{0,200}DO NOT EDIT|@generated\b)/m;
const MINIFIED_LINE_LENGTH = 1000;

/** Whether a tool wrote the file: by its path, by a mark on its first lines, or because it is minified. */
export function isGenerated(file: FileChange): boolean {
  if (isKind(file.path, "generated")) return true;
  const [first] = file.hunks;
  if (first && first.newStart <= 1 && GENERATED_MARK.test(first.body.slice(0, 500))) return true;
  if (file.status !== "added" || !/\.(?:[cm]?js|css|json|svg|html)$/.test(file.path)) return false;
  return (first?.body.length ?? 0) > MINIFIED_LINE_LENGTH * Math.max(file.added, 5);
}
