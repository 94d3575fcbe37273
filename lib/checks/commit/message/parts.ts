/** A title split at its label: `fix(parser): stop early` or `[docs] Add a guide`. */
export interface Title {
  /** In lower case; empty where there is no label. */
  type: string;
  scope: string;
  subject: string;
}

const LABEL = /^(?:`?([\w/.-]{1,60})`?(?:\(([^)]{0,60})\))?!?:(?:\s+|$)|\[([\w/. -]{1,30})\]:?\s*)/;

export function parseTitle(title: string): Title {
  const [label = "", type, scope = "", bracketed = ""] =
    (title.includes(":") || title.startsWith("[")) && LABEL.exec(title) || [];
  return { type: (type ?? bracketed).toLowerCase(), scope, subject: title.slice(label.length) };
}

/** A body without lines such as `Signed-off-by: ...`. */
export function withoutTrailers(body: string): string {
  return body && body.replace(/^\w{1,20}(?:-\w{1,20}){1,4}: .*/gm, "");
}
