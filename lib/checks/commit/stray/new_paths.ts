import type { Change, FileChange } from "../../../change/change.ts";
import type { Finding } from "../../result.ts";
import { findCaseClashes } from "./case_clashes.ts";
import { findCompiledCopies } from "./compiled_copies.ts";
import { findJunk } from "./junk.ts";
import { findDanglingLinks, findEmbeddedRepositories } from "./links.ts";
import { findLooseFiles } from "./loose_files.ts";
import { findSecondLockfiles } from "./second_lockfiles.ts";
import type { StrayOptions } from "./stray_files.ts";

/** What is wrong with the paths that a change adds, and which of them are junk, which needs no second finding. */
export async function findStrayPaths(
  files: Change,
  change: Change,
  options: StrayOptions,
): Promise<{ findings: Finding[]; junk: ReadonlySet<FileChange> }> {
  const { findings, junk } = await findJunk(files, options);
  const rest = files.filter((file) => !junk.has(file));
  const { after, before } = options.view;
  const others = [await findCaseClashes(rest, options.view)];
  if (after && before) {
    const context = { ...options, change, before, after };
    others.push(
      await findLooseFiles(rest, context),
      await findCompiledCopies(rest, context),
      await findDanglingLinks(rest, after),
      await findEmbeddedRepositories(rest, after),
      await findSecondLockfiles(rest, context),
    );
  }
  return { findings: [findings, ...others].flat(), junk };
}
