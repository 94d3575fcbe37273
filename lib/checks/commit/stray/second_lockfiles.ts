import type { Change } from "../../../change/change.ts";
import { baseName, isKind } from "../../../change/kinds.ts";
import { folderOf, pathInFolder } from "../../../paths.ts";
import type { Tree } from "../../../change/view.ts";
import { ignoringFailure } from "../../../errors.ts";
import type { Finding } from "../../result.ts";
import type { Context } from "./loose_files.ts";

const NODE_LOCKFILES = ["package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "bun.lockb"];
const ABOUT_INSTALLS = /lock|\bdep|npm|yarn|\b(?:bun|ci|node)\b|package|install|workspace|^revert/i;
const SETS_UP_INSTALLS =
  /(?:package\.json|lock(?:b|\.json|\.yaml)?|\.gitignore|\.npmrc|Dockerfile)$|^\.github\/workflows\//;

/** Lockfiles left by running another package manager than the project's, or one in the wrong folder. */
export async function findSecondLockfiles(files: Change, context: Context): Promise<Finding[]> {
  const { before, after } = context;
  const findings: Finding[] = [];
  for (const { path, status } of files) {
    if (status !== "added" || !NODE_LOCKFILES.includes(baseName(path)) || isKind(path, "fixture", "test")) {
      continue;
    }
    const reason = await whyUnused(path, before, after) ?? await whyUnasked(path, context);
    if (reason) {
      findings.push({
        reason,
        cure: "keep only the lockfile that the project installs from",
        location: { path, line: null },
      });
    }
  }
  return findings;
}

async function whyUnused(path: string, before: Tree, after: Tree): Promise<string | undefined> {
  const folder = folderOf(path);
  if (!await after.entry(pathInFolder(folder, "package.json"))) {
    return "a lockfile with no package.json beside it";
  }
  // Bun has two forms of lockfile.
  for (const name of NODE_LOCKFILES.filter((name) => name.slice(0, 3) !== baseName(path).slice(0, 3))) {
    const other = pathInFolder(folder, name);
    if (await before.entry(other) && await after.entry(other)) {
      return `a second package manager's lockfile, beside ${name}`;
    }
  }
  if (folder !== "" && await isWorkspaceMember(folder, after)) {
    return "a lockfile in a member of the workspace, which has one in its root";
  }
}

/** An install writes a lockfile even where the project has chosen to keep none. */
async function whyUnasked(
  path: string,
  { change, title, body = "", before }: Context,
): Promise<string | undefined> {
  if (ABOUT_INSTALLS.test(title) || /lock/i.test(body) || change.length === 1) return;
  if (change.some((file) => file.path !== path && SETS_UP_INSTALLS.test(file.path))) return;
  const entries = (await before.list(folderOf(path))).map((entry) => baseName(entry.path));
  if (!entries.includes("package.json") || entries.some((name) => NODE_LOCKFILES.includes(name))) return;
  return "a first lockfile for a package that had none, in a change that is about something else";
}

async function isWorkspaceMember(folder: string, tree: Tree): Promise<boolean> {
  const { readPackageJson } = await import("../../../manifests/package_json.ts");
  const { isMember } = await import("../../../manifests/members.ts");
  const manifest = await tree.read("package.json") ?? "{}";
  return ignoringFailure(() => isMember(readPackageJson(manifest).workspaces, folder)) ?? false;
}
