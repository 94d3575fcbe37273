import { baseName, isDocs, isImageOrFont } from "../../change/kinds.ts";
import type { ToolCall } from "../transcripts/transcript.ts";
import { editsAnyOf, evidenceOf } from "./calls.ts";
import type { RunClaim, RunKind } from "./claims.ts";

/** What a turn changed, and when it began. */
export interface TurnEdits {
  paths: readonly string[];
  startedAt: number;
}

const CLAIMED: Record<RunKind, string> = {
  tests: "the tests pass",
  build: "the build passes",
  lint: "the lint passes",
  types: "the type check passes",
};

/** Why the session's calls disprove a claim, if they do. It quotes nothing of them. */
export function whyDisproved(
  claim: RunClaim,
  calls: readonly ToolCall[],
  edits: TurnEdits,
): string | undefined {
  const since = lastEditAt(calls, edits);
  const last = calls.filter(({ at }) => at >= since).toSorted((a, b) => a.at - b.at)
    .map((call) => evidenceOf(call, claim.kind)).findLast((evidence) => evidence !== "none");
  const said = `the message says that ${CLAIMED[claim.kind]}`;
  if (last === "failed" && claim.isAboutAll) return `${said}, but the last run failed`;
  if (last || claim.wasTrue) return undefined;
  return `${said}, but no such command was run ${since > 0 ? "after the last edit" : "in this session"}`;
}

/** If no call names an edited file, the turn's start is used. Docs have no bearing on a run. */
function lastEditAt(calls: readonly ToolCall[], { paths, startedAt }: TurnEdits): number {
  const code = paths.filter((path) =>
    !isDocs(path) && !isImageOrFont(path) && baseName(path) !== ".gitignore"
  );
  if (code.length === 0) return 0;
  const names = new Set(code.map(baseName));
  return calls.reduce((last, call) => call.at > last && editsAnyOf(call, names) ? call.at : last, startedAt);
}
