import { isDocs } from "../../change/kinds.ts";
import type { Tree } from "../../change/view.ts";
import { isWithin } from "../../workspace/folders.ts";
import { findLines } from "../../workspace/source_lines.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Settings of hosts, editors, agents and bots, which no compiler or test runner reads. */
const SETTINGS = RegExp(
  "^(?:\\.(?:github|vscode|idea|devcontainer|claude|cursor|gemini|changeset|mailmap|git-blame-ignore-revs)|" +
    "\\.pre-commit-config\\.yaml|\\.?renovate(?:rc)?\\.json5?|CITATION\\.cff)$",
);
const DOCUMENT_FOLDER = /^(?:docs?|Documentation|www|website|site|book)$/;
/** Only these are left out in a folder of documents, since a compiler or a test runner would find code there. */
const DOCUMENTS = "**/*.{md,mdx,rst,png,jpg,gif,svg}";
const SOURCES = ["go", "rs", "js", "cjs", "mjs", "jsx", "ts", "cts", "mts", "tsx"].map((end) => `*.${end}`);

/** Globs for the prose and the settings at the root, unless a package holds or reads them, or any code names them. */
export async function unbuiltFiles(tree: Tree, { packages }: Workspace): Promise<string[]> {
  const used = packages.flatMap(({ folder, inputs, testInputs }) => [folder, ...inputs, ...testInputs]);
  const candidates = (await tree.list("")).filter(({ path, kind }) =>
    (SETTINGS.test(path) || (kind === "folder" ? DOCUMENT_FOLDER.test(path) : isDocs(path))) &&
    !used.some((input) => isWithin(path, input))
  );
  if (candidates.length === 0 || packages.length === 0) return [];
  const lines = await findLines(tree, candidates.map(({ path }) => path), SOURCES);
  return candidates.flatMap(({ path, kind }) => {
    const named = RegExp(`["'\`](?:\\$\\{\\w+\\})?[./]*${RegExp.escape(path)}["'\`/]`);
    // A site's own code is not run by a job that builds only packages.
    const isNamed = lines.some((line) => !isWithin(path, line.path) && named.test(line.text));
    if (isNamed) return [];
    if (kind !== "folder") return path;
    return `${path}/${SETTINGS.test(path) ? "**" : DOCUMENTS}`;
  });
}
