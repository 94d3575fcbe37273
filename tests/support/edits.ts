import type { Change, FileChange } from "../../lib/change/change.ts";
import { folderOf, foldersAbove } from "../../lib/paths.ts";
import type { Tree, TreeEntry, View } from "../../lib/change/view.ts";

type Files = Record<string, string>;

/** The change and the view of writing `written` over `files`, for tables of cases too long for a repository each. */
export function editsOf(
  files: Files,
  written: Files,
): { change: Change; view: View } {
  const change = Object.entries(written).filter(([path, text]) => files[path] !== text)
    .map(([path, text]) => editOf(path, files[path], text));
  const history = () => Promise.resolve([]);
  return { change, view: { before: treeOf(files), after: treeOf({ ...files, ...written }), history } };
}

/** One hunk, from the first line that differs to the last, with all other lines as its context. */
function editOf(path: string, before: string | undefined, after: string): FileChange {
  const [old, now] = [before ?? "", after].map((text) => text.match(/[^\n]*\n|[^\n]+/g) ?? []) as [
    string[],
    string[],
  ];
  const [head, tail]: [string[], string[]] = [[], []];
  while (old.length > 0 && old[0] === now[0]) head.push(now.shift()!) && old.shift();
  while (old.length > 0 && old.at(-1) === now.at(-1)) tail.unshift(now.pop()!) && old.pop();
  const signed = (sign: string, lines: string[]) =>
    lines.map((line) => sign + line.replace(/\n?$/, "\n")).join("");
  const body = signed(" ", head) + signed("-", old) + signed("+", now) + signed(" ", tail);
  return {
    path,
    oldPath: path,
    status: before === undefined ? "added" : "modified",
    oldMode: before === undefined ? "" : "100644",
    newMode: "100644",
    kind: after.includes("\0") ? "binary" : "text",
    hunks: body === "" ? [] : [{ oldStart: 1, newStart: 1, heading: "", body }],
    added: now.length,
    removed: old.length,
  };
}

function treeOf(files: Files): Tree {
  const paths = Object.keys(files);
  const entries: TreeEntry[] = [
    ...paths.map((path) => ({ path, kind: "file" as const })),
    ...[...new Set(paths.flatMap(foldersAbove))].map((path) => ({ path, kind: "folder" as const })),
  ];
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  return {
    facts: new Map(),
    entry: (path) => Promise.resolve(byPath.get(path)),
    list: (folder) => Promise.resolve(entries.filter(({ path }) => path !== "" && folderOf(path) === folder)),
    read: (path) => Promise.resolve(files[path]?.replace(/^\ufeff/, "")),
    bytes: (path) => Promise.resolve(path in files ? new TextEncoder().encode(files[path]) : undefined),
    size: (path) => Promise.resolve(files[path]?.length),
    files: () => Promise.resolve(entries.filter(({ kind }) => kind === "file")),
    search: (words, globs) =>
      Promise.resolve(
        paths.filter((path) => globs.some((glob) => path.endsWith(glob.split("*").at(-1)!)))
          .flatMap((path) => files[path]!.split("\n").map((text, index) => ({ path, line: index + 1, text })))
          .filter(({ text }) => words.some((word) => text.includes(word))),
      ),
  };
}
