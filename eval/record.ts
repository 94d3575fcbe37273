import type { Session } from "../lib/engine/judge.ts";
import { JevetError } from "../lib/errors.ts";
import { startDeadline } from "../lib/model/deadline.ts";
import { JevError, type JevRequest } from "../lib/model/protocol.ts";
import { recordingKey, type Recordings } from "../lib/model/recordings.ts";
import { type Recorder, replaying } from "../lib/model/recordings_transport.ts";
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

/** The other model that has the most of the missing requests recorded, and those that it lacks. */
export function modelWithMostRecorded(
  missing: ReadonlyMap<string, JevRequest>,
  recorder: Recorder,
  recordingsByModel: ReadonlyMap<string, Recordings>,
): { model: string; lacking: JevRequest[] } | undefined {
  const others = [...recordingsByModel.values()].filter((recordings) => recordings !== recorder.current);
  return others.map((recordings) => {
    const { entries } = recorder.reusable(recordings);
    const lacking = [...missing].filter(([hash]) => !entries.has(hash)).map(([, request]) => request);
    return { model: recordings.model, lacking };
  }).filter(({ lacking }) => lacking.length < missing.size)
    .sort((a, b) => a.lacking.length - b.lacking.length)[0];
}

interface RecordOptions {
  recorder: Recorder;
  session: Session;
  onProgress(done: number): void;
}

/** Runs the corpus through the recorder. Only a run in which every case succeeded prunes anything. */
export async function record(
  { cases }: Corpus,
  { recorder, session, onProgress }: RecordOptions,
): Promise<void> {
  let failure: JevError | undefined;
  const used = new Set<string>();
  let done = 0;
  const runs = runCases(cases, session, async (request, deadline) => {
    used.add(await recordingKey(request));
    return recorder.transport(request, deadline);
  });
  for await (const { unanswered } of runs) {
    failure ??= unanswered[0]?.error;
    onProgress(++done);
  }
  recorder.finish(failure ? undefined : used);
  if (failure) throw incomplete(failure, recorder);
}

function incomplete({ message }: JevError, { current }: Recorder): JevetError {
  const kept = count(current.entries.size, "answer");
  return new JevetError(
    `the recording is incomplete: ${message}; ${kept} kept, and a re-run asks only for the rest`,
  );
}

/** Sends requests until one is answered, since what is missing depends on the model that replies. */
export async function identifyReplyingModel(
  requests: Iterable<JevRequest>,
  recorder: Recorder,
  session: Session,
): Promise<void> {
  for (const request of requests) {
    try {
      await recorder.transport(request, startDeadline(session));
      return;
    } catch (error) {
      if (!(error instanceof JevError)) throw error;
      if (error.fault !== "too big") throw incomplete(error, recorder);
    }
  }
}
