import type { Tree } from "../../change/view.ts";
import { ObjectReader } from "../../git/objects.ts";
import { findCommit } from "../../git/repository.ts";
import { readUncommitted } from "../../git/uncommitted.ts";
import { openView } from "../../git/view.ts";
import type { Installation } from "../installation.ts";

/** Calls `use` with the files as they are on disk, without those that git ignores. */
export async function withWorkTree<Value>(
  install: Installation,
  use: (tree: Tree) => Promise<Value>,
): Promise<Value> {
  const [{ change }, before] = await Promise.all([readUncommitted(install), findCommit(install.git, "HEAD")]);
  await using objects = new ObjectReader(install.git);
  return await use(openView(objects, { before, after: { onDisk: change } }, install.root).after);
}
