import type { Description } from "../../../change/description.ts";

/** The title, then each statement of the body that says the change does something. */
export function claimsOf({ title, body }: Description): string[] {
  const bullets = body.split("\n").flatMap((line) => /^\s*[-*] +(\w.*)/.exec(line)?.[1] ?? []);
  return title ? [title, ...bullets] : bullets;
}
