// The quick test that every leftover passes. A new pattern in this folder needs a cue here.
import type { FileChange } from "../../../change/change.ts";
import { extensionOf, isCode, wordSet } from "../../../change/kinds.ts";

export const CONFLICT_OPENS = "<<<<<<< ";
export const CONFLICT_CLOSES = ">>>>>>> ";

/** Pages and their templates, which may hold `<script>` elements beside their own code. */
export const PAGES = wordSet(
  "html php phtml erb ejs haml slim twig cshtml razor jsp hbs njk j2 jinja jinja2 tmpl gohtml heex liquid",
);

/** The start of a text that speaks only to its author, such as "HERE", "aaa" or "DEBUG: paid". */
export const MARKER =
  /(?:DEBUG|DBG|[Dd]ebug:|REMOVE ?ME|WTF|wtf|asdf?\w*|([A-Za-z1>!])\1\1+|(?:[Gg]ot |GOT |in |[Ii]'?m )?(?:HERE|[Hh]ere(?! [A-Za-z]|'s)))(?![A-Za-z_=]|\.\w)/
    .source;

/** What follows the sign of a comment that may be code: an assignment, a `return`, or an early bracket. */
const CODE_IN_COMMENT =
  /(?:\S+ ){1,3}:?= |return \S+$|(?:[\w$@.:>-]+ ){0,3}(?:(?:[\w$@.:>?!-]+|if |for |while )\(|[<$]|"\$)(?:.*(?:;|[{}()>:,"/]$)|$)/;
const CUES_AT_START =
  /(?:pp?|ap|ic|print|focus|f(?:it|describe|context|specify|scenario))(?:\(|\.each| (?!:?=))|set -[xvo]|#if [0f]/;
const CUES_AT_WORD = [
  // Prints.
  /console\.[ldtc]|Console\.W|(?:[ep]?p|(?<=\.)P|debugP)rint(?:f|ln|_\w+|StackTrace)?!? ?\(|puts[ (]|cout\b/,
  // Breakpoints.
  /[dD]ebug(?:ger|py|Break|\.Break|\(\)|_\w+\(| @)|__(?:debugbreak|builtin_debug)|xdebug_|SIGTRAP|byebug/,
  /[bB]reakpoint\(|binding\.(?:irb|b|rem)|pry(?:\b|_)|set_trace|embed\(\)|interact\(|(?:page|cy)\..*pause\(/,
  // Dumps.
  /(?:[dD]ump(?:[A-Z]\w+)?|ddd?|ddRawSql|var_dump|var_export|ray|dbg!?|logTesting\w+|_printChanges) ?\(/,
  /inspect(?<=(?:\$|IO\.)inspect)|debug\((?<=(?:screen\.|= )debug\()|q\.Q|alert\(J|save_and_open|dump %|dbg$/,
  // Focused tests.
  /only(?<=[.>:]only)\b|focus(?<=(?: :|mark\.)focus)\b|(?:only|solo|focus): true|IgnoreRest/,
  /F(?:It|Describe|Context|When|Entry|Specify|ocus,|ocusConvey)/,
  // Notes.
  /NO(?:T )?(?:COMMIT|MERGE|SUBMIT)|nocommit|(?:[Dd]o not|[Dd]on'?t|before) (?:commit|merg|submit|push)/,
  /(?:[Rr]emove|[Dd]elete|REMOVE|DELETE) (?:me\b|ME\b|(?:this )?debug)/,
];

let suspectLine: RegExp | undefined;

/** Finds the added lines of a hunk that have a cue. They are one pattern, since each costs its compilation. */
function suspectLinePattern(): RegExp {
  const comment = String.raw`(?:\/\/|#(?!\w*if|include)|\{?\/\*)[ \t]*(?:${CODE_IN_COMMENT.source})`;
  const words = CUES_AT_WORD.map(({ source }) => source).join("|");
  const anywhere = String.raw`\b(?:${words})|(?:["'\x60]|echo )\[?${MARKER}`;
  const cue = `${comment}|${CUES_AT_START.source}|.*?(?:${anywhere})`;
  return new RegExp(String.raw`^\+(?=.{0,400}$)[ \t]*(?![ \t])(?:${cue})`, "gm");
}

/** Each added line of code that has a cue, with the line below it. */
export function* suspectLines({ path, hunks }: FileChange): Generator<[text: string, below: string]> {
  if (!isCode(path) && !PAGES.has(extensionOf(path))) return;
  for (const { body } of hunks) {
    for (const { index } of body.matchAll(suspectLine ??= suspectLinePattern())) {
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
