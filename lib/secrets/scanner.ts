import { isSensitive } from "../change/sendable.ts";
import { findBuiltIn } from "./built_in.ts";
import { type Cluster, clustersOf, type Hit, hitOf, mostSevere } from "./hit.ts";
import { findBuiltInHunk, type HunkBody, withoutSigns } from "./hunks.ts";
import { OTHER_KINDS } from "./kinds.ts";
import { KnownValues } from "./known_values.ts";
import { withMarkers } from "./markers.ts";
import { randomPartsOutside } from "./random_values.ts";
import { findRandomWords } from "./random_words.ts";
import { findSettings } from "./settings.ts";
import { findInPatch, findInWholeFile, type ScannedFile, withStructure } from "./structure/file_structure.ts";
import { whyGivenUp } from "../time_limit.ts";
import { findTeamHits, type TeamPattern } from "./team_patterns.ts";
import { asciiTexts, isUtf16 } from "./utf16.ts";

export type { Hit, TeamPattern };

/** A hunk, whose lines start with a sign, or plain text. */
type Scannable = HunkBody | string;

/** Finds and masks credentials. What it learns stays with it, so each change has a scanner of its own. */
export class Scanner {
  readonly #patterns: readonly TeamPattern[];
  readonly #literals: readonly string[];
  readonly #known = new KnownValues();
  /** The hits in each learnt hunk and text, so that neither is scanned twice. */
  readonly #learnt = new Map<Scannable, Hit[]>();
  /** For each hunk of a learnt file: the hits by structure, and the settings, which mostly only masking needs. */
  readonly #inFile = new Map<Scannable, { hits: Hit[]; settings(): Hit[] }>();

  /** `literals` are exact values that are always masked, such as the Jev API key. */
  constructor(options: { patterns?: readonly TeamPattern[]; literals?: readonly string[] } = {}) {
    this.#patterns = options.patterns ?? [];
    this.#literals = options.literals?.filter((literal) => literal !== "") ?? [];
  }

  /** Remembers the credentials in hunks and plain texts, to mask them wherever else they stand. */
  learn(inputs: readonly Scannable[]): void {
    const unseen = inputs.filter((input) => !this.#learnt.has(input));
    this.#learn(unseen.filter((input) => typeof input !== "string"));
    this.#learn(unseen.filter((input) => typeof input === "string"));
  }

  /** Learns the files' hunks, with what each file's path, and the structure that its hunks show, say of them. */
  learnFiles(files: readonly ScannedFile[]): void {
    this.learn(files.flatMap((file) => file.hunks));
    for (const file of files) {
      if (file.hunks.some((hunk) => !this.#inFile.has(hunk))) this.#learnStructure(file);
    }
  }

  /** Takes a file's structure from its text before and after the change. See `needsWholeFile`. */
  learnWholeFile(file: ScannedFile, texts: readonly string[]): void {
    this.#learnStructure(file, texts);
  }

  #learnStructure(file: ScannedFile, wholeTexts?: readonly string[]): void {
    const found = wholeTexts ? findInWholeFile(file, wholeTexts) : findInPatch(file);
    let settings = isSensitive(file.path) ? findSettings(file, wholeTexts) : undefined;
    file.hunks.forEach((hunk, index) => {
      const passwords = settings?.[index]?.filter((hit) => !hit.quiet) ?? [];
      const hits = (found[index] ?? []).concat(passwords).sort((a, b) => a.start - b.start);
      this.#inFile.set(hunk, {
        hits,
        settings: () => (settings ??= findSettings(file, wholeTexts))[index] ?? [],
      });
      this.#known.add(hunk.body, hits);
    });
  }

  /** For each of the team's patterns that was given up, why, and the cure. Its matches are not found or masked. */
  get failedPatterns(): string[] {
    return this.#patterns.flatMap(({ pattern }) => whyGivenUp(pattern) ?? []);
  }

  get hasTeamPatterns(): boolean {
    return this.#patterns.length > 0;
  }

  /** Whether the lines of these plain texts hold anything to report. Nothing is learnt, so it is quick. */
  isAnyIn(texts: readonly string[]): boolean {
    return texts.length > 0 && this.#scan(texts).some((hits) => hits.some((hit) => !hit.quiet));
  }

  /** The hits in each hunk, quiet ones included, on lines of any sign. The hunks are learnt. */
  findInHunks(hunks: readonly HunkBody[]): Hit[][] {
    this.learn(hunks);
    return hunks.map((hunk) =>
      withStructure(mostSevere(this.#learnt.get(hunk)!), this.#inFile.get(hunk)?.hits)
    );
  }

  /** The hits in one hunk, and the places where it repeats a learnt value. */
  findWithRepeats(hunk: HunkBody): Hit[] {
    return mostSevere(this.#withRepeats(hunk));
  }

  /** Plain text with a marker in place of each credential and each random value. */
  mask(text: string): string {
    return this.#replace(text, this.#toMask(text));
  }

  /** For paths, and for what tells users of their own files and commits, where a random value is a name. */
  maskCredentials(text: string): string {
    return this.#replace(text, clustersOf(this.#withRepeats(text)));
  }

  /** A hunk's body, masked as plain text is. Every line stays, with its sign. */
  maskHunk(hunk: HunkBody): string {
    return this.#replace(hunk, this.#toMask(hunk));
  }

  #toMask(input: Scannable): Cluster[] {
    const text = unsigned(input);
    const file = this.#inFile.get(input);
    const hits = this.#withRepeats(input).concat(file?.hits ?? [], file?.settings() ?? []);
    const random = findRandomWords(text);
    return clustersOf(random.length === 0 ? hits : hits.concat(randomPartsOutside(text, random, hits)));
  }

  #learn(inputs: readonly Scannable[]): void {
    if (inputs.length === 0) return;
    this.#scan(inputs).forEach((hits, index) => {
      this.#learnt.set(inputs[index]!, hits);
      this.#known.add(textOf(inputs[index]!), hits);
    });
  }

  #withRepeats(input: Scannable): Hit[] {
    const text = textOf(input);
    const learnt = this.#learnt.get(input);
    if (learnt) return learnt.concat(this.#known.find(text));
    const hits = this.#scan([input])[0]!;
    const own = new KnownValues();
    own.add(text, hits);
    return hits.concat(own.find(text), this.#known.find(text));
  }

  /** The inputs are all hunks, or all plain texts. */
  #scan(inputs: readonly Scannable[]): Hit[][] {
    const margin = marginOf(inputs[0]!);
    return this.#findAll(inputs, margin).map((hits, index) => {
      if (!isUtf16(textOf(inputs[index]!))) return hits;
      const texts = asciiTexts(unsigned(inputs[index]!));
      const found = this.#findAll(texts.map(({ text }) => text), margin);
      return hits.concat(texts.flatMap(({ toOriginal }, at) => found[at]!.map(toOriginal)));
    });
  }

  #findAll(inputs: readonly Scannable[], margin: number): Hit[][] {
    return findTeamHits(this.#patterns, inputs.map(textOf), margin).map((teamHits, index) => {
      const input = inputs[index]!;
      const text = textOf(input);
      const hits = teamHits.concat(typeof input === "string" ? findBuiltIn(text) : findBuiltInHunk(input));
      for (const literal of this.#literals) {
        for (let at = text.indexOf(literal); at >= 0; at = text.indexOf(literal, at + literal.length)) {
          hits.push(hitOf(OTHER_KINDS.literal, "quiet", at, at + literal.length));
        }
      }
      return hits;
    });
  }

  #replace(input: Scannable, clusters: readonly Cluster[]): string {
    return withMarkers(textOf(input), clusters, { margin: marginOf(input), patterns: this.#patterns });
  }
}

function textOf(input: Scannable): string {
  return typeof input === "string" ? input : input.body;
}

/** How many characters of each line are its sign. */
function marginOf(input: Scannable): number {
  return typeof input === "string" ? 0 : 1;
}

function unsigned(input: Scannable): string {
  return typeof input === "string" ? input : withoutSigns(input.body);
}
