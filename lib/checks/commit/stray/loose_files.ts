import type { Change, FileChange } from "../../../change/change.ts";
import { baseName, extensionOf, fileStem, isKind } from "../../../change/kinds.ts";
import { folderOf, pathInFolder } from "../../../paths.ts";
import type { Tree } from "../../../change/view.ts";
import type { Finding } from "../../result.ts";
import { cureOfJunk, isNamedIn } from "./junk.ts";
import { isPlainSource } from "./junk_names.ts";
import { LOOSE_KINDS, type LooseKind, SCRIPTS } from "./loose_kinds.ts";

export interface Context {
  change: Change;
  title: string;
  body?: string;
  before: Tree;
  after: Tree;
}

/** A root with fewer entries is that of a young project, where anything may lie anywhere. */
const FEWEST_ROOT_ENTRIES = 8;
/** More at once are a batch that was added on purpose. */
const MOST_LOOSE_FILES = 20;

/** New files that are out of place, and that neither the message nor the rest of the change speaks of. */
export async function findLooseFiles(
  files: Change,
  context: Context,
): Promise<Finding[]> {
  const { change, before } = context;
  const kinds = new Map<FileChange, LooseKind>();
  for (const file of files.filter(({ status, path }) => status === "added" && !isPlainSource(path))) {
    const kind = await kindOf(file, before);
    if (kind && isOwnFile(file) && !isInMessage(file.path, kind, context)) kinds.set(file, kind);
  }
  // A change that holds nothing else was made for these files.
  if (kinds.size === 0 || kinds.size === change.length || kinds.size > MOST_LOOSE_FILES) return [];
  if ((await before.list("")).length < FEWEST_ROOT_ENTRIES) return [];

  // Notes and scripts that were left together often speak of each other.
  const hunks = change.filter((file) => !kinds.has(file) && !file.path.endsWith("ignore"))
    .flatMap((file) => file.hunks);
  const findings: Finding[] = [];
  for (const [{ path }, kind] of kinds) {
    const isUsed = referencesTo(path).some((text) => hunks.some(({ body }) => body.includes(text)));
    if (isUsed || await isUsual(path, kind, context)) continue;
    findings.push({
      reason: `${kind.what}, which neither the message nor the rest of the change speaks of`,
      cure: `${cureOfJunk(path)}; or name it in the subject`,
      location: { path, line: null },
    });
  }
  return findings;
}

/** The folder of a package is a root too, since that is where its commands are run. Its guides belong there. */
async function kindOf(file: FileChange, before: Tree): Promise<LooseKind | undefined> {
  const kindAt = (path: string) => LOOSE_KINDS.find(({ fits }) => fits(path, file));
  const [kind, kindInRoot] = [kindAt(file.path), kindAt(baseName(file.path))];
  if (kind || !kindInRoot || extensionOf(file.path) === "md") return kind;
  return await before.entry(pathInFolder(folderOf(file.path), "package.json")) && kindInRoot;
}

/** Tests, manuals, examples and other people's code keep files of any kind. */
function isOwnFile({ path, kind, newMode }: FileChange): boolean {
  return kind !== "submodule" && newMode !== "120000" && !isKind(path, "translation") &&
    !isKind(`${folderOf(path)}/`, "test", "fixture", "docsFolder", "example", "generated", "ci");
}

function isInMessage(path: string, kind: LooseKind, { title, body = "" }: Context): boolean {
  const [name, stem] = [baseName(path), fileStem(path)];
  if (kind.meantBy?.test(title) || isNamedIn(title, name) || (name !== stem && body.includes(name))) {
    return true;
  }
  if (kind.isMeantByTopic && path !== name && body.includes(`${baseName(folderOf(path))}/ `)) return true;
  const words = kind.isMeantByTopic ? stem.match(/[A-Z]?[a-z]{3,}|[A-Z]{4,}/g) ?? [] : [];
  // The first letters of a word stand for its other forms.
  return [stem, ...words.map((word) => word.slice(0, 6))]
    .some((word) => word.length > 3 && title.toLowerCase().includes(word.toLowerCase()));
}

/** Whether the folder has a habit of such files, a `!` line asks for this one, or it is the test of a file beside it. */
async function isUsual(path: string, kind: LooseKind, { before, after }: Context): Promise<boolean> {
  const isOfItsType = (other: string) => extensionOf(other) === extensionOf(path);
  const alike = (await before.list(folderOf(path)))
    .filter((entry) =>
      entry.kind === "file" && isOfItsType(entry.path) &&
      (kind.fits(entry.path) || kind.fits(baseName(entry.path)))
    );
  const tested = path.replace(/^test[-_]|[-_]test(?=\.)/, "");
  if (alike.length >= kind.habit || (tested !== path && await after.entry(tested))) return true;
  const { gitignoreVerdict } = await import("../../../change/gitignore.ts");
  return await gitignoreVerdict(after, path) === "excepted";
}

/** The texts by which another file would use this one. A name without an ending is too often a plain word. */
function referencesTo(path: string): string[] {
  const [name, stem] = [baseName(path), fileStem(path)];
  if (name === stem) return [path === name ? `./${name}` : name];
  if (extensionOf(path) === "py") return [name, `import ${stem}`, `${stem} import `];
  return SCRIPTS.has(extensionOf(path)) ? [name, `/${stem}"`, `/${stem}'`, `/${stem}.js`] : [name];
}
