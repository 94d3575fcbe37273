import { isKind } from "../../../change/kinds.ts";
import type { CodeFile } from "./code_lines.ts";
import { isBehindSwitch, isExcusedToLinter, isLoggingFile } from "./deliberate.ts";
import type { Language } from "./languages.ts";

const STATEMENTS = ["breakpoint", "dump", "focus", "commented"] as const;

/** A statement that is a leftover by its form alone, unless something shows it to be deliberate. */
export type Statement = typeof STATEMENTS[number];

const TEST_CALL = /(?:^|[ .])(?:it|test|describe|suite|step)\([^(]*$|^export default /;
const DUMPER = /\b(?:function|def) \w*dump/i;

export function statementIn(code: string, language: Language): Statement | undefined {
  return STATEMENTS.find((kind) => language[kind]?.test(code));
}

/** The leftover statement on a line, if there is one. */
export function leftoverStatement(source: CodeFile, index: number): Statement | undefined {
  const { file, language, lines } = source;
  const [line, above] = [lines[index]!, lines[index - 1]];
  const kind = statementIn(line.code, language);
  if (!kind) return undefined;
  // `only: true` on a line of its own is an option of whichever call it stands in.
  if (/^\w+: true/.test(line.code) && !TEST_CALL.test(line.openers[0] ?? "")) return undefined;
  if (kind === "focus") return kind;
  if (isExcusedToLinter(line, above)) return undefined;
  if (isBehindSwitch(line, language[kind]!.exec(line.code)!.index, above)) return undefined;
  if (kind === "dump" && (isLoggingFile(file.path) || line.openers.some((code) => DUMPER.test(code)))) {
    return undefined;
  }
  // A script that is born with tracing, or that runs in CI or a container, wants it in its logs.
  const keepsTrace = file.status === "added" || isKind(file.path, "ci") || /\bci\b|docker/i.test(file.path);
  return line.code.startsWith("set -") && keepsTrace ? undefined : kind;
}
