import type { Change } from "../../../change/change.ts";
import { type Description, textOf } from "../../../change/description.ts";
import { isTest } from "../../../change/kinds.ts";
import type { Finding } from "../../result.ts";

/** Work that a reviewer would want to hear of, and that the message leaves out. */
export function findUnmentioned(description: Description, change: Change): Finding[] {
  if (/test|remov|delet/i.test(textOf(description))) return [];
  return change.filter((file) => file.status === "deleted" && isTest(file.path)).map(({ path }) => ({
    reason: "tests were deleted, but the message does not say so",
    location: { path, line: null },
  }));
}
