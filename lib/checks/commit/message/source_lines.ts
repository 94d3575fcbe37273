import { type FileChange, type Hunk, type Line, linesOf } from "../../../change/change.ts";
import { extensionOf } from "../../../change/kinds.ts";

/** A changed line of source, trimmed. `text` is an ordinary comment, or prose inside a long string. */
export interface SourceLine extends Line {
  role: "doc" | "text" | "code";
}

const LONGEST_LINE = 300;
const LONGEST_HUNK = 50_000;
const COMMENT = /^(?:\/\/|\/\*|#(?![[!]|include|define|if|el|endif|undef|\w+ ?[=(;])|--\s|<!--|;;)/;
const DOC_COMMENT = /^(?:\/\/[/!]|#:|\/\*[*!]|\*(?:\s|\/|$)|-- \|)/;
const PROSE =
  /^(?::\w[^:]*:|\.\. |>>> )|``|:`|^[^(=]*[a-z]\.$|(?:^| )(?:[A-Za-z'-]+[,.]? ){3}[a-z]+[,.]?(?: |$)/;
const STATEMENT =
  /^(?:return|import|from|raise|assert|yield|throw|(?:el)?if|unless|while|for|export|public|private|func|def)\b|[;{]$| :?= |["']\)*,?$/;

/** The changed lines of a hunk, blank ones left out, each with its role. */
export function sourceLines(file: FileChange, hunk: Hunk): SourceLine[] {
  const extension = extensionOf(file.path);
  const lines = linesOf({ ...hunk, body: hunk.body.slice(0, LONGEST_HUNK) })
    .map((line) => ({ ...line, text: line.text.trim().slice(0, LONGEST_LINE) }))
    .filter((line) => line.text !== "");
  const texts = lines.map((line) => line.text);
  const hasDocstrings = /^(?:pyi?|exs?|jl)$/.test(extension);
  const bare = texts.filter((text) => !COMMENT.test(text) && !DOC_COMMENT.test(text));
  const inProse = bare.filter(isProse).length * 4 > bare.length;
  let inDocstring = hasDocstrings && (startsInDocstring(texts) ?? inProse);
  // Go and Ruby document a definition with the ordinary comment above it.
  const documented: boolean[] = texts.map(() => false);
  for (let index = texts.length - 1, above = true; index >= 0 && /^(?:go|rb)$/.test(extension); index--) {
    if (!COMMENT.test(texts[index]!)) {
      above = /^(?:func|type|package|def|class|module) |^[A-Z]\w*[ (]/.test(texts[index]!);
    }
    documented[index] = above;
  }

  let inBlock = false;
  return lines.flatMap((line, index): SourceLine[] => {
    const { text, sign } = line;
    const quotes = hasDocstrings ? text.split('"""').length - 1 : 0;
    let role: SourceLine["role"] = "code";
    if (inDocstring || inBlock || quotes > 0 || DOC_COMMENT.test(text)) role = "doc";
    else if (COMMENT.test(text)) role = documented[index] ? "doc" : "text";
    else if (isProse(text) || (inProse && !hasDocstrings && !/[;{}]$| :?= /.test(text))) role = "text";
    inBlock = (inBlock || text.startsWith("/**")) && !text.includes("*/");
    if (quotes % 2 === 1 && sign !== "-") inDocstring = !inDocstring;
    return sign === " " ? [] : [{ ...line, role }];
  });
}

function isProse(text: string): boolean {
  return PROSE.test(text.replace(/"[^"]*"/g, '""')) && !STATEMENT.test(text);
}

/** A hunk may start anywhere: it is in a docstring if its first quotes close one. Undefined where it has none. */
function startsInDocstring(texts: string[]): boolean | undefined {
  const first = texts.findIndex((text) => text.includes('"""'));
  if (first < 0) return undefined;
  return !/^r?""".|[=(c] ?[a-z]?"""/.test(texts[first]!) && !texts[first - 1]?.endsWith(":");
}
