import { JevetError } from "../errors.ts";
import { openRepository } from "../git/repository.ts";
import { Git } from "../git/runner.ts";
import { realPath } from "./files.ts";
import type { Site } from "./step.ts";

/** The repository around the current directory. */
export async function openSite(uninstall = false): Promise<Site> {
  const repository = await openRepository(new Git());
  if (!repository.root) throw new JevetError("there is no work tree here: run jevet where you commit");
  return {
    ...repository,
    root: realPath(repository.root),
    commonDir: realPath(repository.commonDir),
    uninstall,
  };
}
