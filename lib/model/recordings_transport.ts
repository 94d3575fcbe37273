import type { Profile } from "./profiles.ts";
import { JevError, type JevRequest, type Reply, tooBig, type Transport } from "./protocol.ts";
import { type RecordedReply, recordingKey, Recordings, type ReplyOrigin } from "./recordings.ts";
import { answersAll, parseReply } from "./reply.ts";

/** The recorded reply or refusal, checked as one from the network would be. */
function recordedOutcome(
  entry: RecordedReply | undefined,
  request: JevRequest,
): Reply & ReplyOrigin | JevError | undefined {
  if (!entry?.answers) return entry && tooBig();
  const reply = parseReply(entry, request);
  return answersAll(reply, request) ? { ...reply, endpoint: entry.endpoint } : undefined;
}

function replyOrThrow(outcome: Reply | JevError): Reply {
  if (outcome instanceof JevError) throw outcome;
  return outcome;
}

/** Answers from recordings alone, and notes in `used` which ones it took. */
export function replaying({ entries }: Pick<Recordings, "entries">, used = new Set<string>()): Transport {
  return async (request) => {
    const hash = await recordingKey(request);
    const outcome = recordedOutcome(entries.get(hash), request);
    if (outcome) used.add(hash);
    return replyOrThrow(outcome ?? new JevError("not sent", "no answer is recorded for this request"));
  };
}

export interface RecorderOptions {
  folder: string;
  /** The corpus whose own folder this is; null where others may use it too. */
  corpus: string | null;
  /** The model that is asked. */
  model: string;
  profile: Profile;
  endpoint: RecordedReply["endpoint"];
  /** What the folder holds already. */
  existing: Map<string, Recordings>;
}

/** Asks for what is not recorded, and records each reply under the model that gave it. */
export class Recorder {
  /** The recordings of the model that replies; until one has, of the one that is asked. */
  current: Recordings;
  /** How many requests this run has had answered or refused. */
  sent = 0;
  readonly #options: RecorderOptions;
  readonly #live: Transport;
  readonly #inFlight = new Map<string, Promise<Reply | JevError>>();
  readonly #changed = new Set<Recordings>();
  /** A refusal names no model, so its hash waits here for the first reply. Undefined once one has come. */
  #pendingRefusals: string[] | undefined = [];

  constructor(live: Transport, options: RecorderOptions) {
    this.#live = live;
    this.#options = options;
    this.current = this.#recordingsOf(options.model);
  }

  /** What need not be asked again. TypeSafe's own answers replace those of any server that used the same name. */
  reusable(recordings = this.current): Pick<Recordings, "entries"> {
    return { entries: new Map(recordings.entries.entries().filter(([, entry]) => this.#trusts(entry))) };
  }

  readonly transport: Transport = async (request, deadline) => {
    const hash = await recordingKey(request);
    const known = this.#reusableOutcome(this.current, hash, request);
    if (known) return replyOrThrow(known);
    // Two cases with one request must get one answer, or their follow-ups would not replay.
    const ask = () =>
      this.#live(request, deadline).then((reply) => this.#record(hash, request, reply), (error) => {
        if (!(error instanceof JevError && error.fault === "too big")) throw error;
        return this.#recordRefusal(hash);
      });
    return replyOrThrow(await this.#inFlight.getOrInsertComputed(hash, ask));
  };

  /** Sorts what was written. With `keep`, drops the rest, unless another corpus shares the file. */
  finish(keep?: ReadonlySet<string>): void {
    const { entries } = this.current;
    if (keep && this.#pendingRefusals) this.#recordPendingRefusals();
    if (keep && entries.size > 0) this.#markChanged(this.current);
    for (const recordings of this.#changed) recordings.save(recordings === this.current ? keep : undefined);
  }

  #trusts({ endpoint }: RecordedReply): boolean {
    return endpoint === "typesafe" || this.#options.endpoint === "custom";
  }

  #reusableOutcome({ entries }: Recordings, hash: string, request: JevRequest) {
    const entry = entries.get(hash);
    return entry && this.#trusts(entry) ? recordedOutcome(entry, request) : undefined;
  }

  #recordingsOf(model: string): Recordings {
    const { existing, folder } = this.#options;
    return existing.getOrInsertComputed(model, () => new Recordings(folder, model));
  }

  #markChanged(recordings: Recordings): Recordings {
    const { corpus, profile } = this.#options;
    recordings.profile = profile;
    recordings.corpus = recordings.corpus === undefined || recordings.corpus === corpus ? corpus : null;
    this.#changed.add(recordings);
    return recordings;
  }

  #add(recordings: Recordings, request: string, reply?: Reply): void {
    this.#markChanged(recordings).add({
      request,
      model: recordings.model,
      date: new Date().toISOString().slice(0, 10),
      endpoint: this.#options.endpoint,
      ...reply &&
        { usage: { input_tokens: reply.inputTokens }, method: reply.method, answers: reply.answers },
    });
  }

  #record(hash: string, request: JevRequest, reply: Reply): Reply | JevError {
    this.sent++;
    if (!answersAll(reply, request)) throw new JevError("malformed", "a reply left a question unanswered");
    const recordings = this.#recordingsOf(reply.model);
    if (this.#pendingRefusals) {
      this.current = recordings;
      this.#recordPendingRefusals();
    }
    // Until the first reply it is unknown which model answers, so that model may have this request recorded already.
    const kept = this.#reusableOutcome(recordings, hash, request);
    if (!kept) this.#add(recordings, hash, reply);
    if (recordings === this.current) return kept ?? reply;
    const message = "the server replied as more than one model; name an exact one with --model";
    throw new JevError("malformed", message);
  }

  #recordRefusal(hash: string): JevError {
    this.sent++;
    if (this.#pendingRefusals) this.#pendingRefusals.push(hash);
    else this.#add(this.current, hash);
    return tooBig();
  }

  #recordPendingRefusals(): void {
    for (const hash of this.#pendingRefusals!) this.#add(this.current, hash);
    this.#pendingRefusals = undefined;
  }
}
