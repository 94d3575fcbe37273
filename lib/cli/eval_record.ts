import { priceOf, refusing } from "../../eval/cost.ts";
import { findMissing, record } from "../../eval/record.ts";
import { sum } from "../../eval/statistics.ts";
import { JevetError } from "../errors.ts";
import { connect } from "../jev/connect.ts";
import { BASE_URL_VARIABLES, systemOneUrl, variable } from "../jev/endpoint.ts";
import type { JevRequest } from "../jev/protocol.ts";
import { Recorder } from "../jev/recordings_transport.ts";
import { estimateRequest, noUsage } from "../jev/tokens.ts";
import { dollars } from "../report/figures.ts";
import { tell, withProgress } from "../report/terminal.ts";
import { count } from "../words.ts";
import { openBench, reportReplay } from "./eval_replay.ts";
import type { Flags } from "./flags.ts";
import { interruption } from "./interruption.ts";
import { printRequests } from "./output.ts";
import { DEADLINES_MS } from "./session.ts";

/** `jevet eval --record`. The cache is left out: a recording is a reply as the endpoint gave it, with its date. */
export async function runRecord(flags: Flags): Promise<number> {
  const bench = await openBench(flags);
  const { corpus, folder, shelf } = bench;
  const jev = await connect({ model: flags.model });
  const { model, transport } = jev;
  const url = systemOneUrl(variable(...BASE_URL_VARIABLES));
  const recorder = new Recorder(typeof transport === "string" ? refusing(transport) : transport, {
    folder,
    corpus: corpus.name,
    model,
    endpoint: url === systemOneUrl() ? "typesafe" : "custom",
    shelf,
  });
  const session = { jev, deadlineMs: DEADLINES_MS.other };
  const missing = await findMissing(corpus, recorder, session);
  if (flags["dry-run"]) {
    printRequests([...missing.values()], noUsage(model), flags);
    return 0;
  }

  if (missing.size > 0) {
    tell(quote([...missing.values()], `${model} at ${new URL(url).host}`));
    if (typeof transport === "string") throw new JevetError(transport);
    recorder.current.assertWritable();
    // The question goes to standard output, where a redirection would hide it.
    const canAsk = Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
    // Ctrl-C must still end the question, so the signal is taken over only after it.
    if (!flags.yes && canAsk && !confirm("Send them?")) {
      throw new JevetError("nothing was sent");
    }
  }
  let done = 0;
  const recording = record(corpus, {
    recorder,
    session: { ...session, signal: interruption() },
    missing,
    shelf,
    onProgress: (cases) => done = cases,
  });
  await withProgress(() => `${done} of ${count(corpus.cases.length, "case")} recorded`, recording, {
    log: true,
  });
  const { current, sent } = recorder;
  tell(
    `sent ${count(sent, "request")}; ${folder} holds ${
      count(current.entries.size, "answer")
    } of ${current.model}`,
  );
  return await reportReplay(bench, current, flags);
}

function quote(requests: readonly JevRequest[], whom: string): string {
  const tokens = sum(requests.map(estimateRequest));
  const cost = `at most ${count(tokens, "token")} and ${dollars(priceOf(tokens))}`;
  return `${
    count(requests.length, "request")
  } to send to ${whom}: ${cost}, and a further request for each finding to trace`;
}
