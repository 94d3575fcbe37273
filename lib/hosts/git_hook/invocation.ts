import { ignoringFailure } from "../../store.ts";

/** What the `git commit` that runs this hook was told. Git passes none of it on. */
export interface Invocation {
  amend: boolean;
  verbose: boolean;
  cleanup?: string;
}

/** Hook managers put shells and launchers between git and jevet. */
const MOST_ANCESTORS = 12;

/** Reads the command line of the nearest git process above this one. Undefined where there is no /proc. */
export function findInvocation(): Invocation | undefined {
  return ignoringFailure(() => {
    for (let pid = Deno.ppid, level = 0; pid > 1 && level < MOST_ANCESTORS; level++) {
      const [program = "", ...args] = Deno.readTextFileSync(`/proc/${pid}/cmdline`).split("\0").slice(0, -1);
      if (/(?:^|\/)git$/.test(program)) return parseInvocation(args);
      pid = Number(/^PPid:\s*(\d+)/m.exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1]);
    }
  });
}

/** Options whose value is the next word, which must be passed over, or `-m --amend` would read as an amend. */
const TAKES_NEXT_WORD =
  /^(?:-[aeinopqsvz]*[mFCct]|--(?:message|file|re(?:use|edit)-message|template|author|date|fixup|squash|trailer|git-dir|work-tree))$/;

export function parseInvocation(args: readonly string[]): Invocation | undefined {
  const words: string[] = [];
  for (let at = 0; at < args.length && args[at] !== "--"; at++) {
    const word = args[at]!;
    words.push(word === "--cleanup" ? `${word}=${args[++at]}` : word);
    if (TAKES_NEXT_WORD.test(word)) at++;
  }
  if (words.find((word) => !word.startsWith("-")) !== "commit") return undefined;
  return {
    // Git accepts any unambiguous start of an option's name.
    amend: words.findLast((word) => /^--(?:no-)?am(?:e|en|end)?$/.test(word))?.startsWith("--am") ?? false,
    verbose: words.some((word) => /^(?:--verbose$|-[aeinopqsz]*v)/.test(word)),
    cleanup: words.findLast((word) => word.startsWith("--cleanup="))?.split("=")[1],
  };
}
