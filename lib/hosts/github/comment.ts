import type { GitHub } from "./api.ts";

/** GitHub takes 65,536 characters. The rest is room for the marker. */
export const COMMENT_BYTES = 64_000;

interface Comment {
  id: number;
  body?: string;
  user: { login: string } | null;
}

/** Writes the one comment of a check, in the place of its last. `app` is the token's app, where that is known. */
export async function putComment(
  github: GitHub,
  number: number,
  { name, app, text }: { name: string; app?: string; text: string },
): Promise<void> {
  // For the name pr-sieve, this is pr-sieve's own marker, so its comment is taken over.
  const marker = `<!-- ${encodeURIComponent(name).replaceAll("--", "-%2D")} -->`;
  const body = `${marker}\n${text}`;
  const author = app ? `${app}[bot]` : await whoAmI(github);
  const comments = "/repos/{owner}/{repo}/issues/{number}/comments";
  for await (const page of github.pages<Comment[]>(`GET ${comments}`, { number })) {
    const own = page.find((comment) => comment.user?.login === author && comment.body?.startsWith(marker));
    if (own) {
      return await github.send("PATCH /repos/{owner}/{repo}/issues/comments/{id}", { id: own.id, body });
    }
  }
  await github.send(`POST ${comments}`, { number, body });
}

/** Only a person's token may ask. Any other is taken for the workflow's own. */
function whoAmI(github: GitHub): Promise<string> {
  return github.send<{ login: string }>("GET /user").then(({ login }) => login, () => "github-actions[bot]");
}
