import { baseName } from "../lib/change/kinds.ts";
import { ignoringFailure, JevetError } from "../lib/errors.ts";

/** Where a corpus and its recordings lie. */
export interface CorpusLocation {
  /** What the corpus is called in reports and recordings. */
  name: string;
  files: string[];
  answers: string;
  /** Whether `answers` is the corpus's own. Any other folder may hold what another corpus needs. */
  ownsAnswers: boolean;
}

// This module and dist/jevet.js are both one folder below the root, so the path holds in source and in the bundle.
const FIXTURES = `${import.meta.dirname}/../fixtures`;

export const BUILT_IN = "built-in";

const CASE_FILE = /\.ya?ml$/i;

/** The built-in corpus, or the user's file or folder. Each corpus has a folder of recordings, unless another is given. */
export function locateCorpus(given: { corpus?: string; answers?: string }): CorpusLocation {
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
  const beside = (corpus: string) => {
    if (found === builtIn) return found.replace(/corpus$/, "answers");
    return isFolder ? `${corpus}/answers` : `${corpus.replace(CASE_FILE, "")}.answers`;
  };
  const answers = given.answers ?? beside(path);
  const actual = real(answers);
  return {
    name: found === builtIn ? BUILT_IN : baseName(found),
    files,
    answers,
    ownsAnswers: actual ? actual === beside(found) : !given.answers,
  };
}

function caseFilesIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].filter(({ name }) => !name.startsWith(".")).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory) return caseFilesIn(path);
    return CASE_FILE.test(path) ? [path] : [];
  }).sort();
}
