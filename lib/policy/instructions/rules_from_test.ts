import assert from "assert";
import { DEFAULT_POLICY } from "../policy.ts";
import { withInstructions } from "./rules_from.ts";

const read = (text, name = "AGENTS.md") => withInstructions(DEFAULT_POLICY, [{ name, text }]);
const taken = (text) => read(text).rules.map(({ instruction }) => `${instruction.line} ${instruction.text}`);

const GUIDE = `---
note: Never use front matter.
---
# Shop

The shop sells tea.
Prices **must** be whole cents. Ask before adding a dependency.

## Style

- Types: \`PascalCase\`
- Never use:
  - \`eval\`
- Run \`npm test\` first
- Keep it simple

\`\`\`sh
# Never use this example
\`\`\`
<!-- Never use comments. -->

## Commits

- Use the imperative
`;

Deno.test("instructions about code are taken with their lines, however the file is saved", () => {
  for (const text of [GUIDE, `\ufeff${GUIDE.replaceAll("\n", "\r\n")}`]) {
    assert.deepEqual(taken(text), [
      "7 Prices must be whole cents.",
      "11 Types: `PascalCase`",
      "12 Never use:",
    ]);
  }
  assert.match(read(GUIDE).rules[2].question.instructions, /Style\nNever use:\n- `eval`/);
});

Deno.test("each other sentence is left with a reason", () => {
  const reasons = {
    "The API serves JSON.": "is no instruction",
    "Import processing (`ImportJob`)": "is no instruction",
    "Always use `uv`.": "is about running a command",
    "Never push to main.": "is about commits, branches or reviews",
    "Always ask before deleting a table.": "is about how the agent works",
    "Never do that.": "means nothing alone",
    "Keep functions small.": "is too vague to judge",
    "## Setup\nUse port 80.": "stands in a section on how to work",
    "Use tabs.\n\nUse tabs.": "repeats an earlier instruction",
  };
  for (const [text, reason] of Object.entries(reasons)) {
    assert.equal(read(text).leftSentences.at(-1).reason, reason, text);
  }
});

Deno.test("ids outlast other edits, and a folder's instructions are for that folder", () => {
  const text = "- Use `a` for all new ids\n- Use `a` for all new names\n";
  for (const top of ["", "# Title\n\n"]) {
    assert.deepEqual(read(top + text).rules.map(({ id }) => id), [
      "agents.use_a_for_all_new",
      "agents.use_a_for_all_new_2",
    ]);
  }
  assert.deepEqual(read(text, "web/AGENTS.md").rules[0].paths.globs, ["web/**"]);
  assert.equal(read(text, ".github/copilot-instructions.md").rules[0].paths, undefined);
  for (const folder of ["packages/@acme/ui", "app/(shop)/[id]", "büro", "{a,b}", "!a"]) {
    const { paths } = read(text, `${folder}/AGENTS.md`).rules[0];
    assert.deepEqual([paths?.has(`${folder}/a.ts`), paths?.has("a/a.ts")], [true, false], folder);
  }
});

Deno.test("an instruction is a repeat only where an earlier one already covers its folder", () => {
  const scopes = (...names) =>
    withInstructions(DEFAULT_POLICY, names.map((name) => ({ name, text: "Never use `eval`." })))
      .rules.map(({ paths }) => paths?.globs[0] ?? "**");
  assert.deepEqual(scopes("web/AGENTS.md", "api/AGENTS.md", "web/ui/AGENTS.md"), ["web/**", "api/**"]);
  assert.deepEqual(scopes("web/AGENTS.md", "AGENTS.md", "CLAUDE.md", "api/AGENTS.md"), ["web/**", "**"]);
});
