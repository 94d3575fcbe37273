import { baseName, isDocs } from "../../lib/change/kinds.ts";
import type { EarlierHistory, Origin } from "./earlier_history.ts";
import type { Repair, Slip } from "./slip.ts";

const MOST_FILES = 6;
/** A name that more lines than this refer to is a common word, or another file's. */
const MOST_REFERENCES = 20;
const LONGEST_LINE = 500;
const COMMENT = /^\s*(?:\/\/|\/?\*|# )/;

/** A file by one of these names is referred to by its folder's. */
const FOLDER_ENTRY = /^(?:index|mod|__init__)\./;

export const FORGOTTEN_FILE_SUBJECT =
  /forg[eo]t|\bmiss(?:ing|ed)\b|untracked|unstaged|oops|left out|git add/i;

/** The commits that referred to a file before the repair added it. */
export async function* traceForgottenFiles(
  { change }: Repair,
  history: EarlierHistory,
): AsyncGenerator<Slip> {
  const added = change.filter(({ status, path }) => status === "added" && !isDocs(path));
  if (added.length > MOST_FILES || change.length > 2 * added.length + 1) return;
  for (const { path: missingPath } of added) {
    const origin = await firstReferenceTo(missingPath, history);
    if (!origin || !await history.introduced(origin)) continue;
    // If the name was in use then, the reference was sound, and the file moved or went later.
    const names = (await history.pathsAt(origin.commit)).map(importNameOf);
    if (names.includes(importNameOf(missingPath))) continue;
    yield { kind: "forgot-file", commit: origin.commit, path: origin.path, missingPath };
  }
}

async function firstReferenceTo(missingPath: string, history: EarlierHistory): Promise<Origin | undefined> {
  const name = importNameOf(missingPath);
  if (name === "") return;
  const pattern = referencePattern(missingPath);
  const references = (await history.linesMentioning(name)).filter(({ path, text }) =>
    !isDocs(path) && !path.endsWith("ignore") && text.length <= LONGEST_LINE && !COMMENT.test(text) &&
    pattern.test(text)
  );
  if (references.length === 0 || references.length > MOST_REFERENCES) return;
  const origins = [];
  for (const [path, lines] of Map.groupBy(references, ({ path }) => path)) {
    origins.push(...await history.blame(path, lines.map(({ number }) => number)));
  }
  // A reference that is too old to be a slip shows that the name meant something else.
  if (origins.length < references.length) return;
  const newestFirst = await history.commitsChanging(origins.map(({ path }) => path));
  return origins.toSorted((a, b) => newestFirst.indexOf(b.commit) - newestFirst.indexOf(a.commit))[0];
}

/** What an import calls the file: its name without the extension, or its folder's. */
function importNameOf(path: string): string {
  const name = baseName(path);
  return FOLDER_ENTRY.test(name) ? path.split("/").at(-2) ?? "" : name.replace(/(?<=.)\.\w+$/, "");
}

/** Matches the file's whole name, a quoted path that ends in its import name, or a statement that imports that. */
function referencePattern(path: string): RegExp {
  const name = RegExp.escape(importNameOf(path));
  const fileName = RegExp.escape(FOLDER_ENTRY.test(baseName(path)) ? path : baseName(path));
  const keyword = "(?:import|from|(?:pub )?mod|use|require_relative)";
  return new RegExp([
    String.raw`(?<![\w.-])${fileName}\b`,
    String.raw`["'][.~@$][^"']*/${name}(?:\.js)?["']`,
    String.raw`^\s*${keyword}\b.*[\s./\\"']${name}(?:["';]|\s+import|\s*$)`,
  ].join("|"));
}
