import type { Session } from "../engine/judge.ts";
import type { Repository } from "../git/repository.ts";
import { connect } from "../jev/connect.ts";
import type { JevRequest } from "../jev/protocol.ts";
import type { Flags } from "./flags.ts";
import { interruption } from "./interruption.ts";

/** A session, with the requests that a dry run kept back. */
export interface CliSession extends Session {
  dryRun?: JevRequest[];
}

/** The exit code of a hook that blocks. */
export const BLOCKED = 20;

export const DEADLINES_MS = { hook: 8_000, other: 90_000 } as const;

export async function openSession(
  flags: Flags,
  repository: Repository | undefined,
  deadlineMs: number,
): Promise<CliSession> {
  const dryRun = flags["dry-run"] ? [] : undefined;
  const gitDir = flags["no-cache"] ? undefined : repository?.commonDir;
  const jev = await connect({ model: flags.model, offline: flags.offline, gitDir, dryRun });
  return { jev, deadlineMs, signal: interruption(), dryRun };
}
