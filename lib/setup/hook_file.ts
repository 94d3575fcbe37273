import { baseName } from "../change/kinds.ts";
import { JevetError } from "../errors.ts";
import { folderOf, ignoringFailure } from "../store.ts";
import { hasBlock, withBlock, withoutBlock } from "./block.ts";
import { editFile, exists, isExecutable, linkTarget, namesIn, shown, writeText } from "./files.ts";
import { hookCall, hookLines, type HookName, type HookOptions, HOOKS } from "./hook_lines.ts";
import {
  chainLines,
  isKept,
  keepHook,
  keptPath,
  restoreHook,
  runsKeptHook,
  searchableNeighbour,
} from "./kept_hook.ts";
import { mentionsJevet, scriptCallsJevet } from "./own_call.ts";
import type { Site, Step } from "./step.ts";

const EMPTY_SCRIPT = "#!/bin/sh\n";

/** A hook may be a binary, a dangling link or absent. */
export const hookText = (path: string) => ignoringFailure(() => Deno.readTextFileSync(path)) ?? "";

export function isOnlyJevets(path: string, hook: HookName): boolean {
  return withoutBlock(hookText(path), hook) === EMPTY_SCRIPT;
}

/** A shell script that more lines cannot harm, unlike one that hands itself to another language. */
function takesLines(path: string): boolean {
  const text = hookText(path);
  return !linkTarget(path) && /^#! *(?:\S*\/env +(?:-S +)?|\S*\/)(?:ba|da|z|k)?sh(?: .*)?\n/.test(text) &&
    !/[\r\ufffd]/.test(text) &&
    !text.split("\n").some((line) => /\bexec\b/.test(line) && /[ \t]["']?\$0["']?(?:\s|$)/.test(line));
}

function withLines(text: string, hook: HookName, body: readonly string[]): string {
  const bare = withoutBlock(text, hook);
  const lines = bare.split("\n");
  // The top, since the script may end early. Older husky runs the script again from the line that names it.
  const index = lines.findIndex((line) => /^\. .*husky\.sh/.test(line)) + 1 || Number(bare.startsWith("#!"));
  return withBlock(bare, hook, { index, body });
}

const already = (site: Site, path: string, hook: HookName): Step => (
  { outcome: "skipped", text: `${shown(site, path)} already ${HOOKS[hook].purpose}` }
);

/** Puts jevet's lines into a shell script, or a new one. */
export function inlineSteps(site: Site, path: string, hook: HookName, options: HookOptions = {}): Step[] {
  const text = hookText(path);
  if (!hasBlock(text, hook)) {
    if (site.uninstall) return [];
    if (scriptCallsJevet(site, text, hook, baseName(folderOf(path)) === ".husky")) {
      return [already(site, path, hook)];
    }
    if (linkTarget(path)) return [byHand(site, path, hook, "is a link")];
  }
  if (!site.uninstall && text.includes("\r\n") && Deno.build.os !== "windows") {
    return [{
      outcome: "warn",
      text: `${shown(site, path)} has CRLF line endings, which sh cannot run`,
      cure: "save it with LF; if it is tracked, add this to .gitattributes:",
      snippet: [lineFeedAttribute(site, path)],
    }];
  }
  const steps = editFile(site, path, {
    purpose: HOOKS[hook].purpose,
    mode: 0o755,
    add: (text = EMPTY_SCRIPT) => withLines(text, hook, hookLines(hook, options)),
    remove: (text) => withoutBlock(text, hook) === EMPTY_SCRIPT ? undefined : withoutBlock(text, hook),
  });
  if (site.uninstall || !steps[0]?.apply || !mentionsJevet(withoutBlock(text, hook))) return steps;
  return [...steps, {
    outcome: "skipped",
    text:
      'its own "jevet commit" is not sure to run and to block; if jevet now reports twice, take that line out',
  }];
}

/** The line of .gitattributes that keeps core.autocrlf from breaking a script. */
export function lineFeedAttribute(site: Site, path: string): string {
  const pattern = `/${shown(site, path)}`;
  return `${/[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern} text=auto eol=lf`;
}

/** Makes a hook run jevet. A shell script stays where it is; any other hook is kept, and jevet's script runs it. */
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
  const searchable = searchableNeighbour(folder, hook);
  if (isOurs && runsKeptHook(text, hook) && !isKept(folder, hook)) {
    return [{
      outcome: "warn",
      text: `${name} runs ${kept}, which is missing`,
      cure:
        "put it back, or have it committed; to do without it, run jevet init --uninstall, then jevet init",
    }];
  }
  if (isOurs || !exists(path)) {
    const steps = inlineSteps(
      site,
      path,
      hook,
      (isOurs ? runsKeptHook(text, hook) : isKept(folder, hook)) ? chained : options,
    );
    if (searchable && isKept(folder, hook) && isExecutable(keptPath(folder, hook))) {
      steps.push({
        outcome: "warn",
        text: `${kept} sees ${searchable} only as a link, which a search may pass over`,
        cure: "run jevet init --uninstall, then jevet init",
      });
    }
    if (!isOurs || isExecutable(path)) return steps;
    return [...steps, {
      outcome: "pass",
      text: `made ${name} executable`,
      apply: () => Deno.chmodSync(path, 0o755),
    }];
  }
  if (isExecutable(path) && scriptCallsJevet(site, text, hook)) return [already(site, path, hook)];
  const aliases = [path, baseName(path), `./${baseName(path)}`];
  if (namesIn(folder).some((other) => aliases.includes(linkTarget(`${folder}/${other}`) ?? ""))) {
    return [byHand(site, path, hook, "serves other hooks too")];
  }
  if (isExecutable(path)) {
    if (takesLines(path) && !isKept(folder, hook)) return inlineSteps(site, path, hook, options);
    if (searchable) return [byHand(site, path, hook, `may search ${searchable} and cannot be moved safely`)];
  }
  return [{
    outcome: "pass",
    text: `wrote ${name}: it ${HOOKS[hook].purpose}; your own hook ${
      isExecutable(path) ? "still runs, from" : "is still off, in"
    } ${kept}`,
    keeps: true,
    apply() {
      keepHook(path, hook);
      writeText(path, withLines(EMPTY_SCRIPT, hook, hookLines(hook, chained)), 0o755);
    },
  }];
}

/** Asks the user to add the lines, unless they are in the hook or among a dispatcher's scripts. */
function byHand(site: Site, path: string, hook: HookName, why: string): Step {
  const scripts = [path, ...namesIn(`${path}.d`).map((name) => `${path}.d/${name}`)];
  const done = scripts.find((script) =>
    isExecutable(script) && hookText(script).includes(hookCall(hook, "$1"))
  );
  return done ? already(site, done, hook) : {
    outcome: "warn",
    text: `${shown(site, path)} ${why}, so jevet was not added to it`,
    cure: `have it run these lines with sh, as the ${hook} hook:`,
    snippet: hookLines(hook, {}),
  };
}
