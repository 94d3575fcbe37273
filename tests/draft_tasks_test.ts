import assert from "assert";
import { parseYaml } from "../lib/policy/yaml.ts";
import { Repo } from "./support/repo.ts";

const json = (value) => `${JSON.stringify(value)}\n`;
const crate = (name) => `[package]\nname = "${name}"\n`;
const job = (...steps) => ({
  steps: [{ uses: "actions/checkout@v5" }, ...steps.map((run) => typeof run === "string" ? { run } : run)],
});

const FILES = {
  "package.json": json({ workspaces: ["packages/*"] }),
  "packages/api/package.json": json({ name: "api", scripts: { test: "vitest" } }),
  "packages/web/package.json": json({ name: "web", scripts: { test: "vitest", prepare: "tsc" } }),
  "packages/web/list.txt": "a\n",
  "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n',
  "crates/cli/Cargo.toml": crate("cli"),
  "crates/core/Cargo.toml": crate("core"),
  "go.mod": "module shop.test/m\n",
  "cmd/main.go": "package main\n",
  "store/store_test.go": 'package store\n\nvar sample = filepath.Join(root, "SAMPLE.md")\n',
  "README.md": "a\n",
  "SAMPLE.md": "a\n",
  "docs/guide.md": "a\n",
};

/** Commits a workflow with these jobs and then its draft, whose text it gives. */
async function commitDraft(repo, jobs) {
  repo.commit("Add CI", { ".github/workflows/ci.yml": json({ on: "pull_request", jobs }) });
  assert.equal((await repo.jevet(["init", "--tasks"])).code, 0);
  const text = Deno.readTextFileSync(`${repo.dir}/.jevet.yml`);
  repo.commit("Add tasks", { ".jevet.yml": text });
  return text;
}

Deno.test("a draft names the packages of a job whose steps it understands, and otherwise the step in the way", async () => {
  const understood = [
    [job({ uses: "step-security/harden-runner@v2" }, "go version", "go test ./..."), "shop.test/m/..."],
    [job("cd cmd && go build -o app"), "shop.test/m/cmd"],
    [job("go test ./cmd shop.test/m/store"), "shop.test/m/cmd shop.test/m/store"],
    [job("go test ./cmd $MORE"), "*"],
    [job({ uses: "golangci/golangci-lint-action@v8" }), "*"],
    [job("cargo +beta test --manifest-path crates/cli/Cargo.toml"), "cli"],
    [job("cargo test -p core --features ${{ matrix.features }}"), "core"],
    [job("cargo test -p core ${{ matrix.flags }}"), "*"],
    [job("cargo install --path crates/cli", "cargo test -p core"), "*"],
    [job("cargo fmt --check"), "*"],
    [job("npm ci", "npm test --workspaces"), "*"],
    [job("npm ci", "npm test -w api"), "api web"],
    [job("pnpm exec vitest run"), "*"],
    [job("npm test -w api", "sort < packages/web/list.txt"), "api web"],
    [job("npm test -w api", "cp -r packages/web /tmp/web"), "api web"],
  ];
  const unknown = [
    "grep -r TODO",
    "cat *.md",
    "git diff --check",
    "cargo run -p cli",
    "npx prettier --check .",
    "cd packages/api && node ../../check.js",
    "cd packages/api && just lint",
  ];
  const jobs = [...understood.map(([job]) => job), ...unknown.map((step) => job("go test ./...", step))];
  using repo = new Repo(FILES);
  const text = await commitDraft(repo, Object.fromEntries(jobs.map((job, at) => [`job${at}`, job])));
  const tasks = Object.values(parseYaml({ name: "draft", text }).value.tasks);
  assert.deepEqual(
    tasks.map(({ packages }) => packages?.join(" ")),
    [...understood.map(([, packages]) => packages), ...unknown.map(() => undefined)],
  );
  assert.deepEqual(
    Array.from(text.matchAll(/# Only a model can skip this: "(.*)"/g), ([, step]) => step),
    unknown.map((step) => step.replace(/^(?:npx|.*&&) /, "")),
  );
});

Deno.test("a drafted task runs for the documents that it names, new code, and what its artifacts are built from", async () => {
  using repo = new Repo(FILES);
  await commitDraft(repo, {
    build: job("npm test -w web"),
    go: job("go test ./..."),
    guide: job("cargo test -p core", "wc -l < docs/guide.md"),
    use: { ...job({ uses: "actions/download-artifact@v5" }, "npm test -w api"), needs: "build" },
  });
  for (
    const [path, expected] of [
      ["README.md", ""],
      ["docs/other.md", ""],
      ["docs/guide.md", "guide"],
      ["SAMPLE.md", "go guide use"],
      ["packages/web/a.js", "use"],
      ["docs/example.go", "go"],
    ]
  ) {
    repo.commit("Change", { [path]: "package b\n" });
    const { tasks } = (await repo.jevet(["select", "HEAD^", "--format", "json"])).json;
    assert.equal(Object.keys(tasks).filter((id) => tasks[id].run).join(" "), expected, path);
  }
});
