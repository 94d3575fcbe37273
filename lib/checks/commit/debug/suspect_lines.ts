// The quick test that every leftover passes. A new pattern in this folder needs a cue here.
import type { FileChange } from "../../../change/change.ts";
import { extensionOf, isCode, wordSet } from "../../../change/kinds.ts";

export const CONFLICT_OPENS = "<<<<<<< ";
export const CONFLICT_CLOSES = ">>>>>>> ";

/** Pages and their templates, which may hold `<script>` elements beside their own code. */
export const PAGES = wordSet(
  "html php phtml erb ejs haml slim twig cshtml razor jsp hbs njk j2 jinja jinja2 tmpl gohtml heex liquid",
);

/** The start of a text that speaks only to its author, such as "HERE" or "DEBUG: paid". */
export const MARKER =
  String.raw`(?:DEBUG|DBG|([A-Za-z1])\1\1+|REMOVE ?ME|HERE|WTF|wtf|asdf?\w*|>>>+|!!!+|[Dd]ebug:|` +
  String.raw`(?:[Gg]ot |GOT |in |[Ii]'?m )?(?:HERE|[Hh]ere)(?! [A-Za-z]|'s))(?![A-Za-z_=]|\.\w)`;

/** A comment with an assignment or a `return`, or with a sign in its first words and an end that code has. */
const CODE_IN_COMMENT =
  String.raw`(?:\/\/|#(?!\w*if|include)|\{?\/\*)[ \t]*(?:(?:\S+ ){1,3}:?= |return \S+$|` +
  String
    .raw`(?:[\w$@.:>-]+ ){0,3}(?:[\w$@.:>?!-]+\(|(?<=(?:if|for|while) )\(|[<$]|"\$)(?:.*(?:;|[{}()>:,"/]$)|$))`;
const CUES_AT_START = [
  CODE_IN_COMMENT,
  String
    .raw`(?:pp?|ap|ic|print|focus|f(?:it|describe|context|specify|scenario))(?:\(|\.each| (?!:?=))|set -[xvo]|#if [0f]`,
];
const CUES_AT_WORD = [
  // Prints.
  String
    .raw`console\.[ldtc]|Console\.W|(?:[ep]?p|(?<=\.)P)rint(?:f|ln|_\w+|StackTrace)?!? ?\(|puts[ (]["'\w@]|cout\b`,
  // Breakpoints.
  String
    .raw`[dD]ebug(?:ger|py|Break|\.Break|\(\)|_\w+\(| @)|__(?:debugbreak|builtin_debug)|xdebug_|SIGTRAP|byebug`,
  String
    .raw`[bB]reakpoint\(|binding\.(?:pry|irb|b|rem)|pry\b|set_trace|embed\(\)|interact\(|(?:page|cy)\..*pause\(`,
  // Dumps.
  String
    .raw`(?:[dD]ump\w*|ddd?|ddRawSql|var_dump|var_export|ray|dbg!?|logTesting\w+|_printChanges) ?\(|dump %|dbg$`,
  String.raw`inspect(?<=(?:\$|IO\.)inspect)|debug\((?<=(?:screen\.|= )debug\()|q\.Q|alert\(J|save_and_open`,
  // Focused tests.
  String.raw`only(?<=[.>:]only)\b|focus(?<=(?: :|mark\.)focus)\b|(?:only|solo|focus): true|IgnoreRest`,
  String.raw`F(?:It|Describe|Context|When|Entry|Specify|ocus,|ocusConvey)`,
  // Notes.
  String
    .raw`NOT (?:COMMIT|MERGE|SUBMIT)|NOCOMMIT|nocommit|(?:[Dd]o not|[Dd]on'?t|before) (?:commit|merg|submit|push)`,
  String.raw`(?:[Rr]emove|[Dd]elete|REMOVE|DELETE) (?:me\b|ME\b|(?:this )?debug)`,
];

let suspectLine: RegExp | undefined;

/** Finds the added lines of a hunk that may be leftovers, as far as the cue. */
function suspectLinePattern(): RegExp {
  const anywhere = String.raw`\b(?:${CUES_AT_WORD.join("|")})|(?:["'\x60]|echo )\[?${MARKER}`;
  return suspectLine ??= new RegExp(
    String.raw`^\+[ \t]{0,99}(?![ \t])(?=.{0,400}$)(?:${CUES_AT_START.join("|")}|.*?(?:${anywhere}))`,
    "gm",
  );
}

/** Each added line of code that has a cue, with the line below it. */
export function* suspectLines({ path, hunks }: FileChange): Generator<[text: string, below: string]> {
  if (!isCode(path) && !PAGES.has(extensionOf(path))) return;
  for (const { body } of hunks) {
    for (const { index } of body.matchAll(suspectLinePattern())) {
      const end = body.indexOf("\n", index);
      yield [body.slice(index + 1, end), body.slice(end + 2, body.indexOf("\n", end + 1) + 1)];
    }
  }
}

export function hasConflictSign(body: string): boolean {
  return body.includes(CONFLICT_OPENS) || body.includes(CONFLICT_CLOSES);
}

export function isSuspect(file: FileChange): boolean {
  return file.hunks.some(({ body }) => hasConflictSign(body)) || !suspectLines(file).next().done;
}
