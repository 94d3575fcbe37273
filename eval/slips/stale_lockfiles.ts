import { changedLines, type FileChange } from "../../lib/change/change.ts";
import { baseName } from "../../lib/change/kinds.ts";
import type { EarlierHistory } from "./earlier_history.ts";
import type { Repair, Slip } from "./slip.ts";

const MANIFEST_OF_LOCKFILE = new Map(Object.entries({
  "package-lock.json": "package.json",
  "pnpm-lock.yaml": "package.json",
  "yarn.lock": "package.json",
  "bun.lock": "package.json",
  "Cargo.lock": "Cargo.toml",
  "go.sum": "go.mod",
  "poetry.lock": "pyproject.toml",
  "uv.lock": "pyproject.toml",
  "Gemfile.lock": "Gemfile",
  "composer.lock": "composer.json",
}));

/** A manifest's line that names a dependency: a name, and then a version. A gem may have no version. */
const DEPENDENCY =
  /^\s*(?:gem ["']([\w-]+)|(?:require )?"?([\w@][\w@/.-]*)(?:"?\s*[:=]\s*(?:\{.*)?"[\^~<>=]*|[<>=~ ]+v?)\d)/;

/** Keys that take a version, but name no dependency. */
const SETTING = /version$|^(?:node|npm|pnpm|bun|go|edition)$/;

export const LOCKFILE_SUBJECT = /\block|\block-?file|go\.sum|\btidy\b/i;

/** The commits that changed a dependency in a manifest alone, which the repair then changes in the lockfile alone. */
export async function* traceStaleLockfiles(
  { change }: Repair,
  history: EarlierHistory,
): AsyncGenerator<Slip> {
  for (const lockfile of change.filter(({ status }) => status === "modified")) {
    const manifestName = MANIFEST_OF_LOCKFILE.get(baseName(lockfile.path));
    if (!manifestName) continue;
    const path = lockfile.path.replace(/[^/]+$/, manifestName);
    if (change.some((file) => file.path === path)) continue;
    const relocked = new Set(editedText(lockfile).flatMap((text) => text.match(/@?\w[\w/.-]*/g) ?? []));
    let slip: Slip | undefined;
    for (const commit of await history.commitsChanging([path, lockfile.path], ["--max-count=10"])) {
      const files = await history.changeOf(commit);
      if (files.some((file) => file.path === lockfile.path)) break;
      const names = files.filter((file) => file.path === path).flatMap(editedText)
        .map((text) => DEPENDENCY.exec(text)?.slice(1).join("") ?? "");
      if (names.some((name) => !SETTING.test(name) && relocked.has(name))) {
        slip = { kind: "stale-lockfile", commit, path, missingPath: lockfile.path };
      }
    }
    // A branch may have begun before there was a lockfile.
    if (slip && (await history.pathsAt(slip.commit)).includes(lockfile.path)) yield slip;
  }
}

/** The lines that a file gains or loses, but for those that only gain or lose a comma. */
function editedText(file: FileChange): string[] {
  const side = (sign: "+" | "-") =>
    new Set(changedLines(file, sign).map(({ text }) => text.trim().replace(/,$/, "")));
  return [...side("+").symmetricDifference(side("-"))];
}
