import type { Change, FileChange } from "../../../change/change.ts";
import { baseName, extensionOf, isKind } from "../../../change/kinds.ts";
import { folderOf } from "../../../paths.ts";
import { remembered, type Tree } from "../../../change/view.ts";
import { count, shellWord } from "../../../words.ts";
import type { Finding } from "../../result.ts";
import { findHugeFiles } from "./huge_files.ts";
import { JUNK_KINDS, type JunkKind } from "./junk_kinds.ts";
import { junkMatches } from "./junk_names.ts";
import type { StrayOptions } from "./stray_files.ts";

const MOST_FILES_LOCATED = 1000;

/** New files that are junk by their names or first bytes. A folder of junk is one finding, at its first file. */
export async function findJunk(
  files: Change,
  options: StrayOptions,
): Promise<{ findings: Finding[]; junk: Set<FileChange> }> {
  const groups = new Map<string, { kind: JunkKind; members: FileChange[] }>();
  const verdicts = new Map<string, Promise<boolean>>();
  for (const file of files) {
    for (const { kind, junkPath } of junkMatches(file.path)) {
      if (kind.when?.(file) === false || isMovedOrData(file, kind)) continue;
      if (
        await verdicts.getOrInsertComputed(`${kind.what} ${junkPath}`, () => isMeant(junkPath, kind, options))
      ) continue;
      groups.getOrInsertComputed(junkPath, () => ({ kind, members: [] })).members.push(file);
      break;
    }
  }
  const findings: Finding[] = [];
  for (const [junkPath, { kind, members }] of groups) {
    const isFolder = junkPath.endsWith("/");
    const [huge] = isFolder ? [] : await findHugeFiles(members, options.view);
    const detail = isFolder ? `${count(members.length, "file")} in ${junkPath}` : huge?.reason;
    findings.push({
      reason: detail ? `${kind.what}: ${detail}` : kind.what,
      cure: cureOfJunk(junkPath),
      location: { path: members[0]!.path, line: null },
      otherLocations: members.slice(1, MOST_FILES_LOCATED).map(({ path }) => ({ path, line: null })),
    });
  }
  return { findings, junk: new Set(groups.values().flatMap(({ members }) => members)) };
}

export function cureOfJunk(junkPath: string): string {
  const flag = junkPath.endsWith("/") ? "-r " : "";
  return `run git rm ${flag}--cached -- ${shellWord(junkPath)}, and delete or ignore it`;
}

function isOfKind(path: string, kind: JunkKind): boolean {
  return junkMatches(path).some((match) => match.kind === kind);
}

function isMovedOrData({ path, oldPath, status }: FileChange, kind: JunkKind): boolean {
  if (status !== "added" && isOfKind(oldPath, kind)) return true;
  // Vendored code is kept as its authors published it.
  if (/(?:^|\/)(?:vendor|third_party)\//.test(path)) return true;
  if (isKind(path, "fixture")) return kind.evenIn !== "fixture";
  return !kind.evenIn && isKind(path, "test") &&
    /(?:test|spec|fixture|e2e)[^/]*\//i.test(path);
}

/** Whether the subject or the repository shows that this is tracked on purpose. */
async function isMeant(junkPath: string, kind: JunkKind, { title, view }: StrayOptions): Promise<boolean> {
  if (kind.meantBy?.test(title) || (kind.isSometimesMeant && isNamedIn(title, junkPath))) return true;
  const { before, after } = view;
  if (!before || !after) return false;
  // What is junk even as a fixture does not become meant by having been committed before.
  if (kind.evenIn !== "fixture" && await tracksItsLike(before, junkPath, kind)) return true;
  const { gitignoreVerdict } = await import("../../../change/gitignore.ts");
  return await gitignoreVerdict(after, junkPath) === "excepted";
}

export function isNamedIn(title: string, junkPath: string): boolean {
  const words = new Set(title.toLowerCase().match(/[a-z\d]+/g));
  const name = baseName(junkPath.replace(/\/$/, "")).toLowerCase();
  return (name.match(/[a-z\d]+/g) ?? [name]).every((word) => words.has(word));
}

async function tracksItsLike(before: Tree, junkPath: string, kind: JunkKind): Promise<boolean> {
  if (junkPath.endsWith("/")) {
    return (await before.list(junkPath.slice(0, -1))).some(({ path }) => !/\/\.(?:git\w+|keep)$/.test(path));
  }
  if (kind.when) return false;
  const folder = folderOf(junkPath);
  // A change may add thousands of files to one folder.
  const endings = await remembered(before, `junk ${JUNK_KINDS.indexOf(kind)} ${folder}`, async () => {
    const paths = (await before.list(folder)).map(({ path }) => path);
    return new Set(paths.filter((path) => isOfKind(path, kind)).map(endingOf));
  });
  return endings.has(endingOf(junkPath));
}

function endingOf(path: string): string {
  return path.endsWith("~") ? "~" : extensionOf(path);
}
