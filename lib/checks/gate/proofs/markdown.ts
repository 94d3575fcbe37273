import MarkdownIt, { type Token } from "markdown-it";
import { isKind, wordSet } from "../../../change/kinds.ts";
import { isSensitive } from "../../../change/sendable.ts";
import type { DocumentParts } from "./documents.ts";
import { NoProof } from "./proof.ts";

const parser = new MarkdownIt({ html: true });
// The parser would turn a link that it finds unsafe into text, and other parsers keep it.
parser.validateLink = () => true;
/** The parser drops what is nested much deeper. */
const MOST_DEPTH = 40;

const PLAIN_TAGS = wordSet(
  `a abbr b blockquote br center code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i
  img ins kbd li ol p picture pre s samp small source span strong sub summary sup table tbody td th thead tr u ul`,
);
const TAG =
  /<\/?([a-z][a-z\d]*)(?:\s+(?:open|(?:href|src|srcset|alt|title|width|height|align|valign|id|name|target|rel|media|colspan|rowspan|class)=(?:"[^"<>]*"|'[^'<>]*'|[\w%]+)))*\s*\/?>/g;
/** A sentence, where a switch for a tool would be a word or two with signs in them. */
const PLAIN_COMMENT =
  /<!--\s*(?:Note: )?[A-Z](?:[a-z]*|[A-Za-z]+(?=[^<>]{0,200}?\.\s)),? (?=[^<>]{0,200}? [a-z]+ [a-z]+ )[^<>{}]*?-->/g;
const SCRIPT_URL = /(?:java|vb)script:|data:(?!image\/(?:png|jpeg|gif|webp))/i;
const RAW_TEXT_TAG = /<(script|style|template|textarea)\b/gi;
/** A tag that only Vue or MDX takes for one, an expression or attribute list, or a wiki's embed. */
const ACTIVE_TEXT = /<[A-Za-z/!>]|\{(?!#[\w-]+\})|!\[\[/;
/** MDX's imports, and the directives that Sphinx's readers of Markdown pass on. */
const STATEMENT_LINE = /^(?:(?:import|export)\s|\.\. +[\w:|-].*::)/m;
/** A language's name, with the lines to mark and a title. */
const PLAIN_INFO =
  /^[\w+#.-]*(?::(?:no-)?line-numbers)?(?: ?\{[\d, -]+\})?(?: (?:\[[^\]<>{}"]*\]|(?:title|linenums|hl_lines)="[^"<>{}]*"))*$/;
const RUNNING_LANGUAGE =
  /^(?:eval|exec|run|mdx|raw|jupyter|pyodide|dataview|embed|include|testcode|doctest)/i;

export function parseMarkdown(text: string): Token[] {
  const tokens = parser.parse(text, {});
  if (tokens.some(({ level }) => level > MOST_DEPTH)) throw new NoProof("its Markdown is nested too deep");
  return tokens;
}

export function readMarkdown(text: string): DocumentParts {
  const tokens = parseMarkdown(text);
  const active = tokens.filter(isActive).map(({ info, content }) => `${info}\n${content}`);
  const links = tokens.flatMap(({ children }) => children ?? []).flatMap(({ attrs }) => attrs ?? []);
  const samples = tokens.filter(({ type }) => type === "fence" || type === "code_block");
  return {
    active: tokens.some((token) => leavesScriptOpen(token) || leavesCodeOpen(token))
      ? [text]
      : [...active, ...links.filter(([name, value]) => !isPlainAddress(name, String(value))).map(String)],
    samples: samples.map(({ info, content }) => `${info}\n${content}`),
  };
}

function isActive({ type, info, content, children }: Token): boolean {
  // `:::` ends a container of VitePress, and with it any sample inside.
  if (type === "fence" && /^[ \t>]*:::/m.test(content)) return true;
  if (type === "fence") return !PLAIN_INFO.test(info.trim()) || RUNNING_LANGUAGE.test(info.trim());
  // MDX has no indented code, and MkDocs indents the text of its notes.
  if (type === "code_block") return isActiveHtml(content) || STATEMENT_LINE.test(content);
  if (type === "html_block") return isActiveHtml(content);
  if (type !== "inline") return false;
  return STATEMENT_LINE.test(content) || (children ?? []).some((child) => {
    if (child.type === "html_inline") return isActiveHtml(child.content);
    return child.type !== "code_inline" && ACTIVE_TEXT.test(child.content);
  });
}

function isActiveHtml(html: string): boolean {
  const rest = html.replace(PLAIN_COMMENT, "").replace(TAG, (tag, name) => PLAIN_TAGS.has(name) ? "" : tag);
  return ACTIVE_TEXT.test(rest) || isScriptUrl(html) ||
    html.matchAll(/\b(src|href)\w*=["']?([^\s"'>]*)/g).some(([, name, value]) =>
      !isPlainAddress(name!, value!)
    );
}

/** A site's builder publishes the file that a picture's path names, whatever it is, and some do so for a link. */
function isPlainAddress(attribute: string, address: string): boolean {
  if (isScriptUrl(address)) return false;
  if (/^(?:https?:|data:|\/\/)/.test(address)) return true;
  const path = address.replace(/#.*/, "");
  return attribute === "src" ? isKind(path, "imageOrFont") || path.endsWith(".svg") : !isSensitive(path);
}

/** Browsers decode entities and drop white space before they read the scheme. */
function isScriptUrl(text: string): boolean {
  const decoded = parser.utils.unescapeAll(text);
  return decoded.includes("&#") || SCRIPT_URL.test(decoded.replace(/\s|%0[9ad]/gi, ""));
}

/** Docusaurus reads Markdown as MDX, whose expressions and statements go on past a blank line. */
function leavesCodeOpen(token: Token): boolean {
  if (token.type === "fence" || !isActive(token)) return false;
  const count = (sign: string) => token.content.split(sign).length - 1;
  if (count("{") > count("}")) return true;
  return STATEMENT_LINE.test(token.content) &&
    (count("(") + count("[") > count(")") + count("]") || count("`") % 2 === 1);
}

/** The blocks that follow an open script are part of it, whatever they look like. */
function leavesScriptOpen(token: Token): boolean {
  if (token.type === "fence" || !isActive(token)) return false;
  const html = token.content.toLowerCase();
  const opened = new Set(Array.from(html.matchAll(RAW_TEXT_TAG), ([, name]) => name));
  return html.lastIndexOf("<") > html.lastIndexOf(">") && token.type === "html_block" ||
    [...opened].some((name) => html.lastIndexOf(`<${name}`) > html.lastIndexOf(`</${name}`));
}
