import type { Change } from "../../../change/change.ts";
import type { Description } from "../../../change/description.ts";
import { isCode } from "../../../change/kinds.ts";
import type { View } from "../../../change/view.ts";
import type { Finding } from "../../result.ts";
import { ChangeText } from "./change_text.ts";
import { claimsOf } from "./claims.ts";
import { clausesOf, LONGEST_CLAIM } from "./clauses.ts";
import { languageOf } from "./english.ts";
import { extentOf, findMislabelled } from "./mislabelled.ts";
import { disproveWork } from "./missing_work.ts";
import { disproveName } from "./names.ts";
import { parseTitle } from "./title.ts";
import { findOtherVersion, isRelease } from "./versions.ts";

/** Each claim may cost a pass over the diff. */
const MOST_CLAIMS = 60;
/** The paragraphs of a longer body explain causes and rejected ways, in the same words that report work. */
const LONGEST_PLAIN_BODY = 300;

/** The claims of a message that the diff disproves, each with one reason. */
export async function findContradictions(
  description: Description,
  change: Change,
  view: Partial<View> = {},
): Promise<Finding[]> {
  const mislabelled = await findMislabelled(description, change, view);
  const findings = mislabelled ? [mislabelled] : [];
  const text = new ChangeText(change);
  // Under a title about documentation or a release, the body tells what the documents or the release hold.
  const isBodyAboutContents = extentOf(description.title) === "documentation" || isRelease(description.title);
  // An agent's report has no title, and tells of its work at any length.
  const isReport = description.title === "";
  const bulletsOnly = !isReport && description.body.length > LONGEST_PLAIN_BODY;
  const claims = claimsOf(description, { bulletsOnly }).slice(0, isBodyAboutContents ? 1 : MOST_CLAIMS);
  for (const [index, claim] of claims.entries()) {
    const isTitle = index === 0 && !isReport;
    if (isTitle && mislabelled) continue;
    const finding = await disprove(claim.slice(0, LONGEST_CLAIM), { isTitle, isReport, text, view });
    if (finding) findings.push({ ...finding, quote: claim });
  }
  return findings.length > 0 && languageOf(description) === "other" ? [] : findings;
}

interface Context {
  isTitle: boolean;
  isReport: boolean;
  text: ChangeText;
  view: Partial<View>;
}

async function disprove(
  claim: string,
  { isTitle, isReport, text, view }: Context,
): Promise<Finding | undefined> {
  const clauses = clausesOf(claim, isTitle);
  // The message of a commit with no code often tells of work done elsewhere, such as in an upgraded package.
  const isOwnWork = isReport || text.change.some(({ path }) => isCode(path));
  for (const clause of isOwnWork ? clauses : []) {
    const reason = await disproveWork(clause, text.change, { isReport, view }) ??
      await disproveName(clause, text, view);
    if (reason) return { reason };
  }
  return findOtherVersion(parseTitle(claim).subject, clauses, { change: text.change, isTitle });
}
