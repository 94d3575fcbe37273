import { ignoringFailure, keepNewest, writeWhole } from "../../store.ts";
import { shellWord } from "../../words.ts";

const MESSAGES_KEPT = 20;

/**
 * Saves a blocked commit's message, which git's next commit would overwrite, and says how to reuse it.
 * `edit` is for a message that must change first.
 */
export function keepMessage(
  gitDir: string,
  message: string,
  { amend, edit }: { amend: boolean; edit: boolean },
): string {
  const folder = `${gitDir}/jevet/messages`;
  const path = `${folder}/${Date.now()}.txt`;
  const saved = ignoringFailure(() => {
    writeWhole(path, `${message}\n`);
    keepNewest(folder, MESSAGES_KEPT);
    return path;
  });
  // The name of the temporary index tells `commit -a` from `commit PATH`.
  const index = Deno.env.get("GIT_INDEX_FILE") ?? "";
  const flags = [amend && "--amend", index.endsWith("index.lock") && "-a", edit && "-e"].filter(Boolean);
  const command = ["git commit", ...flags, "-F", shellWord(saved ?? `${gitDir}/COMMIT_EDITMSG`)].join(" ");
  return `Your message is kept. To reuse it${
    index.includes("next-index-") ? ", add your paths to" : ", run"
  }:\n  ${command}`;
}
