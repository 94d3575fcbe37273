import { count } from "../../lib/words.ts";
import type { JudgedSlip, SlipFigures } from "../slips/figures.ts";
import { type ModelNames, shareWithInterval } from "./cells.ts";
import { type Block, literal, type Phrase } from "./page.ts";

const SHORT_ID_LENGTH = 10;

export function slipBlocks({ local, with_model, found }: SlipFigures, names: ModelNames): Block[] {
  const heading = { heading: "Slips that this history repaired" };
  if (found.length === 0) {
    return [heading, {
      says:
        "None found. A slip is found only if a later commit says that it repairs one, so try more commits.",
    }];
  }
  return [
    heading,
    {
      says: [
        `Of ${count(found.length, "slip")}, the local checks would have caught ${shareWithInterval(local)}`,
        ...with_model ? ["; with ", ...names, `, ${shareWithInterval(with_model)}`] : [],
        ".",
      ],
    },
    {
      header: ["slip", "repair", "kind", "caught by", "file"],
      rows: found.map((slip) => [
        slip.commit.slice(0, SHORT_ID_LENGTH),
        slip.repair.slice(0, SHORT_ID_LENGTH),
        slip.kind,
        verdictOn(slip, with_model !== null),
        literal(slip.path),
      ]),
    },
    {
      says:
        "Caught means flagged at that file. A slip is known from its repair's subject and diff, so some may be none.",
    },
  ];
}

function verdictOn({ caught_by, unavailable }: JudgedSlip, hasModel: boolean): Phrase {
  if (caught_by.length === 0) return hasModel && unavailable ? "not judged" : "missed";
  return caught_by.flatMap(({ check, source }, at) => [at > 0 ? ", " : "", literal(check), ` (${source})`]);
}
