import { baseName } from "../lib/change/kinds.ts";
import { JevetError } from "../lib/errors.ts";
import { ignoringFailure } from "../lib/store.ts";

/** Where a corpus and its recordings lie. */
export interface Places {
  /** What the corpus is called in reports and recordings. */
  name: string;
  files: string[];
  answers: string;
}

// This module and dist/jevet.js are both one folder below the root, so the path holds in source and in the bundle.
const FIXTURES = `${import.meta.dirname}/../fixtures`;

export const BUILT_IN = "built-in";

const CASE_FILE = /\.ya?ml$/i;

/** The built-in corpus, or the user's file or folder. Each corpus has a folder of recordings to itself. */
export function findPlaces(given: { corpus?: string; answers?: string }): Places {
  const real = (path: string) => ignoringFailure(() => Deno.realPathSync(path).replaceAll("\\", "/"));
  const builtIn = real(`${FIXTURES}/corpus`);
  const path = given.corpus?.replace(/(?<=.)[\\/]$/, "") ?? builtIn;
  if (path === undefined) {
    throw new JevetError(
      "this copy of jevet has no fixtures/ folder beside dist/: install the whole package, or give --corpus PATH",
    );
  }
  const found = real(path);
  if (!found) {
    throw new JevetError(`cannot read the corpus "${path}": no such file or folder; check the path`);
  }

  const isFolder = Deno.statSync(path).isDirectory;
  const files = isFolder ? caseFilesIn(path) : [path];
  if (found === builtIn) {
    return { name: BUILT_IN, files, answers: given.answers ?? found.replace(/corpus$/, "answers") };
  }
  const beside = isFolder ? `${path}/answers` : `${path.replace(CASE_FILE, "")}.answers`;
  return { name: baseName(found), files, answers: given.answers ?? beside };
}

function caseFilesIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].filter(({ name }) => !name.startsWith(".")).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory ? caseFilesIn(path) : CASE_FILE.test(path) ? [path] : [];
  }).sort();
}
