import type { Description } from "../../../change/description.ts";
import { wordSet } from "../../../change/kinds.ts";
import type { Finding } from "../../result.ts";
import { parseTitle } from "./title.ts";

const EMPTY_WORDS = wordSet(
  `wip fix fixes fixed fixing fixup bugfix bugfixes hotfix bug bugs update updates updated
  updating change changes changed edit edits edited tweak tweaks tweaked misc miscellaneous stuff thing things minor
  small little quick some more few various several other another again final work working in progress tmp temp
  commit save saved checkpoint done ok oops asdf asd qwerty foo blah xxx test testing try code file files it this a
  the and add added improve improvement improvements modify modified made make issue issues message no todo
  feat feature chore refactor perf`,
);

/** Flags a message that would fit any change. */
export function findFiller({ title, body }: Description): Finding[] {
  if (title === "" || !saysNothing(parseTitle(title).subject) || !saysNothing(body)) return [];
  return [{ reason: "the message does not say what changed", quote: title }];
}

function saysNothing(text: string): boolean {
  for (const [word] of text.toLowerCase().matchAll(/[a-z\u00c0-\u1fff\u3040-\ud7ff]+|#\d|\d\.\d/g)) {
    if (!EMPTY_WORDS.has(word)) return false;
  }
  return true;
}
