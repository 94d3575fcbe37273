// JSON, TOML and XML, whose nesting is marked by signs. Strings and comments are matched whole, so that no sign
// inside them counts, and they may end with the file, so that an unclosed one is read only once.
import { unquoted } from "../../words.ts";
import { innermost, type Outline } from "./outline.ts";

/** Changes the list of open names for one token. */
type TokenHandler = (token: RegExpExecArray, open: string[]) => void;

function outlineByTokens(tokens: RegExp, start: () => TokenHandler): Outline {
  return (text, wanted) => {
    const found = new Map<number, string[]>();
    const open: string[] = [];
    const handle = start();
    let line = 1;
    let feed = text.indexOf("\n");
    const passLinesBefore = (offset: number) => {
      for (; feed >= 0 && feed < offset; feed = text.indexOf("\n", feed + 1)) {
        if (wanted.has(++line)) found.set(line, innermost(open));
      }
    };
    for (const token of text.matchAll(tokens)) {
      passLinesBefore(token.index);
      handle(token, open);
    }
    passLinesBefore(text.length);
    return found;
  };
}

const STRING = /"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?/.source;

/** Follows brackets, each named by the key that was assigned just before it. */
function brackets(assign: string): TokenHandler {
  let [previous, key] = ["", ""];
  return ([token], open) => {
    if (token === "{" || token === "[") open.push(previous === assign ? key : "");
    else if (token === "}" || token === "]") open.pop();
    else if (token === assign) key = unquoted(previous);
    if (!/^(?:\/[/*]|#)/.test(token)) previous = token;
  };
}

export const jsonKeys = outlineByTokens(
  new RegExp(String.raw`${STRING}|//.*|/\*[^]*?(?:\*/|$)|[\w$]+|[{}[\]:,]`, "g"),
  () => brackets(":"),
);

export const tomlKeys: Outline = (text, wanted) => {
  const tokens = new RegExp(
    String.raw`"""(?:[^\\]|\\[^])*?(?:"""|\\?$)|'''[^]*?(?:'''|$)|${STRING}|#.*|[\w.-]+|[{}[\]=\n]`,
    "g",
  );
  return outlineByTokens(tokens, () => {
    const inValue = brackets("=");
    let state: "start" | "header" | "value" = "start";
    return (token, open) => {
      // The table is the first name, and a value's brackets come after it.
      if (open.length === 0) open.push("");
      if (token[0] === "\n") state = open.length > 1 ? "value" : "start";
      else if (state === "start" && token[0] === "[") [state, open[0]] = ["header", "["];
      else if (state === "header") open[0] += token[0].startsWith("#") ? "" : token[0];
      else {
        state = "value";
        inValue(token, open);
      }
    };
  })(text, wanted);
};

export const xmlElements = outlineByTokens(
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(\/?)([A-Za-z_][\w:.-]*)(?=[\s/>])(?:"[^"<]*"|'[^'<]*'|[^<>"'])*>/g,
  () => ([tag, slash, name], open) => {
    if (slash) open.pop();
    else if (name && !tag.endsWith("/>")) open.push(name);
  },
);
