import assert from "assert";
import { credential } from "./support/credentials.ts";
import { entry, Repo } from "./support/repo.ts";

Deno.test("a committed test key or default may be copied, but a key that blocks may not leave the tests", async () => {
  const key = (seed = 0) => `KEY = """${credential("private_key", seed)}"""\n`;
  const password = `password = "${credential("config_credential")}"\n`;
  using repo = new Repo({ "tests/a_test.py": key(), "defaults.py": password });
  repo.stage({
    "tests/b_test.py": `import os\n${key()}`,
    "tests/c_test.py": `import sys\n${key(1)}`,
    "app.py": key(),
    "worker.py": `import os\n${password}`,
  });
  const { json } = await repo.hook("Add the worker and its tests", ["--format", "json"]);
  const paths = entry(json, "secret").findings.map(({ location }) => location.path);
  assert.deepEqual(paths, ["app.py", "tests/c_test.py"]);
});
