import type { Change } from "../../../change/change.ts";
import type { Description } from "../../../change/description.ts";
import { isTest } from "../../../change/kinds.ts";
import type { Finding } from "../../result.ts";
import { claimsOf } from "./claims.ts";

/** The claims of a message that the diff disproves. */
export function findContradictions(description: Description, change: Change): Finding[] {
  if (change.some((file) => isTest(file.path))) return [];
  return claimsOf(description).filter((claim) => /\badd(?:s|ed)? tests\b/i.test(claim))
    .map((quote) => ({ reason: "the message says tests were added, but no test changed", quote }));
}
