import { type FileChange, linesOf } from "../../../change/change.ts";
import { type Description, textOf } from "../../../change/description.ts";
import type { Tree } from "../../../change/view.ts";
import { type CodeFile, type CodeLine, LONGEST_LINE } from "./code_lines.ts";
import { roleOf } from "./file_role.ts";
import type { Language } from "./languages.ts";
import { folderHabit } from "./neighbours.ts";
import { type AddedPrint, debuggingTest, isMessage, reportsFailure } from "./print_points.ts";
import { printIn } from "./print_wording.ts";

/** A subject about logging, or under which code comes that was not typed for this commit. */
const EXCUSING_TITLE =
  /\b(?:logging|instrument\w*)\b|(?:^|: )(?:log |revert\b|(?:bump|update|upgrade) .*\d\.\d)/i;
const ADDS_LOGS =
  /\b(?:add|enhanc|improv|includ)\w* (?:(?!to |for |of )[\w.-]+ ){0,3}(?:logging|logs|(?:debug|print) (?:statement|message|output))/i;

/** The added lines of a file that print for debugging. An author who announces them needs no warning. */
export async function debugPrints(source: CodeFile, said: Description, tree?: Tree): Promise<Set<CodeLine>> {
  if (EXCUSING_TITLE.test(said.title) || ADDS_LOGS.test(textOf(said))) return new Set();
  const prints = addedPrints(source).map((print) => ({ ...print, isDebugging: debuggingTest(print) }));
  // Other files are read only where their habits would change the verdict.
  const isClose = prints.some(({ isDebugging }) => isDebugging("silent") !== isDebugging("printing"));
  const habit = tree && isClose ? await folderHabit(source, tree) : "mixed";
  return new Set(prints.filter(({ isDebugging }) => isDebugging(habit)).map(({ line }) => line));
}

/** Each added print, with all that its own file tells about it. */
function addedPrints(source: CodeFile): AddedPrint[] {
  const { file, language, lines } = source;
  const prints = lines.flatMap((line, index) => {
    const print = line.code && printIn(line, lines[index + 1]?.written ?? "", language);
    return print ? [{ ...print, line, above: lines[index - 1], below: lines[index + 1] }] : [];
  });
  const added = prints.filter(({ line }) => line.isAdded);
  if (added.length === 0) return [];
  // Much code that prints nothing else prints its errors, so those say nothing of its habits.
  const usual = prints.filter((print) => !reportsFailure(print));
  const messages = new Set(usual.filter(isMessage));
  const oldOpenings = new Set(usual.filter(({ line }) => !line.isAdded).map(({ words }) => words[0] ?? ""));
  const habits = { file, language, role: roleOf(source), oldOpenings, addedPrints: added.length };
  const runs = changedRuns(file, language);
  return added.map((print) => ({
    ...print,
    ...habits,
    ...runs.get(print.line.number)!,
    otherMessages: messages.size - Number(messages.has(print)),
  }));
}

type Run = Pick<AddedPrint, "isRewritten" | "isAddedAlone">;

/** For the number of each added line, what the unbroken run of changed lines around it does. */
function changedRuns({ hunks }: FileChange, { print, log }: Language): Map<number, Run> {
  const runs = new Map<number, Run>();
  let run: Run | undefined;
  for (const { sign, text, number } of hunks.flatMap(linesOf)) {
    if (sign === " ") {
      run = undefined;
      continue;
    }
    run ??= { isRewritten: false, isAddedAlone: true };
    const code = text.slice(0, LONGEST_LINE).trim();
    const prints = print?.test(code) || log?.test(code);
    if (sign === "-" && prints) run.isRewritten = true;
    if (sign === "+" && !prints && /^(?!\/\/|#|\{?\/\*).*\w/.test(code)) run.isAddedAlone = false;
    if (sign === "+") runs.set(number, run);
  }
  return runs;
}
