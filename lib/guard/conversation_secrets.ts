// A credential in a prompt or a closing message is in no file, but it has reached the agent's model and its transcript.
import { addedHunk } from "../change/text_file.ts";
import type { Finding } from "../checks/result.ts";
import type { Scanner } from "../secrets/scanner.ts";

/** The kind of each credential in the text that would block a commit. */
export function secretKindsIn(text: string, scanner: Scanner): string[] {
  const hits = scanner.findWithRepeats(addedHunk(text));
  return hits.flatMap(({ name, blocks, quiet }) => blocks && !quiet ? name : []);
}

/** They only warn, and never go back to the agent: only the user can do anything about them. */
export function warnOfSecrets(names: readonly string[], where: string): Finding[] {
  return Array.from(new Set(names), (name) => ({
    reason: `${name} is in ${where}`,
    cure: "rotate it: it has reached the agent's model, and is in the session's transcript",
  }));
}
