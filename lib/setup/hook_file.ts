import { JevetError } from "../errors.ts";
import { ignoringFailure } from "../store.ts";
import { hasBlock, withBlock, withoutBlock } from "./block.ts";
import {
  editFile,
  exists,
  folderOf,
  isExecutable,
  linkTarget,
  nameOf,
  namesIn,
  shown,
  writeText,
} from "./files.ts";
import { callsJevet, hookLines, type HookName, type HookOptions, HOOKS } from "./hook_lines.ts";
import { chainLines, isKept, keepHook, keptPath, restoreHook } from "./kept_hook.ts";
import type { Site, Step } from "./step.ts";

const EMPTY_SCRIPT = "#!/bin/sh\n";

/** A hook may be a binary, a dangling link or absent. */
export const hookText = (path: string) => ignoringFailure(() => Deno.readTextFileSync(path)) ?? "";

export function isOnlyJevets(path: string, hook: HookName): boolean {
  return withoutBlock(hookText(path), hook) === EMPTY_SCRIPT;
}

export function isShellScript(path: string): boolean {
  return /^#!.{0,200}\b(?:ba|da|z|k)?sh\b[^\r\n]*\n/.test(hookText(path)) && !hookText(path).includes("\r\n");
}

function withLines(text: string, hook: HookName, body: readonly string[]): string {
  const bare = withoutBlock(text, hook);
  const lines = bare.split("\n");
  // The top, since the script may end early. Older husky runs the script again from the line that names it.
  const index = lines.findIndex((line) => /^\. .*husky\.sh/.test(line)) + 1 || Number(bare.startsWith("#!"));
  return withBlock(bare, hook, { index, body });
}

/** Puts jevet's lines into a shell script, or a new one. */
export function inlineSteps(site: Site, path: string, hook: HookName, options: HookOptions = {}): Step[] {
  const { purpose } = HOOKS[hook];
  if (!hasBlock(hookText(path), hook)) {
    if (site.uninstall) return [];
    if (callsJevet(hookText(path), hook)) {
      return [{ outcome: "skipped", text: `${shown(site, path)} already ${purpose}` }];
    }
    if (linkTarget(path)) return [byHand(site, path, hook, "is a link")];
  }
  return editFile(site, path, {
    purpose,
    mode: 0o755,
    add: (text = EMPTY_SCRIPT) => withLines(text, hook, hookLines(hook, options)),
    remove: (text) => withoutBlock(text, hook) === EMPTY_SCRIPT ? undefined : withoutBlock(text, hook),
  });
}

/** Makes jevet's script the hook. A hook that is there, in whatever language, is kept and still runs. */
export function wrapperSteps(site: Site, path: string, hook: HookName, options: HookOptions = {}): Step[] {
  const [folder, name, text] = [folderOf(path), shown(site, path), hookText(path)];
  const kept = shown(site, keptPath(folder, hook));
  const isOurs = hasBlock(text, hook);
  if (site.uninstall) {
    if (!isOurs || !isKept(folder, hook)) return inlineSteps(site, path, hook);
    if (!isOnlyJevets(path, hook)) {
      throw new JevetError(
        `${name} has lines of yours, and so has ${kept}: move them into one of the two, then try again`,
      );
    }
    return [{ outcome: "pass", text: `put your own ${name} back`, apply: () => restoreHook(path, hook) }];
  }

  const chained = { ...options, chain: chainLines(hook) };
  if (isOurs || !exists(path) || (callsJevet(text, hook) && isExecutable(path))) {
    const steps = inlineSteps(site, path, hook, isKept(folder, hook) ? chained : options);
    if (!isOurs || isExecutable(path)) return steps;
    return [...steps, {
      outcome: "pass",
      text: `made ${name} executable`,
      apply: () => Deno.chmodSync(path, 0o755),
    }];
  }
  const aliases = [path, nameOf(path), `./${nameOf(path)}`];
  if (namesIn(folder).some((other) => aliases.includes(linkTarget(`${folder}/${other}`) ?? ""))) {
    return [byHand(site, path, hook, "serves other hooks too")];
  }
  return [{
    outcome: "pass",
    text: `wrote ${name}: it ${HOOKS[hook].purpose}; your own hook ${
      isExecutable(path) ? "still runs, from" : "is still off, in"
    } ${kept}`,
    apply() {
      keepHook(path, hook);
      writeText(path, withLines(EMPTY_SCRIPT, hook, hookLines(hook, chained)), 0o755);
    },
  }];
}

function byHand(site: Site, path: string, hook: HookName, why: string): Step {
  return {
    outcome: "warn",
    text: `${shown(site, path)} ${why}, so jevet was not added to it`,
    cure: `have it run these lines as the ${hook} hook:`,
    snippet: hookLines(hook, {}),
  };
}
