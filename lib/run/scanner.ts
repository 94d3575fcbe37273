import type { FileChange } from "../change/change.ts";
import type { Subject } from "../checks/subject.ts";
import { knownKeys } from "../model/endpoint.ts";
import type { Jev } from "../model/protocol.ts";
import type { Policy } from "../policy/policy.ts";
import { Scanner } from "../secrets/scanner.ts";
import { needsWholeFile } from "../secrets/structure/file_structure.ts";

/** Knows the built-in kinds of credential, the team's own, and the API keys. */
export function scannerFor(policy: Policy, { key }: Pick<Jev, "key">): Scanner {
  return new Scanner({
    patterns: policy.secretPatterns,
    literals: knownKeys(key),
  });
}

/** Shows the scanner the subject's lines, prose and files. A file is read only if its hunks may not show its structure. */
export async function learnSubject(scanner: Scanner, subject: Subject): Promise<void> {
  const { view, description, otherMessages = [], task } = subject;
  const files = filesOf(subject);
  const texts = [description?.title, description?.body, task].filter((text) => text !== undefined);
  scanner.learn([...files.flatMap((file) => file.hunks), ...texts, ...otherMessages]);
  for (const file of view ? files.filter(needsWholeFile) : []) {
    // Without both texts, the scanner makes do with the hunks and masks more.
    const [before, after] = await Promise.all([
      file.removed > 0 ? view!.before.read(file.oldPath) : "",
      view!.after.read(file.path),
    ]).catch(() => []);
    if (before !== undefined && after !== undefined) scanner.learnWholeFile(file, [before, after]);
  }
  scanner.learnFiles(files);
}

/** Withheld and excluded files count too: a value from `.env` must not leave by way of another file. */
function filesOf({ change, fresh = [], unpacked = [] }: Subject): FileChange[] {
  return [...new Set([...change, ...fresh, ...unpacked])];
}
