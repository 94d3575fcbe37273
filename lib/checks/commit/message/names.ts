import type { Change } from "../../../change/change.ts";
import { baseName, extensionOf, isCode, isDocs, wordSet } from "../../../change/kinds.ts";
import type { View } from "../../../change/view.ts";
import { nearest } from "../../../words.ts";
import { changesText, type ChangeText, folded } from "./change_text.ts";
import { type Clause, objectsOf } from "./clauses.ts";
import { stemOf, wordsOf } from "./english.ts";

/** The verbs whose object must be in the change. What is fixed, moved or replaced may be elsewhere. */
const CHANGES_OBJECT = /^(?:add|creat|implement|introduc|updat|modif|edit|refactor|rewr|remov|delet)/;
/** An object that is one name and no more, as "the unused `parse` helper" is. */
const ONE_NAME =
  /^(?:(?:the|an?|new|unused|old|function|method|class|file) )*(`?)([\w./:#-]{3,80}(?:\(\))?)\1(?: (?:function|method|class|helper|file))?$/;
/** The new name in "a to b". A way of writing names, such as `snake_case`, is not one. */
const NEW_NAME = /^\S+ to `?(?!(?:camel|pascal|snake|lower|upper)\w*case)(\w{3,80})(?:\(\))?`?\.?$/i;
const OTHER_FILES = wordSet("json yml yaml toml xml html css scss");
/** With more files than this, a name that the hunks lack is given the benefit of the doubt. */
const MOST_FILES = 100;

/** Why the change disproves that a named file or identifier was changed, if it does. */
export async function disproveName(
  clause: Clause,
  text: ChangeText,
  view: Partial<View>,
): Promise<string | undefined> {
  const { change } = text;
  // A submodule, a binary or a filtered file may hold anything.
  if (change.length > MOST_FILES || change.some(({ kind }) => kind !== "text")) return;
  for (const { name, isMarked } of namesIn(clause)) {
    const isAbsent = isFileName(name)
      ? !showsFile(name, text) && (isMarked || await isOwnFile(name, clause, view))
      : isMarked && await lacksIdentifier(name, clause, text, view);
    if (isAbsent) return `the message names ${name}, which appears nowhere in the change`;
    if (clause.action === "remove" && isOnlyDefined(name.replace("()", ""), change)) {
      return `the message says ${name} was removed, but the change only adds it`;
    }
  }
}

/** The names that the clause says were changed. People abbreviate those that they do not mark as code. */
function namesIn(clause: Clause): { name: string; isMarked: boolean }[] {
  const newName = clause.verb.startsWith("renam") && NEW_NAME.exec(clause.object)?.[1];
  if (newName) return [{ name: newName, isMarked: true }];
  if (!CHANGES_OBJECT.test(clause.verb)) return [];
  return objectsOf(clause).flatMap((object) => {
    const [, quote, name] = ONE_NAME.exec(object) ?? [];
    return name ? [{ name, isMarked: quote !== "" || name.endsWith("()") }] : [];
  });
}

function isFileName(name: string): boolean {
  return /\w\.[a-z]+$/.test(name) && (isCode(name) || isDocs(name) || OTHER_FILES.has(extensionOf(name)));
}

/** A file may be named with the wrong extension or spelling, or be added to a list. */
function showsFile(path: string, text: ChangeText): boolean {
  const stemOfFile = (file: string) => folded(baseName(file).replace(/(?<=.)\.\w+$/, ""));
  const stem = stemOfFile(path);
  return text.has(stem) || nearest(stem, text.change.map((file) => stemOfFile(file.path))) !== undefined;
}

/** Whether the name is certainly a file of the repository, and not a library such as Vue.js or a program's output. */
async function isOwnFile(name: string, { action }: Clause, view: Partial<View>): Promise<boolean> {
  if (/^[\w-]+\//.test(name)) return true;
  if (action === "add" || !view.after) return false;
  return (await view.after.files()).some(({ path }) => `/${path}`.endsWith(`/${name}`));
}

/** Whether a name of several words is in no changed file, not even misspelt or with a word more or less. */
async function lacksIdentifier(
  name: string,
  clause: Clause,
  text: ChangeText,
  view: Partial<View>,
): Promise<boolean> {
  // A qualified name such as `Cart.addItem` is rarely written whole. One with a dash is often a package or a tool.
  const own = /(?:^|[.:#])(\w+)(?:\(\))?$/.exec(name)?.[1] ?? "";
  const stems = wordsOf(own).map(stemOf);
  if (stems.length < 2 || text.has(own)) return false;
  const holdsMost = (line: string) => stems.filter((stem) => line.includes(stem)).length * 2 > stems.length;
  if (text.some((hunk) => holdsMost(hunk) && hunk.split("\n").some(holdsMost))) return false;
  for (const { path, status, hunks } of text.change) {
    const words = new Set(`${path} ${hunks.map(({ body }) => body)}`.match(/\w+/g));
    if (nearest(own, [...words].filter((word) => Math.abs(word.length - own.length) < 2))) return false;
    // The hunks hold all that the old file had and the new one lacks.
    const whole = status === "added" || status === "deleted" ? "" : await view.after?.read(path);
    // A function can be edited far below its name, where a patch does not show it.
    if (whole === undefined && clause.action === "edit" && !clause.verb.startsWith("renam")) return false;
    if (folded(whole ?? "").includes(folded(own))) return false;
  }
  return true;
}

/** Whether the change defines the name, and takes it out nowhere. */
function isOnlyDefined(name: string, change: Change): boolean {
  const defines = (keyword: string) =>
    change.some((file) => isCode(file.path) && changesText(file, "+", `${keyword} ${name}(`));
  return ["function", "def", "fn", "func", "fun"].some(defines) &&
    !change.some((file) => changesText(file, "-", name));
}
