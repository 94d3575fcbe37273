import { findJevet } from "./launcher.ts";

export const HOOKS = {
  "commit-msg": { flags: "commit", purpose: "runs jevet on each commit" },
  "pre-push": { flags: "commit --pre-push", purpose: "runs jevet on each push" },
} as const;

export type HookName = keyof typeof HOOKS;

/** Only a verdict blocks: neither a crash nor a missing jevet does. Editors parse the output of `git push`. */
export function hookCall(hook: HookName, argument: string): string {
  return `"$jevet" ${HOOKS[hook].flags} "${argument}" >&2 || [ $? != 20 ] || exit 20`;
}

export interface HookOptions {
  /** The shell's words for the git directory, where they are cheaper than asking git. */
  commonDir?: string;
  /** Shell tests that must all hold for jevet to run. */
  conditions?: readonly string[];
  /** The lines that run the hook that was there before. */
  chain?: readonly string[];
}

/** Jevet's lines in a hook. They leave the arguments and the input as they were, for the lines that follow. */
export function hookLines(hook: HookName, { commonDir, conditions = [], chain = [] }: HookOptions): string[] {
  const call = hookCall(hook, "$1");
  const run = [
    ...findJevet(commonDir),
    hook === "pre-push" ? `printf '%s\\n' "$jevet_refs" | ${call}` : call,
  ];
  const guarded = conditions.length > 0
    ? [`if ${conditions.join(" && ")}; then`, ...run.map((line) => `  ${line}`), "fi"]
    : run;
  // An earlier hook may rewrite the message, so it goes first. For a push it may upload files, so it goes last.
  return hook === "commit-msg" ? [...chain, ...guarded] : [
    "jevet_refs=$(cat)",
    '[ -z "$jevet_refs" ] || exec <<JEVET',
    "$jevet_refs",
    "JEVET",
    ...guarded,
    ...chain,
  ];
}
