import { changedLines, type FileChange } from "../../lib/change/change.ts";
import { isCode } from "../../lib/change/kinds.ts";
import { ignoringFailure } from "../../lib/errors.ts";
import type { EarlierHistory } from "./earlier_history.ts";
import type { Repair, Slip } from "./slip.ts";

const DATA_FILE = /\.(?:json|ya?ml|toml|xml|csproj|resx|plist)$/i;
/** In these, "syntax" often means a schema's or an expression's, so a parser has the last word. */
const PARSED_FILE = /\.(?:json|ya?ml)$/i;

export const SYNTAX_SUBJECT =
  /syntax|pars(?:e|ing) error|(?:invalid|broken|malformed|fix\w*|valid) (?:\S+ )?\S*(?:json|ya?ml|toml|xml)\b|(?:missing|extra|stray|trailing|unclosed|closing|forgot\w*|unbalanced|unmatched) .{0,16}(?:comma\b|brac[ek]|paren|quot|curly|[,(){}\]])/i;

const MOST_FILES = 3;
const MOST_LINES = 6;

/** The commits that broke the files whose punctuation the repair mends. */
export async function* traceBrokenSyntax(repair: Repair, history: EarlierHistory): AsyncGenerator<Slip> {
  if (repair.change.length > MOST_FILES) return;
  for (const mended of repair.change.filter(mendsPunctuation)) {
    const { path } = mended;
    const newestFirst = await history.commitsChanging([path], ["--max-count=10"]);
    const commit = PARSED_FILE.test(path)
      ? await firstUnparsable(path, [repair.commit, ...newestFirst], history)
      : await lastToWriteFault(mended, newestFirst, history);
    if (commit) yield { kind: DATA_FILE.test(path) ? "syntax-data" : "syntax-code", commit, path };
  }
}

/** The oldest of the commits just before the repair at which the file does not parse. */
async function firstUnparsable(
  path: string,
  [repair, ...earlier]: string[],
  history: EarlierHistory,
): Promise<string | undefined> {
  const parse: (text: string) => unknown = /json$/i.test(path)
    ? JSON.parse
    : (await import("js-yaml")).loadAll;
  async function parsesAt(commit: string): Promise<boolean> {
    const text = await history.textAt(commit, path);
    return ignoringFailure(() => [parse(text)]) !== undefined;
  }
  if (!await parsesAt(repair!)) return;
  let first: string | undefined;
  for (const commit of earlier) {
    if (await parsesAt(commit)) break;
    first = commit;
  }
  return first;
}

/** The commit that unpaired the marks which the repair pairs. Failing such marks, the one that wrote a replaced line. */
async function lastToWriteFault(
  mended: FileChange,
  commits: string[],
  history: EarlierHistory,
): Promise<string | undefined> {
  const replaced = new Set(textsOf(mended, "-").filter((text) => text.trim() !== ""));
  const paired = pairingChanges(mended, "+", "-");
  const isFault = (file: FileChange) =>
    paired.size > 0
      ? paired.isSubsetOf(pairingChanges(file, "-", "+"))
      : textsOf(file, "+").some((text) => replaced.has(text));
  for (const commit of commits) {
    if ((await history.changeOf(commit)).some((file) => file.path === mended.path && isFault(file))) {
      return commit;
    }
  }
}

/** No word changes. In code, a bracket or a quote must also gain or lose its partner. */
function mendsPunctuation(file: FileChange): boolean {
  if (file.status !== "modified" || file.kind !== "text" || file.added + file.removed > MOST_LINES) {
    return false;
  }
  const words = (sign: "+" | "-") => textsOf(file, sign).join("").replace(/\W/g, "");
  return words("-") === words("+") &&
    (DATA_FILE.test(file.path) || (isCode(file.path) && pairingChanges(file, "+", "-").size > 0));
}

function textsOf(file: FileChange, sign: "+" | "-"): string[] {
  return changedLines(file, sign).map(({ text }) => text);
}

/** The brackets and quotes that one side of a change leaves unpaired against the other, such as "{-1" or "'". */
function pairingChanges(file: FileChange, side: "+" | "-", otherSide: "+" | "-"): Set<string> {
  const [text, otherText] = [textsOf(file, side).join(""), textsOf(file, otherSide).join("")];
  const gained = (mark: string) => text.split(mark).length - otherText.split(mark).length;
  const brackets = ["()", "[]", "{}"].flatMap(([open = "", close = ""]) =>
    gained(open) === gained(close) ? [] : [`${open}${gained(open) - gained(close)}`]
  );
  return new Set([...brackets, ...['"', "'", "`"].filter((quote) => gained(quote) % 2 !== 0)]);
}
