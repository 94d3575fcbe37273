import { type Event, EVENT_ID, getScalarValue, parseEvents, YAMLException } from "js-yaml";
import { lineAt } from "../../../words.ts";
import type { ParseProblem } from "./formats.ts";

const MOST_LINES_INDENTED = 20;
const STARTS_BLOCK_ENTRY = /^\s*(?:- |[\w.-]+:(?:\s|$)|$)/;

/** Only events are read and no values are built, so that any tag is accepted and no alias is expanded. */
export function problemInYaml(text: string, linesIndented = 0): ParseProblem | undefined {
  try {
    return problemInEvents(parseEvents(text, {}), text);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.startsWith("nesting exceeded")) return;
    const index = error.mark?.line ?? 0;
    if (error.reason !== "deficient indentation") return { line: index + 1, reason: error.reason };
    const lines = text.split("\n");
    if (STARTS_BLOCK_ENTRY.test(lines[index] ?? "")) {
      return { line: index + 1, reason: "a quote or bracket above is not closed" };
    }
    // Unlike the standard, most parsers let a quoted text or a bracketed list go on at any indentation.
    if (linesIndented === MOST_LINES_INDENTED) return;
    return problemInYaml(lines.with(index, " ".repeat(80) + lines[index]).join("\n"), linesIndented + 1);
  }
}

/** Finds an alias without its anchor, and a key that its mapping has already. */
function problemInEvents(events: readonly Event[], text: string): ParseProblem | undefined {
  const anchors = new Set<string>();
  const open: { keys?: Set<string>; children: number }[] = [];
  const hasAnchors = /(?:^|\s)&[\w-]/.test(text);
  let repeatedKey: ParseProblem | undefined;
  for (const event of events) {
    if (event.type === EVENT_ID.POP) open.pop();
    if (event.type === EVENT_ID.DOCUMENT) open.push({ children: 0 });
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) continue;

    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type !== EVENT_ID.ALIAS) anchors.add(anchor);
    // A file with no anchor at all is a fragment, which a tool joins to the file that has them.
    else if (!anchors.has(anchor) && hasAnchors) {
      return { line: lineAt(text, event.anchorStart), reason: `the alias *${anchor} has no anchor` };
    }
    const parent = open.at(-1)!;
    const isKey = parent.children++ % 2 === 0;
    if (event.type === EVENT_ID.MAPPING) open.push({ keys: new Set(), children: 0 });
    if (event.type === EVENT_ID.SEQUENCE) open.push({ children: 0 });
    if (event.type !== EVENT_ID.SCALAR || !parent.keys || !isKey) continue;

    const key = getScalarValue(text, event);
    // Azure Pipelines repeats keys such as `${{ else }}`, and many files repeat the merge key.
    if (parent.keys.has(key) && key !== "<<" && !key.startsWith("${{")) {
      repeatedKey ??= { line: lineAt(text, event.valueStart), reason: "a key is repeated", isMild: true };
    }
    parent.keys.add(key);
  }
  return repeatedKey;
}
