import type { Change } from "../../../change/change.ts";
import { isKind } from "../../../change/kinds.ts";
import { folderOf } from "../../../paths.ts";
import type { Tree } from "../../../change/view.ts";
import type { Finding } from "../../result.ts";
import { cureOfJunk } from "./junk.ts";
import type { Context } from "./loose_files.ts";

const COMPILED_ENDING = /\.(?:js|d\.ts)(?:\.map)?$/;

/** What `tsc` writes beside a source file when it is run with no output folder. */
export async function findCompiledCopies(files: Change, { before, after }: Context): Promise<Finding[]> {
  const candidates = files.filter(({ status, path }) =>
    status === "added" && COMPILED_ENDING.test(path) &&
    !isKind(path, "test", "fixture", "example", "generated")
  );
  const findings: Finding[] = [];
  for (const [folder, members] of Map.groupBy(candidates, ({ path }) => folderOf(path))) {
    const compiled = await compiledIn(after, folder);
    const [first, ...others] = members.filter(({ path }) => compiled.has(path)).map(({ path }) => ({
      path,
      line: null,
    }));
    if (!first || (await compiledIn(before, folder)).size > 0) continue;
    findings.push({
      reason: "compiled output beside its TypeScript source",
      cure: cureOfJunk(first.path),
      location: first,
      otherLocations: others,
    });
  }
  return findings;
}

/** Declarations with no `.js` beside them are written by hand. */
async function compiledIn(tree: Tree, folder: string): Promise<Set<string>> {
  const paths = new Set((await tree.list(folder)).map(({ path }) => path));
  function isCompiled(path: string): boolean {
    const has = (ending: string) => paths.has(path.replace(COMPILED_ENDING, ending));
    return COMPILED_ENDING.test(path) && has(".js") && (has(".ts") || has(".tsx"));
  }
  return new Set(paths.values().filter(isCompiled));
}
