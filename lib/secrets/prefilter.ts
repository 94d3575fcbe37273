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

/** Where three characters, packed into 21 bits, fall in a table of 2^15 slots. */
function slotOf(packed: number): number {
  return Math.imul(packed, 0x9e3779b1) >>> 17;
}

function pack(packed: number, code: number): number {
  return (packed << 7 | code & 127) & 0x1fffff;
}

function buildIndex() {
  const slots = new Uint16Array(1 << 15);
  const buckets: Anchor[][] = [[]];
  const short: Anchor[] = [];
  const add = (literal: string, starts: Anchor["starts"]) => {
    const slot = slotOf(literal.charCodeAt(0) << 14 | literal.charCodeAt(1) << 7 | literal.charCodeAt(2));
    (literal.length < 3 ? short : buckets[slots[slot] ||= buckets.push([]) - 1]!).push({ literal, starts });
  };
  for (const kind of PREFIXED_KINDS) for (const prefix of kind.prefixes) add(prefix, kind);
  for (const word of KEYWORDS) {
    const upper = word.toUpperCase();
    for (const spelling of [word, upper, upper[0] + word.slice(1)]) add(spelling, "assignment");
  }
  add("://", "url");
  add("BEGIN ", "armour");
  add("END ", "armour end");
  add("Private-Lines:", "putty key");
  const inRun = new Uint8Array(128);
  for (let i = 0; i < RUN_CHARACTERS.length; i++) inRun[RUN_CHARACTERS.charCodeAt(i)] = 1;
  return { slots, buckets, short, inRun };
}

let index: ReturnType<typeof buildIndex> | undefined;

/** One pass over the text. A regular expression of all the literals would take longer to compile than a hook has. */
export function prefilter(text: string, visitor: Visitor): void {
  const { slots, buckets, short, inRun } = index ??= buildIndex();
  const tryAll = (anchors: readonly Anchor[], at: number) => {
    for (const anchor of anchors) if (text.startsWith(anchor.literal, at)) visitor.anchor(anchor, at);
  };
  const endRun = (from: number, end: number) => {
    // The letter of an escape such as `\n` is no part of what follows it.
    const start = from + Number(text[from - 1] === "\\");
    tryAll(short, start + (text.startsWith("//", start) ? 2 : Number("+-".includes(text[start]!))));
    visitor.run(start, end);
  };
  let packed = 0;
  let runLength = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    packed = pack(packed, code);
    const slot = slots[slotOf(packed)]!;
    if (slot !== 0 && i >= 2) tryAll(buckets[slot]!, i - 2);
    const continues = code < 128 ? inRun[code]! : 0;
    if (runLength >= SHORTEST_RUN && continues === 0) endRun(i - runLength, i);
    runLength = (runLength + 1) * continues;
  }
  if (runLength >= SHORTEST_RUN) endRun(text.length - runLength, text.length);
}
