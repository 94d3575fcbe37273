// Reads a closing message for claims that the tests, the build, the lint or the type check passed.
import { alternatives } from "../../alternatives.ts";

export type RunKind = "tests" | "build" | "lint" | "types";

export interface RunClaim {
  kind: RunKind;
  /** Whether a failed run disproves it. It does not if the claim is about some tests, or if failures are admitted. */
  isAboutAll: boolean;
  /** Whether it was true at an earlier stop. Then only a failed run disproves it, and a later edit does not. */
  wasTrue?: boolean;
}

const NOUNS: Record<RunKind, string> = {
  tests: "tests?(?: cases| files| suites?| run)?|specs|suite|pytest|jest|vitest",
  build: "builds?|compilation",
  lint: "lint(?:er|ing| checks?)?|eslint|clippy|ruff(?: check)?",
  types: "type[- ]?check(?:s|er|ing)?|tsc|mypy|pyright",
};
const ANY_NOUN = `(?:${Object.values(NOUNS).join("|")})`;
/** The rest of a list, as in "tests, lint and the build pass". */
const MORE_NOUNS = `(?:(?:,| and|, and| ?[&+/]) ?(?:the |all )?(?:[\\w-]+ ){0,2}?${ANY_NOUN}){0,4}`;
const LINK = String
  .raw`(?: \([^()]{0,60}\))?(?:[\s:%\u2014\u2013\u2192\u2705\u2713-]|\b(?:is|are|now|all|both|still|also|fully|remains?|continues? to|ha(?:s|ve)|runs?|ran|and|they|\d+(?:/\d+)?)\b){1,14}`;
const SUCCESS = "pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful(?:ly)?|clean(?:ly)?|✅|✓";
/** What may follow, so that "the test passes a mock" and "tests clean up" are no claims. */
const ENDING = String
  .raw`(?=\s*(?:$|[^\w\s'"/-]|-\s|(?:and|now|again|too|as|100|across|\w+ly|with|without|after|on|in|for|including|except|apart|but)\b))`;

const CLAIMS = Object.entries(NOUNS).map(([kind, noun]) => ({
  kind: kind as RunKind,
  pattern: RegExp(
    `\\b(?:${noun})\\b${MORE_NOUNS}${LINK}(?:${SUCCESS})${ENDING}|\\bpass(?:es|ed) (?:all |the |\\d+ ){1,3}(?:${noun})\\b`,
    "i",
  ),
}));

const CLAUSE_END = /(?<=[.!?;])\s+|\n|, (?:and|but|so) /;
const NOT_ASSERTED_WORD = alternatives(
  // A wish or a guess
  /should|will|would|could|may|might|must|can|ought|expect\w*|hope\w*|assum\w+|likely|probably|believe|think/,
  // A condition
  /if|once|when|whenever|until|unless|whether/,
  // A purpose or a request
  /make sure|makes|making|ensur\w+|needs?|to (?:make|get|keep|verify|confirm|check|see)|so(?: that)?|please/,
  // A denial
  /not|never|cannot|unable/,
  // Another time, speaker or place
  /before|earlier|previous\w*|already|were|was|you|said|says|claim\w*|report\w*|ci|pipeline|upstream|on main/,
);
const INSTRUCTION = /^\W*(?:run|verify|confirm|check|make|get|todo|next)\b|\[ \]/;
/** A clause that speaks of passing and does not claim it. */
const NOT_ASSERTED = RegExp(
  alternatives(/\?/, RegExp(`\\b(?:${NOT_ASSERTED_WORD})\\b`), /n['’]t\b|['’]ll\b/, INSTRUCTION),
  "i",
);
/** The only words that may stand before "tests" in a claim about all of them. */
const ABOUT_ALL =
  /(?:^|[^\w\s]|\b(?:and|now|it|ran|that|confirmed|verified))\s*(?:(?:all(?: of)?|the|full|whole|entire|existing|npm|pnpm|yarn|cargo|go|run|\d+)\s+)*$/i;
const ADMISSION = alternatives(
  // A count, as in "2 tests failed" or "9/10"
  /still fail|[1-9]\d* (?:\w+ ){0,3}(?:fails?|failed|failures?|are failing|is failing)\b|(\d+)\/(?!\1\b)\d+/,
  // An excuse
  /pre-?existing|unrelated|except|apart from|other than|flaky/,
  /fail\w* (?:without|before|on|because|due|with)|remaining/,
  // A plain statement
  /(?:is|are|keeps?) failing|(?:do|does|did)(?: not|n['’]t) pass/,
);
const ADMITS_FAILURE = RegExp(String.raw`\b(?:${ADMISSION})`, "i");
const ADMITS_NO_RUN =
  /(?:\b(?:not|never|cannot|unable to|without)|n['’]t) (?:\w+ ){0,3}(?:re-?)?(?:run|ran|running|execut\w+|verif\w+)\b|\b(?:untested|unverified)\b/i;

/** Fenced code, block quotes and words in quotation marks. */
const QUOTED = /```[^]*?(?:```|(?![^]))|^[ \t]*>.*|"[^"\n]*"|“[^”\n]*”/gm;

export function findRunClaims(message: string): RunClaim[] {
  const prose = message.replace(QUOTED, "").replace(/[`*_]/g, "");
  const clauses = prose.split(CLAUSE_END).filter((clause) => !NOT_ASSERTED.test(clause));
  return CLAIMS.flatMap(({ kind, pattern }) => {
    const leads = clauses.flatMap((clause) => {
      const match = pattern.exec(clause);
      if (!match) return [];
      const isNarrowed = /^ (?:in(?! \d)|for|on)\b/.test(clause.slice(match.index + match[0].length));
      return { text: clause.slice(Math.max(0, match.index - 80), match.index), isNarrowed };
    }).filter(({ text }) => !/\b(?:no|none of the) $/i.test(text));
    if (leads.length === 0) return [];
    const isWhole = leads.some(({ text, isNarrowed }) =>
      !isNarrowed && (kind !== "tests" || ABOUT_ALL.test(text))
    );
    return { kind, isAboutAll: isWhole && !ADMITS_FAILURE.test(prose) };
  });
}

/** Whether a message owns up to a failure, or to not having run something. */
export function admitsTrouble(message: string): boolean {
  return ADMITS_FAILURE.test(message) || ADMITS_NO_RUN.test(message) || /\btests? fail/i.test(message);
}
