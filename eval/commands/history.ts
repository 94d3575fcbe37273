import { backtest } from "../backtest.ts";
import { JevetError } from "../../lib/errors.ts";
import { openRepository, resolveCommit } from "../../lib/git/repository.ts";
import { Git } from "../../lib/git/runner.ts";
import { configuredEndpoint } from "../../lib/model/recordings.ts";
import { historyPage } from "../report/backtest.ts";
import { withProgress } from "../../lib/report/terminal.ts";
import { Run } from "../../lib/run/run.ts";
import { count, grouped } from "../../lib/words.ts";
import { type CommandLine, deliverFigures } from "./command_line.ts";

const MOST_COMMITS = 100_000;
const DEFAULT_FLAG_RATE = 0.05;

/** `jevet eval --history N`. The policy is the work tree's, so that an edit can be tried before it is committed. */
export async function runHistory(cli: CommandLine): Promise<number> {
  const { flags, flagRate = DEFAULT_FLAG_RATE } = cli;
  const wanted = /^\d+$/.test(flags.history!) ? Number(flags.history) : 0;
  if (wanted < 1 || wanted > MOST_COMMITS) {
    throw new JevetError(
      `--history must be a number of commits from 1 to ${grouped(MOST_COMMITS)}, such as 200`,
    );
  }
  const repository = await openRepository(new Git({ mayFetch: !flags.offline }));
  const head = await resolveCommit(repository, "HEAD");
  await using run = await Run.open({ repository }, { config: flags.config });
  const session = await cli.openSession(repository);

  // Without a transport, the address may be unusable.
  const endpoint = session.jev.transport && configuredEndpoint().endpoint;
  let judged = 0;
  const firstParent = flags["first-parent"] ?? false;
  const revisions = [...firstParent ? [] : ["--no-merges"], `--max-count=${wanted}`, head];
  const onProgress = (done: number) => judged = done;
  const options = { repository, revisions, firstParent, run, session, endpoint, onProgress };
  const label = () => `${grouped(judged)} of at most ${count(wanted, "commit")} judged`;
  const figures = await withProgress(label, backtest(options, flagRate), { log: true });
  if (session.dryRun) cli.printRequests(session.dryRun, figures.usage);
  else await deliverFigures(cli, figures, historyPage(figures));
  return 0;
}
