import assert from "assert";
import { changeOf } from "../../../../tests/support/change.ts";
import { isSuspect } from "./suspect_lines.ts";

const isSuspectLine = (path: string, line: string) => isSuspect(changeOf({ [path]: [line] })[0]!);

Deno.test("isSuspect passes over ordinary code, so that the rest of the check is not loaded", () => {
  const ordinary = {
    "a.ts": [
      "+// Pays for the cart (if it has items).",
      '+logger.debug("Paid", id);',
      "+const fingerprint = f(x);",
    ],
    "a.go": ['+return fmt.Sprintf("%d", n)', "+p := newCart()"],
    "a.rs": ["+#[derive(Debug)]"],
    "a.c": ["+#include <stdio.h>", "+#if defined(LINUX)"],
    "a.py": ["-print(cart)", " print(cart)", "+text = json.loads(body)"],
    "README.md": ["+console.log(cart);"],
  };
  for (const [path, lines] of Object.entries(ordinary)) {
    for (const line of lines) assert.equal(isSuspectLine(path, line), false, line);
  }
  assert.equal(isSuspectLine("a.py", "+print(cart)"), true);
});
