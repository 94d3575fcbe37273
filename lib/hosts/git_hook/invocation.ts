import { parseArgs } from "node:util";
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

// Options that take a value must be known, or `-m --amend` would read as an amend.
const WITH_VALUE =
  "message:m file:F reuse-message:C reedit-message:c template:t author date cleanup fixup squash trailer git-dir work-tree";

export function parseInvocation(args: string[]): Invocation | undefined {
  const options = Object.fromEntries(
    WITH_VALUE.split(" ").map((entry) => {
      const [name, short] = entry.split(":");
      return [name, { type: "string", ...short && { short } } as const];
    }),
  );
  const { tokens, positionals, values } = parseArgs({ args, options, strict: false, tokens: true });
  // Under any other command, such as an alias that git runs in its own process, the flags mean something else.
  if (positionals[0] !== "commit") return undefined;
  const names = tokens.flatMap((token) => token.kind === "option" ? [token.name] : []);
  return {
    amend: names.findLast((name) => /^(?:no-)?am(?:e|en|end)?$/.test(name))?.startsWith("am") ?? false,
    verbose: names.includes("v") || names.includes("verbose"),
    cleanup: typeof values.cleanup === "string" ? values.cleanup : undefined,
  };
}
