import type { Change, FileChange, Line } from "../../../change/change.ts";
import { isCode, isGenerated, isTest } from "../../../change/kinds.ts";
import { nearest } from "../../../words.ts";
import type { Finding } from "../../result.ts";
import { isInDocs } from "./areas.ts";
import { sourceLines } from "./source_lines.ts";
import { parseTitle } from "./parts.ts";

const SPELLING =
  /^(?:(?:fix|correct)\w* )?(?:(?:a|an|some|few|the|minor|small|two|several|various|another) )*(?:typos?|spelling|misspellings?|grammar|wording)\b(?!.*(?:\band\b|[,;&+]))/i;
const COMMENTS_ONLY =
  /^\w+ (?:the |a |some )?(?:comments?|docs|documentation|docstrings?)(?: only)?\W*(?:\(#\d+\))?$|^(?:comments?|docs|documentation)(?:[- ]only\b| (?:update|fix|change|improvement)e?s?\W*$)/i;

/** Flags a title that promises only words, such as `docs:` or "fix typo", over changed logic. */
export function findMislabelled(title: string, change: Change): Finding | undefined {
  if (!/doc|comment|typo|spell|grammar|wording/.test(title.toLowerCase())) return;
  const { type, subject } = parseTitle(title);
  const isTypo = type === "typo" || SPELLING.test(subject);
  if (!isTypo && !/^doc(?:s|umentation)?$/.test(type) && !COMMENTS_ONLY.test(subject)) return;
  const promise = isTypo ? "spelling" : "documentation";
  for (const file of change.filter(holdsLogic)) {
    for (const hunk of file.hunks) {
      const line = changedLogic(sourceLines(file, hunk).filter(({ role }) => role === "code"));
      if (!line) continue;
      return {
        reason: `the message says only ${promise} changed, but logic changed too`,
        location: { path: file.path, line: file.status === "deleted" ? null : line.number },
        quote: title,
      };
    }
  }
}

function holdsLogic(file: FileChange): boolean {
  const { path } = file;
  return file.kind === "text" && isCode(path) && !isInDocs(path) && !isTest(path) && !isGenerated(file);
}

/** The first line of code that is more than respelled or laid out anew. */
function changedLogic(code: Line[]): Line | undefined {
  const [before, after] = ["-", "+"].map((sign) =>
    code.filter((line) => line.sign === sign).flatMap((line) =>
      tokensOf(line).map((text) => ({ text, line }))
    )
  );
  for (let index = 0; index < Math.max(before!.length, after!.length); index++) {
    const [from, to] = [before![index], after![index]];
    if (!from || !to || !isRespelling(from.text, to.text)) return (to ?? from)!.line;
  }
}

const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;

/** A line's tokens, without its trailing comment and with every string alike. */
function tokensOf({ text }: Line): string[] {
  const bare = text.replace(STRING, '"').replace(/ (?:\/\/|# |\/\*).*/, "");
  return bare.match(/\w+|[^\s;,]/g) ?? [];
}

/** Whether two names differ by a slip of a few letters. Numbers and operators have no spelling. */
function isRespelling(from: string, to: string): boolean {
  if (from.toLowerCase() === to.toLowerCase()) return true;
  const areWords = /^\D../.test(from) && /^\D../.test(to) && from.length + to.length > 6;
  return areWords && Math.abs(from.length - to.length) <= 2 && nearest(from, [to]) !== undefined;
}
