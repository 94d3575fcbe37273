import type { Change, FileChange } from "../../change/change.ts";
import { listOf } from "../../words.ts";
import { describeUnread, type Subject } from "../subject.ts";

/** Why the secret scan did not see all of these files of the subject. */
export function whyUnscanned(files: Change, subject: Subject): string | undefined {
  const unread = describeUnread({ ...subject, change: [...files, ...subject.unpacked ?? []] });
  if (unread) return unread;
  // A patch file holds only the names of its binaries.
  const names = files.filter(({ kind, hunks, status, newId }) =>
    kind === "binary" && hunks.length === 0 && status !== "deleted" && !newId
  ).map(({ path }) => path);
  if (names.length > 0) {
    return `the patch lacks the content of ${listOf(names)}; make it with git diff --text`;
  }
  const archives = subject.view ? [] : files.filter(addsZipOrGzip).map(({ path }) => path);
  if (archives.length === 0) return undefined;
  return `${listOf(archives)} cannot be unpacked from a patch; check the commit in its repository`;
}

function addsZipOrGzip({ hunks: [first] }: FileChange): boolean {
  // deno-lint-ignore no-control-regex
  return /^\+(?:PK\x03\x04|\x1f\ufffd\x08)/.test(first?.body ?? "");
}
