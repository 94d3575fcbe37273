import { type Change, type FileChange, pathsOf } from "../change/change.ts";
import { baseName } from "../change/kinds.ts";
import type { View } from "../change/view.ts";
import { affectedBy, type Cause } from "./affected.ts";
import { Workspace } from "./workspace.ts";

/** What some changed files mean for the packages. */
export interface Impact {
  /** The names of the packages that they reach through the graph. */
  affected: ReadonlyMap<string, Cause>;
  /** The paths among them that lie outside every member. */
  outside: readonly string[];
}

/** The packages before and after a change. */
export class WorkspaceChange {
  private constructor(readonly before: Workspace, readonly after: Workspace) {}

  /** It throws a JevetError where either side cannot be read. */
  static async read(view: View, change: Change): Promise<WorkspaceChange> {
    const after = await Workspace.read(view.after);
    return new WorkspaceChange(
      change.some(mayRemovePackage) ? await Workspace.read(view.before, after) : after,
      after,
    );
  }

  /** An old path belongs to the packages that there were, and a new path to those that there are. */
  impactOf(files: Change): Impact {
    const oldPaths = files.filter(({ status }) => status !== "added").map(({ oldPath }) => oldPath);
    const newPaths = files.filter(({ status }) => status !== "deleted").map(({ path }) => path);
    const paths = files.flatMap(pathsOf);
    const affected = new Map<string, Cause>();
    for (const workspace of new Set([this.after, this.before])) {
      for (const [pkg, cause] of affectedBy(workspace, paths)) {
        if (pkg.role !== "unlisted") affected.getOrInsert(pkg.name, cause);
      }
    }
    const outsideOf = (workspace: Workspace, paths: string[]) =>
      paths.filter((path) => !workspace.holdersOf(path).some(({ role }) => role === "member"));
    return {
      affected,
      outside: [...new Set([...outsideOf(this.after, newPaths), ...outsideOf(this.before, oldPaths)])],
    };
  }
}

/** Go's are left out: they lie outside every package, so an edit to one reaches all packages without the old graph. */
const MANIFEST = /^(?:package\.json|pnpm-workspace\.yaml|Cargo\.toml)$/;

/** Any other edit can take a dependency only from the package that it is in, so the old graph would add nothing. */
function mayRemovePackage({ status, path }: FileChange): boolean {
  return (status !== "modified" && status !== "added") || MANIFEST.test(baseName(path));
}
