import { baseName } from "../change/kinds.ts";
import { readJevetFile } from "./files/jevet.ts";
import { readJevgateFile } from "./files/jevgate.ts";
import { readJevGuardFiles } from "./files/jevguard.ts";
import { readSieveFile } from "./files/pr_sieve.ts";
import { DEFAULT_POLICY, type Policy } from "./policy.ts";
import { parseYaml, type Source, type YamlDocument } from "./yaml.ts";

/** Reads policy files into one model. Where two set one thing, the later wins. */
export function parsePolicy(sources: readonly Source[]): Policy {
  const rules = sources.find(({ name }) => /\.md$/i.test(name));
  const config = rules && sources.find(({ name }) => baseName(name) === "config.yaml");
  let policy = readJevGuardFiles({ rules, config }, {
    ...DEFAULT_POLICY,
    files: sources.map(({ name }) => name),
  });
  for (
    const source of sources.filter((source) =>
      source !== rules && source !== config && source.name !== ".jev/config.yaml"
    )
  ) {
    const document = parseYaml(source);
    policy = readerFor(document)(document, policy);
  }
  return policy;
}

/** A file's name tells its format. Under any other name, its keys do. */
function readerFor({ name, value }: YamlDocument) {
  const tool = /(?:^|[\\/.])(jevet|jevgate|jev)\.ya?ml$/i.exec(name)?.[1]?.toLowerCase();
  const keys = Object(value);
  const looksLikeSieve = Array.isArray(keys.rules) ||
    ["version", "builtin", "preflight", "ignore_paths"].some((key) => key in keys);
  if (tool ? tool === "jevgate" : "threshold" in keys) return readJevgateFile;
  return (tool ? tool === "jev" : looksLikeSieve) ? readSieveFile : readJevetFile;
}
