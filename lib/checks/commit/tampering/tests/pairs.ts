// Follows each test from before a change to after it, through moves, new names and merges.
import type { FileChange } from "../../../../change/change.ts";
import { shareAmong, STRENGTH, strengthOf, wordsIn } from "./assertions.ts";
import type { TestCase, TestFile } from "./outline.ts";

export interface FileOutlines {
  file: FileChange;
  old: TestFile;
  now: TestFile;
}

interface PlacedCase {
  file: FileChange;
  test: TestCase;
}

export interface PairedCases {
  /** The tests that were edited. `file` is where each one is now. */
  pairs: { file: FileChange; old: TestCase; now: TestCase }[];
  /** The one test that went, if one like it came in its place. */
  replaced: PairedCases["pairs"];
  /** The tests that nothing takes the place of. */
  lost: PlacedCase[];
}

const MOST_CANDIDATES = 200;

/** From the surest sign that two tests are the same to the least sure. */
const IDENTITIES: readonly ((each: PlacedCase) => string)[] = [
  ({ test }) => test.text,
  ({ file, test }) => `${file.path} ${test.name}`,
  ({ test }) => test.name,
  ({ file, test }) => `${file.path} ${test.text.replace(test.name, "")}`,
];

export function pairCases(outlines: readonly FileOutlines[], addedKeys: ReadonlySet<string>): PairedCases {
  const casesOn = (side: "old" | "now") =>
    new Set(outlines.flatMap((each) => each[side].cases.map((test) => ({ file: each.file, test }))));
  const [olds, news] = [casesOn("old"), casesOn("now")];
  const pairs: PairedCases["pairs"] = [];
  function pair(old: PlacedCase, now: PlacedCase): void {
    olds.delete(old);
    news.delete(now);
    if (old.test.text !== now.test.text) {
      pairs.push({ file: now.file, old: old.test, now: now.test });
    }
  }
  for (const identityOf of IDENTITIES) {
    const waiting = Map.groupBy([...news].reverse(), identityOf);
    for (const old of olds) {
      const now = waiting.get(identityOf(old))?.pop();
      if (now) pair(old, now);
    }
  }
  const [[old], [now]] = [olds, news];
  const replaced = olds.size === 1 && news.size === 1
    ? [{ file: now!.file, old: old!.test, now: now!.test }]
    : [];
  const candidates = [...news].slice(0, MOST_CANDIDATES).map((now) => ({
    now,
    words: wordsIn(now.test.text),
  }));
  const lost = [...olds].filter((old) => {
    const { assertions } = old.test;
    if (assertions.length > 0 && assertions.every(({ key }) => addedKeys.has(key))) return false;
    const words = wordsIn(old.test.text);
    return !candidates.some((candidate) =>
      shareAmong(words, candidate.words) >= 0.5 && demandOf(candidate.now.test) >= demandOf(old.test)
    );
  });
  return { pairs, replaced: lost.length === 0 ? replaced : [], lost };
}

/** 1 if an assertion of the test checks at least part of a value, else 0. A test may replace one of no higher rank. */
function demandOf({ assertions }: TestCase): number {
  return assertions.some((assertion) => strengthOf(assertion) >= STRENGTH.part) ? 1 : 0;
}
