// The ways to name a file that are known not to use its text. Any other line that names a file may read it.
import { extensionOf, isKind } from "../../../change/kinds.ts";
import { pathFromFile } from "../../../paths.ts";
import type { FoundLine } from "../../../change/view.ts";
import { covers } from "./named_paths.ts";
import { isDocument } from "./paths.ts";

export interface Mention extends FoundLine {
  /** The nearest line above that is indented less, which holds the key or the call that this line belongs to. */
  opener: string;
  /** Whether its file has a call that lists a folder. */
  listsFolders: boolean;
}

const COMMENT = /^\s*(?:\/\/|\/\*|\*(?!\S)|#(?![[!\w])|<!--)/;
const CODE_AFTER_COMMENT = /(?:(?<!\*)\*\/|\s\*+\/|-->)\s*[^\s*]/;
/** These name files in order to publish, own, format, lint or ignore them. */
const ONLY_LISTS =
  /(?:^|\/)(?:\.\w*ignore|\.git(?:attributes|modules)|\.editorconfig|CODEOWNERS|MANIFEST\.in|mkdocs[\w.-]*|\.readthedocs\.\w+|sidebars?\.\w+|_?toc\.yml|\.?(?:prettier|oxfmt|eslint|markdownlint|c(?:ode)?spell|typos|all-contributors|renovate|codecov|[tj]sconfig)[\w.-]*|(?:labeler|dependabot)\.ya?ml)$|(?:^|\/)\.(?:vitepress|vuepress|github\/issue_template)\/|\.(?:s?css|jsonl|wasm)$/i;
/** Under these keys, settings filter, package or label. */
const LISTING_KEY =
  /^[\s"'-]*(?:paths(?:-ignore)?|files|filters|needs|name|labels?|description|readme|packages|workspaces|(?:in|ex)cludes?|ignores?|skip)["']?\s*[:=]/;
const SETTINGS = /\.(?:toml|cfg)$|(?:package\.json|pnpm-workspace\.yaml)$/;
/** A line that holds one value of a list, and nothing else. */
const LIST_ITEM = /^\s*(?:- )?["']?!?[\w./*{},-]+["']?,?\s*$/;
/** Commands that format, check or only mention what they are given, and those that start a task by its name. */
const PLAIN_COMMAND =
  /^\s*(?:(?:- )?(?:run:|"[\w:-]+":) *"?|@)?(?:(?:npx|pnpm|yarn|uv run) )?(?:(?:prettier|oxfmt|dprint|deno fmt|markdownlint|mdformat|remark|\w*spell|typos|lychee|doctoc|vitepress|mkdocs|sphinx-build|git (?:-C \S+ )?(?:add|rm|diff|commit)|echo|printf)\b(?!.*(?:\$\(|`))|(?:(?:npm|pnpm|yarn)(?: --filter\S+)? run|make) [\w:-]+\W*$)/;
/** What loads or runs a source file, and so drops its comments. The file's name must come right after it. */
const LOADS_SOURCE =
  /(?:\b(?:from|import|require(?:_once|_relative)?|include(?:_once)?|mock|importActual)[\s(]*(?:__DIR__ ?\. ?)?|\b(?:node|tsx|bun|deno run|python3?|pytest|ruby|php|go run|(?:ba|z)?sh|source)(?: -[\w=-]+)* |\["(?:node|python3?|ruby|php|(?:ba)?sh)", ?|\badd_(?:executable|library)\([\w ./-]*|<script [^>]*src=|^\s*(?:- )?(?:run: )?(?=\.\/)|^\s*(?:(?:#\[)?path = |(?:input|entry): )|"(?:main|module|types|import|require|default)": ?)["'<]?[\w@./-]*$/;
/** The bars in a glob such as `(src|test)/**` are no pipes. */
const GLOB_CHOICES = /\([\w.-]+(?:\|[\w.-]+)+\)(?=\/)/g;
/** An entry of cargo-release's `pre-release-replacements`, which writes the version into a file. */
const STAMPS_VERSION = /^\s*\{ ?file ?= ?"[^"]*", ?search ?= ?"/;
const SENDS_READER = /\b(?:[sS]ee|READ|[rR]efer to) [\w./-]*$/;
/** A call that takes a file's text. No place makes it harmless. */
const READS = /\b(?:[rR]ead_?(?:[fF]ile|text|All|to_string)\w*|open|eval)\(/;
/** Words that open a file or build a path, alone or as part of a name. */
const OPENS =
  /(?<![a-z])(?:read(?!me)|open|load|glob|walk|join|resolve|(?:file)?path|dir|exec|copy|fs\b)|Read(?!me)|Open|Load|Glob|Walk|Join|Path|Dir|FS\b/;

export function isCommentLine(text: string): boolean {
  return COMMENT.test(text) && (/^\s*(?:\/\/|#)/.test(text) || !CODE_AFTER_COMMENT.test(text));
}

/** Whether the line only lists, formats, imports or speaks of the file that it calls `name`. */
export function isHarmless(line: Mention, name: string, file: string): boolean {
  const { path, text, opener } = line;
  if (isKind(path, "policy")) {
    return !/context_files|rules_from/.test(opener + text) && !isKind(path, "prose");
  }
  if (isKind(path, "agents")) return !isDocument(file) || !/\.\w+$/.test(name);
  // Another project's files name their own.
  if (/(?:^|\/)(?:vendor|node_modules|third_party)\//.test(path)) return true;
  if (isKind(path, "prose", "translation") || /^\s*(?:\/\/|# |\.PHONY:)/.test(text)) return true;
  const isElsewhere = !name.includes("/") && !covers(pathFromFile(path, name), file);
  if (isDocument(file) && isElsewhere && (isDataInGo(line) || isKind(path, "fixture"))) return true;
  if (name === `.${extensionOf(file)}` && !line.listsFolders) return true;
  if (READS.test(text)) return false;
  if (isCommentLine(text) || ONLY_LISTS.test(path)) return true;
  if (isKind(path, "ci") || SETTINGS.test(path)) {
    // In a workflow, `files: README.md` is an action's input, and a list of patterns is a filter.
    const isInput = isKind(path, "ci") && /^\s*(?:files|include):/.test(text);
    if (!isInput && LISTING_KEY.test(LIST_ITEM.test(text) ? opener : text)) return true;
  }
  const parts = text.split(name);
  const leads = parts.slice(0, -1);
  if (leads.length === 0) return false;
  if (leads.every((lead) => SENDS_READER.test(lead))) return true;
  if (isKind(path, "ci", "taskFile")) {
    const commands = text.split(/&&|\|\||;/).filter((command) => command.includes(name));
    const passesOn = (command: string) => /[|>]/.test(command.replace(GLOB_CHOICES, ""));
    if (commands.every((command) => PLAIN_COMMAND.test(command) && !passesOn(command))) return true;
  }
  if (!isDocument(file)) return !text.includes("integrity") && leads.every((lead) => LOADS_SOURCE.test(lead));
  if (path.endsWith(".toml") && STAMPS_VERSION.test(text)) return true;
  // The name is the text of a Markdown link, whose address was taken out of the line.
  if (leads.every((lead, at) => lead.endsWith("[") && parts[at + 1]!.startsWith("]()"))) return true;
  // VitePress's way to list a site's own pages.
  return leads.every((lead) => /\bcreateContentLoader\(["']$/.test(lead));
}

/**
 * A Go test runs in its own folder, so a name that it gives to nothing that opens files is only data. A Go program
 * runs far from its repository, so its help text, and the folders that it looks for below its user's, are too.
 */
function isDataInGo({ path, text, opener }: Mention): boolean {
  if (!path.endsWith(".go") || /^\s*(?:const |var )?\w+ +:?= "/.test(text)) return false;
  const isTest = isKind(path, "test");
  if (!isTest && /^\s*[\w.]*Join\([a-z]\w*, "\w+"\),$/.test(text)) return !isKind(path, "script");
  if (!isTest && /"\w[\w.-]*\.(?:md|rst|txt)"/.test(text)) return false;
  return !OPENS.test((LIST_ITEM.test(text) ? opener + text : text).replace(/"[^"]*"/g, '""'));
}

/** Whether a word such as `docs` is only compared, or is the value in a call that takes a name and a value. */
export function isLabel(text: string, word: string): boolean {
  const lead = text.slice(0, text.lastIndexOf(word));
  return !OPENS.test(text) && /(?:[!=]= ?|\bcase |\(["'][\w-]+["'], ?)["']$/.test(lead);
}
