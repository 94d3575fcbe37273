import MarkdownIt from "markdown-it";

/** One sentence of a Markdown file, with what a reader needs in order to understand it. */
export interface Sentence {
  text: string;
  line: number;
  /** The nearest heading, and the line that introduces its list, if there are any. */
  heading: string;
  leadIn: string;
  /** The paragraph or list item that holds it, with the list or code that this introduces. */
  passage: Passage;
}

export interface Passage {
  text: string;
  isHeading: boolean;
  isListItem: boolean;
}

const SENTENCE_END = /(?<=[.!?][*_)"”]{0,2})(?<!\b(?:e\.g|i\.e|etc|vs)\.)\s+(?=[\p{Lu}*_`])/gu;
const FRONT_MATTER = /^---\n[^]*?\n---\n/;
const LONGEST_PASSAGE = 800;

/** The sentences of headings, paragraphs and lists. Code, tables and HTML hold none. */
export function sentencesOf(markdown: string): Sentence[] {
  const source = markdown.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ""));
  const tokens = new MarkdownIt({ html: true }).disable("inline").parse(source, {});
  const sentences: Sentence[] = [];
  const leadIns: (Passage | undefined)[] = [];
  let heading = "";
  let last: Passage | undefined;
  const introducing = () => last && !last.isHeading && last.text.endsWith(":") ? last : undefined;
  const leadInTexts = new Map<Passage | undefined, string>();
  for (const [index, { type, content, map }] of tokens.entries()) {
    if (type.endsWith("_list_open")) {
      leadIns.push(introducing());
      leadInTexts.set(introducing(), introducing()?.text ?? "");
    }
    if (type.endsWith("_list_close")) leadIns.pop();
    if (type === "fence") extend(introducing(), content);
    const opening = tokens[index - 1]?.type;
    if (type !== "inline" || !map || (opening !== "paragraph_open" && opening !== "heading_open")) continue;
    last = {
      text: shortened(withoutMarkup(content)),
      isHeading: opening === "heading_open",
      isListItem: leadIns.length > 0,
    };
    if (last.isHeading) heading = last.text;
    extend(leadIns.at(-1), `- ${last.text}`);
    const around = { heading, leadIn: leadInTexts.get(leadIns.at(-1)) ?? "", passage: last };
    let [start, line] = [0, map[0] + 1];
    const ends = Array.from(content.matchAll(SENTENCE_END), (gap) => gap.index + gap[0].length);
    for (const end of [...ends, Infinity]) {
      const written = content.slice(start, end);
      sentences.push({ text: withoutMarkup(written), line, ...around });
      line += written.split("\n").length - 1;
      start = end;
    }
  }
  return sentences.filter(({ text }) => text !== "");
}

function extend(passage: Passage | undefined, text: string): void {
  if (passage && passage.text.length + text.length < LONGEST_PASSAGE) passage.text += `\n${text}`;
}

/** Cuts between words, since half of a credential would not be masked. */
function shortened(text: string): string {
  return text.length <= LONGEST_PASSAGE
    ? text
    : text.slice(0, Math.max(text.lastIndexOf(" ", LONGEST_PASSAGE), 0));
}

/** On one line, and without bold type, a task's box or a link's address. Code spans stay as they are. */
function withoutMarkup(markdown: string): string {
  return markdown.replace(/(`[^`]*`)|\*\*|^\[[ x]\] |\[([^[\]]*)\]\([^()]*\)/g, "$1$2").replace(/\s+/g, " ")
    .trim();
}
