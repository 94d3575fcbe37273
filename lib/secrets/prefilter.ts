import { PREFIXED_KINDS, type PrefixedKind } from "./kinds.ts";
import { type Login, LOGINS } from "./logins.ts";
import { KEYWORDS } from "./names.ts";
import { URL_READERS, type UrlReader } from "./urls.ts";

/** A literal that is worth a closer look, and what it may start. */
export interface Anchor {
  literal: string;
  starts: PrefixedKind | Login | UrlReader | "assignment" | "armour" | "armour end" | "putty key";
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

function slotAt(text: string, at: number): number {
  return slotOf(pack(pack(text.charCodeAt(at) & 127, text.charCodeAt(at + 1)), text.charCodeAt(at + 2)));
}

function buildIndex() {
  const slots = new Uint16Array(1 << 15);
  const buckets: Anchor[][] = [[]];
  const short: Anchor[] = [];
  const add = (literal: string, starts: Anchor["starts"]) => {
    const slot = slotAt(literal, 0);
    (literal.length < 3 ? short : buckets[slots[slot] ||= buckets.push([]) - 1]!).push({ literal, starts });
  };
  for (const kind of PREFIXED_KINDS) for (const prefix of kind.prefixes) add(prefix, kind);
  for (const word of KEYWORDS) {
    const upper = word.toUpperCase();
    for (const spelling of [word, upper, upper[0] + word.slice(1)]) add(spelling, "assignment");
  }
  for (const literal in URL_READERS) add(literal, URL_READERS[literal]!);
  for (const login of LOGINS) for (const literal of login.literals) add(literal, login);
  add("BEGIN", "armour");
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
  for (let i = 0; i < text.length;) {
    const [start, end] = nextRun(text, i, inRun);
    for (const stop = Math.min(end + 1, text.length); (i = nextSlot(text, i, stop, slots)) < stop; i++) {
      tryAll(buckets[slots[slotAt(text, i - 2)]!]!, text, i - 2, visitor);
    }
    if (start < end) endRun(short, text, start, end, visitor);
  }
}

/** Where the next three characters end that may start a literal. The loop calls nothing, which keeps it fast. */
function nextSlot(text: string, from: number, stop: number, slots: Uint16Array): number {
  let i = Math.max(from, 2);
  if (i >= stop) return stop;
  let packed = pack(text.charCodeAt(i - 2) & 127, text.charCodeAt(i - 1));
  while (i < stop && slots[slotOf(packed = pack(packed, text.charCodeAt(i)))] === 0) i++;
  return i;
}

/** The next long run, or the empty one at the end. Each try reads backwards, so most characters are skipped. */
function nextRun(text: string, from: number, inRun: Uint8Array): [number, number] {
  for (let start = from; start + SHORTEST_RUN <= text.length;) {
    let end = start + SHORTEST_RUN;
    let at = end - 1;
    while (at >= start && isInRun(text.charCodeAt(at), inRun)) at--;
    if (at < start) {
      while (end < text.length && isInRun(text.charCodeAt(end), inRun)) end++;
      return [start, end];
    }
    start = at + 1;
  }
  return [text.length, text.length];
}

function isInRun(code: number, inRun: Uint8Array): boolean {
  return code < 128 && inRun[code] === 1;
}

function tryAll(anchors: readonly Anchor[], text: string, at: number, visitor: Visitor): void {
  for (let i = 0; i < anchors.length; i++) {
    const { literal } = anchors[i]!;
    // Most places fail at the literal's last character, which is cheaper to test than the whole.
    const last = literal.length - 1;
    if (text.charCodeAt(at + last) !== literal.charCodeAt(last)) continue;
    if (text.startsWith(literal, at)) visitor.anchor(anchors[i]!, at);
  }
}

function endRun(short: readonly Anchor[], text: string, from: number, end: number, visitor: Visitor): void {
  // The letter of an escape such as `\n` is no part of what follows it.
  const start = from + Number(text[from - 1] === "\\");
  tryAll(
    short,
    text,
    start + (text.startsWith("//", start) ? 2 : Number("+-".includes(text[start]!))),
    visitor,
  );
  visitor.run(start, end);
}
