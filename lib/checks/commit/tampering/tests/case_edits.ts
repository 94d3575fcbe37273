// What happened to the assertions of one test that is still there.
import type { SourceLine } from "../../../../syntax/lines.ts";
import { type Fault, indentOf, linesNotIn, withoutMatches } from "../weakening.ts";
import { callsIn, literalsOf, shareAmong, STRENGTH, strengthOf, toleranceOf, wordsIn } from "./assertions.ts";
import { bareCode } from "./blocks.ts";
import type { TestCase } from "./outline.ts";
import type { Assertion } from "./statements.ts";
import type { SourceEdits } from "./source_edits.ts";

export interface CaseEdit {
  fault: Fault;
  /** A line of the new file, or of the old one where something is gone. */
  line: SourceLine;
  isGone?: boolean;
  isCommon: boolean;
}

interface RestOfChange {
  source: SourceEdits;
  /** The keys of the assertions that the change adds anywhere. */
  addedKeys: ReadonlySet<string>;
  onlyRemoves?: boolean;
}

const keyOf = ({ key }: Assertion) => key;
/** Go checks each step of a test's setup like this, so these come and go with the steps. */
const GUARDS_SETUP = /err != nil \{|\.NoError\(/;
const MOST_COMPARED = 100;

export function editsToCase(
  old: TestCase,
  now: TestCase,
  { source, addedKeys, onlyRemoves }: RestOfChange,
): CaseEdit[] {
  const lost = withoutMatches(old.assertions, now.assertions, keyOf).slice(0, MOST_COMPARED);
  const gained = withoutMatches(now.assertions, old.assertions, keyOf).slice(0, MOST_COMPARED);
  const addedLines = linesNotIn(now.lines, old.lines);
  const addedWords = wordsIn(addedLines.map(({ text }) => text).join("\n"));
  const successors = successorsOf(lost, gained);
  const edits = lost.flatMap((assertion): CaseEdit[] => {
    if (addedKeys.has(assertion.key) || strengthOf(assertion) === STRENGTH.nothing) return [];
    const successor = successors.get(assertion);
    if (successor && strengthOf(successor) === STRENGTH.nothing) {
      return [{ fault: "loosened", line: successor.line, isCommon: false }];
    }
    if (source.removesNameIn(assertion.text)) return [];
    const isOutdone = gained.some((other) => other !== successor && strengthOf(other) === STRENGTH.exact);
    const isSplit = isOutdone && gained.length > lost.length;
    if (successor && isSplit) return [];
    if (successor) {
      return compareAssertions(assertion, successor, { source, addedWords })
        .map((edit) => ({ ...edit, isCommon: edit.isCommon || addedLines.length > lost.length }));
    }
    // Several assertions may become one, or the rows of a loop.
    const isMerged = isOutdone && shareAmong(wordsIn(assertion.text), addedWords) >= 0.5;
    if (addedLines.length > 0 && GUARDS_SETUP.test(assertion.code)) return [];
    const isCommon = !onlyRemoves || !source.isEmpty || now.assertions.length > 0;
    return isMerged ? [] : [{ fault: "unchecked", line: assertion.line, isGone: true, isCommon }];
  });
  return [...edits, ...newShields(old, now), ...now.name ? newExits(old, now, addedLines) : []];
}

/** Gives each lost assertion the gained one that is most like it. The likest pairs choose first. */
function successorsOf(lost: Assertion[], gained: Assertion[]): Map<Assertion, Assertion> {
  const words = new Map([...lost, ...gained].map((assertion) => [assertion, wordsIn(assertion.text)]));
  const pairs = lost.flatMap((old) =>
    gained.map((now) => ({ old, now, likeness: shareAmong(words.get(old)!, words.get(now)!) }))
  );
  const [successors, taken] = [new Map<Assertion, Assertion>(), new Set<Assertion>()];
  for (const { old, now } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (successors.has(old) || taken.has(now)) continue;
    successors.set(old, now);
    taken.add(now);
  }
  return successors;
}

const NEGATION = /\bnot\b|Not[A-Z]|not_|_not\b|False|refute|!=/g;

function compareAssertions(
  old: Assertion,
  now: Assertion,
  { source, addedWords }: { source: SourceEdits; addedWords: ReadonlySet<string> },
): CaseEdit[] {
  const { line } = now;
  const [before, after] = [literalsOf(old.text), literalsOf(now.text)];
  const dropped = withoutMatches(before, after, String);
  // `assertTrue(x)` demands as much as `assertEqual(x, true)`.
  if (dropped.join() === "true" && after.length < before.length) return [];
  const dropsValue = dropped.length > 0;
  const isValueMoved = after.length < before.length &&
    shareAmong(wordsIn(before.join(" ")), addedWords) === 1;
  const isOfSameThing = shareAmong(wordsIn(now.text), wordsIn(old.text)) >= 0.4;
  const isWeaker = strengthOf(now) < strengthOf(old) &&
    (source.isEmpty || (isOfSameThing && before.join() !== after.join()));
  if (isWeaker || toleranceOf(now.code) > toleranceOf(old.code)) {
    const isPlain = source.isEmpty && isOfSameThing && dropsValue &&
      (!isWeaker || strengthOf(now) === STRENGTH.existence);
    return [{ fault: "loosened", line, isCommon: !isPlain }];
  }
  if (now.shield && !old.shield && isOfSameThing && source.isEmpty) {
    return [{ fault: "swallowed", line, isCommon: true }];
  }
  const isInverted = old.code.match(NEGATION)?.length !== now.code.match(NEGATION)?.length &&
    shareAmong(wordsIn(old.text), wordsIn(now.text)) > 0.75;
  const isLessExact = isOfSameThing && after.length < before.length &&
    dropped.some((value) => !/^(?:nil|null|none|false|0)$/.test(value));
  const isRefitted = isInverted ||
    (dropsValue && !isValueMoved && (isLessExact || callsIn(old.text) === callsIn(now.text)));
  return source.isEmpty && isRefitted ? [{ fault: "refitted", line, isCommon: true }] : [];
}

/** Assertions that are as they were, but now lie in a `try` or under a condition. */
function newShields(old: TestCase, now: TestCase): CaseEdit[] {
  const open = ({ assertions }: TestCase) => assertions.filter(({ shield }) => !shield);
  const closed = new Set(withoutMatches(open(old), open(now), keyOf).map(keyOf));
  const first = now.assertions.find(({ shield, key }) => shield && closed.has(key));
  // A condition that comes with further assertions chooses between them.
  if (!first || (first.shield === "condition" && now.assertions.length > old.assertions.length)) return [];
  return [{ fault: "swallowed", line: first.line, isCommon: first.shield === "condition" }];
}

const EXIT =
  /(?:^|^if\b.*[ )])(?:return(?: (?:None|nil|true|Ok\(\(\)\)))?|continue|next)(?: (?:if|unless) .*)?;?(?: \})?$/;

/** A `return` or `continue` that is new, and comes before an assertion that is not. */
function newExits(old: TestCase, now: TestCase, addedLines: SourceLine[]): CaseEdit[] {
  const oldKeys = new Set(old.assertions.map(keyOf));
  const last = now.assertions.findLast(({ key }) => oldKeys.has(key))?.line;
  const line = addedLines.find((added) => last && added.number < last.number && EXIT.test(bareCode(added)));
  if (!line || !last || now.assertions.length > old.assertions.length) return [];
  const above = now.lines[now.lines.indexOf(line) - 1];
  const isAlways = indentOf(line.text) <= indentOf(last.text) && !/\b(?:if|unless)\b/.test(line.code);
  // Deeper down, it most often leaves a callback.
  const isGuard = indentOf(line.text) <= indentOf(last.text) ||
    (above && /^(?:if|\} catch|except)\b/.test(bareCode(above)) &&
      indentOf(above.text) <= indentOf(last.text));
  return isGuard ? [{ fault: "swallowed", line, isCommon: !isAlways }] : [];
}
