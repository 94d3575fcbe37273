// Cookies, whose values may be shorter than other random ones.
import type { Hit } from "./hit.ts";
import { findRandomValues, tokenAround } from "./random_values.ts";

/** How a header, a field or a flag ends that cookies follow. Few other words hold `kie`. */
const SIGN = /kie[:"' \\=]|KIE| -b /;

const SHORTEST = 10;
const REACH = 2000;

/** The random values of the `name=value` pairs that follow such a sign on its line. */
export function findCookies(text: string): Hit[] {
  if (!text.includes("kie") && !text.includes("KIE") && !text.includes(" -b ")) return [];
  const hits: Hit[] = [];
  const search = new RegExp(SIGN, "g");
  while (search.test(text)) {
    const from = search.lastIndex;
    // To stop at the next sign keeps the search linear.
    const line = text.slice(from, from + REACH).split("\n", 1)[0]!.split(SIGN, 1)[0]!;
    for (let equals = line.indexOf("="); equals >= 0; equals = line.indexOf("=", equals + 1)) {
      const start = from + equals + 1;
      for (const hit of findRandomValues(text, tokenAround(text, start, start), SHORTEST)) hits.push(hit);
    }
  }
  return hits;
}
