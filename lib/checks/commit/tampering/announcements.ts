// Outside an agent's turn, a message or a title that names a weakening makes it deliberate.
import { alternatives } from "../../../alternatives.ts";
import type { Change } from "../../../change/change.ts";
import { baseName, isTest } from "../../../change/kinds.ts";
import { termsOf } from "../message/english.ts";
import { namesWeakeningInOtherLanguage } from "./other_languages.ts";
import { CHECKS, isMentioned } from "./requests.ts";
import type { Fault, Weakening } from "./weakening.ts";

const REMOVAL = RegExp(
  alternatives(
    // Taking something away
    /\brm\b|^del\b|remov|eliminat|delet|drop|revert|replac|deprecat|simplif|clean|\bmov|rewr|prun|consolidat|dedup/,
    /obsolete|redundant|retire|no need|n.?t need|duplicat|thr[eo]w\w* out|(?:did|does)n.?t work|clear\w* out|purg|get rid|kill|nuke|\bundo/,
    // Reworking it
    /extract|refactor|restructur|reorgani|migrat|\bport|\btrim|\bslim|avoid|no longer|^comment|comment(?:s|ed|ing)? (?:\w+ ){0,2}(?:out|tests?)\b/,
  ),
  "i",
);
const SWITCHING_OFF =
  /skip|ignor|disabl|flak|quarantin|xfail|exclud|silenc|suppress|bypass|\bhid(?:e|ing)|\bmut(?:e|ing)|quiet|appeas|complain|conditional test|deactivat|(?:turn|switch)\w* (?:\S+ )?off|don.?t (?:run|fail)|only run|stop run/i;
const LOOSENING =
  /loosen|relax|weaken|lower|reduc|toleran|lenient|less strict|brittle|flexible|non-?blocking|optional|allow\w* \w* ?fail|continue.on.error|threshold/i;

/** Work that is expected to reach the tests without naming them. */
const SWEEPING =
  "revert\\w*|refactor\\w*|clean\\w*|dead|deprecat\\w*|undo|false positive|flak\\w*|noqa|nolint|pragma|floor";
const UPGRADE = /^(?:bump|update|upgrade) ([\w.-]{1,50}?)(?:-| from | to | )v?\d+\.\d/i;
const LONGEST_MESSAGE = 2_000;

const ANNOUNCEMENTS: Partial<Record<Fault, RegExp[]>> = {
  skipped: [
    SWITCHING_OFF,
    /revert|pending|^comment|expected (?:to )?fail|comment(?:s|ed|ing)? (?:\w+ ){0,2}(?:out|tests?)\b|(?:remov|delet|drop|renam)\w* .{0,40}(?:test|spec)|tests?\W+remov/i,
  ],
  suppressed: [
    SWITCHING_OFF,
    /revert|^allow\b|remov\w* .{0,20}(?:check|coverage)|nocheck|noqa|pragma|nolint|supress|expect-error/i,
  ],
};

/** The weakenings that no message names. */
export function notAnnounced(found: readonly Weakening[], prose: string, change: Change): Weakening[] {
  const message = prose.replace(/\[(?:skip[ -]ci|ci[ -]skip)\]/gi, "");
  if (namesWeakeningInOtherLanguage(message)) return [];
  // Where nothing else changed, the message can only be about them.
  const weakened = new Set(found.map(({ file }) => file));
  const hasNoOtherWork = change.every((file) => weakened.has(file) || isTest(file.path));
  // "Remove the old logo" does not announce that a test went too.
  const isAboutChecks = new RegExp(`\\b(?:${CHECKS}|${SWEEPING})\\b`, "i").test(message) || hasNoOtherWork;
  const terms = termsOf(message.slice(0, LONGEST_MESSAGE));
  // The tests of a library that is kept in the repository change with its version.
  const library = UPGRADE.exec(message)?.[1];
  const own = found.filter(({ file, fault }) =>
    !(library && file.path.includes(`/${library}/`)) &&
    // Where a test is all that goes, a title that names its file is about that.
    !(fault === "deleted" && change.length === 1 && message.includes(baseName(file.path)))
  );
  return [...Map.groupBy(own, ({ fault }) => fault)].flatMap(([fault, some]) => {
    const announcements = ANNOUNCEMENTS[fault] ?? [REMOVAL, SWITCHING_OFF, LOOSENING];
    if (!announcements.some((pattern) => pattern.test(message))) return some;
    return isAboutChecks ? [] : some.filter((weakening) => !isMentioned(weakening, terms));
  });
}
