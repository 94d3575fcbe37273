import assert from "assert";
import { parseInvocation } from "./invocation.ts";

Deno.test("parseInvocation tells an amend from a message that mentions one", () => {
  const amends = (line) => parseInvocation(line.split(" "))?.amend;
  for (
    const line of ["commit --amend", "-c a=b -C dir commit -a --amen", "commit -m x --amend --reset-author"]
  ) assert.equal(amends(line), true, line);
  for (
    const line of [
      "commit -m --amend",
      "commit -am --amend",
      "commit -C HEAD",
      "commit -- --amend",
      "commit --amend --no-amend",
    ]
  ) {
    assert.equal(amends(line), false, line);
  }
  assert.equal(amends("merge side"), undefined);
});

Deno.test("parseInvocation keeps all that chose the commit's content and author", () => {
  const rest = (line) => parseInvocation(line.split(" ")).rest.join(" ");
  assert.equal(rest("-C dir commit -pm x --author A -mmore --message=y a.txt"), "-p --author=A a.txt");
  assert.equal(rest("commit -F f --amend --no-edit -- -m"), "--amend -- -m");
});
