// Builds a release into dist/release: `deno task release [--target OS_ARCH]... [--output DIR]`.
import { parseArgs } from "node:util";
import { messageOf } from "../../lib/errors.ts";
import { ROOT } from "../build.ts";
import { assemble } from "./assets.ts";
import { compile } from "./compile.ts";
import { packageNotices, runtimeNotice } from "./notices.ts";
import { type Target, targetNamed, TARGETS } from "./targets.ts";

async function release(): Promise<void> {
  const { target: names, output = `${ROOT}/dist/release` } = parseArgs({
    options: { target: { type: "string", multiple: true }, output: { type: "string" } },
  }).values;
  const binaries = new Map<Target, Uint8Array>();
  for (const target of names?.map(targetNamed) ?? TARGETS) binaries.set(target, await compile(target));
  const assets = await assemble(binaries, await runtimeNotice() + await packageNotices());

  // Nothing is written until everything is built.
  Deno.mkdirSync(output, { recursive: true });
  for (const [name, bytes] of assets) {
    Deno.writeFileSync(`${output}/${name}`, bytes);
    console.log(name);
  }
}

await release().catch((error) => {
  console.error(`release: ${messageOf(error)}`);
  Deno.exit(1);
});
