import { type Change, changedLines, type FileChange, type Line } from "../../../change/change.ts";
import { isInDocs } from "../../../change/kinds.ts";
import type { Finding } from "../../result.ts";
import type { Clause } from "./clauses.ts";
import { parseTitle } from "./title.ts";

const SETS_VERSION = /^(?:bump|upgrad|downgrad|updat|releas|prepar|pin|set)/;
/** "serde from 1.0 to 1.1", "serde 1.0 -> 1.1" or "version 1.1". Without a name, the version is the project's own. */
const MOVE =
  /^(?:(?:the|dependency|module) )?(?:`?(?!version |to |from |v?\d)([\w@./-]+)`? )?(?:version:? )?(?:(?:from )?v?\d\S* ?(?=to |->|→))?(?:(?:to|->|→) ?)?(?:version )?[v^~]?(\d+(?:\.\d+)+)(?:\.?$| (?:in|for) | [[(])/i;
const VERSION = /(?<![\d.])\d+(?:\.\d+)+/g;
const LONGEST_LINE = 300;

/** Whether the title announces a version of the project itself. */
export function isRelease(title: string): boolean {
  const { labels, subject } = parseTitle(title);
  if (!/\d\.\d/.test(title)) return false;
  return labels.some((label) => /^(?:release$|v?\d+\.\d)/.test(label)) ||
    /^(?:v?\d+\.\d|releas|prepar|version |bump (?:the )?(?:version|to) )/i.test(subject);
}

/** Finds the line that moves the named package, or the project, to another version than the claim says. */
export function findOtherVersion(
  subject: string,
  clauses: Clause[],
  { change, isTitle }: { change: Change; isTitle: boolean },
): Finding | undefined {
  if (!/\d\.\d/.test(subject)) return;
  const moves = clauses.filter(({ verb }) => SETS_VERSION.test(verb)).map(({ object }) => object);
  // A title that is only a version announces it. In a body, such a line may list what stays as it is.
  const [, name, claimed] = (isTitle && /^(?:version )?v?\d/i.test(subject) ? [subject] : moves)
    .map((move) => MOVE.exec(move)).find(Boolean) ?? [];
  if (!claimed || change.some(({ kind }) => kind !== "text")) return;
  if (change.some((file) => changedLines(file, "+").some(({ text }) => text.includes(claimed)))) return;
  const isAboutIt = (text: string) =>
    name
      ? text.toLowerCase().split(/[^\w@./-]+|(?<=\w)@/).includes(name.toLowerCase())
      : OWN_VERSION.test(text);
  for (const file of change.filter(({ path }) => !isInDocs(path))) {
    for (const { text, number } of linesWithNewVersion(file).filter(({ text }) => isAboutIt(text))) {
      const [set = "", another] = text.match(VERSION) ?? [];
      // "1.2" may stand for 1.2.5, and the other way round.
      const [actual, said] = [set, claimed].map((version) => version.split(".").map(Number));
      if (another || actual!.length !== said!.length || `${actual}` === `${said}`) continue;
      const reason = `the message says version ${claimed}, but the change sets ${set}`;
      return { reason, location: { path: file.path, line: number } };
    }
  }
}

const OWN_VERSION =
  /^\W*(?:(?:const|var|let|export|public|static|final|val) )*_*(?:app_?|assembly)?version(?:name)?_*\b/i;

/** The added lines that differ from a removed one only in a version. */
function linesWithNewVersion(file: FileChange): Line[] {
  const shapeOf = ({ text }: Line) => text.slice(0, LONGEST_LINE).replace(VERSION, "0").trim();
  const removed = changedLines(file, "-");
  const [shapes, texts] = [new Set(removed.map(shapeOf)), new Set(removed.map(({ text }) => text.trim()))];
  return changedLines(file, "+").filter((line) => shapes.has(shapeOf(line)) && !texts.has(line.text.trim()));
}
