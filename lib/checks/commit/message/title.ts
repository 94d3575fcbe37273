/** A title split at its label: `fix(parser): stop early` or `[docs] Add a guide`. */
export interface Title {
  /** In lower case; empty where there is no label. */
  type: string;
  scope: string;
  subject: string;
}

const LABEL = /^(?:([\w/.-]{1,40})(?:\(([^)]{0,60})\))?!?:(?:\s+|$)|\[([\w/. -]{1,30})\]:?\s*)/;

export function parseTitle(title: string): Title {
  const [label = "", type, scope = "", bracketed = ""] = LABEL.exec(title) ?? [];
  return { type: (type ?? bracketed).toLowerCase(), scope, subject: title.slice(label.length) };
}
