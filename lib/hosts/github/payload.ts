import * as z from "zod/mini";
import { ignoringFailure, JevetError } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { readInput } from "../../read.ts";
import { runnerVariable } from "./actions_runner.ts";

export const commitId = z.string().check(z.regex(/^[\da-f]{40,64}$/));

export async function readPayload<Schema extends z.ZodMiniType>(schema: Schema): Promise<z.output<Schema>> {
  const what = "the event's payload";
  const text = await readInput(runnerVariable("GITHUB_EVENT_PATH"), { what, limit: LIMITS.patchBytes });
  return parseFromGitHub(schema, ignoringFailure(() => JSON.parse(text)), what);
}

/** Checks JSON that came from GitHub. `what` names it in the error. */
export function parseFromGitHub<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  what = "GitHub's reply",
): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const path = error.issues[0]?.path.join(".");
  throw new JevetError(`cannot read ${what}: ${path || "it"} is not as GitHub writes it`);
}
