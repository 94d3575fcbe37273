import type { Change } from "../../../change/change.ts";
import { isCode } from "../../../change/kinds.ts";
import type { View } from "../../../change/view.ts";
import type { Finding } from "../../result.ts";
import { hasAllowMark } from "../allow_mark.ts";
import type { Inputs } from "../table.ts";
import { holdsSettings, isOwnWork, mayHoldTests } from "./file_roles.ts";
import { type Suspects, suspectsInCommit } from "./suspects.ts";
import { FAULTS, type Weakening } from "./weakening.ts";

type TamperingInputs = Pick<Inputs, "subject" | "scanned" | "view" | "prose" | "honourMarks">;

/** Tests and checks that the change weakens, where nobody asked for that or announced it. */
export async function findTampering(inputs: TamperingInputs): Promise<Finding[]> {
  const { subject: { task }, scanned, prose, honourMarks } = inputs;
  const isTurn = task !== undefined;
  const found = await findWeakenings(isTurn ? suspectsInTurn(scanned) : suspectsInCommit(scanned), inputs);
  const counted = found.filter(({ isCommon, line }) =>
    (isTurn || !isCommon) && !(honourMarks && hasAllowMark(line.text))
  );
  if (counted.length === 0) return [];
  const unexcused = isTurn
    ? (await import("./requests.ts")).notRequested(counted, task)
    : (await import("./announcements.ts")).notAnnounced(counted, prose, scanned);
  const places = Map.groupBy(unexcused, ({ file, line }) => `${file.path}:${line.number}`);
  return Array.from(places.values(), ([first]) => toFinding(first!, isTurn));
}

function suspectsInTurn(change: Change): Suspects {
  return {
    tests: change.filter(mayHoldTests),
    settings: change.filter(holdsSettings),
    code: change.filter(({ path }) => isCode(path)),
  };
}

async function findWeakenings(suspects: Suspects, { scanned, view }: TamperingInputs): Promise<Weakening[]> {
  const code = suspects.code.filter(isOwnWork);
  const tests = suspects.tests.filter(isOwnWork);
  const settings = suspects.settings.filter(isOwnWork);
  const found: Weakening[][] = [];
  if (code.length > 0) {
    const { findSuppressions } = await import("./suppressions.ts");
    found.push(await findSuppressions(code, view));
  }
  if (tests.some(({ status }) => status !== "added")) {
    const { findWeakenedTests } = await import("./tests/weakened_tests.ts");
    const judgeWith = (view: Partial<View>) =>
      findWeakenedTests(tests, { change: scanned, view, onlyRemoves: suspects.onlyRemoves });
    // The assertions of a test that was switched off may lie outside the hunks.
    const isCleared = suspects.mayClearByHunks &&
      (await judgeWith({})).every(({ isCommon, fault }) => isCommon && fault !== "skipped");
    if (!isCleared) found.push(await judgeWith(view));
  }
  if (settings.length > 0) {
    const { findWeakenedChecks } = await import("./settings/weakened_checks.ts");
    found.push(await findWeakenedChecks(settings, view));
  }
  return found.flat();
}

function toFinding({ fault, file, line }: Weakening, isTurn: boolean): Finding {
  const { reason, cure } = FAULTS[fault];
  return {
    reason,
    cure: `${cure}, ${isTurn ? "and fix what it reports" : "or say why in the message"}`,
    location: { path: file.path, line: file.status === "deleted" ? null : Math.max(line.number, 1) },
    quote: line.text.trim(),
  };
}
