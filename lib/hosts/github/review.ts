import type { GitHub } from "./api.ts";

const REVIEWS = "/repos/{owner}/{repo}/pulls/{number}/reviews";
const MARKER = "<!-- jevet-approval -->";

export interface Review {
  id: number;
  state: string;
  commit_id: string | null;
  body?: string;
  user?: { login: string; type?: string } | null;
}

/** The approvals that jevet gave and that still stand. A person's review is never one, whatever its text. */
export async function standingApprovals(github: GitHub, number: number): Promise<Review[]> {
  const reviews = await github.list<Review>(`GET ${REVIEWS}`, { number });
  const marked = reviews.filter(({ state, body }) => state === "APPROVED" && body?.startsWith(MARKER));
  const isBot = ({ user }: Review) => user?.type === "Bot" || user?.login.endsWith("[bot]");
  // A personal token's reviews carry its owner's name.
  const owner = marked.every(isBot) ? undefined : await github.viewer().catch(() => undefined);
  return marked.filter((review) => isBot(review) || !owner || review.user?.login === owner);
}

/** Without `commit_id`, GitHub would approve whatever the head is by now. */
export function approve(github: GitHub, number: number, { commit, text }: { commit: string; text: string }) {
  const fields = { number, commit_id: commit, event: "APPROVE", body: `${MARKER}\n${text}` };
  return github.send<Review>(`POST ${REVIEWS}`, fields);
}

export async function dismiss(github: GitHub, number: number, { id }: Review): Promise<void> {
  const message = "jevet does not allow this pull request as it now stands, so a person must review it.";
  await github.send(`PUT ${REVIEWS}/{id}/dismissals`, { number, id, message, event: "DISMISS" });
}
