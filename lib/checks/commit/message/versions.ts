import type { Clause } from "./clauses.ts";
import { changesText, type Evidence, shows } from "./evidence.ts";

const VERSION = /(?<![\w.])v?(\d+(?:\.\d+)+)(?!\.?[\dx])/g;
const SETS_VERSION = /^(?:bump|upgrad|downgrad|updat|releas|prepar|pin|set|rais|chang|mov|switch)/;
const RELEASE = /^(?:version:? (?:bump )?(?:to )?|[\w-]+-)?v?\d[\w.-]*(?: release)?(?: \(#\d+\))?$/i;
/** A version that the change leaves, or that it only caters for. */
const NOT_THE_TARGET = /\bfrom v?\d\S*|(?<=\w )(?:for|against|with|on) .*|[<>].*/g;

/** The version that a claim says the change arrives at. */
function versionClaimed(subject: string, clauses: Clause[]): string | undefined {
  if (!/\d\.\d/.test(subject)) return undefined;
  const objects = clauses.filter(({ verb }) => SETS_VERSION.test(verb)).map(({ object }) => object);
  const text = RELEASE.test(subject) ? subject : objects.find((object) => /\d\.\d/.test(object)) ?? "";
  return [...text.replace(NOT_THE_TARGET, "").matchAll(VERSION)].at(-1)?.[1];
}

/** Why the diff disproves a move to the version that a claim names, if it does. */
export function disproveVersion(subject: string, clauses: Clause[], evidence: Evidence): string | undefined {
  const version = versionClaimed(subject, clauses);
  if (!version) return;
  const { change, paths } = evidence;
  const anyShows = (pattern: RegExp) => change.some((file) => shows(file, pattern));
  // 1.2.0 may be written 1.2, or as separate numbers.
  const digits = version.replace(/^(\d+\.\d+)\.0$/, "$1").replaceAll(".", "(?:[._-]|, ?)");
  const zero = version.split(".").length > 2 ? "(?!\\.[1-9])" : "";
  if (paths.includes(version) || anyShows(new RegExp(`^\\+.*(?<![\\d.])${digits}(?!\\d)${zero}`, "m"))) {
    return;
  }
  // A submodule, a binary or a pinned hash does not show its version.
  if (change.some((file) => file.kind !== "text") || anyShows(/^\+.*@[\da-f]{40}\s*$/m)) return;
  const isKept = evidence.has(version) && !change.some((file) => changesText(file, "-", version));
  if (isKept) return;
  if (anyShows(/^\+.*\d\.\d/m)) return `the message says version ${version}, but the change sets another`;
  return paths.includes("version")
    ? undefined
    : `the message says version ${version}, but the change sets none`;
}
