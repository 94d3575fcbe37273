import { type FoundLine, MOST_LINES_FOUND, type SearchOptions } from "../change/view.ts";
import { type Git, GitError } from "./runner.ts";

interface Search extends SearchOptions {
  words: readonly string[];
  globs: readonly string[];
  /** What git prints before each path. */
  prefix?: string;
}

const FLAGS = ["-z", "-n", "--no-color", "--no-column", "--full-name", "--no-recurse-submodules"];

/** The lines that hold one of the words. `place` tells `git grep` where to look. */
export async function grep(git: Git, place: readonly string[], search: Search): Promise<FoundLine[]> {
  const { words, globs, prefix = "", most = MOST_LINES_FOUND, withBinaries } = search;
  if (words.length === 0) return [];
  const pathspecs = (globs.length > 0 ? globs : [""]).map((glob) => `:(top)${glob}`);
  const { syntax, pattern } = patternFor(words);
  // The pattern goes on standard input, since thousands of words would not fit in an argument.
  const flags = [withBinaries ? "--text" : "-I", ...FLAGS, syntax, "-f", "-"];
  const output = await git.with({ env: { GIT_LITERAL_PATHSPECS: "0" } })
    .feed(["grep", ...flags, ...place, "--", ...pathspecs], [pattern])
    .catch((error) => {
      if (error instanceof GitError && error.code === 1) return "";
      throw error;
    });
  return output.matchAll(/([^\0]+)\0(\d+)\0([^\n]*)\n/g).take(most)
    .map(([, path = "", line, text = ""]) => ({ path: path.slice(prefix.length), line: Number(line), text }))
    .toArray();
}

/** Git searches for several fixed words in quadratic time, and for one pattern of them all in linear time. */
function patternFor(words: readonly string[]): { syntax: "-F" | "-E"; pattern: string } {
  if (words.length === 1) return { syntax: "-F", pattern: words[0]! };
  return { syntax: "-E", pattern: words.map((word) => word.replace(/[.[\\()*+?{|^$]/g, "\\$&")).join("|") };
}
