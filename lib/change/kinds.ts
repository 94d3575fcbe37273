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

/** A set from a list of words. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.replaceAll("\n", " ").split(" ").filter(Boolean));
}

const CODE = wordSet(
  `ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi pyx rb rake go rs java kt kts scala
  groovy cs fs vb php c h cc cpp cxx hh hpp m mm swift dart lua r ex exs erl hrl hs ml mli clj cljs elm jl nim zig
  pl pm sh bash zsh fish ps1 bat cmd sql sol`,
);

/** Whether the path names a program's source, tests included. */
export function isCode(path: string): boolean {
  return CODE.has(extensionOf(path));
}

const PROSE = wordSet("md mdx markdown rst adoc asciidoc txt rdoc textile org pod");
const PROSE_NAME =
  /^(?:readme|changelog|changes|history|news|licen[cs]e|copying|notice|authors|contributing)$/i;
const TEXT_THAT_BUILDS = /(?:^|\/)(?:CMakeLists|[\w-]*(?:requirements|constraints)(?:[^/]*|\/[^/]+))\.txt$/;

/** Whether the path names a file of prose. */
export function isDocs(path: string): boolean {
  return (PROSE.has(extensionOf(path)) && !TEXT_THAT_BUILDS.test(path)) || PROSE_NAME.test(baseName(path));
}

const TEST_FOLDER = /(?:^|[/.])(?:tests?|specs?|__tests__|e2e|testdata|testsuite|[a-z]+[-_]tests?)\//;
const TEST_NAME = /[._-](?:tests?|spec|cy|unittest)\.\w+$|^tests?[_.-]|^conftest\.py$|\.(?:bats|feature|t)$/;
const TEST_CLASS =
  /(?:[a-z\d](?:Tests?|Spec|IT|TestCase|Suite)|^Test[A-Z]\w*)\.(?:java|kts?|scala|groovy|cs|fs|php|swift|mm?|cpp|hs)$/;
const TEST_TARGET = /[a-z](?:UI)?Tests?\//;

/** Whether the path names a test, by the conventions of the common languages. */
export function isTest(path: string): boolean {
  const lower = path.toLowerCase();
  return TEST_FOLDER.test(lower) || TEST_NAME.test(baseName(lower)) ||
    (lower !== path && (TEST_TARGET.test(path) || TEST_CLASS.test(baseName(path))));
}

const LOCKFILES = wordSet(`package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum go.work.sum
  packages.lock.json gradle.lockfile Package.resolved .terraform.lock.hcl pylock.toml`);

export function isLockfile(path: string): boolean {
  return extensionOf(path) === "lock" || LOCKFILES.has(baseName(path));
}

// `build/` and `target/` count only at the root: deeper down they are often ordinary source.
const GENERATED_PATH =
  /^(?:build|target)\/|(?:^|\/)(?:dist|vendor|node_modules|third_party)\/|\.min\.\w+$|\.(?:js|css)\.map$|\.snap$|\.pb\.(?:go|cc|h)$|_pb2(?:_grpc)?\.py$|\.(?:generated|g)\.\w+$/;
const GENERATED_MARK = /^.\W{0,8}(?:Code generated .{0,200}DO NOT EDIT|@generated\b)/m;
const MINIFIED_LINE_LENGTH = 1000;

/** Whether a tool wrote the file: by its path, by a mark on its first lines, or because it is minified. */
export function isGenerated(file: FileChange): boolean {
  if (GENERATED_PATH.test(file.path)) return true;
  const [first] = file.hunks;
  if (first && first.newStart <= 1 && GENERATED_MARK.test(first.body.slice(0, 500))) return true;
  if (file.status !== "added" || !/\.(?:[cm]?js|css|json|svg|html)$/.test(file.path)) return false;
  return (first?.body.length ?? 0) > MINIFIED_LINE_LENGTH * Math.max(file.added, 5);
}

const IMAGES_AND_FONTS = wordSet(
  "png jpg jpeg gif webp avif bmp ico icns tif tiff heic woff woff2 ttf otf eot",
);

export function isImageOrFont(path: string): boolean {
  return IMAGES_AND_FONTS.has(extensionOf(path));
}
