/** A whole number with thousands separators. `toLocaleString` would load ICU and slow every start. */
export function grouped(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 file", "2 files". */
export function count(value: number, noun: string): string {
  return `${grouped(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** "a, b, c and 4 more". */
export function listOf(items: readonly string[], most = 3): string {
  const more = items.length - most;
  return items.slice(0, most).join(", ") + (more > 0 ? ` and ${grouped(more)} more` : "");
}

/** Shortens a quotation. Mask it first: a credential cut in two is no longer recognised. */
export function excerpt(text: string, most = 100): string {
  const trimmed = text.trim();
  return trimmed.length > most ? `${trimmed.slice(0, most - 1).toWellFormed()}…` : trimmed;
}

/** A key or a value without the quotes around it. The closing one may be missing. */
export function unquoted(text: string): string {
  const quote = text[0];
  if (quote !== '"' && quote !== "'") return text;
  return text.slice(1, text.endsWith(quote) ? -1 : undefined);
}

/** The number of the line that holds an offset. A carriage return ends a line only in a text without line feeds. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(text.includes("\n") ? "\n" : "\r").length;
}

/** The strings in a value, at any depth. What is frozen is jevet's own fixed wording, and is left out. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Object.isFrozen(value) ? [] : Object.values(value as object).flatMap(stringsIn);
}

/** One word for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(2, word.length / 2) + 0.5;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bestDistance) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++) {
      next.push(Math.min(next[j]! + 1, row[j + 1]! + 1, row[j]! + Number(from[i] !== to[j])));
    }
    row = next;
  }
  return row[to.length]!;
}

/** Says that a name is unknown, and which was probably meant. */
export function unknownName(kind: string, name: string, valid: readonly string[]): string {
  const guess = nearest(name, valid);
  return `unknown ${kind} "${name}"; ${
    guess ? `did you mean "${guess}"?` : `use one of: ${valid.join(", ")}`
  }`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
