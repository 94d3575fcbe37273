// `rules_from` names files of instructions for coding agents, such as AGENTS.md, and makes rules of them.
import { pathSet } from "../../change/globs.ts";
import { fileStem, isKind } from "../../change/kinds.ts";
import { folderOf, foldersAbove } from "../../paths.ts";
import { LIMITS } from "../../limits.ts";
import { noul } from "../../model/protocol.ts";
import { DEFAULT_WARN, noCriterion } from "../formats/jevet_rules.ts";
import type { LeftSentence, Policy } from "../policy.ts";
import type { ModelRule } from "../rule.ts";
import type { TextFile } from "../yaml.ts";
import { whyLeft } from "./choose.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";

const WORDS_IN_ID = 5;

/** Adds a rule for each paragraph or list item that holds an instruction about code. */
export function withInstructions(policy: Policy, files: readonly TextFile[]): Policy {
  const rules = new Map<string, ModelRule>();
  const left: LeftSentence[] = [];
  /** The folders for which each instruction has been given. */
  const foldersOf = new Map<string, string[]>();
  function add(rule: ModelRule): void {
    let id = rule.id;
    for (let copy = 2; rules.has(id); copy++) id = `${rule.id}_${copy}`;
    rules.set(id, { ...rule, id });
  }
  /** Records the sentence as a rule for the folder, or else says why it adds none. */
  function whyNotAdded({ leadIn, text }: Sentence, folder: string): string | undefined {
    const folders = foldersOf.getOrInsert(`${leadIn} ${text}`, []);
    const isCovered = [folder, ...foldersAbove(folder)].some((each) => folders.includes(each));
    if (isCovered) return "repeats an earlier instruction";
    if (rules.size >= LIMITS.rules) return `is past the limit of ${LIMITS.rules} rules`;
    folders.push(folder);
  }
  for (const { name, text, problem, linkedPaths } of files) {
    const path = linkedPaths?.at(-1) ?? name;
    const unreadable = problem ??
      (/[\0\ufffd]/.test(text) ? `${path} is not UTF-8; save it as UTF-8` : undefined);
    if (unreadable) {
      const rule = { id: idPrefixOf(name), question: noul("", "", ""), summary: path };
      add({ ...rule, problem: `rules_from: ${unreadable}` });
      continue;
    }
    for (const passage of Map.groupBy(sentencesOf(text), ({ passage }) => passage).values()) {
      const taken = passage.filter((sentence) => {
        const reason = whyLeft(sentence) ?? whyNotAdded(sentence, scopeOf(name));
        if (reason) left.push({ path, line: sentence.line, text: sentence.text, reason });
        return !reason;
      });
      if (taken.length > 0) add(toRule(name, path, taken));
    }
  }
  return { ...policy, rules: [...policy.rules, ...rules.values()], leftSentences: left };
}

/** The name in the policy gives the id and the scope. `path` holds the text, and differs for a link. */
function toRule(name: string, path: string, sentences: Sentence[]): ModelRule {
  const { line, heading, leadIn, passage } = sentences[0]!;
  const text = sentences.map(({ text }) => text).join(" ");
  const context = [heading, leadIn, passage.text].filter((part) => part && part !== text).join("\n");
  const folder = scopeOf(name);
  const question = `Does the change break this instruction of the project?\n\n${text}`;
  return {
    // Made of words and not of the line, so that it outlasts edits elsewhere in the file.
    id: `${idPrefixOf(name)}.${slugOf(text.split(" ").filter(isPlainWord).slice(0, WORDS_IN_ID).join(" "))}`,
    question: noul(
      context ? `${question}\n\nIt stands in this passage:\n${context}` : question,
      "Lines that the change adds or alters plainly go against the instruction.",
      noCriterion(undefined),
    ),
    summary: `${path}:${line} says "${text}"`,
    warn: DEFAULT_WARN,
    instruction: { path, line, text },
    ...folder && { paths: pathSet([`${folder.replace(/^!|[?{}]/g, "\\$&")}/**`]) },
  };
}

/** An id is never masked, so it takes nothing that could be a credential. */
function isPlainWord(word: string): boolean {
  return word.length <= (/\d/.test(word) ? 8 : 20);
}

/** The folder that a file's instructions are for. Those in a folder of settings or of documents are for all. */
function scopeOf(path: string): string {
  const isForFolder = /^[^.].*\/(?:agents|claude|gemini)\.md$/i.test(path) && !isKind(path, "docsFolder");
  return isForFolder ? folderOf(path) : "";
}

function idPrefixOf(path: string): string {
  return slugOf(fileStem(path));
}

function slugOf(text: string): string {
  return text.toLowerCase().replace(/['’]/g, "").match(/[a-z\d]+/g)?.join("_").slice(0, 45) ?? "rule";
}
