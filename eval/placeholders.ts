import { JevetError } from "../lib/errors.ts";
import { SAMPLE_KINDS, sampleOf } from "../lib/secrets/sample.ts";
import { nearest } from "../lib/words.ts";

const PLACEHOLDER = /<<(?:secret (\w{1,60})( base64)?|U\+([0-9A-Fa-f]{4,5}))>>/g;

/** Fills in what a corpus file should not hold: credentials and invisible characters. The seed fixes the values. */
export function expand(text: string, seed: number): string {
  return text.replace(PLACEHOLDER, (_, kind?: string, base64?: string, codePoint?: string) => {
    if (!kind) return String.fromCodePoint(parseInt(codePoint!, 16));
    if (!SAMPLE_KINDS.includes(kind)) {
      const guess = nearest(kind, SAMPLE_KINDS) ?? "github_token";
      throw new JevetError(`no kind of credential is called "${kind}"; did you mean "${guess}"?`);
    }
    const value = sampleOf(kind, seed);
    return base64 ? btoa(value) : value;
  });
}
