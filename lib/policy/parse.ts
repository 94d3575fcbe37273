import { readJevetFile } from "./jevet_file.ts";
import { DEFAULT_POLICY, type Policy } from "./policy.ts";
import { parseYaml, type Source } from "./yaml.ts";

/** Reads policy files into one model. */
export function parsePolicy(sources: readonly Source[]): Policy {
  const files = sources.map(({ name }) => name);
  return sources.reduce<Policy>((policy, source) => readJevetFile(parseYaml(source), policy), {
    ...DEFAULT_POLICY,
    files,
  });
}
