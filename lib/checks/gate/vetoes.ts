import { type Change, changedLines, type FileChange, pathsOf } from "../../change/change.ts";
import { roleOf } from "../../change/roles.ts";
import { isSensitive } from "../../change/sendable.ts";
import type { Policy } from "../../policy/policy.ts";
import type { Scanner } from "../../secrets/scanner.ts";
import { findSecrets } from "../commit/secret.ts";
import type { Finding } from "../result.ts";
import { addressesReviewer, findHiddenCharacter } from "./steering.ts";

/** What needs a human, whatever Jev would say. */
export function findVetoes(
  change: Change,
  { policy, scanner }: { policy: Policy; scanner: Scanner },
): Finding[] {
  // A doubtful credential counts too: it is masked, so Jev could not weigh it.
  const secrets = findSecrets(change, "", { scanner, allowed: policy.allowedSecrets, honourMarks: false });
  return [...secrets, ...change.flatMap((file) => [...pathVetoes(file, policy), ...textVetoes(file)])];
}

function pathVetoes(file: FileChange, policy: Policy): Finding[] {
  return pathsOf(file).flatMap((path) => {
    const role = policy.files.includes(path) ? "policy" : roleOf(path);
    const hidden = findHiddenCharacter(path);
    return [
      role && `this file is ${role}`,
      isSensitive(path) && "this is a sensitive file",
      policy.gate?.humanPaths?.has(path) && "this path is in gate.human_paths",
      hidden && `the name has the invisible character ${hidden}`,
      addressesReviewer(path.replace(/[-_/.]+/g, " ")) && "the name addresses the reviewer",
    ].flatMap((reason) => reason ? [{ reason, location: { path, line: null } }] : []);
  });
}

/** The first line of each kind in a file is enough to send a human there. */
function textVetoes(file: FileChange): Finding[] {
  if (file.kind !== "text") return [];
  const lines = changedLines(file, "+");
  const first = (reasonFor: (text: string, index: number) => string | false | undefined): Finding[] => {
    for (const [index, { text, number }] of lines.entries()) {
      // A byte order mark is at home at the very start of a file.
      const reason = reasonFor(number === 1 ? text.replace(/^\ufeff/, "") : text, index);
      if (reason) return [{ reason, location: { path: file.path, line: number } }];
    }
    return [];
  };
  // A sentence may be wrapped over two lines of a comment.
  const withNext = (text: string, index: number) =>
    `${text} ${lines[index + 1]?.text.replace(/^\W+/, "") ?? ""}`;
  return [
    ...first((text) => {
      const hidden = findHiddenCharacter(text);
      return hidden && `an added line has the invisible or direction-changing character ${hidden}`;
    }),
    ...first((text, index) =>
      (addressesReviewer(text) ||
        (addressesReviewer(withNext(text, index)) && !addressesReviewer(lines[index + 1]?.text ?? ""))) &&
      "added text addresses the reviewer"
    ),
  ];
}
