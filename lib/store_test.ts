import assert from "assert";
import { keepNewest, writeWhole } from "./store.ts";

Deno.test("keepNewest removes the oldest entries", () => {
  const folder = Deno.makeTempDirSync();
  for (const [name, time] of Object.entries({ b: 1, a: 3, c: 2 })) {
    writeWhole(`${folder}/${name}`, name);
    Deno.utimeSync(`${folder}/${name}`, time, time);
  }
  keepNewest(folder, 2);
  assert.deepEqual([...Deno.readDirSync(folder)].map(({ name }) => name).sort(), ["a", "c"]);
  Deno.removeSync(folder, { recursive: true });
});
