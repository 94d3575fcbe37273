// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { withinTimeLimit } from "../time_limit.ts";

/** A list of globs: a path is in it if a plain glob matches and no `!` glob does. */
export interface PathSet {
  readonly globs: readonly string[];
  has(path: string): boolean;
}

/** With `starCrossesFolders`, `*` also matches `/`, as in fnmatch. Exclusions alone mean "everything else". */
export function pathSet(globs: readonly string[], { starCrossesFolders = false } = {}): PathSet {
  const included = globs.filter((glob) => !glob.startsWith("!")).map((glob) =>
    matcher(glob, starCrossesFolders)
  );
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) =>
    matcher(glob.slice(1), starCrossesFolders)
  );
  return {
    globs,
    has: (path) =>
      (included.length > 0 ? included.some((matches) => matches(path)) : excluded.length > 0) &&
      !excluded.some((matches) => matches(path)),
  };
}

/** Backtracking steps that surely take no noticeable time. */
const SAFE_STEPS = 1e8;

function matcher(glob: string, starCrossesFolders: boolean): (path: string) => boolean {
  const rooted = glob.replace(/^\.?\//, "");
  // A name without wildcards may be a folder, and one that ends in a slash is.
  const forms = rooted.endsWith("/")
    ? [`${rooted}**`]
    : /[*?]/.test(rooted)
    ? [rooted]
    : [rooted, `${rooted}/**`];
  const extended = /[?*+@!]\(/.test(glob);
  // Left alone, the parentheses of a folder such as `app/(shop)` would be read as a group.
  const patterns = extended ? forms : forms.map((form) => form.replace(/(?<!\\)[()]/g, "\\$&"));
  const matches = picomatch(patterns, {
    dot: true,
    nonegate: true,
    windows: false,
    flags: "s",
    bash: starCrossesFolders,
  });
  const stars = extended ? Infinity : glob.match(/\*+/g)?.length ?? 0;
  return (path) =>
    path.length ** stars <= SAFE_STEPS
      ? matches(path)
      : withinTimeLimit(`the glob "${glob}"`, () => matches(path));
}
