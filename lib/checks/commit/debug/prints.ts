/** Words and signs that mark a print as meant for its author alone. */
const TAGGED =
  /^\W*(?:DEBUG|DBG|XXX+|TEMP|WTF)\b(?! (?:mode|is|must|not)\b)|^\W*(?:debug|dbg)(?: ?\d*\W*$|[:\]>]| -| \d)|\[(?:DEBUG|debug)\b|^\W*Debug(?: ?\d*\W*$|[:\]])|^\s*(?:🐛|🐞|🔥🔥)/;
const POSITION =
  /^\W*(?:(?:i am|i'?m|we are|we're|got|get|gets|made it|reached|in|still|now|over) )*here(?:\W*\d*\W*$|\d| \d|[:!,])|^\W*(?:(?:got|made it|reached) (?:here|this|to)\b|(?:reached|called|entered|inside|hit|checkpoint|before|after)\W*\d*\W*$)/i;
const NONSENSE = /^\W*(?:(?:asdf\w*|qwer\w*|wtf|lol|blah|huh|yo|test(?:ing)? ?\d+)\W*$|(\w)\1{2,}(?![\w-]))/i;
const EYE_CATCHER = /^\s*(?:([>!?@<^$&])\1{2,}|[-=]{2,}>|([#*%+~])\2{3,}(?!.*\2{3}))/;
const CALL_TRACE =
  /^\W*(?:(?:[Ii]n|[Ii]nside|[Ee]nter(?:ing|ed)?|[Ll]eaving) (?:[a-z]+[A-Z_]\w+|(?:the )?(?:loop|if|else|function))|[a-z]\w* (?:was )?(?:called|fired|triggered))\W*$/;

/** Names under which a program holds what it means to print. */
const OUTPUT_NAME =
  /(?:^e|ex|exc|err|error|msg|message|text|line|out|output|usage|help|version|str|string|report|banner|summary|warning)s?$/i;
const INSPECTION =
  /^(?:type|dir|vars|locals|repr)\(|^typeof |^\{ ?\w+(?:, ?\w+)* ?\}\)|\.(?:inspect|__dict__|shape)\b|^#(?:function|line)\b|^__(?:LINE|func|FUNCTION)__|^"[ %sd:\\n]*", .*__LINE__|^\d+\)|^f["'].*\{[^{}]+= ?(?:![rs])?\}|^"(?:%[+#]v|\{\w*:#?\?\})[ \\n]*"/;

/** Whether a print's arguments show that it traces the program, wherever it stands. */
export function isTrace(args: string): boolean {
  const { label } = split(args);
  return TAGGED.test(label) || POSITION.test(label) || NONSENSE.test(label) || CALL_TRACE.test(label);
}

/** Whether a print only shows a value. A program whose job is to print may mean that. */
export function showsValue(args: string): boolean {
  const { label, rest } = split(args);
  if (INSPECTION.test(args) || EYE_CATCHER.test(label)) return true;
  if (label) return namesItsValue(label, rest);
  const [, name] = /^(?:JSON\.stringify\()?([a-z$][\w.]*)(?:, null, \d\)|\))?(?:, [\w.]+)*\);?$/.exec(args) ??
    [];
  return name !== undefined && !OUTPUT_NAME.test(name);
}

/** `"user", user` and `"n=%d", n`: the label is the expression itself. */
function namesItsValue(label: string, rest: string): boolean {
  const [, name, after = ""] = /^\W{0,6}([a-z_][\w.]*) ?(?:[:=] ?|$)(.*)/.exec(label) ?? [];
  if (!name || OUTPUT_NAME.test(name)) return false;
  const value = /^[$#\\{(]/.test(after) && !/^\{(?::|\})/.test(after) ? after : rest;
  return /[a-z_][\w.]*/i.exec(value)?.[0] === name;
}

/** The text of the first argument if it is a string, and what follows it. */
function split(args: string): { label: string; rest: string } {
  const [, , label = "", rest = ""] = /^[f$]?(["'`])((?:\\.|(?!\1)[^\\])*)\1?(.*)/.exec(args) ?? [];
  return { label: label.replace(/\\[nt]/g, " ").trim(), rest };
}
