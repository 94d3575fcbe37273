import { JevetError } from "../errors.ts";
import { exists, folderOf, isInside, nameOf, realPath } from "./files.ts";
import type { Site } from "./step.ts";

/** Where git looks for hooks, and who else sees that folder. */
export interface HookFolder {
  path: string;
  /** This clone alone, the team through the work tree, other repositories, or husky's generated folder. */
  kind: "private" | "tracked" | "shared" | "husky";
}

export async function findHookFolder({ git, root, commonDir }: Site): Promise<HookFolder> {
  const listing = await git.query([
    "config",
    "-z",
    "--show-scope",
    "--type=path",
    "--get-all",
    "core.hooksPath",
  ]);
  // The command scope holds the runner's own setting, which turns hooks off.
  const [, scope, setting = `${commonDir}/hooks`] =
    [...listing?.matchAll(/([^\0]*)\0([^\0]*)\0/g) ?? []].findLast(([, scope]) => scope !== "command") ?? [];
  if (/^(?:|\/dev\/null|nul)$/i.test(setting)) {
    throw new JevetError(
      `git runs no hooks here, since its ${scope} core.hooksPath is "${setting}": run git config core.hooksPath .git/hooks`,
    );
  }
  const path = realPath(
    /^(?:[a-z]:)?[\\/]/i.test(setting) ? setting : `${root}/${setting}`.replace(/\/+$/, ""),
  );
  if (isInside(commonDir, path)) return { path, kind: "private" };
  if (nameOf(path) === "_" && (exists(`${path}/h`) || nameOf(folderOf(path)) === ".husky")) {
    return { path, kind: "husky" };
  }
  return { path, kind: isInside(root, path) ? "tracked" : "shared" };
}
