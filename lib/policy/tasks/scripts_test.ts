import assert from "assert";
import { followScripts } from "./scripts.ts";

const SCRIPTS = { build: "tsc", test: "vitest", postinstall: "patch-package" };
const follow = async (command) => [...(await followScripts(command, () => Promise.resolve(SCRIPTS))).keys()];

Deno.test("a flag's value is not taken for the command or the script", async () => {
  for (
    const [command, expected] of [
      ["npm --loglevel warn run build", ["build"]],
      ["bun run --shell bun build", ["build"]],
      ["pnpm --reporter append-only test", ["test"]],
      ["npm run --silent build -- --watch src", ["build"]],
      ["npm --loglevel=warn ci", ["postinstall"]],
      ["yarn --frozen-lockfile", ["postinstall"]],
    ]
  ) assert.deepEqual(await follow(command), expected, command);
  await assert.rejects(follow("npm run --silent lint"), /no script "lint"/);
  await assert.rejects(follow("npm run --silent $TASK build"), /computed/);
});
