/** What decides how git will clean a message. */
export interface Cleanup {
  /** `strip`, `whitespace`, `verbatim`, `scissors` or `default`. */
  mode: string;
  /** What starts a comment, or `auto`. */
  comment: string;
  /** Whether an editor was opened. Undefined outside a hook, where nothing says. */
  edited: boolean | undefined;
  verbose: boolean;
}

const SCISSORS = " ------------------------ >8 ------------------------";
const AUTO_COMMENTS = "#;@!$%^&|:";

/** The message that git will store. The hook is handed it before any cleaning. */
export function cleanMessage(raw: string, { mode, comment: setting, edited, verbose }: Cleanup): string {
  let lines = raw.split(/\r?\n/).map((line) => line.trimEnd());
  const comment = setting.toLowerCase() === "auto" ? chosenComment(lines) : setting;

  const scissors = lines.indexOf(comment + SCISSORS);
  if (scissors >= 0 && (verbose || edited !== false)) lines = lines.slice(0, scissors);

  if (mode === "strip" || (mode === "default" && edited)) {
    lines = lines.filter((line) => !line.startsWith(comment));
  } else if (mode === "default" && edited === undefined) {
    // Only what looks like git's own template goes, so that "#123 fix the parser" stays.
    lines = lines.filter((line) => !line.startsWith(comment) || /^\S/.test(line.slice(comment.length)));
  }
  return lines.join("\n").replace(/\n{3,}/g, "\n\n").trim();
}

/** With `auto`, git picks a character that starts no line of the message, and its template shows which. */
function chosenComment(lines: readonly string[]): string {
  const template = lines.find((line) => line.slice(1) === SCISSORS) ??
    lines.findLast((line) => line.length === 1);
  return template && AUTO_COMMENTS.includes(template[0]!) ? template[0]! : "\0";
}
