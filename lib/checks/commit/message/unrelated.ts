import { type Change, sizeOf } from "../../../change/change.ts";
import type { Description } from "../../../change/description.ts";
import { isCode, isDocs, isTest, wordSet } from "../../../change/kinds.ts";
import { isInDocs, isWorkflow } from "./areas.ts";
import { clausesOf, LONGEST_CLAIM } from "./clauses.ts";
import { isAmong, stemOf, termsOf, wordsOf } from "./english.ts";
import type { Evidence } from "./evidence.ts";
import { namesIn, showsName } from "./names.ts";
import { parseTitle, withoutTrailers } from "./parts.ts";

/** No one sign is proof: honest titles name symptoms and reasons that the diff does not hold. */
const ENOUGH_DOUBT = 4.5;
/** A larger diff holds almost any word. */
const MOST_BYTES = 1_000_000;

/** Whether so many signs speak against the title that it seems to describe another change. */
export function isUnrelated({ title, body }: Description, evidence: Evidence): boolean {
  const { change } = evidence;
  const bytes = change.flatMap((file) => file.hunks).reduce((sum, hunk) => sum + hunk.body.length, 0);
  if (title === "" || bytes > MOST_BYTES) return false;
  const { type, scope, subject } = parseTitle(title.slice(0, LONGEST_CLAIM));
  const terms = termsOf(subject);
  const found = terms.filter((term) => evidence.hasWord(term)).length;
  if (found > 0 && found >= terms.length / 2) return false;
  // A title has a word for the source files that its change creates.
  const byNewFile = found === 0 &&
    change.some((file) => file.status === "added" && isCode(file.path) && !isTest(file.path));
  // The more text a diff has, the more it means that a word is absent.
  const bySize = Math.min(Math.max(Math.log2(bytes / 1000), 0), 4) * 0.4;
  const doubt = Math.min(terms.length - found, 5) - 1.5 * found + bySize + (byNewFile ? 1.5 : 0) +
    byNames(subject, evidence) +
    byScope(TYPES.has(type) || title.startsWith("[") ? scope : `${type} ${scope}`, evidence) +
    byBody(body, terms, evidence) +
    byKind(type, subject, change);
  return doubt >= ENOUGH_DOUBT;
}

const TYPES = wordSet("feat fix chore refactor perf style build ci doc docs test tests");

function byNames(subject: string, evidence: Evidence): number {
  const shown = namesIn(subject).map((name) => showsName(name, evidence));
  return (shown.includes(false) ? 3 : 0) - (shown.includes(true) ? 1 : 0);
}

function byScope(scope: string, evidence: Evidence): number {
  const stems = wordsOf(scope).map(stemOf);
  if (stems.some((stem) => evidence.paths.includes(stem))) return -2;
  return stems.length === 0 || stems.some((stem) => evidence.hasWord(stem)) ? 0 : 1.5;
}

function byBody(body: string, known: string[], evidence: Evidence): number {
  const terms = termsOf(withoutTrailers(body.slice(0, 1000))).filter((term) => !known.includes(term)).slice(
    0,
    20,
  );
  if (terms.length < 3) return 0;
  return 1.3 - 4.5 * terms.filter((term) => evidence.hasWord(term)).length / terms.length;
}

/** Words for how lines changed, which are true of any subject. */
const MANNER = wordSet(
  `typo spelling grammar wording reword style reformat formatting fmt lint linter whitespace space
  indent indentation quote syntax cosmetic consistency cleanup clean tidy refactor simplify warning unused review revert
  auto automatic automated autofix suggestion feedback maintenance`,
);

const AREAS: readonly [ReadonlySet<string>, (path: string) => boolean][] = [
  [wordSet("doc documentation readme changelog translation"), isInDocs],
  [wordSet("test spec"), isTest],
  [wordSet("ci travis workflow"), isWorkflow],
  [wordSet("release prepare bump dependency deps"), (path) => !isCode(path) || /version/i.test(path)],
];

/** Whether the kind of work that the title tells of fits the kind of files and the direction of the change. */
function byKind(type: string, subject: string, change: Change): number {
  const words = [type, ...wordsOf(subject.replace(/\[.*\]/, ""))];
  const says = (set: ReadonlySet<string>) => words.some((word) => isAmong(word, set));
  const paths = change.map((file) => file.path);
  let doubt = says(MANNER) ? -1 : 0;
  for (const [names, isInArea] of AREAS) {
    if (says(names)) doubt += paths.every(isInArea) ? -1.5 : paths.some(isInArea) ? 0 : 1.5;
  }
  if (/^(?:fix|feat|perf|refactor)$/.test(type) && !paths.some(isCode)) doubt += 2;
  const { added, removed } = sizeOf(change);
  const action = clausesOf(subject)[0]?.action;
  if (action === "add" || type === "feat") doubt += added > removed ? 1 : 1.5;
  // A fix is often named for its symptom.
  if (action === "fix" && added + removed <= 30) doubt -= 0.6;
  if (action === "fix" && paths.every(isDocs)) doubt += 0.6;
  if (action === "remove") doubt += added > removed ? 1.5 : -1;
  return doubt;
}
