import type { Session } from "../lib/engine/judge.ts";
import { JevetError } from "../lib/errors.ts";
import { deadlineIn } from "../lib/jev/deadline.ts";
import { JevError, type JevRequest } from "../lib/jev/protocol.ts";
import { recordingKey, type Recordings } from "../lib/jev/recordings.ts";
import { type Recorder, replaying } from "../lib/jev/recordings_transport.ts";
import { count } from "../lib/words.ts";
import type { Corpus } from "./corpus.ts";
import { runCases } from "./run_cases.ts";

/** The requests that are known to be missing, by hash. Their answers may call for more, to trace a finding. */
export async function findMissing(
  { cases }: Corpus,
  recorder: Recorder,
  session: Session,
): Promise<Map<string, JevRequest>> {
  const missing = new Map<string, JevRequest>();
  for await (const { unanswered } of runCases(cases, session, replaying(recorder.reusable()))) {
    for (const { request } of unanswered) missing.set(await recordingKey(request), request);
  }
  return missing;
}

interface Recording {
  recorder: Recorder;
  session: Session;
  missing: ReadonlyMap<string, JevRequest>;
  shelf: ReadonlyMap<string, Recordings>;
  onProgress(done: number): void;
}

/** Runs the corpus through the recorder. Only a run in which every case succeeded prunes anything. */
export async function record({ cases }: Corpus, recording: Recording): Promise<void> {
  const { recorder, session, onProgress } = recording;
  let failure = await learnWhoReplies(recording);
  const used = new Set<string>();
  let done = 0;
  const trials = runCases(failure ? [] : cases, session, async (request, deadline) => {
    used.add(await recordingKey(request));
    return recorder.transport(request, deadline);
  });
  for await (const { unanswered } of trials) {
    failure ??= unanswered[0]?.error;
    onProgress(++done);
  }
  recorder.finish(failure ? undefined : used);
  if (!failure) return;
  const kept = count(recorder.current.entries.size, "answer");
  throw new JevetError(
    `the recording is incomplete: ${failure.message}; ${kept} kept, and a re-run asks only for the rest`,
  );
}

/** One request goes first, since what is missing depends on the model that replies. It is one that no model has, if it can be. */
async function learnWhoReplies(
  { recorder, session, missing, shelf }: Recording,
): Promise<JevError | undefined> {
  const isNew = (hash: string) => shelf.values().every(({ entries }) => !entries.has(hash));
  const request = missing.entries().find(([hash]) => isNew(hash))?.[1] ?? missing.values().next().value;
  try {
    if (request) await recorder.transport(request, deadlineIn(session.deadlineMs, session.signal));
  } catch (error) {
    if (!(error instanceof JevError)) throw error;
    if (error.fault !== "too big") return error;
  }
}
