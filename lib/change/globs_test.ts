import assert from "assert";
import { pathSet } from "./globs.ts";

Deno.test("pathSet matches as people expect", () => {
  for (
    const [globs, inside, outside] of [
      [["web/**", "!web/gen/**"], ["web/a.ts", "web/.hidden", "web/a\nb"], ["web/gen/a.ts", "api/x.py"]],
      [["!docs/**"], ["src/a.ts"], ["docs/a.md"]],
      [["*.ts"], ["a.ts"], ["src/a.ts"]],
      [["/docs/", "./infra"], ["docs/a/b.md", "infra", "infra/x.tf"], ["infrared", "a/docs/b"]],
      [["app/(shop)/[id]/*.{ts,tsx}"], ["app/(shop)/[id]/page.tsx"], ["app/shop/[id]/page.tsx"]],
      [[], [], ["a"]],
    ]
  ) assert.deepEqual([...inside, ...outside].filter(pathSet(globs).has), inside, globs.join());
});

Deno.test("a glob that backtracks without end is an error, not a hang", () => {
  assert.throws(() => pathSet([`${"*a".repeat(20)}b`]).has("a".repeat(200)), /the glob/);
});
