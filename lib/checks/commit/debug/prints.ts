const TAGGED =
  /^\W*(?:(?:DEBUG|DBG|XXX+|TEMP|WTF)\b(?! (?:mode|is|must|not)\b)|(?:[Dd]ebug|dbg)(?: ?\d*\W*$|[:\]>]| -| \d))|\[(?:DEBUG|debug)\b|^(?:🐛|🐞|🔥(?:🔥| ?[$\\{]))/;
const POSITION =
  /^\W*(?:(?:i am|i'?m|we are|we're|gets?|in|still|now|over) )*here(?:\W*$| ?\d|[:!]| [%{$#])|^\W*(?:(?:got|made it|reached)(?: to)? (?:here|this (?:far|point|line)|line \d)|(?:reached|called|entered|inside|checkpoint|before|after)\W*\d*\W*$)/i;
const NONSENSE =
  /^\W*(?:(?:asdf\w*|qwer\w*|wtf|lol|blah|huh|yo|test(?:ing)? ?\d+)\W*$|(\w)\1{2,}(?![\w.-]))/i;
const PLACEHOLDER = /^(?:hello|hi|hey|test|foo|bar|(?:step )?\d{1,2}[a-z]?|(?:before|after) \w+)$/i;
const CALL_TRACE =
  /^\W*(?:(?:[Ii]n|[Ii]nside|[Ee]nter(?:ing|ed)?|[Ll]eaving) (?:[a-z]+[A-Z_]\w+|(?:the )?(?:loop|if|else|function))|[a-z]\w* (?:was )?(?:called|fired|triggered))\W*$/;
/** Arguments that print their own source or position. */
const SELF_DESCRIBING =
  /^f["'].*\{[^{}=]+= ?(?:![rs])?\}|^(?:"[ %sd:\\n]*", .*)?(?:__LINE__|__func__|__FUNCTION__|__METHOD__)[\s);]*$|^(?:"\\\()?#(?:function|line|file)\b|^(?:(?:__\w+__|" ?:? ?") ?<< ?)+(?:"\\n"|(?:std::)?endl);/;
const EYE_CATCHER = /^(?:([>!?@<^$&])\1{2,}|[-=]{2,}>|([#*%+~=-])\2{2,}(?!.*\2{3})|🔍)/;
/** Marks that no report uses, then a value and no word. */
const MARKED_VALUE = /^[f$]?.[>!?@]{3,}[ :]*(?:["'] ?[,+]|\$\w|[$#\\]?[{(]|%[+#]?[a-z])/;
const INSPECTION =
  /^(?:type|len|dir|vars|locals|repr)\(|^typeof |^Object\.keys\(|^\{ ?\w+(?:, ?\w+)* ?\}\)|\.(?:inspect|__dict__|shape)\b|^\d+\)|^"(?:(?:%[+#]v|\{\w*:#?\?\})[ ,]*)+(?:\\n)?"|^["'].["'] ?\* ?\d/;
const BARE_VALUES =
  /^(?:(?:JSON\.stringify|JsonSerializer\.Serialize)\()?([a-z$][\w.]*)(?:(?:, null, \d\)|\(?\))?(?:, [\w.]+|, \{ depth.*)*\)(?:;| \})?| ?<< ?(?:std::)?endl;)$/;
/** Names under which a program holds what it means to print. */
const OUTPUT_NAME =
  /(?:^e|^s|^ex|exc|err|error|msg|message|text|line|out|output|usage|help|version|str|string|report|banner|summary|warning|notice)s?$/i;
const LOGGER = /^(?!console\.(?:log|d))(?:.*(?:log|warn|error|info)|.*write\()/i;

/**
 * Judges a print by its call and its arguments. A `trace` speaks to its author alone. A `value` only shows a
 * value, which a program whose job is to print may mean to do.
 */
export function judgePrint(call: string, args: string): "trace" | "value" | undefined {
  const [, , quoted = "", rest = ""] = /^[f$]?(["'`])((?:\\.|(?!\1)[^\\])*)\1?(.*)/.exec(args) ?? [];
  // A shell needs no quotes.
  const bare = call.endsWith(" ") && call.includes("echo") && /^[A-Za-z][^;(]*$/.test(args) ? args : "";
  const label = (quoted || bare).replace(/\\[nt]/g, " ").trim();
  if (POSITION.test(label) || NONSENSE.test(label)) return "trace";
  const echoes = namesItsValue(label, rest);
  const catchesEye = EYE_CATCHER.test(label) && !/^\*+ [A-Z][a-z]+ \w/.test(label);
  if (catchesEye && (echoes || label.startsWith(">>>>") || MARKED_VALUE.test(args))) return "trace";
  // Values, calls and levels in brackets are what logs are made of.
  if (LOGGER.test(call)) return TAGGED.test(label) && !/^\[|debug/.test(label + call) ? "trace" : undefined;
  if (TAGGED.test(label) || CALL_TRACE.test(label) || SELF_DESCRIBING.test(args)) return "trace";
  const name = BARE_VALUES.exec(args)?.[1];
  const isBare = name !== undefined && !OUTPUT_NAME.test(name);
  return isBare || echoes || catchesEye || INSPECTION.test(args) || PLACEHOLDER.test(label)
    ? "value"
    : undefined;
}

/** `"n=%d", n` and `"got user:", user`: the label starts or ends with the name of what follows it. */
function namesItsValue(label: string, rest: string): boolean {
  const [, name, after = ""] = (rest.startsWith(",") && / ([a-z_][\w.]*):?$/.exec(label)) ||
    (/^\W{0,12}([a-z_][\w.]*) ?(?:[:=] ?|$)(.*)/.exec(label) ?? []);
  if (!name || OUTPUT_NAME.test(name)) return false;
  const value = /^[$#\\{(]+[a-z_]/i.test(after) ? after : rest;
  const shown = /[a-z_][\w.]*/i.exec(value.replace(/JSON\.stringify|\b(?:str|repr)\(/, ""))?.[0] ?? "";
  return shown === name || shown.endsWith(`.${name}`) || shown.startsWith(`${name}.`);
}
