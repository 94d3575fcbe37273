import { baseName } from "../change/kinds.ts";
import { folderOf } from "../paths.ts";
import { exists, namesIn, textIfAny } from "../store.ts";
import { hasBlock, withBlock, withoutBlock } from "./marked_block.ts";
import { editFile } from "./edit_file.ts";
import { displayPath, isExecutable, linkTarget } from "./files.ts";
import { hookCall, hookLines, type HookName, type HookOptions, lfsLines, purposeOf } from "./hook_lines.ts";
import {
  chainLines,
  isMoved,
  movedPath,
  moveHook,
  runsMovedHook,
  searchableNeighbour,
} from "./moved_hook.ts";
import { mentionsJevet, scriptCallsJevet } from "./user_calls.ts";
import type { Installation } from "./installation.ts";
import type { Step } from "./step.ts";

const EMPTY_SCRIPT = "#!/bin/sh\n";

export function isOnlyJevets(path: string, hook: HookName): boolean {
  return withoutBlock(textIfAny(path), hook) === EMPTY_SCRIPT;
}

/** Whether shell lines can be added to it. They cannot to a script that passes itself to another interpreter. */
function isPlainShellScript(path: string): boolean {
  const text = textIfAny(path);
  return !linkTarget(path) && /^#! *(?:\S*\/env +(?:-S +)?|\S*\/)(?:ba|da|z|k)?sh(?: .*)?\n/.test(text) &&
    !/[\r\ufffd]/.test(text) &&
    !text.split("\n").some((line) => /\bexec\b/.test(line) && /[ \t]["']?\$0["']?(?:\s|$)/.test(line));
}

function withLines(text: string, hook: HookName, body: readonly string[]): string {
  const bare = withoutBlock(text, hook);
  const lines = bare.split("\n");
  // The lines go at the top, since the script may end early, but below the line by which older husky runs it again.
  const index = lines.findIndex((line) => /^\. .*husky\.sh/.test(line)) + 1 || Number(bare.startsWith("#!"));
  return withBlock(bare, hook, { index, body });
}

function alreadyStep(install: Installation, path: string, hook: HookName): Step {
  return { outcome: "skipped", text: `${displayPath(install, path)} already ${purposeOf(hook, install)}` };
}

/** Puts jevet's lines into a shell script, or a new one. */
export function inlineSteps(
  install: Installation,
  path: string,
  hook: HookName,
  options: HookOptions = {},
): Step[] {
  const text = textIfAny(path);
  if (!hasBlock(text, hook)) {
    if (install.uninstall) return [];
    if (scriptCallsJevet(install, text, hook, baseName(folderOf(path)) === ".husky")) {
      return [alreadyStep(install, path, hook)];
    }
    if (linkTarget(path)) return [manualStep(install, path, hook, "is a link")];
  }
  if (!install.uninstall && text.includes("\r\n") && Deno.build.os !== "windows") {
    return [{
      outcome: "warn",
      text: `${displayPath(install, path)} has CRLF line endings, which sh cannot run`,
      cure: "save it with LF; if it is tracked, add this to .gitattributes:",
      snippet: [lineFeedAttribute(install, path)],
    }];
  }
  const steps = editFile(install, path, {
    purpose: purposeOf(hook, install),
    mode: 0o755,
    add: (text = EMPTY_SCRIPT) => {
      const chain = options.chain ?? (replacesLfsHook(text, hook) ? lfsLines(options) : []);
      return withLines(text, hook, hookLines(hook, { fullPush: install.fullPush, ...options, chain }));
    },
    remove: (text) => withoutBlock(text, hook) === EMPTY_SCRIPT ? undefined : withoutBlock(text, hook),
  });
  if (install.uninstall || !steps[0]?.apply || !mentionsJevet(withoutBlock(text, hook))) return steps;
  return [...steps, {
    outcome: "skipped",
    text:
      'its own "jevet commit" is not sure to run and to block; if jevet now reports twice, take that line out',
  }];
}

/** Whether jevet's script stands where Git LFS would put its hook, and no line of the user's does that hook's work. */
function replacesLfsHook(text: string, hook: HookName): boolean {
  const rest = withoutBlock(text, hook);
  return hook === "pre-push" && (rest === EMPTY_SCRIPT || (/\blfs\b/.test(text) && !/\blfs\b/.test(rest)));
}

/** The line of .gitattributes that keeps core.autocrlf from breaking a script. */
export function lineFeedAttribute(install: Installation, path: string): string {
  const pattern = `/${displayPath(install, path)}`;
  return `${/[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern} text=auto eol=lf`;
}

/** Makes a hook run jevet. A shell script stays where it is; any other hook is moved, and jevet's script runs it. */
export function runJevetSteps(
  install: Installation,
  path: string,
  hook: HookName,
  options: HookOptions,
): Step[] {
  const isUsers = exists(path) && !hasBlock(textIfAny(path), hook);
  return (isUsers ? usersHookSteps : jevetsHookSteps)(install, path, hook, options);
}

/** For a hook that has jevet's lines already, or does not exist. */
function jevetsHookSteps(install: Installation, path: string, hook: HookName, options: HookOptions): Step[] {
  const [folder, name] = [folderOf(path), displayPath(install, path)];
  const moved = displayPath(install, movedPath(folder, hook));
  const isChained = exists(path) ? runsMovedHook(textIfAny(path), hook) : isMoved(folder, hook);
  if (isChained && !isMoved(folder, hook)) {
    return [{
      outcome: "warn",
      text: `${name} runs ${moved}, which is missing`,
      cure:
        "put it back, or have it committed; to do without it, run jevet init --uninstall, then jevet init",
    }];
  }
  const chain = isChained ? chainLines(hook) : undefined;
  const steps = inlineSteps(install, path, hook, { ...options, chain });
  const searchable = searchableNeighbour(folder, hook);
  if (searchable && isMoved(folder, hook) && isExecutable(movedPath(folder, hook))) {
    steps.push({
      outcome: "warn",
      text: `${moved} sees ${searchable} only as a link, which a search may pass over`,
      cure: "run jevet init --uninstall, then jevet init",
    });
  }
  if (exists(path) && !isExecutable(path)) {
    const apply = () => Deno.chmodSync(path, 0o755);
    steps.push({ outcome: "pass", text: `made ${name} executable`, apply });
  }
  return steps;
}

function usersHookSteps(install: Installation, path: string, hook: HookName, options: HookOptions): Step[] {
  const folder = folderOf(path);
  const isOn = isExecutable(path);
  if (isOn && scriptCallsJevet(install, textIfAny(path), hook)) return [alreadyStep(install, path, hook)];
  const aliases = [path, baseName(path), `./${baseName(path)}`];
  if (namesIn(folder).some((other) => aliases.includes(linkTarget(`${folder}/${other}`) ?? ""))) {
    return [manualStep(install, path, hook, "serves other hooks too")];
  }
  if (isOn && isPlainShellScript(path) && !isMoved(folder, hook)) {
    return inlineSteps(install, path, hook, options);
  }
  const searchable = isOn && searchableNeighbour(folder, hook);
  if (searchable) {
    return [manualStep(install, path, hook, `may search ${searchable} and cannot be moved safely`)];
  }

  const lines = hookLines(hook, { fullPush: install.fullPush, ...options, chain: chainLines(hook) });
  const moved = displayPath(install, movedPath(folder, hook));
  const fate = isOn ? `still runs, from ${moved}` : `is still off, in ${moved}`;
  return [{
    outcome: "pass",
    text: `wrote ${displayPath(install, path)}: it ${purposeOf(hook, install)}; your own hook ${fate}`,
    movesHook: true,
    apply: () => moveHook(path, hook, withLines(EMPTY_SCRIPT, hook, lines)),
  }];
}

/** Asks the user to add the lines, unless they are in the hook or among a dispatcher's scripts. */
function manualStep(install: Installation, path: string, hook: HookName, why: string): Step {
  const scripts = [path, ...namesIn(`${path}.d`).map((name) => `${path}.d/${name}`)];
  const done = scripts.find((script) =>
    isExecutable(script) && textIfAny(script).includes(hookCall(hook, install))
  );
  return done ? alreadyStep(install, done, hook) : {
    outcome: "warn",
    text: `${displayPath(install, path)} ${why}, so jevet was not added to it`,
    cure: `have it run these lines with sh, as the ${hook} hook:`,
    snippet: hookLines(hook, { fullPush: install.fullPush }),
  };
}
