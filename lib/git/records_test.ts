import assert from "assert";
import { readAhead, splitRecords } from "./records.ts";

Deno.test("a record past the limit keeps its start, and leaves the next one whole", async () => {
  const bytes = new TextEncoder().encode(`~-one~-${"日".repeat(20)}~-two`);
  const records = await Array.fromAsync(
    splitRecords(Array.from(bytes, (byte) => Uint8Array.of(byte)), "~-", 10),
  );
  assert.deepEqual(records, [
    { text: "", whole: true },
    { text: "one", whole: true },
    { text: "日日日", whole: false },
    { text: "two", whole: true },
  ]);
});

Deno.test("readAhead takes chunks before they are asked for, and gives all that came before a failure", async () => {
  let taken = 0;
  async function* failing() {
    while (taken < 3) yield Uint8Array.of(taken++);
    throw new Error("git failed");
  }
  const chunks = readAhead(failing());
  assert.deepEqual((await chunks.next()).value, Uint8Array.of(0));
  await new Promise((resolve) => setTimeout(resolve));
  assert.equal(taken, 3);
  assert.deepEqual([(await chunks.next()).value[0], (await chunks.next()).value[0]], [1, 2]);
  await assert.rejects(chunks.next(), /git failed/);
});
