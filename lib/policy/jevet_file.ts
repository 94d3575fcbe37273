import * as z from "zod/mini";
import { pathSet } from "../change/globs.ts";
import { globs, help, oneOrMore, secretPattern, section, toRegExp, words } from "./fields.ts";
import type { Policy } from "./policy.ts";
import { validate } from "./validate.ts";
import type { YamlDocument } from "./yaml.ts";

/** The shape of `.jevet.yml`. */
export const jevetSchema = z.strictObject({
  context: help("What the repository is. Jev reads this with every question.", z.nullable(z.string())),
  exclude: help("Files that the commit checks do not scan.", z.nullable(globs)),
  commit: help(
    "The commit checks.",
    section({ strict: help("Block on findings, not only on credentials.", z.boolean()) }),
  ),
  secrets: help(
    "The secret scan.",
    section({
      allow: help("Fingerprints of findings that are not secrets.", z.nullable(oneOrMore(words))),
      patterns: help(
        "Your own kinds of credential: a name and a regular expression each.",
        z.nullable(z.record(words, secretPattern)),
      ),
    }),
  ),
});

export function readJevetFile(document: YamlDocument, policy: Policy): Policy {
  const file = validate(jevetSchema, document);
  const patterns = Object.entries(file.secrets?.patterns ?? {});
  return {
    ...policy,
    context: file.context?.trim() ?? policy.context,
    exclude: pathSet(file.exclude ?? []),
    strict: file.commit?.strict ?? false,
    secretPatterns: [
      ...policy.secretPatterns,
      ...patterns.map(([id, source]) => ({ id, pattern: toRegExp(source, "g") })),
    ],
    allowedSecrets: new Set(file.secrets?.allow),
  };
}
