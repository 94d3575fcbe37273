import type { Language } from "./languages.ts";
import { judgePrint } from "./prints.ts";
import type { Parts } from "./source.ts";

export type Statement = "breakpoint" | "dump" | "focus" | "skip" | "commented" | "trace" | "value";

/** What kind of leftover a line's code looks like. `next` is the line below, where long arguments go. */
export function statementIn(line: Parts, language: Language, next = ""): Statement | undefined {
  const { code, written, comment } = line;
  if (!language.cue.test(code)) return undefined;
  const kind = (["breakpoint", "dump", "focus", "skip", "commented"] as const).find((kind) =>
    language[kind]?.test(code)
  );
  const call = kind ? null : language.print.exec(code);
  if (!call) return kind;
  if (comment && /^\W*(?:debug(?:ging)?|te?mp)\b(?: \w+)?\W*$/i.test(comment)) return "trace";
  const args = written.slice(call.index + call[0].length) || next.trim();
  // Android's log takes a tag before its message.
  const message = call[0].startsWith("Log.") ? args.replace(/^[^,]*, ?/, "") : args;
  return judgePrint(call[0], args) ?? (message === args ? undefined : judgePrint(call[0], message));
}
