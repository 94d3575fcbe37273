import assert from "assert";
import { splitRecords } from "./records.ts";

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
