import type { Clause } from "./clauses.ts";
import { termsOf } from "./english.ts";
import { changesText, type Evidence, shows } from "./evidence.ts";

const VERSION = /(?<![\w.])v?(\d+(?:\.\d+)+)(?!\.?[\dx])/g;
const SETS_VERSION = /^(?:bump|upgrad|downgrad|updat|releas|prepar|pin|set|rais|chang|mov|switch)/;
const RELEASE = /^(?:version:? (?:bump )?(?:to )?|[\w-]+-)?v?\d[\w.-]*(?: release)?(?: \(#\d+\))?$/i;
/** A version that the change leaves, or that it only caters for. */
const NOT_THE_TARGET = /\bfrom v?\d\S*|(?<=\w )(?:for|against|with|on|using) .*|[<>].*|\brev(?:ision)? .*/g;

/** The version that a claim says the change arrives at. */
export function versionClaimed(subject: string, clauses: Clause[]): string | undefined {
  if (!subject.includes(".") || !/\d\.\d/.test(subject)) return undefined;
  const objects = clauses.filter(({ verb }) => SETS_VERSION.test(verb)).map(({ object }) => object);
  const text = RELEASE.test(subject) ? subject : objects.find((object) => /\d\.\d/.test(object)) ?? "";
  return [...text.replace(NOT_THE_TARGET, "").matchAll(VERSION)].at(-1)?.[1];
}

/** Whether a path or an added line holds the version. */
export function setsVersion(version: string, { change, paths }: Evidence): boolean {
  // 1.2.0 may be written 1.2, or as separate numbers.
  const digits = version.replace(/^(\d+\.\d+)\.0$/, "$1").replaceAll(".", "(?:[._-]|, ?)");
  const zero = version.split(".").length > 2 ? "(?!\\.[1-9])" : "";
  const added = new RegExp(`^\\+.*(?<![\\d.])${digits}(?!\\d)${zero}`, "m");
  return paths.includes(version) || change.some((file) => shows(file, added));
}

/** Why the diff disproves the claim's move to a version that it does not set, if it does. */
export function disproveVersion(version: string, claim: string, evidence: Evidence): string | undefined {
  const { change, paths } = evidence;
  const anyShows = (pattern: RegExp) => change.some((file) => shows(file, pattern));
  // A submodule, a binary or a pinned hash does not show its version.
  if (change.some((file) => file.kind !== "text") || anyShows(/^\+.*@[\da-f]{40}\b/m)) return;
  const isKept = evidence.has(version) && !change.some((file) => changesText(file, "-", version));
  if (isKept) return;
  if (anyShows(/^\+.*\d\.\d/m)) return `the message says version ${version}, but the change sets another`;
  // Nor does a copy of another project's code.
  if (["version", ...termsOf(claim)].some((term) => paths.includes(term))) return;
  return `the message says version ${version}, but the change sets none`;
}
