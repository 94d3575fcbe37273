import { foldersAbove } from "../paths.ts";
import type { Package } from "./package.ts";
import type { Workspace } from "./workspace.ts";

/** Why a package is affected: a file changed, in it or in a package that it depends on. */
export interface Cause {
  /** The package that holds or reads the file, or whose dependencies are unknown. */
  source: Package;
  /** Absent where the source's dependencies are unknown. */
  path?: string;
}

/** The packages that a change to these paths reaches. */
export function affectedBy(workspace: Workspace, paths: readonly string[]): Map<Package, Cause> {
  const affected = new Map<Package, Cause>();
  const add = (pkg: Package, cause: Cause) => affected.getOrInsert(pkg, cause);
  // An input has changed if a path at or below it has, or a submodule or link above it.
  const changedBelow = new Map<string, string>();
  for (const path of paths) {
    for (const source of workspace.holdersOf(path)) add(source, { source, path });
    for (const place of [path, ...foldersAbove(path)]) changedBelow.getOrInsert(place, path);
  }
  const changed = new Set(paths);
  const addIfChanged = (source: Package, inputs: ReadonlySet<string>) => {
    for (const input of inputs) {
      const path = changedBelow.get(input) ?? foldersAbove(input).find((above) => changed.has(above));
      if (path !== undefined) add(source, { source, path });
    }
  };
  for (const source of workspace.packages) {
    addIfChanged(source, source.inputs);
    if (source.problem && paths.length > 0) add(source, { source });
  }

  const dependents = new Map<Package, Package[]>();
  for (const pkg of workspace.packages) {
    for (const dependency of pkg.dependencies) dependents.getOrInsert(dependency, []).push(pkg);
  }
  // This loop also meets the packages that it adds.
  for (const [pkg, cause] of affected) {
    for (const dependent of dependents.get(pkg) ?? []) add(dependent, cause);
  }
  const rebuilt = new Map(affected);
  for (const pkg of workspace.packages) {
    const cause = pkg.testDependencies.values().map((dependency) => rebuilt.get(dependency)).find(Boolean);
    if (cause) add(pkg, cause);
    addIfChanged(pkg, pkg.testInputs);
  }
  return affected;
}
