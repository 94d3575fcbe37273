import type { CommitOptions } from "../checks/commit/commit.ts";
import type { Flags } from "./flags.ts";

/** The flags that steer the commit checks. */
export async function commitOptions({ strict, offline, exclude }: Flags): Promise<CommitOptions> {
  const excluded = exclude &&
    (await import("../change/globs.ts")).pathSet(exclude, { starCrossesFolders: true });
  return { strict, localOnly: offline, exclude: excluded };
}
