import type { FileChange, Hunk } from "./change.ts";

/** A text as a hunk that adds all of it. */
export function addedHunk(text: string, newStart = 1): Hunk {
  const lines = text.endsWith("\n") ? text.slice(0, -1) : text;
  return { oldStart: 1, newStart, heading: "", body: `+${lines.replaceAll("\n", "\n+")}\n` };
}

/** A file as the hook sees it when these hunks are committed. */
export function fileWith(path: string, status: "added" | "modified", hunks: readonly Hunk[]): FileChange {
  return {
    ...{ path, oldPath: path, status, oldMode: "", newMode: "", kind: "text", hunks, removed: 0 },
    // Seldom asked for, and not free.
    get added() {
      return hunks.reduce((sum, { body }) => sum + countLineFeeds(body), 0);
    },
  };
}

export function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Git's diff keeps a byte order mark too. */
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function decode(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}
