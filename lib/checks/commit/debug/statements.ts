import { isTest } from "../../../change/kinds.ts";
import type { Language } from "./languages.ts";
import { isTrace, showsValue } from "./prints.ts";
import type { Parts, SourceLine } from "./source.ts";

export type Statement = "breakpoint" | "dump" | "focus" | "skip" | "trace" | "value";

/** What kind of leftover a line's code would be, going by that line alone. */
export function statementIn({ code, written, comment }: Parts, language: Language): Statement | undefined {
  if (!language.cue.test(code)) return undefined;
  const call = language.print.exec(code);
  if (call) {
    const args = written.slice(call.index + call[0].length);
    if (isTrace(args) || /^\W*(?:debug(?:ging)?|te?mp)\W*$/i.test(comment)) return "trace";
    if (showsValue(args) && !language.dump?.test(code)) return "value";
  }
  return (["breakpoint", "dump", "focus", "skip"] as const).find((kind) => language[kind]?.test(code));
}

/** Where printing is the job. */
const PROGRAM =
  /(?:^|[/_.-])(?:cli|bin|cmd|commands?|console|scripts?|tools?|tasks?|main|program|bench\w*|perf|build|setup|debug\w*|log(?:s|gers?|ging)?|print\w*|report\w*|repl)[/_.-]|\.(?:sh|bash|zsh|rake)$/i;
const ASKED_FOR = /debug|verbose|trac(?:e|ing)|dump|print|\blog|\bmain\b|__main__/i;
const CONDITION =
  /^(?:\} ?)?(?:if|unless|else|elif|elsif|case|when|default|except|catch|rescue|guard|#if)\b|=> \{$/;
const SWITCHED_OFF =
  /\b(?:eslint-disable|noqa|nolint|NOSONAR|lint-ignore|biome-ignore|rubocop:disable|phpcs:ignore)/;

/** Whether the statement's surroundings show that it is there to stay. */
export function isIntended(
  kind: Statement,
  path: string,
  lines: readonly SourceLine[],
  index: number,
): boolean {
  const line = lines[index]!;
  if (SWITCHED_OFF.test(line.comment + (lines[index - 1]?.comment ?? ""))) return true;
  if (kind === "focus" || kind === "breakpoint") return false;
  const parents = parentsOf(lines, index);
  if (kind === "skip") return !/^[@#[]/.test(line.code) && parents.some((code) => CONDITION.test(code));
  const guards = CONDITION.test(line.code) ? [...parents, line.code.split(/[){:]/, 1)[0]!] : parents;
  if (guards.some((code) => ASKED_FOR.test(code))) return true;
  return kind === "value" && PROGRAM.test(path) && !isTest(path);
}

const MOST_LINES_ABOVE = 40;

/** The lines that open the blocks around a line, innermost first. */
function parentsOf(lines: readonly SourceLine[], index: number): string[] {
  const parents: string[] = [];
  let depth = lines[index]!.text.search(/\S/);
  for (const { text, code, written } of lines.slice(Math.max(0, index - MOST_LINES_ABOVE), index).reverse()) {
    const indent = text.search(/\S/);
    if (code.startsWith("#endif")) break;
    if (code.startsWith("#if")) parents.push(written);
    else if (code.length > 1 && indent < depth) [depth] = [indent, parents.push(written)];
  }
  return parents;
}
