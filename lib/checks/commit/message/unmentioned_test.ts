import assert from "assert";
import { changeOf } from "../../../../tests/support/change.ts";
import { describe } from "../../../change/description.ts";
import { findUnmentioned } from "./unmentioned.ts";

const CODE = { "src/parser.ts": [" a", "+parse();"] };

function found(message: string, files: Record<string, string[]>): string[] {
  return findUnmentioned(describe(message), changeOf({ ...CODE, ...files }))
    .map(({ reason, location }) => `${location?.path}:${location?.line} ${reason}`);
}

Deno.test("a new dependency is found in each kind of manifest, unless it is named", () => {
  const manifests = {
    "package.json": '    "leftpad": "^1.3.0",',
    "Cargo.toml": 'leftpad = { version = "1" }',
    "pyproject.toml": '  "leftpad>=1.3",',
    "requirements.txt": "leftpad",
    "go.mod": "\texample.com/leftpad v1.3.0",
    "Gemfile": "gem 'leftpad'",
    "build.gradle.kts": '  implementation("com.example:leftpad:1.3")',
    "pom.xml": "  <artifactId>leftpad</artifactId>",
    "App.csproj": '  <PackageReference Include="leftpad" Version="1.3" />',
  };
  for (const [path, line] of Object.entries(manifests)) {
    for (const end of ["", "\r"]) {
      const files = { [path]: [" x", `+${line}${end}`] };
      assert.match(found("Fix the parser", files).join(), /:2 .* new dependency \S*leftpad$/, path);
      assert.deepEqual(found("Fix the parser with leftpad", files), [], path);
    }
  }
});

Deno.test("a new version, a script and an indirect module are not new dependencies", () => {
  assert.deepEqual(
    found("Fix the parser", {
      "package.json": [
        '-  "zod": "^3.0.0"',
        '+  "zod": "^4.0.0",',
        '+  "version": "1.0.0",',
        '+  "lint": "eslint ."',
      ],
      "go.mod": [" x", "+\texample.com/leftpad v1.3.0 // indirect"],
    }),
    [],
  );
});

Deno.test("a workflow, a migration and deleted tests need a word", () => {
  const cases = [
    [
      ".github/workflows/main.yml",
      [" on: push", "+permissions: write-all"],
      "a CI workflow changed",
      "in CI",
    ],
    ["db/migrate/001_x.rb", [" def up", "+  drop :users"], "a migration changed", "and the schema"],
    [
      "tests/test_a.py",
      [" import a", "-def test_dates():", "-    assert a"],
      "tests were deleted",
      "and its tests",
    ],
  ] as const;
  for (const [path, lines, reason, mention] of cases) {
    const files = { [path]: [...lines] };
    assert.deepEqual(found("Fix the parser", files), [
      `${path}:2 ${reason}, but the message does not say so`,
    ]);
    assert.deepEqual(found(`Fix the parser ${mention}`, files), []);
    assert.deepEqual(found("Fehler im Parser behoben", files), []);
  }
});

Deno.test("tests that move to another file are not deleted", () => {
  assert.deepEqual(
    found("Fix the parser", { "a_test.go": ["-func TestA() {}"], "b_test.go": ["+func TestA() {}"] }),
    [],
  );
});
