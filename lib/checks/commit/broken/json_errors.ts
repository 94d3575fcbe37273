import { type ParseOptions, printParseErrorCode, visit } from "jsonc-parser";
import { lineAt } from "../../../words.ts";
import type { ParseProblem } from "./formats.ts";

/** Python writes these for numbers that JSON lacks, and reads them back. */
const NOT_A_NUMBER = /(?<=[\s:,[])(?:NaN|-?Infinity)(?=[\s,\]}])/g;

/** Where and why `JSON.parse` refused a text, which its own message does not always say. */
export function describeJsonProblem(written: string): ParseProblem | undefined {
  const text = written.replace(NOT_A_NUMBER, "0");
  const grave = firstError(text, { allowTrailingComma: true, allowEmptyContent: true });
  if (grave) return { line: lineAt(text, grave.offset), reason: grave.reason };

  const comma = firstError(text, { allowEmptyContent: true });
  if (comma) {
    return {
      line: lineAt(text, text.lastIndexOf(",", comma.offset)),
      reason: "a trailing comma",
      isMild: true,
    };
  }
  const comment = firstError(text, { disallowComments: true });
  return comment && { line: lineAt(text, comment.offset), reason: "JSON has no comments", isMild: true };
}

function firstError(text: string, options: ParseOptions): { offset: number; reason: string } | undefined {
  let first: { offset: number; reason: string } | undefined;
  visit(text, {
    onError(code, offset) {
      // The names read well as words: `CommaExpected`, `UnexpectedEndOfString`.
      first ??= { offset, reason: printParseErrorCode(code).replace(/\B(?=[A-Z])/g, " ").toLowerCase() };
    },
  }, options);
  return first;
}
