import { type Corpus, loadCorpus } from "../corpus.ts";
import { BUILT_IN, locateCorpus } from "../corpus_location.ts";
import { type Evaluation, replay } from "../replay.ts";
import { JevetError } from "../../lib/errors.ts";
import { connect } from "../../lib/model/connect.ts";
import { STAND_IN } from "../../lib/model/names.ts";
import { DEFAULT_MODEL } from "../../lib/model/protocol.ts";
import { Recordings } from "../../lib/model/recordings.ts";
import { loadPolicy } from "../../lib/policy/load.ts";
import { replayPage } from "../report/replay.ts";
import { shellWord } from "../../lib/words.ts";
import { type CommandLine, deliverFigures, type EvalFlags } from "./command_line.ts";

/** A corpus, and the recordings that lie with it. */
export interface RecordedCorpus {
  corpus: Corpus;
  folder: string;
  /** Whether a recording that no case asks for is of no use to anyone. */
  mayPrune: boolean;
  recordingsByModel: Map<string, Recordings>;
}

export async function openCorpus(flags: EvalFlags): Promise<RecordedCorpus> {
  if (flags.config && !flags.corpus) {
    throw new JevetError(
      "the built-in cases have their own policies; give --config with --corpus or --history",
    );
  }
  const location = locateCorpus(flags);
  const policy = flags.config ? (await loadPolicy({ config: flags.config })).policy : undefined;
  const corpus = await loadCorpus(location, policy);
  // Under another policy the same cases ask other questions.
  const mayPrune = location.ownsAnswers && !flags.config;
  const folder = location.answers;
  return { corpus, folder, mayPrune, recordingsByModel: await Recordings.readAll(folder) };
}

/** `jevet eval --replay`. */
export async function runReplay(cli: CommandLine): Promise<number> {
  const { flags } = cli;
  const recorded = await openCorpus(flags);
  return await reportReplay(recorded, flags.offline ? [] : await chooseRecordings(recorded, flags), cli);
}

/** The named model's; else every real model's. The first gives the main figures of the JSON. */
async function chooseRecordings(
  { recordingsByModel, folder }: RecordedCorpus,
  flags: EvalFlags,
): Promise<Recordings[]> {
  const { model } = await connect({ model: flags.model, offline: true });
  const named = recordingsByModel.get(model);
  if (flags.model) {
    if (named) return [named];
    throw new JevetError(`"${model}" is not recorded in ${folder}; run ${recordCommand(flags, model)}`);
  }
  const all = [...recordingsByModel.values()];
  const preferred = named && (model !== DEFAULT_MODEL || named.holdsJev) ? [named] : [];
  const jevsNewestFirst = all.filter(({ holdsJev }) => holdsJev).reverse();
  return [...new Set([...preferred, ...jevsNewestFirst, ...all.filter((each) => each.model !== STAND_IN)])];
}

function recordCommand({ corpus, answers, config }: EvalFlags, model?: string): string {
  const given = Object.entries({ corpus, answers, config, model }).filter(([, value]) => value);
  return ["jevet eval --record", ...given.map(([name, value]) => `--${name} ${shellWord(value!)}`)].join(" ");
}

/** Prints what the recordings show, and gives the exit code. */
export async function reportReplay(
  { corpus, recordingsByModel }: RecordedCorpus,
  chosen: readonly Recordings[],
  cli: CommandLine,
): Promise<number> {
  const { flags } = cli;
  async function evaluate(recordings?: Recordings): Promise<Evaluation> {
    const { misses, ...rest } = await replay(corpus, recordings);
    return { ...rest, ...flags.misses && { misses } };
  }
  const main = await evaluate(chosen[0]);
  const others = await Promise.all(chosen.slice(1).map(evaluate));

  const hasJev = recordingsByModel.values().some(({ holdsJev }) => holdsJev);
  const recordJev = hasJev ? undefined : recordCommand(flags);
  const isOwnCorpus = corpus.name === BUILT_IN && !flags.answers;
  const page = replayPage([main, ...others], {
    sweeps: flags.sweeps,
    recordJev,
    record: (model) => isOwnCorpus && model === STAND_IN ? "deno task record" : recordCommand(flags, model),
  });
  const notes = recordJev ? [`Jev is not recorded yet; with a key, run: ${recordJev}`] : [];
  await deliverFigures(cli, { ...main, notes, other_models: others }, page);
  return Number(main.outcome === "fail");
}
