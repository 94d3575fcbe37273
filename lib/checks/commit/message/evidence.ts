import { type Change, type FileChange, pathsOf } from "../../../change/change.ts";

/** Searches a change for words, whatever their case. It reads no further than the first match. */
export class Evidence {
  /** Every path, in lower case, one a line. */
  readonly paths: string;
  readonly #texts: string[];
  readonly #lowerCase: string[] = [];

  constructor(readonly change: Change) {
    this.paths = change.flatMap(pathsOf).join("\n").toLowerCase();
    this.#texts = change.filter((file) => file.kind !== "binary")
      .flatMap((file) => file.hunks.flatMap((hunk) => [hunk.heading, hunk.body]));
  }

  /** Whether a path, a hunk or a hunk's heading holds the lower-case text. */
  has(text: string): boolean {
    return this.paths.includes(text) || this.#texts.some((_, index) => this.#lower(index).includes(text));
  }

  /** Like `has`, but in a hunk the text must start a word, or a part of a `camelCase` name. */
  hasWord(stem: string): boolean {
    return this.paths.includes(stem) || this.#texts.some((text, index) => {
      const lower = this.#lower(index);
      let at = lower.indexOf(stem);
      while (at > 0 && /^[a-zA-Z][a-z]/.test(text.slice(at - 1, at + 1))) at = lower.indexOf(stem, at + 1);
      return at >= 0;
    });
  }

  #lower(index: number): string {
    return this.#lowerCase[index] ??= this.#texts[index]!.toLowerCase();
  }
}

/** Whether a line that the file gains (`+`) or loses (`-`) holds the text in the same case, and matches `also`. */
export function changesText(file: FileChange, sign: "+" | "-", text: string, also?: RegExp): boolean {
  return file.hunks.some(({ body }) => {
    for (let at, end = 0; end >= 0 && (at = body.indexOf(text, end + 1)) >= 0;) {
      end = body.indexOf("\n", at);
      const line = body.slice(body.lastIndexOf("\n", at) + 1, end);
      if (line[0] === sign && (also?.test(line) ?? true)) return true;
    }
    return false;
  });
}

/** Whether the pattern matches in a hunk of the file, or in its heading. */
export function shows(file: FileChange, pattern: RegExp): boolean {
  return file.kind === "text" &&
    file.hunks.some((hunk) => pattern.test(hunk.heading) || pattern.test(hunk.body));
}
