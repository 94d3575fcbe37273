import type { Tree } from "../../change/view.ts";
import { JevetError } from "../../errors.ts";
import { LIMITS, sizeLabel, TooLargeError } from "../../limits.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Member } from "./package_managers.ts";

/** What a task's jobs are followed through. */
export interface Sources {
  /** Undefined where there is no such file. It throws for one that cannot be read, or may not be shown to the model. */
  read(path: string): Promise<string | undefined>;
  members: readonly Member[];
}

export function sourcesIn(tree: Tree, workspace: Workspace | undefined): Sources {
  return { read: (path) => readFromTree(tree, path), members: npmMembersOf(workspace) };
}

export function npmMembersOf(workspace: Workspace | undefined): readonly Member[] {
  return workspace?.named.filter(({ tool }) => tool === "npm") ?? [];
}

export async function readFromTree(tree: Tree, path: string): Promise<string | undefined> {
  const kind = (await tree.entry(path))?.kind;
  if (kind !== "file" && kind !== "link") return undefined;
  const text = kind === "file" ? await tree.read(path) : undefined;
  if (text === undefined) throw new JevetError(`cannot read ${path}: it is a link, or is not in this clone`);
  if (text.length > LIMITS.policyBytes) throw new TooLargeError(path, sizeLabel(LIMITS.policyBytes));
  return text;
}
