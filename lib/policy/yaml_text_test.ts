import assert from "assert";
import * as fc from "fast-check";
import { parseYaml } from "./yaml.ts";
import { yamlList, yamlText } from "./yaml_text.ts";

Deno.test("any text reads back as itself, and a plain one is not quoted", () => {
  const pieces = fc.constantFrom(..."0179.eExoaf_-*/,: #'\"\\\n\u202e\u0085é", "true", "Null", "inf");
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 5 }), (parts) => {
      const text = parts.join("");
      const written = `${yamlText(text)}: ${yamlList([text])}`;
      assert.deepEqual(parseYaml({ name: "", text: written }).value, { [text]: [text] });
    }),
    { seed: 1, numRuns: 2000 },
  );
  assert.equal(yamlList(["src/**", "3rdparty/**", "a b"]), '[src/**, 3rdparty/**, "a b"]');
});
