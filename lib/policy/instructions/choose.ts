// Decides by wording alone which sentences are instructions about code that a diff can show.
import type { Sentence } from "./sentences.ts";

const VERBS =
  "use|prefer|favou?r|avoid|keep|put|place|name|prefix|add|write|wrap|return|throw|raise|import|export|declare|define|" +
  "store|handle|validate|escape|sanitize|prevent|preserve|cover|document|annotate|mark|log|pass|implement|extend|inject|" +
  "separate|split|extract|group|limit|minimize|include|reuse|leverage|hardcode|indent|remove|delete|replace|update|mock|guard|catch|explain";
const ORDER = new RegExp(
  `^(?:(?:always|only|please|instead|also|just|try to),? )*(?:${VERBS}) (?!of |is |are |[-—–→(]|\\w+ing \\(|(?:dict|list|string|format)\\b)`,
  "i",
);
const STRONG_ORDER =
  /^(?:do not|don['’]t|never|always(?! \w+ed\b)|no (?!need|longer|one\b|.*\b(?:required|needed|yet|enforced|configured)\b)|only (?:edit|test|call|create))\s*\S/i;
/** A heading in title case, or of a few words, only names its section. */
const ORDER_AS_HEADING = /^(?:Use|Prefer|Avoid|Only|Never|Always|Do not|Don['’]t) [a-z]\S* \S+ \S/;
const DUTY =
  /\b(?:must|should|shall|may not(?! be\b)|may only|(?:is|are) (?:not allowed|forbidden|banned|preferred|prohibited)|preferred over|belongs? in|go(?:es)? in)\b/i;
/** What may stand before an order: a label, a condition or the first half of the sentence. */
const CLAUSE_BREAK = /[:;] | [-—–] |(?<=^(?:when|if|for|in|where|inside)\b[^,]{0,120}), /i;

const TOOL =
  "npm|npx|pnpm|yarn|bun|deno|node|git|gh|make|just|mage|cargo|go|uv|pip|python3?|pytest|composer|php|bundle|rails|rake|docker|coverage|" +
  "mvn|gradle|dotnet|cd|rm|curl|grep|sudo|bash";
const COMMAND = new RegExp(
  `\`(?:(?:${TOOL})[ \`]|\\.\\/\\S+\\.sh|(?:vendor\\/)?bin\\/|[\\w-]+ [^\`]*--\\w|--\\w|\\/[a-z-]+\`)`,
);

/** Each reason to leave an instruction, with its sign. The signs are looked for outside code spans. */
const REASONS: readonly [reason: string, sign: RegExp][] = [
  [
    "is about commits, branches or reviews",
    /\b(?:commit(?:s|ting)?(?! (?:secrets|credentials|api keys|generated))|branch(?:es)?|pull requests?|PRs?|push(?:ed|ing)?|rebas\w+|squash\w*|amend\w*|stash|git|fixups?|reviewers?|(?<!security |CSRF |performance )issues?|releases?)\b/i,
  ],
  [
    "is about running a command",
    /\b(?:(?:re-?)?run(?:s|ning)?|execute|install\w*|restart|(?:re)?build after|rebuild|when you start|VS Code|launch|terminal|dev server|commands?|CLI|MCP|(?:should|must|to) (?:pass|succeed|compile))\b/i,
  ],
  [
    "is about how the agent works",
    /\b(?:ask(?:ed|ing|s)?|tell|explain to|the user|responses?|reply|conversation|sessions?|permission|approval|discuss\w*|read(?:ing)?|search\w*|look|consult|refer to|think|assume|guess|plan(?:ning)?|verify|investigate|stop|propose|suggest\w*|recommend\w*|this (?:file|guide|document)|skills?|sub-?agents?|before (?:you|starting|making|editing|writing)|yourself|worry|say|present|your goal|tasks?|failures|output to|memory\.md)\b/i,
  ],
];
const ABOUT_WORKFLOW =
  /\b(?:git|commit\w*|pull requests?|PRs?|branch\w*|workflows?|commands?|setup|install\w*|quick ?start|getting started|troubleshoot\w*|debugging|deploy\w*|releas\w*|sessions?|issues?|communication|parameters|future|roadmap|planned|templates? for|examples?|usage|steps?)\b/i;
/** Below such a heading, a list gives orders without verbs: "Types: `PascalCase`". */
const ABOUT_STYLE = /\b(?:style|conventions?|naming|formatting|standards|guidelines|rules)\b/i;
const STYLE_WORD =
  /(?:camel|Pascal|snake|kebab|UPPER|lower)[-_ ]?case|indent|\b(?:quotes|semicolons|braces|trailing commas|instead of|prefix|suffix)\b|\bfirst, then\b/i;
/** A sentence that makes no sense without the one before it. */
const DEPENDENT =
  /^(?:it|this|that|they|these|those|both|otherwise|so|then|there)\b|^(?:[\w'’]+ ){1,2}(?:it|this|that|them|these|those|sparingly)\b|\b(?:there|above)\W*$|\buse it\b/i;
const VAGUE =
  /\b(?:small|simple|clean|readable|minimal|focused|scoped|over-engineer|concise|appropriate\w*|proper\w*|best practices|as needed|when needed|existing (?:\w+ )?(?:patterns|conventions|style))\b/i;
const FEWEST_WORDS = 2;
const LONGEST_SENTENCE = 400;

/** Why a sentence is not made a rule; undefined if it is. */
export function whyLeft({ text, heading, leadIn, passage }: Sentence): string | undefined {
  if (text.length > LONGEST_SENTENCE) return "is too long to be one instruction";
  const words = text.replace(/`[^`]*`/g, "CODE").replace(/^[^\p{L}]+/u, "");
  const isConvention = passage.isListItem && ABOUT_STYLE.test(heading) && passage.text === text &&
    STYLE_WORD.test(text);
  if (!isConvention && !isInstruction(words, passage.isHeading)) return "is no instruction";
  if (COMMAND.test(text)) return "is about running a command";
  const reason = REASONS.find(([, sign]) => sign.test(words))?.[0];
  if (reason) return reason;
  if (ABOUT_WORKFLOW.test(heading) || REASONS.some(([, sign]) => sign.test(leadIn))) {
    return "stands in a section on how to work";
  }
  if (DEPENDENT.test(words)) return "means nothing alone";
  return VAGUE.test(words) && !words.includes("CODE") ? "is too vague to judge" : undefined;
}

function isInstruction(words: string, isHeading: boolean): boolean {
  if (words.split(" ").length < FEWEST_WORDS || words.endsWith("?")) return false;
  if (isHeading) return ORDER_AS_HEADING.test(words);
  const [first = "", ...later] = words.split(CLAUSE_BREAK);
  // After a name and a dash, most verbs describe what the named thing does.
  const isLaterOrder = (clause: string) =>
    STRONG_ORDER.test(clause) ||
    (first !== "CODE" && /^(?:use|prefer|avoid|keep|add|explain) /i.test(clause)) ||
    (/^(?:when|if|for|in) /i.test(first) && ORDER.test(clause));
  const isTitle = /^(?:\p{Lu}\S* ?){1,4}$/u.test(first) && !first.includes("CODE") && later.length > 0;
  return DUTY.test(words) || STRONG_ORDER.test(first) || (!isTitle && ORDER.test(first)) ||
    later.some(isLaterOrder) ||
    /, (?:avoid|never|not CODE)\b/i.test(words);
}
