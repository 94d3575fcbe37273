import { baseName } from "../change/kinds.ts";
import { JevetError } from "../errors.ts";
import { readJevetFile } from "./formats/jevet.ts";
import { readJevgateFile } from "./formats/jevgate.ts";
import { readJevGuardFiles } from "./formats/jevguard.ts";
import { readSieveFile } from "./formats/pr_sieve.ts";
import { DEFAULT_POLICY, type Policy } from "./policy.ts";
import { parseYaml, type TextFile, type YamlDocument } from "./yaml.ts";

const READERS = {
  jevet: readJevetFile,
  jevgate: readJevgateFile,
  sieve: readSieveFile,
  blank: readJevetFile,
};
type Format = keyof typeof READERS;

const FORMAT_BY_NAME: Record<string, Format> = { jevet: "jevet", jevgate: "jevgate", jev: "sieve" };

/** Reads policy files into one model. Where two set one thing, the later wins. */
export function parsePolicy(files: readonly TextFile[], earlier = DEFAULT_POLICY): Policy {
  const names = files.map(({ name }) => name);
  if (names.includes(".jevet.yml") && names.includes(".jevet.yaml")) {
    throw new JevetError(
      "both .jevet.yml and .jevet.yaml exist; keep everything in one and delete the other",
    );
  }
  const rules = files.find(({ name }) => /\.md$/i.test(name));
  const config = files.find(({ name }) =>
    rules ? baseName(name) === "config.yaml" : name === ".jev/config.yaml"
  );
  const defaults = { ...earlier, files: [...names, ...earlier.files] };
  return files.filter((file) => file !== rules && file !== config).map(parseYaml).reduce(
    (policy, document) => READERS[policyFormatOf(document)](document, policy),
    rules ? readJevGuardFiles({ rules, config }, defaults) : defaults,
  );
}

/** A file's name tells its format. Under any other name its keys do, and a file that sets nothing is `blank`. */
export function policyFormatOf({ name, value }: YamlDocument): Format {
  const tool = /(?:^|[\\/.])(jevet|jevgate|jev)\.ya?ml$/i.exec(name)?.[1];
  if (tool) return FORMAT_BY_NAME[tool.toLowerCase()]!;
  const [keys, { rules }] = [Object.keys(Object(value)), Object(value)];
  if (typeof value === "object" && !rules && keys.every((key) => key === "rules")) return "blank";
  if (keys.includes("threshold")) return "jevgate";
  const hasSieveKey = ["version", "builtin", "preflight", "ignore_paths"].some((key) => keys.includes(key));
  return hasSieveKey || Array.isArray(rules) ? "sieve" : "jevet";
}
