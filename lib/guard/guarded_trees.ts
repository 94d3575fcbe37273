import type { Session } from "../engine/judge.ts";
import { JevetError } from "../errors.ts";
import { openRepository, type Repository } from "../git/repository.ts";
import { Git } from "../git/runner.ts";
import type { AgentEvent } from "./hosts/host.ts";
import { type SessionState, SessionStore } from "./sessions.ts";
import { isMadeByAgent, listWorkTrees, stateAtCreation, unguardedSince } from "./work_trees.ts";

export interface GuardOptions {
  /** The agent's display name. */
  agent: string;
  /** Whether what a partial clone lacks may be fetched. */
  mayFetch: boolean;
  /** Connects to the model, with a time limit. Without one, nothing is asked. */
  connect(repository: Repository, deadlineMs?: number): Promise<Session>;
}

/** One work tree in which an event is handled. */
export interface GuardedTree extends GuardOptions {
  repository: Repository & { root: string };
  store: SessionStore;
  /** For a work tree that the running turn made, the state that its prompt would have left there. */
  firstState?: Partial<SessionState>;
}

/** A guarded tree whose session is locked, with that session's state, which is stored again once the event is handled. */
export interface LockedTree extends GuardedTree {
  state: SessionState;
}

export async function findGuardedTrees(event: AgentEvent, options: GuardOptions): Promise<GuardedTree[]> {
  const { directories, projectFolder, kind } = event;
  const open = (directory: string) => openTree(directory, event.session, options);
  const [tried, project] = await Promise.all([
    Promise.allSettled((directories.length > 0 ? directories : ["."]).map(open)),
    projectFolder && !directories.includes(projectFolder) ? open(projectFolder).catch(() => []) : [],
  ]);
  const current = fulfilled(tried);
  const named = distinct([project, current].flat());
  if (named.length === 0) throw (tried[0] as PromiseRejectedResult).reason;

  const isLinkedTo = (trees: GuardedTree[], { repository }: GuardedTree) =>
    trees.some((tree) => tree.repository.commonDir === repository.commonDir);
  const linkedRoots = named.flatMap(({ repository }) => listWorkTrees(repository))
    .filter((linked) => hasTurn(new SessionStore(linked, options.agent, event.session)));
  const linked = fulfilled(await Promise.allSettled(linkedRoots.map(({ root }) => open(root))));
  if (kind === "prompt") {
    // The project stays guarded when the agent moves to another repository. If it moves to one of the project's
    // linked work trees, only that one is.
    const left = named.filter((tree) => hasTurn(tree.store) || !isLinkedTo(current, tree));
    return distinct([...left, ...current, ...linked]);
  }
  const prompted = distinct([...named, ...linked]).filter(({ store }) => hasTurn(store));
  if (prompted.length === 0) return current.length > 0 ? distinct(current) : named;
  const made = await Promise.all(prompted.map((tree) => openMadeTrees(tree, event, { current, open })));
  // A work tree that the agent has moved to is named as not judged if it has no snapshot.
  return distinct([...prompted, ...made.flat(), ...current.filter((tree) => isLinkedTo(prompted, tree))]);
}

/** The work trees that the agent made during the tree's open turn. */
async function openMadeTrees(
  { store, repository }: GuardedTree,
  event: AgentEvent,
  { current, open }: { current: GuardedTree[]; open(directory: string): Promise<GuardedTree> },
): Promise<GuardedTree[]> {
  const state = store.read();
  const made: GuardedTree[] = [];
  for (const linked of state?.turn ? unguardedSince(repository, state.turn.start) : []) {
    const isCurrent = current.some((tree) => tree.repository.root === linked.root);
    const tree = (isCurrent || await isMadeByAgent(linked, event)) && await open(linked.root).catch(() => {});
    if (tree) made.push({ ...tree, firstState: await stateAtCreation(tree.repository, state!) });
  }
  return made;
}

function hasTurn(store: SessionStore): boolean {
  const state = store.read();
  return Boolean(state?.turn ?? state?.failure);
}

function fulfilled<T>(attempts: PromiseSettledResult<T>[]): T[] {
  return attempts.flatMap((attempt) => attempt.status === "fulfilled" ? [attempt.value] : []);
}

/** The first of each work tree. */
function distinct(trees: GuardedTree[]): GuardedTree[] {
  return Array.from(Map.groupBy(trees, ({ repository }) => repository.gitDir).values(), ([first]) => first!);
}

async function openTree(directory: string, session: string, options: GuardOptions): Promise<GuardedTree> {
  const cwd = await Deno.realPath(directory).catch(() => {
    throw new JevetError(`the agent's folder "${directory}" does not exist`);
  });
  const { root, ...rest } = await openRepository(new Git({ cwd, mayFetch: options.mayFetch }));
  if (!root) throw new JevetError(`"${cwd}" is in no work tree: start the agent in one`);
  // The agent may delete the folder that it started in.
  const repository = { ...rest, root, git: rest.git.with({ cwd: root }) };
  return { ...options, repository, store: new SessionStore(repository, options.agent, session) };
}
