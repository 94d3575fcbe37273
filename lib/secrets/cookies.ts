// Cookies, whose values may be too short to make a run.
import type { Hit } from "./hit.ts";
import { findRandomValues, tokenAround } from "./random_values.ts";

/** How a header, a field or a flag ends that cookies follow. Few other words hold `kie`. */
export const COOKIE_SIGNS = ["kie:", 'kie"', "kie'", "kie ", "kie\\", "kie=", "KIE", " -b "];

const SHORTEST = 10;
const REACH = 2000;

/** The random values of the `name=value` pairs that follow the sign between the offsets, on its line. */
export function readCookies(text: string, at: number, from: number): Hit[] {
  // To stop at the next such sign keeps the scan linear.
  const line = text.slice(from, from + REACH).split("\n", 1)[0]!.split(text.slice(at, from), 1)[0]!;
  const hits: Hit[] = [];
  for (let equals = line.indexOf("="); equals >= 0; equals = line.indexOf("=", equals + 1)) {
    const start = from + equals + 1;
    for (const hit of findRandomValues(text, tokenAround(text, start, start), SHORTEST)) hits.push(hit);
  }
  return hits;
}
