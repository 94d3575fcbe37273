import { alternatives } from "../../lib/alternatives.ts";
import { changedLines } from "../../lib/change/change.ts";
import { isCode } from "../../lib/change/kinds.ts";
import { type EarlierHistory, withoutPunctuation } from "./earlier_history.ts";
import { removedLines } from "./removed_lines.ts";
import type { Repair, Slip, SlipKind } from "./slip.ts";

const REMOVAL =
  /remov|\brm\b|delet|\bdel\b|drop|clean|\brid\b|strip|\bkill|left ?over|stray|forgot|accident|oops|\bno more/;

/** A subject that takes something away, with the thing named before or after the verb. */
function removing({ source: thing }: RegExp): RegExp {
  return new RegExp(`(?:${REMOVAL.source}).{0,40}(?:${thing})|(?:${thing}).{0,20}(?:${REMOVAL.source})`, "i");
}

const DEBUGGING = removing(
  /debug|\bprint|console|\blogs?\b|\blogging|dump|\bdbg|\bdd\b|\bray\b|\bputs\b|\bpry\b|pdb|byebug|breakpoint|sysout/,
);

/** What the subject of a repair says, and what the lines that go must look like. A line takes the first kind that fits. */
const LEFTOVERS: readonly { kind: SlipKind; subject: RegExp; line: RegExp; anyFile?: boolean }[] = [
  {
    kind: "conflict-marker",
    subject: /conflict|merge|marker|rebase/i,
    line: /^(?:<{7}|>{7}) /,
    anyFile: true,
  },
  {
    kind: "focused-test",
    subject: /\bonly\b|focus|\bsolo\b|\bfit\b|fdescribe|(?:all|enable).{0,20}(?:test|spec)/i,
    line:
      /\b(?:it|test|describe|context|suite)\.only\b|^\s*f(?:it|describe|context)[ (]["'`A-Z]|^\s*F(?:It|Describe|Context)\(|\bsolo: true|(?:focus: true|, :focus) do/,
  },
  {
    kind: "debugger",
    subject: DEBUGGING,
    line:
      /^\s*(?:debugger|byebug|binding\.(?:pry|irb)|breakpoint\(\)|(?:import \w+; *)?\w+\.set_trace\(\)|Debugger\.(?:Break|Launch)\(\));?\s*$/,
  },
  {
    kind: "debug-dump",
    subject: DEBUGGING,
    line: /^\s*(?:var_dump|print_r|dump|dd|ray|ic|pp|pprint|spew\.Dump)\(|^\s*(?:pp|ap) [\w@]|\bdbg!\(/,
  },
  {
    kind: "debug-print",
    subject: DEBUGGING,
    line:
      /^\s*(?:(?:console\.(?:log|debug|dir|table|trace)|e?print(?:ln|f)?!?|fmt\.Print\w*|System\.(?:out|err)\.print\w*|(?:Console|Debug)\.Write\w*|debugPrint|NSLog)\s*\(|(?:puts|p) ["'\w@]|std::c(?:out|err) <<)/,
  },
  {
    kind: "commented-code",
    subject: removing(/commented/),
    line: /^\s*(?:\/\/|#) ?\s*(?:[\w.$]+\(.*\)|\w.*[;{]|[\w.$ ]+ = .+)\s*$/,
  },
  {
    kind: "local-path",
    subject:
      /\b(?:local|absolute|hard.?coded|personal|my)\b.{0,30}(?:path|dep|link|replace|folder|dir)|accident|oops/i,
    line: /(?:\/Users|\/home|[A-Z]:\\+Users)[\\/]+\w+[\\/]|"(?:file|link):\.\.\/|^replace .* => \.\.\//,
    anyFile: true,
  },
];

/** A repair of more files than this is a sweep, which removes what was once wanted too. */
const MOST_FILES = 12;
const MOST_LINES_TRACED = 20;

export const LEFTOVER_SUBJECT = RegExp(alternatives(...LEFTOVERS.map(({ subject }) => subject)), "i");

/** The commits that wrote the leftover lines which a repair removes. */
export async function* traceLeftovers(
  { subject, change }: Repair,
  history: EarlierHistory,
): AsyncGenerator<Slip> {
  if (change.length > MOST_FILES) return;
  const named = LEFTOVERS.filter((leftover) => leftover.subject.test(subject));
  const kept = new Set(
    change.flatMap((file) => changedLines(file, "+")).map(({ text }) => withoutPunctuation(text)),
  );
  for (const file of change.filter(({ kind, status }) => kind === "text" && status === "modified")) {
    const kindOf = (text: string) =>
      named.find(({ line, anyFile }) => (anyFile || isCode(file.path)) && line.test(text.slice(0, 500)))
        ?.kind;
    const lines = removedLines(file).filter(({ text }) =>
      kindOf(text) && !kept.has(withoutPunctuation(text))
    );
    const numbers = lines.slice(0, MOST_LINES_TRACED).map(({ number }) => number);
    const origins = await history.blame(file.path, numbers);
    for (const [origin] of Map.groupBy(origins, ({ commit, text }) => `${commit} ${kindOf(text)}`).values()) {
      const kind = kindOf(origin!.text);
      if (kind && await history.introduced(origin!)) {
        yield { kind, commit: origin!.commit, path: origin!.path };
      }
    }
  }
}
