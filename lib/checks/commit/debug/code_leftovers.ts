import { changedLines, type FileChange } from "../../../change/change.ts";
import type { Description } from "../../../change/description.ts";
import { isGenerated, isKind } from "../../../change/kinds.ts";
import type { View } from "../../../change/view.ts";
import { type CodeFile, readAlone, readCodeFile } from "./code_lines.ts";
import { commentedCode, holdsCode, type WasRemoved } from "./commented_code.ts";
import { FAULTS, type Leftover } from "./faults.ts";
import { type Language, languagesOf } from "./languages.ts";
import { printIn } from "./print_wording.ts";
import { debugPrints } from "./prints.ts";
import { asksForRemoval } from "./removal_notes.ts";
import { leftoverStatement, statementIn } from "./statements.ts";
import { suspectLines } from "./suspect_lines.ts";

/** What is known of the change around a file. */
interface Commit {
  said: Description;
  filesChanged: number;
}

/** The leftovers that jevet knows in a file's language. The file is read only if a hunk looks as if it has one. */
export async function leftoversInCode(
  file: FileChange,
  view: Partial<View>,
  commit: Commit,
): Promise<Leftover[]> {
  const wasRemoved = removedLineTest(file);
  const languages = languagesOf(file.path).filter((language) => mayHoldLeftover(file, language, wasRemoved));
  if (languages.length === 0 || isGenerated(file) || isKind(file.path, "docsFolder")) return [];
  const leftovers: Leftover[][] = [];
  for (const language of languages) {
    const source = await readCodeFile(file, language, view);
    const prints = await debugPrints(source, commit.said, view.after);
    leftovers.push(leftoversIn(source, prints, commentedCode(source, { ...commit, wasRemoved })));
  }
  return leftovers.flat();
}

function leftoversIn(
  source: CodeFile,
  prints: ReadonlySet<unknown>,
  commented: ReadonlySet<unknown>,
): Leftover[] {
  function kindAt(index: number): keyof typeof FAULTS | undefined {
    const line = source.lines[index]!;
    const statement = leftoverStatement(source, index);
    if (statement) return statement;
    if (prints.has(line)) return "print";
    if (commented.has(line)) return "commented";
    return asksForRemoval(line.comment) ? "note" : undefined;
  }
  // An example prints and comments code out in order to teach, but it too must not silence other tests.
  const isExample = isKind(source.file.path, "example");
  return source.lines.flatMap((line, index) => {
    const kind = line.isAdded && kindAt(index);
    return kind && (!isExample || kind === "focus") ? [{ line, ...FAULTS[kind] }] : [];
  });
}

/** Tries the few added lines that have a cue, each alone, so that most files are never read. */
function mayHoldLeftover(file: FileChange, language: Language, wasRemoved: WasRemoved): boolean {
  return suspectLines(file).some(([text, below]) => {
    const line = readAlone(text, language);
    return statementIn(line.code, language) || printIn(line, below.trim(), language) ||
      asksForRemoval(line.comment) || holdsCode(line, language, wasRemoved);
  });
}

function removedLineTest(file: FileChange): WasRemoved {
  let texts: Set<string> | undefined;
  return (text) =>
    (texts ??= new Set(changedLines(file, "-").map((line) => line.text.trim()))).has(text.trim());
}
