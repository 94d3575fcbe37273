// Which changed files can hold tests, and which can hold the settings of checks.
import type { FileChange } from "../../../change/change.ts";
import { baseName, isCode, isGenerated, isKind, isTest } from "../../../change/kinds.ts";

/** Whether the file is the project's own work, and no data, example or output of a tool. */
export function isOwnWork(file: FileChange): boolean {
  return file.kind === "text" && !isGenerated(file) &&
    [file.oldPath, file.path].some((path) => !isKind(path, "fixture", "example", "prose", "docsFolder"));
}

/** Rust keeps unit tests in the file that they test. */
export function mayHoldTests({ oldPath, hunks }: FileChange): boolean {
  if (!isCode(oldPath)) return oldPath.endsWith(".bats");
  return isTest(oldPath) ||
    (oldPath.endsWith(".rs") && hunks.some(({ heading, body }) => /test|assert/.test(heading + body)));
}

export function holdsSettings({ path }: FileChange): boolean {
  return isKind(path, "checkSettings", "taskFile", "ci", "hooks");
}

/** Runners pick files by name, so `cart.test.js.bak` and `old_pricing.py` do not run. */
export function isHiddenByName({ path, oldPath }: FileChange): boolean {
  const mayRun = isTest(baseName(path)) && (isCode(path) || !isCode(oldPath));
  return isTest(baseName(oldPath)) && !mayRun && !path.endsWith(".rs");
}
