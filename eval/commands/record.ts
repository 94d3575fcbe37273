import { refusingTransport } from "../cost.ts";
import { findMissing, identifyReplyingModel, modelWithMostRecorded, record } from "../record.ts";
import { sum } from "../statistics.ts";
import { JevetError } from "../../lib/errors.ts";
import { bodiesOf, connect } from "../../lib/model/connect.ts";
import type { Jev, JevRequest } from "../../lib/model/protocol.ts";
import { configuredEndpoint } from "../../lib/model/recordings.ts";
import { Recorder } from "../../lib/model/recordings_transport.ts";
import { costOfTokens, estimateRequest, noUsage } from "../../lib/model/tokens.ts";
import { dollars } from "../../lib/report/figures.ts";
import { tell, withProgress } from "../../lib/report/terminal.ts";
import { count, grouped } from "../../lib/words.ts";
import { openCorpus, reportReplay } from "./replay.ts";
import type { CommandLine, EvalFlags } from "./command_line.ts";

const FOLLOW_UPS = "tracing a finding or splitting a refused request takes more";

/** `jevet eval --record`. The cache is left out: a recording is a reply as the endpoint gave it, with its date. */
export async function runRecord(cli: CommandLine): Promise<number> {
  const { flags, deadlineMs } = cli;
  const recorded = await openCorpus(flags);
  const { corpus, folder, mayPrune, recordingsByModel } = recorded;
  const jev = await connect({ model: flags.model });
  const { model, profile, transport, whyNotAsked = "" } = jev;
  const { host, endpoint } = configuredEndpoint();
  const server = endpoint === "custom" ? `${host} (custom endpoint, not Jev)` : host;
  const recorder = new Recorder(transport ?? refusingTransport(whyNotAsked), {
    folder,
    corpus: mayPrune ? corpus.name : null,
    model,
    profile,
    endpoint,
    existing: recordingsByModel,
  });
  const session = { jev, deadlineMs };
  const missing = await findMissing(corpus, recorder, session);
  const other = modelWithMostRecorded(missing, recorder, recordingsByModel);
  if (missing.size > 0) {
    const bound = other ? "at most " : "";
    tell(`${bound}${describeCost([...missing.values()], `${model} at ${server}`, jev)}; ${FOLLOW_UPS}`);
  }
  if (other) {
    // With nothing lacking, one request still goes, to learn who replies.
    const then = count(Math.max(1, other.lacking.length), "request");
    const held = grouped(missing.size - other.lacking.length);
    tell(`recorded already from "${other.model}": ${held}; if that model replies, the run takes ${then}`);
  }
  if (flags["dry-run"]) {
    const bodies = await Promise.all(missing.values().map((request) => bodiesOf(request, profile)));
    cli.printRequests(bodies.flat(), noUsage(model));
    return 0;
  }

  if (missing.size > 0) {
    if (!transport) throw new JevetError(whyNotAsked);
    recorder.current.assertWritable();
    if (!agrees(flags)) throw new JevetError("nothing was sent");
    await identifyReplyingModel(new Set([...other?.lacking ?? [], ...missing.values()]), recorder, session);
  }
  if (recorder.current.model !== model) {
    const rest = [...(await findMissing(corpus, recorder, session)).values()];
    tell(`the reply came from "${recorder.current.model}", which leaves ${describeCost(rest, server, jev)}`);
    if (recorder.sent + rest.length > missing.size && !agrees(flags)) {
      throw new JevetError("nothing more was sent");
    }
  }
  // Ctrl-C must still end a question, so the signal is taken over only now.
  let done = 0;
  const recording = record(corpus, {
    recorder,
    session: { ...session, signal: cli.interruption() },
    onProgress: (cases) => done = cases,
  });
  const label = () => `${done} of ${count(corpus.cases.length, "case")} recorded`;
  await withProgress(label, recording, { log: true });
  const { current, sent } = recorder;
  const held = count(current.entries.size, "answer");
  tell(`sent ${count(sent, "request")} to ${server}; ${folder} holds ${held} of ${current.model}`);
  return await reportReplay(recorded, [current], cli);
}

function agrees({ yes }: EvalFlags): boolean {
  // The question goes to standard output, where a redirection would hide it.
  const canAsk = Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
  return yes || !canAsk || confirm("Send them?");
}

function describeCost(requests: readonly JevRequest[], whom: string, { model, profile }: Jev): string {
  const tokens = sum(requests.map((request) => estimateRequest(request, profile)));
  const price = costOfTokens(tokens, profile, model);
  const inDollars = price === null ? "" : ` and ${dollars(price)} at Jev's price`;
  return `${count(requests.length, "request")} to send to ${whom}: at most ${
    count(tokens, "token")
  }${inDollars}`;
}
