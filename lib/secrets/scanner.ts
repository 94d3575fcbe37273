import { findBuiltIn } from "./built_in.ts";
import { type Cluster, clustersOf, type Hit, hitOf, MARKER } from "./hit.ts";
import { NAMED_KINDS, OTHER_KINDS, PREFIXED_KINDS } from "./kinds.ts";
import { findTeamHits, type TeamPattern } from "./team_patterns.ts";

export type { Hit, TeamPattern };

/** Finds and masks credentials. */
export class Scanner {
  readonly #patterns: readonly TeamPattern[];
  readonly #literals: readonly string[];

  /** `literals` are exact values that are always masked, such as the Jev API key. */
  constructor(options: { patterns?: readonly TeamPattern[]; literals?: readonly string[] } = {}) {
    this.#patterns = options.patterns ?? [];
    this.#literals = options.literals?.filter((literal) => literal !== "") ?? [];
  }

  /** What is worth reporting in plain text, in order and without overlaps. */
  find(text: string): Hit[] {
    return this.#scan([text], 0)[0]!.map(({ hit }) => hit).filter((hit) => !hit.quiet);
  }

  /** The hits in each hunk body, quiet ones included, on lines of any sign. */
  findInHunks(bodies: readonly string[]): Hit[][] {
    return this.#scan(bodies.map(withoutSigns), 1).map((clusters) => clusters.map(({ hit }) => hit));
  }

  /** Plain text with a marker in place of each credential. */
  mask(text: string): string {
    return this.#replace(text, this.#scan([text], 0)[0]!, 0);
  }

  /** A hunk's body with a marker in place of each credential. Every line stays, with its sign. */
  maskHunk(body: string): string {
    return this.#replace(body, this.#scan([withoutSigns(body)], 1)[0]!, 1);
  }

  #scan(texts: readonly string[], margin: number): Cluster[][] {
    const hits = this.#findAll(texts, margin);
    // UTF-16 that was read as UTF-8 has a NUL beside each ASCII character.
    const wide = [...texts.keys()].filter((index) => isWide(texts[index]!));
    if (wide.length > 0) {
      this.#findAll(wide.map((index) => texts[index]!.replaceAll("\0", "")), margin).forEach((found, i) => {
        const index = wide[i]!;
        hits[index] = hits[index]!.concat(widen(found, texts[index]!));
      });
    }
    return hits.map(clustersOf);
  }

  #findAll(texts: readonly string[], margin: number): Hit[][] {
    return findTeamHits(this.#patterns, texts, margin).map((teamHits, index) => {
      const text = texts[index]!;
      const hits = teamHits.concat(findBuiltIn(text));
      for (const literal of this.#literals) {
        for (let at = text.indexOf(literal); at >= 0; at = text.indexOf(literal, at + literal.length)) {
          hits.push(hitOf(OTHER_KINDS.literal, "quiet", at, at + literal.length));
        }
      }
      return hits;
    });
  }

  #replace(text: string, clusters: readonly Cluster[], margin: number): string {
    let masked = "";
    let from = 0;
    for (const { start, end, hit } of clusters) {
      if (this.#isInsideMarker(text, start, end)) continue;
      const lines = text.slice(start, end).split("\n").map((line, index) =>
        line.trim() === "" ? line : `${index === 0 ? "" : line.slice(0, margin)}${MARKER}${hit.kind}]`
      );
      masked += text.slice(from, start) + lines.join("\n");
      from = end;
    }
    return masked + text.slice(from);
  }

  /** A team's pattern or a literal may match a marker's own words. */
  #isInsideMarker(text: string, start: number, end: number): boolean {
    const from = Math.max(0, start - 100);
    const opening = text.slice(from, start + MARKER.length).lastIndexOf(MARKER);
    if (opening < 0) return false;
    const idStart = from + opening + MARKER.length;
    return [...this.#patterns, ...PREFIXED_KINDS, ...NAMED_KINDS, ...Object.values(OTHER_KINDS)]
      .some(({ id }) => end <= idStart + id.length + 1 && text.startsWith(`${id}]`, idStart));
  }
}

/** `+` and `-` are characters of base64, so signs become spaces. Offsets stay as they are. */
function withoutSigns(body: string): string {
  return ` ${body.slice(1)}`.replace(/\n[+-]/g, "\n ");
}

function isWide(text: string): boolean {
  return text.includes("\0") && /\0[ -~]\0[ -~]\0[ -~]\0/.test(text);
}

/** Moves hits in a text without its NULs to their places in the text itself. */
function widen(hits: Hit[], text: string): Hit[] {
  if (hits.length === 0) return hits;
  const offsets = new Uint32Array(text.length);
  for (let i = 0, kept = 0; i < text.length; i++) if (text.charCodeAt(i) !== 0) offsets[kept++] = i;
  return hits.map((hit) => ({ ...hit, start: offsets[hit.start]!, end: offsets[hit.end - 1]! + 1 }));
}
