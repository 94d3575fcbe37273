import { yamlList } from "../policy/yaml_text.ts";
import type { Habits } from "./habits.ts";

export const STARTER_PATH = ".jevet.yml";

/** Prose starts with `##`, so that taking `# ` off every other line gives a working policy. */
export function starterPolicy(habits: Habits): string {
  const source = yamlList(habits.source.length > 0 ? habits.source : ["src/**"]);
  return `## jevet's policy. Every key is optional: take the "# " off the lines that you want,
## then run jevet doctor to check them.

## What this repository is. Jev reads it with every question.
# context: A web service. Files under docs/ are documentation.

## Private files, which are never sent to the model.
# exclude: [customers/**]

## Block a commit for any finding, and not only for a credential; name files that the commit checks pass over.
# commit:
#   strict: true
#   exclude: [tests/fixtures/**]

## Fingerprints of findings that are no secret, and your own kinds of credential.
# secrets:
#   allow: []
#   patterns:
#     acme_token: "acme_[0-9a-f]{32}"

## Rules in code need no key, and fail unless their level is warn. Try them with jevet eval --history 200.
${rulesInCode(habits, source)}
## Rules in plain language need a model. Word each so that "yes" is the fault; true turns a built-in one on.
#   missing_tests: true
#   raw_sql:
#     ask: Does an added line build SQL by joining strings with user input?
#     allow: Queries made only of constants.
#     paths: ${source}
#     warn: 0.5
#     fail: 0.85

## When an AI reviewer's approval is enough (jevet gate). The kinds under allow are proved with no model.
# gate:
#   allow: [docs, comments, formatting, new_tests]
#   threshold: 0.95
#   human_paths: ${yamlList([habits.migrations ?? "migrations/**"])}

## CI tasks that a change may not need (jevet select).
# tasks:
#   unit:
#     description: Unit tests of the business rules, without a database.
#     force_paths: [package.json]
# select:
#   skip_below: 0.05

## Send failing findings back to a coding agent (jevet init --agent NAME).
# guard:
#   feedback: true
`;
}

/** The rules that the history bears out are on. They only warn, as nobody has agreed to them yet. */
function rulesInCode({ titleTypes, changelog, source: folders }: Habits, source: string): string {
  const rules = [
    titleTypes && {
      isOn: true,
      lines: [
        "conventional_title:",
        `  title_must_match: '^(${titleTypes.join("|")})(\\(.+\\))?!?: '`,
        '  message: Start the title with its type, as in "fix(api):".',
        "  level: warn",
      ],
    },
    changelog && {
      isOn: changelog.isKeptUp && folders.length > 0,
      lines: [
        "noted_in_changelog:",
        `  paths: ${source}`,
        `  requires: ${yamlList([changelog.glob])}`,
        "  level: warn",
      ],
    },
    {
      isOn: false,
      lines: [
        "no_fixme:",
        "  added: '\\bFIXME\\b'",
        `  paths: ${source}`,
        "  message: Open an issue instead.",
      ],
    },
  ].filter((rule) => rule !== undefined);
  const mark = (isOn: boolean) => isOn ? "" : "# ";
  return [
    `${mark(rules.some(({ isOn }) => isOn))}rules:`,
    ...rules.flatMap(({ isOn, lines }) => lines.map((line) => `${mark(isOn)}  ${line}`)),
  ].join("\n");
}
