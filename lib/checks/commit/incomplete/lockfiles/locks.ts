// Which lockfiles cover a manifest.
import { baseName } from "../../../../change/kinds.ts";
import { folderOf, foldersAbove, pathBelow, pathInFolder } from "../../../../paths.ts";
import { remembered, type Tree } from "../../../../change/view.ts";
import { anyOf } from "../tree_queries.ts";
import { unlessUnparsable } from "./comparison.ts";
import { rootPackage } from "./node.ts";
import { PACKAGE_MANAGERS, type PackageManager } from "./package_managers.ts";

export interface Lock {
  manager: PackageManager;
  lockfile: string;
}

/** The lockfiles of the workspace that lists the manifest, since tools then pass over its own; else the nearest. */
export async function locksOf(manifest: string, tree: Tree): Promise<Lock[]> {
  const managers = PACKAGE_MANAGERS.filter((manager) => manager.manifest === baseName(manifest));
  let nearest: Lock[] = [];
  for (const folder of foldersAbove(manifest)) {
    const isAbove = folder !== folderOf(manifest);
    const locks: Lock[] = [];
    for (const manager of managers.filter(({ hasWorkspaces }) => hasWorkspaces || !isAbove)) {
      const lockfile = pathInFolder(folder, manager.lockfile);
      if ((await tree.entry(lockfile))?.kind === "file") locks.push({ manager, lockfile });
    }
    const inUse = locks.length > 1 ? await ofDeclaredTool(locks, tree, folder) : locks;
    if (nearest.length === 0) nearest = inUse;
    else if (await anyOf(inUse, (lock) => listsManifest(lock, tree, manifest))) return inUse;
  }
  return nearest;
}

async function ofDeclaredTool(locks: Lock[], tree: Tree, folder: string): Promise<Lock[]> {
  const tool = await unlessUnparsable(async () => (await rootPackage(tree, folder)).packageManager);
  const declared = locks.filter(({ manager }) => manager.command.startsWith(`${tool} `));
  return declared.length > 0 ? declared : locks;
}

/** Whether the manifest lies beside the lockfile, or the workspace there lists it. */
export async function listsManifest(
  { manager, lockfile }: Lock,
  tree: Tree,
  manifest: string,
): Promise<boolean> {
  const root = folderOf(lockfile);
  if (root === folderOf(manifest)) return true;
  const { membersIn } = await manager.load();
  const globs = await remembered(
    tree,
    `members ${lockfile}`,
    () => unlessUnparsable(() => membersIn?.(tree, root)),
  );
  if (!globs?.length) return false;
  const { isMember } = await import("../../../../manifests/members.ts");
  return isMember(globs, pathBelow(root, folderOf(manifest)));
}
