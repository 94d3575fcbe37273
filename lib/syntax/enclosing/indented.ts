// YAML and code, whose nesting is read from the indentation.
import type { Language } from "../languages.ts";
import { lex } from "../lex.ts";
import { sourceLines } from "../lines.ts";
import { unquoted } from "../../words.ts";
import { innermost, type Outline } from "./outline.ts";

/** A line that holds the lines indented below it. */
interface Level {
  indent: number;
  /** Its key, or its code. */
  opener: string;
  /** What is below it is text, and has no keys. */
  holdsText?: boolean;
}

function closeFrom(levels: Level[], indent: number): void {
  while ((levels.at(-1)?.indent ?? -1) >= indent) levels.pop();
}

function namesOf(levels: readonly Level[], toName: (opener: string) => string): string[] {
  return innermost(levels.slice(-50).map(({ opener }) => toName(opener)));
}

/** No name starts further along its line, and a pattern is slow on a minified one. */
const LONGEST_LINE = 200;

const YAML_LINE = /^( *)((?:- +)*)(?:("[^"]*"|'[^']*'|[^\s"'#[{|>](?:[^#:]|:\S)*):(?: +|$))?(.*)/;

export const yamlKeys: Outline = (text, wanted) => {
  const found = new Map<number, string[]>();
  const levels: Level[] = [];
  for (const [index, line] of text.replace(/^\ufeff/, "").split(/\r?\n/).entries()) {
    const [, spaces = "", dashes = "", key = "", value = ""] = YAML_LINE.exec(line.slice(0, LONGEST_LINE)) ??
      [];
    const parent = levels.at(-1);
    const isKeyless = /^\s*(?:#|$)/.test(line) || (parent?.holdsText && spaces.length > parent.indent);
    // A list's dash may stand in the same column as the key that holds it.
    const indent = spaces.length + Number(dashes !== "");
    if (!isKeyless) closeFrom(levels, indent);
    if (wanted.has(index + 1)) {
      found.set(
        index + 1,
        namesOf(levels.filter((level) => level.indent < indent), (key) => unquoted(key.trim())),
      );
    }
    if (isKeyless) continue;
    levels.push({
      indent: spaces.length + (key ? dashes.length : Number(dashes !== "")),
      opener: key,
      holdsText: !/^(?:[&!]\S* *)*(?:#|$)/.test(value),
    });
  }
  return found;
};

const CONTROL =
  /^[\s})]*(?:if|else|elif|elsif|unless|for|foreach|while|until|loop|do|switch|match|case|when|default|try|catch|except|finally|with|using|select|return)\b/;

/** The ways in which a line names a block, the surest first. */
const NAMINGS: [RegExp, string][] = [
  [/\bimpl(?:<.*?>)? ([\w:]+)(?:<.*?>)?( for [\w:]+)?/, "impl $1$2"],
  [/\bfunc \(\w* ?\*?(\w+)[^)]*\) (\w+)/, "$1.$2()"],
  [/\b(?:def|fn|fun|func|function\*?) (?:<.*?> )?([\w$.]+[?!]?)/, "$1()"],
  [
    /\b(class|struct|enum|union|interface|trait|object|record|type|mod|module|namespace) ([\w$.:]*\w)(?![\w\s*]*\()/,
    "$1 $2",
  ],
  [/\bclass ([\w$]+)/, "class $1"],
  [/\b(?:const|let|var|val) (?:mut )?([\w$]+)/, "$1"],
  [/^\s*([\w$.]+)\??\s*(?::(?!:)|=(?!=))/, "$1"],
  [/(?<![\w$])([A-Za-z_$][\w$]*(?:(?:\.|::)[\w$]+)*)(?:<[^()]*>)? ?\(/, "$1()"],
  [/^\s*([\w.]+)\s*(?:\{|do\b)/, "$1"],
];

/** These go on with the definition that starts above them in the same column. */
const CONTINUATION = /^\s*(?:[{)\]>]|\}[):]|where\b|(?:public|private|protected):)/;

export function definitions(
  text: string,
  wanted: ReadonlySet<number>,
  language: Language,
): Map<number, string[]> {
  const found = new Map<number, string[]>();
  const levels: Level[] = [];
  for (const line of sourceLines(lex(text, language))) {
    // Strings and comments are blank in `code`, so nothing in them is taken for a name.
    const code = line.code.slice(0, LONGEST_LINE);
    const indent = line.text.search(/\S/);
    const isStatement = line.kind === "code" && !/^\s*#/.test(code) && code.search(/\S/) === indent;
    const continues = CONTINUATION.test(code);
    if (isStatement) closeFrom(levels, indent + Number(continues));
    if (wanted.has(line.number)) {
      const isInside = (level: Level) => isStatement || line.kind === "string" || level.indent < indent;
      found.set(line.number, namesOf(levels.filter(isInside), nameOf));
    }
    if (isStatement && !continues) levels.push({ indent, opener: code });
  }
  return found;
}

function nameOf(code: string): string {
  if (CONTROL.test(code)) return "";
  for (const [pattern, name] of NAMINGS) {
    const match = pattern.exec(code);
    if (match) return name.replace(/\$(\d)/g, (_, group) => match[group] ?? "");
  }
  return "";
}
