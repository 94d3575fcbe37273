import { JevetError } from "../lib/errors.ts";
import { DEFAULT_POLICY } from "../lib/policy/policy.ts";
import { errorAtKey, parseYaml } from "../lib/policy/yaml.ts";
import { readInput } from "../lib/read.ts";
import { unknownName } from "../lib/words.ts";
import { type Case, type Floor, readCaseFile } from "./case_file.ts";
import { checksOf } from "./decisions.ts";
import type { CorpusLocation } from "./corpus_location.ts";

export interface Corpus {
  name: string;
  cases: Case[];
  floor: Floor;
}

const BOUND = { what: "the corpus file", limit: 16 * 1024 * 1024 };

/** Reads every case. `policy` is for those that have none of their own. */
export async function loadCorpus({ name, files }: CorpusLocation, policy = DEFAULT_POLICY): Promise<Corpus> {
  const read = [];
  for (const path of files) {
    const document = parseYaml({ name: path, text: await readInput(path, BOUND) });
    read.push({ document, ...readCaseFile(document, policy) });
  }
  const cases = read.flatMap((file) => file.cases);
  if (cases.length === 0) {
    throw new JevetError(`the corpus "${name}" has no cases: write them under "cases" in a .yml file`);
  }
  for (const [id, [first, second]] of Map.groupBy(cases, ({ id }) => id)) {
    if (second) {
      throw new JevetError(`${second.where()}: the id "${id}" is taken at ${first!.where()}; rename one`);
    }
  }

  // A floor under a misspelt name would never be checked.
  const checks = checksOf(cases.flatMap(({ policy }) => policy.rules));
  for (const { document, floor } of read) {
    const unknown = Object.keys(floor).find((check) => !checks.includes(check));
    if (unknown) throw errorAtKey(document, ["floor", unknown], unknownName("check", unknown, checks));
  }
  return { name, cases, floor: Object.assign({}, ...read.map(({ floor }) => floor)) };
}
