// Signs that a missing file is written by a tool, and so is absent on purpose.
import { baseName } from "../../../../change/kinds.ts";
import { folderOf, foldersAbove, joinPath } from "../../../../paths.ts";
import { remembered, type Tree } from "../../../../change/view.ts";
import type { Reference } from "../../../../syntax/imports/references.ts";
import { withEndings } from "./lookup.ts";
import { anyOf, exists, outermostAbsent } from "../tree_queries.ts";

const BUILT_PATH =
  /(?:^|\/)(?:dist|node_modules|bower_components|vendor|overrides|\.next|\.nuxt|\.svelte-kit)\/|(?:^|[/._-])(?:(?:auto|code)?gen|generated|pb2?|grpc|freezed|g)[/._-]|(?:^|\/)(?:ui|moc|qrc)_\w+\.(?:h|cpp)$|\.(?:moc|wasm|node)$/i;
const GENERATED_ENDING = /[._](?:g|gen|generated|freezed|pb2?)\.\w+$/;
/** Files that are copied or compiled into one of the same name. */
const SOURCE =
  /\.(?:in|cmake|template|tm?pl|j2|erb|example|sample|dist|default|proto|[yl]|peg(?:js|gy)|jison|grammar|resi?|ml|elm|ui|blp|so|pyd)(?:\.|$)/;

/** Whether the path's name, or a template beside it, says that a tool or each developer writes the file. */
export async function isBuilt(tree: Tree, path: string, from: string): Promise<boolean> {
  const shared = foldersAbove(from).find((folder) => path.startsWith(`${folder}/`)) ?? "";
  const stem = path.replace(/\.[^/]*$/, "");
  const beside = await tree.list(folderOf(path));
  // Where one `.g.dart` or `_pb2.py` is tracked, the project commits them all.
  const ending = GENERATED_ENDING.exec(path)?.[0];
  if (ending && (await tree.files()).some((entry) => entry.path.endsWith(ending))) return false;
  if (BUILT_PATH.test(path.slice(shared.length))) return true;
  return beside.some(({ path }) => path.startsWith(`${stem}.`) && SOURCE.test(path.slice(stem.length)));
}

const PYTHON_BUILD_FILES =
  "setup.py pyproject.toml requirements*.txt Cargo.toml CMakeLists.txt meson.build Makefile";
const BUILD_FILES =
  `${PYTHON_BUILD_FILES} .mk .cmake build.rs package.json .gradle* .sh justfile .y*ml Dockerfile*`;
/** What stands before the name of a file that a command or a setting writes. */
const WRITES =
  /(?:(?:(?<![=-])>|\s-o\b|\bout\w*(?:-\w+)?["']?[:= ]|\bdest\w*:) ?\S*|\b(?:cp|mv|ln|tee|curl|wget|touch|configure_file)\b[^&;|]*)$/i;
/** A module inside a package is named with its package, or as the target of a compiler. */
const NAMES_MODULE = /(?:\w[./]|name ?= ?["']|_module\(["']?)$/;
const LONGEST_LEAD = 300;

/** Whether the project's build writes the missing file, or fetches or compiles a module of its name. */
export async function isNamedByBuild(tree: Tree, { form }: Reference, path: string): Promise<boolean> {
  const absent = await outermostAbsent(tree, path);
  const stem = baseName(absent).replace(/(?<=.)\.\w+$/, "");
  if (form === "python") {
    const isInPackage = await exists(tree, joinPath(folderOf(absent), "__init__.py"));
    // The module `acme_client` comes from the package `acme-client`.
    return anyOf([stem, stem.replaceAll("_", "-")], async (name) => {
      const mentions = await mentionsOf(name, PYTHON_BUILD_FILES, tree);
      // A call such as `os.access(` only shares its name.
      return mentions.some(([lead, next]) => next !== "(" && (!isInPackage || NAMES_MODULE.test(lead)));
    });
  }
  // A library that is fetched, or a class that is generated, is named without a folder or an extension.
  const bare = /include|jvmClass/.test(form) ? await mentionsOf(stem, "CMakeLists.txt .gradle*", tree) : [];
  if (bare.some(([lead, next]) => /(?:^|[\s"])$/.test(lead) && /^[")\r]?$/.test(next))) return true;
  const mentions = await mentionsOf(baseName(absent), BUILD_FILES, tree);
  // A Makefile's target stands first on its line.
  return mentions.some(([lead, next]) => WRITES.test(lead) || (next === ":" && !/\s/.test(lead)));
}

/** The text before, and the character after, each place where one of the files has the whole word. */
async function mentionsOf(word: string, files: string, tree: Tree): Promise<[lead: string, next: string][]> {
  const lines = await remembered(tree, word + files, () => tree.search([word], withEndings("*", files)));
  const whole = new RegExp(String.raw`(?<![\w-])${RegExp.escape(word)}(?![\w-])(?=([^]?))`, "g");
  return lines.flatMap(({ text }) => [...text.matchAll(whole)])
    .map(({ input, index, 1: next }) => [input.slice(Math.max(index - LONGEST_LEAD, 0), index), next!]);
}
