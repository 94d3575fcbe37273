// The commands that run checks, in package scripts, Makefiles, shell scripts, hooks and CI.
import { alternatives } from "../../../../alternatives.ts";
import { type Change, type FileChange, type Line, linesOf } from "../../../../change/change.ts";
import { baseName, isKind, isTest } from "../../../../change/kinds.ts";
import { LONGEST_LINE, type Weakening, withoutMatches } from "../weakening.ts";
import { checksRunBy } from "./check_commands.ts";

const IGNORES_FAILURE =
  /\|\| *(?:true|:|exit 0|echo\b(?!.*exit))|; *(?:true|exit 0)\b|^\t@?-|= +- \w|catchError|--exit-zero|exit-code[= ]0|--no-?fail(?!-fast)|failure\.ignore|--ignore-(?:errors|unhandled)/gi;
const LAX_OPTION = alternatives(
  /exclude[\w-]*|ignore(?:-pattern|-glob)?|deselect|skip[\w-]*(?<!skip-nx-cache)/,
  /testPathIgnorePatterns|testNamePattern|test-(?:skip|name)-pattern|(?<=eslint.*)quiet|grep(?:-invert)?/,
  /passWithNoTests|no-verify|disable|no-strict\S*|retr(?:y|ies)|reruns|updateSnapshot|no-cov/,
);
const RUNS_LESS = RegExp(
  alternatives(
    RegExp(String.raw`--(?:${LAX_OPTION})(?![\w-])`),
    // Short options of Go, pytest, Maven, Gradle, Clippy and C compilers
    / -(?:skip|short|run)\b| -[km] \\?["']?not\b|-D(?:skipTests|\w+(?:\.test)?\.skip)/,
    / -x (?:test|lint|check)| -A (?:clippy|warnings)|-Wno-error/,
    // A pipe in a package script, which hides the exit code
    /\| (?:cat|tee|tail|head)\b(?=.*",?$)/,
    // A test file, where the whole suite ran before
    /\S+[._](?:test|spec)\.\w+|test_\w+\.py/,
  ),
  "g",
);
const STRICT_FLAG =
  /--max-warnings|-D ?warnings|--deny[= ]warnings|-Werror\b|-W ?error|\/WX\b|(?<= )-race\b|--strict\b|fail-under|--check-coverage|--?warnaserror|\bset -\w*e/g;
const CHECK_SCRIPT = /test|check|lint|ci\b|pre-/;
const ENDS_WELL = /^(?:exit 0|set \+e)\s*$/;
const LIMIT = /--(max-warnings|(?:cov-)?fail-under(?:-lines)?|lines|branches|min|level)[= ](\d+)/;

interface ScriptLine extends Line {
  file: FileChange;
  checks: string[];
}

export function findWeakenedCommands(files: Change): Weakening[] {
  const commandsOn = (sign: "+" | "-") =>
    files.flatMap((file) =>
      commandLines(file, sign).filter(({ text }) => !/^\s*(?:#|\/\/)/.test(text))
        .map((line): ScriptLine => ({
          ...line,
          text: line.text.slice(0, LONGEST_LINE),
          file,
          checks: runsCommands(file) ? checksRunBy(line.whole) : [],
        }))
    );
  const [removed, added] = [commandsOn("-"), commandsOn("+")];
  return [
    ...findDropped(removed, added),
    ...findLaxFlags(removed, added),
    ...findLostFlags(removed, added),
    ...findMovedLimits(removed, added),
    ...added.filter(({ file, text }) =>
      file.status === "modified" && file.removed < 3 &&
      ENDS_WELL.test(isKind(file.path, "ci") ? text.trim() : text) &&
      (CHECK_SCRIPT.test(baseName(file.path)) ||
        file.hunks.some((hunk) => linesOf(hunk).some(({ text }) => checksRunBy(text).length > 0)))
    ).map((line): Weakening => ({ fault: "ignored", file: line.file, line, isCommon: true })),
  ];
}

/** The changed lines. One that ends a command of several lines also has the start of that command. */
function commandLines(file: FileChange, sign: "+" | "-"): (Line & { whole: string })[] {
  return file.hunks.flatMap((hunk) => {
    let start = "";
    return linesOf(hunk).filter((line) => line.sign === sign || line.sign === " ").flatMap((line) => {
      const whole = start + line.text;
      if (!line.text.trimEnd().endsWith("\\")) start = "";
      else if (line.sign === " ") start ||= line.text;
      return line.sign === sign ? [{ ...line, whole }] : [];
    });
  });
}

function runsCommands({ path }: FileChange): boolean {
  return isKind(path, "taskFile", "ci", "hooks");
}

function findDropped(removed: ScriptLine[], added: ScriptLine[]): Weakening[] {
  const runsOf = (commands: ScriptLine[]) =>
    commands.flatMap((line) => line.checks.map((kind) => ({ line, kind })));
  const addedKinds = new Set(runsOf(added).map(({ kind }) => kind));
  const gone = withoutMatches(runsOf(removed), runsOf(added), ({ kind }) => kind);
  return gone.filter(({ kind }) => !addedKinds.has(kind) || added.length < 3).map(({ line, kind }) => {
    // A check that gives way to other commands is most often run by one of them, and a script may be unused.
    const isCommon = addedKinds.has(kind) || line.file.status === "deleted" ||
      added.some(({ text }) => !/\becho\b|exit 0|\btrue\W*$|^\s*$/.test(text)) ||
      (line.file.added === 0 && !isKind(line.file.path, "ci", "hooks"));
    return { fault: "dropped", file: line.file, line, isCommon };
  });
}

function flagsOn(commands: ScriptLine[], pattern: RegExp): { line: ScriptLine; flag: string }[] {
  return commands.flatMap((line) =>
    (line.text.match(pattern) ?? []).map((flag) => ({ line, flag: flag.trim() }))
  );
}

function findLaxFlags(removed: ScriptLine[], added: ScriptLine[]): Weakening[] {
  const isCheck = ({ checks, text }: ScriptLine) =>
    checks.length > 0 || /addopts|-Dskip|-Wno-error| -x test/.test(text);
  const edited = new Set(removed.filter(isCheck).map(({ file }) => file));
  const namedTests = flagsOn(removed, RUNS_LESS).some(({ flag }) => isTest(flag));
  const candidates = added.filter((line) => isCheck(line) && line.file.status !== "added");
  return ([["ignored", IGNORES_FAILURE], ["relaxed", RUNS_LESS]] as const).flatMap(([fault, pattern]) =>
    withoutMatches(flagsOn(candidates, pattern), flagsOn(removed, pattern), ({ flag }) => flag)
      // A new command that runs only some tests takes none away.
      .filter(({ line }) => fault === "ignored" || edited.has(line.file) || /addopts|-Dskip/.test(line.text))
      // Nor does a further file in a list of them.
      .filter(({ flag }) => !isTest(flag) || !namedTests)
      .map(({ line, flag }) => {
        const isCommon = fault === "relaxed" || !edited.has(line.file);
        return { fault, file: line.file, line, name: flag, isCommon };
      })
  );
}

function findLostFlags(removed: ScriptLine[], added: ScriptLine[]): Weakening[] {
  const kept = new Set(flagsOn(added, STRICT_FLAG).map(({ flag }) => flag.slice(0, 5)));
  return flagsOn(removed, STRICT_FLAG).filter(({ line: { file }, flag }) =>
    !kept.has(flag.slice(0, 5)) && file.status !== "deleted" &&
    (!flag.startsWith("set") || CHECK_SCRIPT.test(file.path))
  ).map(({ line, flag }) => ({ fault: "relaxed", file: line.file, line, name: flag, isCommon: true }));
}

function findMovedLimits(removed: ScriptLine[], added: ScriptLine[]): Weakening[] {
  const limitsOn = (commands: ScriptLine[]) =>
    commands.flatMap((line) => {
      const [, name, value] = LIMIT.exec(line.text) ?? [];
      return name ? [{ line, name, demand: Number(value) * (name.startsWith("max") ? -1 : 1) }] : [];
    });
  const before = Map.groupBy(limitsOn(removed), ({ name }) => name);
  return limitsOn(added).filter(({ name, demand }) =>
    demand < (before.get(name)?.shift()?.demand ?? -Infinity)
  )
    .map(({ line, name }) => ({ fault: "lowered", file: line.file, line, name }));
}
