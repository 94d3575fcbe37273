import { type Change, changedLines, type FileChange, linesOf, pathsOf } from "../../change/change.ts";
import { roleOf } from "../../change/roles.ts";
import { isSensitive } from "../../change/sendable.ts";
import { isSourceOf, type Policy } from "../../policy/policy.ts";
import type { Scanner } from "../../secrets/scanner.ts";
import { findSecrets } from "../commit/secret.ts";
import { type Finding, place } from "../result.ts";
import { addressesReviewer, findHiddenCharacter } from "./steering.ts";

interface Vetting {
  policy: Policy;
  scanner: Scanner;
  linked?: readonly string[];
}

/** What needs a human, whatever Jev would say. */
export function findVetoes(change: Change, vetting: Vetting): Finding[] {
  const { policy, scanner } = vetting;
  const secrets = findSecrets(change, "", { scanner, allowed: new Set(), honourMarks: false });
  const reported = new Set(secrets.map(({ location }) => location && place(location)));
  return [
    ...secrets.filter(({ fingerprint = "" }) => !policy.allowedSecrets.has(fingerprint)),
    ...change.flatMap((
      file,
    ) => [...pathVetoes(file, vetting), ...textVetoes(file), ...maskedLine(file, scanner, reported)]),
  ];
}

/** Masking is wider than reporting, and Jev cannot vouch for what it has not seen. */
function maskedLine(
  file: FileChange,
  scanner: Scanner,
  reported: ReadonlySet<string | undefined>,
): Finding[] {
  if (file.kind !== "text") return [];
  for (const hunk of file.hunks) {
    const body = scanner.maskHunk(hunk);
    if (body === hunk.body) continue;
    const shown = linesOf({ ...hunk, body });
    const lines = linesOf(hunk);
    const isHidden = (index: number) =>
      lines[index]?.sign === "+" && lines[index].text !== shown[index]?.text;
    // A credential over several lines is reported at its first.
    const location = lines.flatMap(({ number }, index) =>
      isHidden(index) && !isHidden(index - 1) ? { path: file.path, line: number } : []
    )
      .find((each) => !reported.has(place(each)));
    if (location) {
      return [{ reason: "an added line holds a value that is masked, so Jev cannot judge it", location }];
    }
  }
  return [];
}

function pathVetoes(file: FileChange, { policy, linked = [] }: Vetting): Finding[] {
  return pathsOf(file).flatMap((path) => {
    const role = isSourceOf(policy, path) ? "policy" : roleOf(path);
    const hidden = findHiddenCharacter(path);
    return [
      role && `this file is ${role}`,
      !role && linked.some((target) => `${path}/`.startsWith(`${target}/`)) &&
      "instructions or settings link to this file",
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
