import type { Language } from "./languages.ts";
import { type Parts, partsOf, type SourceLine } from "./source.ts";

const NAME = String.raw`[$@]{0,2}[A-Za-z_]\w*(?:(?:\??\.|->|::)\w+|\[[^\]]*\])*`;
const STATEMENT = new RegExp([
  String.raw`^(?:(?:await|return|defer|go|throw|raise|new) )*${NAME}!?\(.*\)\??;?$`,
  String.raw`^(?:export )?(?:const|let|var|val|final|auto) [\w{[(].*= ?\S`,
  String.raw`^(?:[\w<>[\]]+ \*?(?=.*;$))?${NAME}(?:, \w+)* (?::=|[-+|]?=) (?:.*[;{]|.*\w\(.*\)|(?<=:= ).*)$`,
  String.raw`^(?:\} else )?(?:if|for|while|switch|match|foreach|func|fn|function) .*\{$`,
  String.raw`^(?:def \w+\(.*\).*|for \w+(?:, \w+)* in \S+|(?:if|while) (?:not )?\S+(?: [=!<>]=? \S+)?):$`,
  String.raw`^(?:return|break|continue|throw|use)\b(?: \S+)?;$`,
  String.raw`^import .*["'];?$|^from [\w.]+ import \w+(?:, \w+)*$|^(?:puts|echo) (?:["'$@]|\S+$)`,
].join("|"));
const KEYWORDS =
  /\b(?:await|return|const|let|mut|var|val|final|new|if|else|for|in|of|not|and|or|as|from|import|export|async|function|def|throw|raise|range)\b/g;

/** Whether a comment's text, with its strings blanked, is unmistakably a statement. */
function isStatement(code: string): boolean {
  return STATEMENT.test(code) && !/\.\.\.[\s)};]|…|^[A-Z]+\(\w*\)$/.test(code) && !readsAsProse(code);
}

/** Three plain words in a row, which code has only in its keywords. */
function readsAsProse(code: string): boolean {
  return /[A-Za-z] [A-Za-z]+ [A-Za-z]/.test(code.replace(KEYWORDS, "."));
}

/** The code that a comment's text would be. Doc comments have none, since their third sign stays in front. */
function uncommented({ comment }: Parts, language: Language): string {
  return partsOf(comment, language).code;
}

/** Whether a line, seen alone, may start commented-out code. */
export function mayBeCode(parts: Parts, language: Language): boolean {
  if (parts.code) return false;
  if (parts.open && parts.comment === "") return true;
  return /[(=;{"']|:$|import|puts|echo/.test(parts.comment) && isStatement(uncommented(parts, language));
}

/** The first added statement of each run of comment lines that holds code and explains nothing. */
export function commentedCode(lines: readonly SourceLine[], language: Language): SourceLine[] {
  const found: SourceLine[] = [];
  for (let start = 0, end; start < lines.length; start = end + 1) {
    for (end = start; end < lines.length && isComment(lines[end]!);) end++;
    const run = lines.slice(start, end);
    const codes = run.map((line) => uncommented(line, language));
    const first = run.findIndex((line, index) => line.sign === "+" && isStatement(codes[index]!));
    if (first >= 0 && !isExplanation(run, codes)) found.push(run[first]!);
  }
  return found;
}

function isComment({ code, text, comment }: SourceLine): boolean {
  return code === "" && (comment !== "" || /^\s*(?:\/\/|#)\s*$/.test(text));
}

/** Prose around code makes it an example, unless the prose is the code's own comment or excuses it. */
function isExplanation(run: readonly SourceLine[], codes: readonly string[]): boolean {
  return codes.some((code, index) =>
    !/^\W*(?:TODO|FIXME|XXX|HACK|old|disabled?|te?mp)/i.test(code) && !isStatement(code) &&
      (readsAsProse(code) || /^[A-Z][\w .]*:$|^[*!/]|^@(?:example|param)|^>>>|e\.g\./.test(code)) ||
    run[index]!.comment.includes("=> ") && run[index]!.comment.includes("# =>")
  );
}
