import { type Change, type FileChange, linesOf } from "../../../../change/change.ts";
import { isKind } from "../../../../change/kinds.ts";
import type { View } from "../../../../change/view.ts";
import type { Weakening } from "../weakening.ts";
import { findWeakenedCommands } from "./commands.ts";
import { findWeakenedJobs } from "./jobs.ts";
import { findRelaxedSettings } from "./relaxed_settings.ts";

/** A changed file's lines on each side: all of them, or else those that its hunks show. */
export interface SettingsFile {
  file: FileChange;
  before: string[];
  after: string[];
}

/** Checks that were switched off or relaxed in scripts, settings or CI. */
export async function findWeakenedChecks(files: Change, view: Partial<View>): Promise<Weakening[]> {
  const read = (some: Change) => Promise.all(some.map((file) => readSides(file, view)));
  const [settings, workflows] = await Promise.all([
    read(files.filter(({ path }) => isKind(path, "checkSettings"))),
    read(files.filter(({ path, status }) => isKind(path, "ci") && status === "modified")),
  ]);
  return [
    ...findWeakenedCommands(files),
    ...workflows.flatMap(findWeakenedJobs),
    ...findRelaxedSettings(settings),
  ];
}

async function readSides(file: FileChange, view: Partial<View>): Promise<SettingsFile> {
  const [before, after] = await Promise.all([view.before?.read(file.oldPath), view.after?.read(file.path)]);
  if (before !== undefined && after !== undefined) {
    return { file, before: before.split("\n"), after: after.split("\n") };
  }
  const sides: SettingsFile = { file, before: [], after: [] };
  for (const { sign, text, number } of file.hunks.flatMap(linesOf)) {
    if (sign !== "+") sides.before.push(text);
    if (sign !== "-") sides.after[number - 1] = text;
  }
  return { ...sides, after: Array.from(sides.after, (text) => text ?? "") };
}
