import { alternatives } from "../../lib/alternatives.ts";
import type { EarlierHistory } from "./earlier_history.ts";
import type { Repair, Slip } from "./slip.ts";

/** Names that tools and systems give to what they leave behind. */
const JUNK =
  /(?:^|\/)(?:\.DS_Store|Thumbs\.db|nohup\.out|(?:__pycache__|node_modules|\.idea|\.vs)\/.*)$|(?:\.(?:orig|rej|bak|backup|sw[op]|log|pyc|tmp|pid|tsbuildinfo)|~)$/i;

const ACCIDENT =
  /accident|mistake|inadvert|unintend|\bstray|\bjunk|oops|errant|spurious|erroneous|(?:should ?n.?t|should not|not meant to|not supposed to) .{0,12}(?:commit|check|add|push|track|be )|(?:remov|delet|\brm\b|untrack).{0,30}\b(?:committed|temp|tmp|temporary|scratch|binary|artifacts?)\b/i;
const REMOVAL = /remov|delet|\brm\b|untrack|ignore|clean/i;

const MOST_FILES_TRACED = 5;

export const STRAY_FILE_SUBJECT = RegExp(alternatives(ACCIDENT, REMOVAL), "i");

/** The commits that added what the repair deletes. A file that is not junk counts only if the subject calls it an accident. */
export async function* traceStrayFiles(
  { subject, change }: Repair,
  history: EarlierHistory,
): AsyncGenerator<Slip> {
  const deleted = change.filter(({ status }) => status === "deleted").map(({ path }) => path);
  // Among other work, it is not known which of the files the subject means.
  if (change.length - deleted.length > 2) return;
  const junk = deleted.filter((path) => JUNK.test(path));
  const isJunk = junk.length > 0 || !ACCIDENT.test(subject);
  for (const path of (isJunk ? junk : deleted).slice(0, MOST_FILES_TRACED)) {
    const [commit] = await history.commitsChanging([path], ["--diff-filter=A", "--max-count=1"]);
    if (!commit) continue;
    const wasNew = (await history.changeOf(commit)).some((file) =>
      file.path === path && file.status === "added"
    );
    if (wasNew) yield { kind: isJunk ? "junk-file" : "stray-file", commit, path };
  }
}
