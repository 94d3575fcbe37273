// Whether a print is debugging is weighed: its wording gives it points, and its surroundings add or take some.
// The points were fitted to the prints that authors soon removed or long kept, and to flags that were read.
import type { FileChange } from "../../../change/change.ts";
import { type CodeLine, CONDITION } from "./code_lines.ts";
import { isBehindSwitch, isExcusedToLinter, isLoggingFile } from "./deliberate.ts";
import type { Role } from "./file_role.ts";
import type { Language } from "./languages.ts";
import type { FolderHabit } from "./neighbours.ts";
import { INSPECTION, type Print, type Wording } from "./print_wording.ts";

/** A print and the lines around it. */
export interface PrintLine extends Print {
  line: CodeLine;
  above?: CodeLine;
  below?: CodeLine;
}

/** An added print, with what its file tells about it. */
export interface AddedPrint extends PrintLine {
  file: FileChange;
  language: Language;
  role: Role;
  /** Whether it stands where the change removes another print or a log call. */
  isRewritten: boolean;
  /** Whether the lines that are added with it hold no code but prints. */
  isAddedAlone: boolean;
  /** The first word of each print that the file had before; empty for a print with no words. */
  oldOpenings: ReadonlySet<string>;
  /** How many prints the file gains. */
  addedPrints: number;
  /** How many of the file's other prints, old or new, read as messages for the program's users. */
  otherMessages: number;
}

const POINTS_TO_WARN = 1;

const WORDING_POINTS: Record<Wording, number> = {
  marker: 9,
  value: 4,
  jotting: 2,
  sentence: 1,
  output: -1,
  failure: 2,
};
const FOLDER_POINTS: Record<FolderHabit, number> = { silent: 2, mixed: 0, printing: -1 };

const ENTRY_POINT = /\b(?:main|Main) ?\(|__main__|require\.main|\bExample\w*\(/;
const PRINTING_FUNCTION =
  /\b(?:def|func|fn|fun|function|void|const) (?:\([^)]*\) )?_?(?:(?:pretty_?|p)?print|dump|show|display|report|output|usage|log(?!in|out)|\w*logger\b)|^(?:static |async |#)*_?(?:print|log(?!in|out))\w*[(:]/i;
const ERROR_HANDLER =
  /\b(?:catch|except|rescue)\b|\berr != nil|\bErr\(|^if \(?(?:err|error)\b|\bon_?error\b|\berror:/i;
/** A capitalised phrase, perhaps after a tag or a picture. A print for oneself is seldom typed with such care. */
const PHRASE = /^(?:\[[^\]]+\] |\W+|\w+: )?[A-Z][a-z]+ +[A-Za-z]/;
/** A tag such as `[Cart]`, a picture or a full stop, as in the lines of a log. */
const DECORATED = /^\[[^\]]+\]|^\P{ASCII}(?<!\p{L})|\w(?:\.+|…)$/u;
/** Capitals or a run of signs, which make a line easy to find among others. */
const EYE_CATCHING = /^[A-Z]{3,}(?: [A-Z]{2}| ?:|$)|([-=*#>:+!])\1\1/;
/** Values that are set into the text, which takes more typing than a quick look is worth. */
const TEMPLATE = /\$\{|^f.*\{|" %|%s/;
const DEBUG_COMMENT = /^\W*(?:debug|dbg|te?mp\b)/i;

const SIGNS: Record<string, [points: number, holds: (print: AddedPrint) => boolean]> = {
  // How it reads.
  bareValue: [1, isBareValue],
  inLowerCase: [2, ({ label }) => /^[a-z]/.test(label)],
  eyeCatching: [2, ({ label }) => EYE_CATCHING.test(label)],
  asPhrase: [-2, ({ label }) => PHRASE.test(label)],
  wordy: [-1, ({ words }) => words.length >= 6],
  decorated: [-2, ({ label }) => DECORATED.test(label)],
  asTemplate: [-3, ({ args, label }) => label !== "" && TEMPLATE.test(args) && !INSPECTION.test(args)],
  atChosenLevel: [-6, ({ call, wording }) => wording !== "marker" && /debug|eprint|System\.err/.test(call)],

  // Where it stands.
  addedAlone: [2, (print) => print.isAddedAlone && !print.isRewritten && !isCallback(print)],
  underDebugComment: [5, hasDebugComment],
  rewritten: [-3, ({ isRewritten }) => isRewritten],
  endsBlock: [-3, endsBlock],
  reportsFailure: [-5, reportsFailure],

  // What its file is for, and how it prints.
  inUserInterface: [2, ({ role }) => role === "userInterface"],
  inCommand: [-2, ({ role }) => role === "command"],
  inPrintingFunction: [-4, isInPrintingFunction],
  inConsoleLanguage: [-3, ({ language }) => Boolean(language.printsOutput)],
  bareResult: [-4, isBareResult],
  inTest: [-4, ({ role, line }) => role === "test" || /^mod tests?\b/.test(line.openers.at(-1) ?? "")],
  // Ruby's runners show what a passing test prints, so nobody means to keep a print there.
  inRubyTest: [9, ({ file }) => /_(?:spec|test)\.rb$/.test(file.path)],
  inNewFile: [-3, ({ file }) => file.status === "added"],
  firstInFile: [1, ({ oldOpenings }) => oldOpenings.size === 0],
  opensLikeOldPrint: [-3, ({ words, oldOpenings }) => words.length > 0 && oldOpenings.has(words[0]!)],
  amongMessages: [-2, ({ otherMessages }) => otherMessages > 0],
  oneOfMany: [-1, ({ addedPrints }) => addedPrints >= 3],

  // What shows that it is meant.
  excusedToLinter: [-9, ({ line, above }) => isExcusedToLinter(line, above)],
  inLoggingFile: [-30, ({ file }) => isLoggingFile(file.path)],
  behindSwitch: [-30, ({ line, column, above }) => isBehindSwitch(line, column, above)],
};

/** Tells whether the print is debugging, given how the other files of its folder print. */
export function debuggingTest(print: AddedPrint): (folder: FolderHabit) => boolean {
  const held = Object.values(SIGNS).filter(([, holds]) => holds(print));
  const points = held.reduce((sum, [points]) => sum + points, WORDING_POINTS[print.wording]);
  return (folder) => points + FOLDER_POINTS[folder] >= POINTS_TO_WARN;
}

export function reportsFailure({ wording, line, column }: PrintLine): boolean {
  const around = [line.code.slice(0, column), ...line.openers.slice(0, 2)];
  return wording === "failure" || around.some((code) => ERROR_HANDLER.test(code));
}

export function isMessage({ wording, label }: Print): boolean {
  return wording === "sentence" || wording === "output" || PHRASE.test(label);
}

function isBareValue({ wording, words, args }: Print): boolean {
  return wording === "value" && words.length === 0 && !INSPECTION.test(args);
}

/** Where printing is the code's job, a value with no words is most likely the result that was asked for. */
function isBareResult(print: AddedPrint): boolean {
  const isForOutput = print.role === "command" || print.language.printsOutput || isInPrintingFunction(print);
  return isForOutput && isBareValue(print);
}

function hasDebugComment({ line, above }: PrintLine): boolean {
  return DEBUG_COMMENT.test(line.comment) ||
    (!!above?.isAdded && !above.code && DEBUG_COMMENT.test(above.comment));
}

function isCallback({ line, column }: PrintLine): boolean {
  return /(?:=>|\|) ?$/.test(line.code.slice(0, column));
}

/** A print for debugging comes before the code that it watches. One that comes last tells what was done. */
function endsBlock(print: PrintLine): boolean {
  const { line, below } = print;
  const next = below?.code ?? "";
  const leaves = /^(?:return|throw|raise|continue|break)\b/.test(next) &&
    CONDITION.test(line.openers[0] ?? "");
  return leaves || isCallback(print) || /^[})]|\bexit\(/i.test(next);
}

/** Whether it is in the program's entry point, or a function named for printing. In a page, `showCart` draws. */
function isInPrintingFunction({ role, line }: AddedPrint): boolean {
  const isPrinter = (opener: string) => ENTRY_POINT.test(opener) || PRINTING_FUNCTION.test(opener);
  return role !== "userInterface" && line.openers.some(isPrinter);
}
