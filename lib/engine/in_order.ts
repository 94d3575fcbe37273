import type { Session } from "./judge.ts";

/** So many finished items may wait behind a slow one, such as a commit that searches the whole tree. */
const MOST_WAITING = 128;
/** Without requests, this many items are under way, so that their reads share round trips to git. */
const MOST_LOCAL = 16;

/** Maps a stream, with as many items under way as there can be requests in flight. */
export async function* inOrder<In, Out>(
  items: AsyncIterable<In> | Iterable<In>,
  { jev: { profile, transport } }: Session,
  work: (item: In) => Promise<Out>,
): AsyncGenerator<Out> {
  const results: Promise<Out>[] = [];
  const underWay = new Set<Promise<Out>>();
  let onEnd = () => {};
  for await (const item of items) {
    const result = work(item);
    results.push(result);
    underWay.add(result);
    // Its failure is thrown when its turn comes, not reported as unhandled before that.
    result.catch(() => {}).then(() => {
      underWay.delete(result);
      onEnd();
    });
    if (underWay.size >= (transport ? profile.mostInFlight : MOST_LOCAL)) {
      await new Promise<void>((resolve) => onEnd = resolve);
    }
    while (results[0] && (!underWay.has(results[0]) || results.length > MOST_WAITING)) {
      yield await results.shift()!;
    }
  }
  yield* results;
}
