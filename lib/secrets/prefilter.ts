import { KEYWORDS } from "./assignments.ts";
import { PREFIXED_KINDS, type PrefixedKind } from "./kinds.ts";

/** A literal that is worth a closer look, and what it may start. */
export interface Anchor {
  literal: string;
  starts: PrefixedKind | "assignment" | "url" | "armour" | "armour end" | "putty key";
}

/** Told of each place that may hold a credential, in text order. */
export interface Visitor {
  anchor(anchor: Anchor, at: number): void;
  run(start: number, end: number): void;
}

/** The shortest credential, wrapped in base64, is about this long. */
const SHORTEST_RUN = 24;
const RUN_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/_-";

/** Five bits of each of the last three characters, which also folds their case. */
function roll(hash: number, code: number): number {
  return (hash << 5 | code & 31) & 0x7fff;
}

function buildIndex() {
  const slots = new Uint16Array(0x8000);
  const buckets: Anchor[][] = [[]];
  const add = (literal: string, starts: Anchor["starts"]) => {
    const hash = roll(roll(roll(0, literal.charCodeAt(0)), literal.charCodeAt(1)), literal.charCodeAt(2));
    // A literal of two characters may be followed by any third.
    for (let third = literal.length < 3 ? 31 : 0; third >= 0; third--) {
      buckets[slots[hash | third] ||= buckets.push([]) - 1]!.push({ literal, starts });
    }
  };
  for (const kind of PREFIXED_KINDS) for (const prefix of kind.prefixes) add(prefix, kind);
  for (const keyword of KEYWORDS) add(keyword, "assignment");
  add("://", "url");
  add("BEGIN ", "armour");
  add("END ", "armour end");
  add("Private-Lines:", "putty key");
  const inRun = new Uint8Array(128);
  for (let i = 0; i < RUN_CHARACTERS.length; i++) inRun[RUN_CHARACTERS.charCodeAt(i)] = 1;
  return { slots, buckets, inRun };
}

let index: ReturnType<typeof buildIndex> | undefined;

/** One pass over the text. A regular expression of all the literals would take longer to compile than a hook has. */
export function prefilter(text: string, visitor: Visitor): void {
  const { slots, buckets, inRun } = index ??= buildIndex();
  let hash = 0;
  let runLength = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    hash = roll(hash, code);
    const slot = slots[hash]!;
    if (slot !== 0 && i >= 2) {
      for (const anchor of buckets[slot]!) if (standsAt(anchor, text, i - 2)) visitor.anchor(anchor, i - 2);
    }
    const continues = code < 128 ? inRun[code]! : 0;
    if (runLength >= SHORTEST_RUN && continues === 0) visitor.run(i - runLength, i);
    runLength = (runLength + 1) * continues;
  }
  if (runLength >= SHORTEST_RUN) visitor.run(text.length - runLength, text.length);
}

function standsAt({ literal, starts }: Anchor, text: string, at: number): boolean {
  const fold = starts === "assignment" ? 32 : 0;
  for (let i = 0; i < literal.length; i++) {
    if ((text.charCodeAt(at + i) | fold) !== literal.charCodeAt(i)) return false;
  }
  return true;
}
