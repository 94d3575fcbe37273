import { isCode, wordSet } from "../../../change/kinds.ts";
import { JUNK_KINDS, type JunkKind } from "./junk_kinds.ts";

/** The file, or its folder with a final `/`, that a row of the table takes for junk. */
export interface JunkMatch {
  kind: JunkKind;
  junkPath: string;
}

const KINDS_BY_NAME = new Map(
  JUNK_KINDS.flatMap((kind) => Array.from(wordSet(kind.names ?? ""), (name) => [name, kind] as const)),
);

/** The rows that match a path. Folders come before the files in them. */
export function junkMatches(path: string): JunkMatch[] {
  const matches = namesOf(path).flatMap(([name, junkPath]) => {
    const kind = KINDS_BY_NAME.get(name);
    return kind ? [{ kind, junkPath }] : [];
  });
  for (const kind of isPlainSource(path) ? [] : JUNK_KINDS) {
    const match = kind.pattern?.exec(path);
    if (!match) continue;
    matches.push({
      kind,
      junkPath: match[0].endsWith("/") ? path.slice(0, match.index + match[0].length) : path,
    });
  }
  return matches.sort((first, second) => first.junkPath.length - second.junkPath.length);
}

/** A sign or number that tools put in names, a hidden folder, or a word that scratch files and build output bear. */
const ODD_IN_SOURCE_PATH =
  /[^\w./()[\]@+-]|[._-]\d|(?:^|\/)\.|te?mp[-_./]|scratch|debug[-_]|dist\/|build\/|\/test(?:\d*\.|[-_][^/]*s$)|[-_](?:old|orig|bak)\./;

/** A source file in a folder, with nothing odd in its path. Most new files are, and only look-ups are spent on them. */
export function isPlainSource(path: string): boolean {
  return isCode(path) && path.includes("/") && !ODD_IN_SOURCE_PATH.test(path);
}

/**
 * The names by which the table may list a path, each with the part of the path that it stands for. For
 * `a/b/tmp-x2.old.ts` they include `b/`, `a/b/`, `/a/`, `b/tmp-x.old.ts`, `*.ts`, `*.old.ts`, `*.old.*`, and `tmp-x.*`.
 * A leading `/` ties a name to the root, where `/tmp-*` also names a file by its first word.
 * Digits at the end of a word are left out.
 */
function namesOf(path: string): [name: string, junkPath: string][] {
  let end = 0;
  return path.replace(/(?<=[a-z])\d+(?=[./-]|$)/g, "").split("/").flatMap((part, depth, parts) => {
    end = path.indexOf("/", end) + 1;
    const [stem = "", ...endings] = part.split(".");
    const names = [part];
    if (endings.length > 0) names.push(`*.${endings.at(-1)}`, `${stem}.*`);
    if (endings.length > 1) names.push(`*.${endings.slice(-2).join(".")}`, `*.${endings.at(-2)}.*`);
    if (depth > 0) names.push(`${parts[depth - 1]}/${part}`);
    if (depth === 0) names.push(...[...names, part.replace(/[-_].*/, "-*")].map((name) => `/${name}`));
    return names.map((name): [string, string] => end > 0 ? [`${name}/`, path.slice(0, end)] : [name, path]);
  });
}
