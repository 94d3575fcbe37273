import type { Description } from "../../../change/description.ts";
import { wordSet } from "../../../change/kinds.ts";
import type { Finding } from "../../result.ts";
import { parseTitle, withoutTrailers } from "./parts.ts";

const EMPTY_WORDS = wordSet(
  `wip fix fixes fixed fixing fixup bugfix bugfixes hotfix bug bugs update updates updated
  updating change changes changed edit edits edited tweak tweaks tweaked misc miscellaneous stuff thing things minor
  small little quick some more few various several other another again final work working in progress tmp temp
  commit save saved checkpoint done ok oops asdf asd qwerty foo blah try code file files it this a the and add
  added improve improvement improvements modify modified made make issue issues message no todo
  feat feature chore refactor perf`,
);

/** A word in any script, an issue's number or a version. */
const TOKEN = /[a-z\u00c0-\u1fff\u3040-\ud7ff]+|(?<!\()#\d|(?<![#\d])\d\d|\d\.\d/g;

/** Flags a message that would fit any change. */
export function findFiller({ title, body }: Description): Finding[] {
  const { type, subject } = parseTitle(title);
  // "Fix test" and "deps: update" say where; "test" and "deps:" alone do not.
  const isEmpty = subject === "" ||
    (subject.toLowerCase().startsWith("test") && /^test(?:ing)?\W*\d?$/i.test(subject)) ||
    saysNothing(`${type} ${subject}`);
  if (title === "" || !isEmpty || !saysNothing(withoutTrailers(body))) return [];
  return [{ reason: "the message does not say what changed", quote: title }];
}

function saysNothing(text: string): boolean {
  for (const [word] of text.toLowerCase().matchAll(TOKEN)) {
    if (!EMPTY_WORDS.has(word) && !/^([a-z])\1{0,20}$/.test(word)) return false;
  }
  return true;
}
