import type { Change, FileChange } from "../change/change.ts";
import { isCode, isDocs, isGenerated, isLockfile, isTest } from "../change/kinds.ts";
import { whyWithheld } from "../change/sendable.ts";
import type { Ask, Evidence } from "../checks/check.ts";
import type { Profile } from "../model/profiles.ts";
import type { Question } from "../model/protocol.ts";
import { MOST_IN_FLIGHT } from "../model/throttle.ts";
import { estimateQuestion, estimateRequest } from "../model/tokens.ts";
import { grouped } from "../words.ts";
import { BUDGET } from "./budget.ts";
import type { Outgoing } from "./outgoing.ts";
import { batches, pack, type Part, tokensOf } from "./pieces.ts";

/** A question as it goes out. */
export interface Posed {
  ask: Ask;
  /** Its id on the wire: the ask's own, unless another in the same request has it. */
  id: string;
  question: Question;
  tokens: number;
}

/** One request to be. */
export interface Call {
  /** The state, less its diff. */
  fields: Record<string, unknown>;
  part: Part;
  posed: Posed[];
}

export interface Plan {
  calls: Call[];
  /** Why a question will not see all of its evidence. */
  gaps: Map<Ask, string>;
}

/** Turns questions into requests: grouped by evidence, cut into parts, and kept within the run's budget. */
export function planCalls(asks: readonly Ask[], outgoing: Outgoing, profile: Profile): Plan {
  const plan: Plan = { calls: [], gaps: new Map() };
  const keys = new Map(
    new Set(asks.map((ask) => ask.evidence)).values().map((evidence) => [evidence, keyOf(evidence)]),
  );
  const groups = [...Map.groupBy(asks, (ask) => keys.get(ask.evidence)).values()];
  // Small groups go first, so that what they leave of their share passes to the large ones.
  groups.sort((a, b) => lengthOf(a[0]!.evidence.shown) - lengthOf(b[0]!.evidence.shown));
  let left = BUDGET.run;
  const partTokens = partSizeFor(groups.reduce((sum, [ask]) => sum + lengthOf(ask!.evidence.shown), 0));
  groups.forEach((group, index) => {
    const share = Math.min(left, Math.max(left / (groups.length - index), BUDGET.stateAndQuestions));
    left -= planGroup(group, { plan, outgoing, profile, share, partTokens });
  });
  return plan;
}

/** A cautious rate, for sizing parts before anything is counted. */
const CHARACTERS_PER_TOKEN = 1.6;

/** Parts grow until all of the run's requests can be in flight at once. */
function partSizeFor(characters: number): number {
  const evenShare = characters / CHARACTERS_PER_TOKEN / MOST_IN_FLIGHT;
  return Math.min(Math.max(evenShare, BUDGET.smallPart), BUDGET.largePart);
}

/** A rule's context files go only with the questions that name the same ones. */
function keyOf({ listed, shown, prose, facts }: Evidence): string {
  const paths = [listed, shown].map((files) => files.map((file) => file.path));
  return JSON.stringify([paths, prose, Object.keys(facts?.context_files ?? {})]);
}

function lengthOf(change: Change): number {
  return change.reduce((sum, file) => file.hunks.reduce((inner, hunk) => inner + hunk.body.length, sum), 0);
}

const TOO_LARGE = "the change is too large to evaluate in one request; split it";
const OVER_BUDGET = `the run's budget of ${grouped(BUDGET.run)} tokens was used up`;

/** Adds the calls for questions that share their evidence, and gives what they will cost. */
function planGroup(
  asks: Ask[],
  { plan, outgoing, profile, share, partTokens }: {
    plan: Plan;
    outgoing: Outgoing;
    profile: Profile;
    share: number;
    partTokens: number;
  },
): number {
  const { listed, shown, prose } = asks[0]!.evidence;
  const miss = (which: readonly { ask: Ask }[], why: string) =>
    which.forEach(({ ask }) => plan.gaps.set(ask, why));
  /** Gives up on the questions that are too much, and goes on with the others. */
  const drop = (isTooMuch: (item: Posed) => boolean, why: string) => {
    miss(posed.filter(isTooMuch), why);
    posed = posed.filter((item) => !isTooMuch(item));
  };

  let posed = pose(asks, outgoing);
  const said = prose && outgoing.prose(prose);
  if (said?.cut) miss(posed, "the description is too long, so only its start was judged");
  const facts = outgoing.value(Object.assign({}, ...asks.map((ask) => ask.evidence.facts)));
  const fields = { ...said?.fields, ...facts, ...outgoing.table(listed) };
  const fixed = estimateRequest({ state: fields, questions: {} });
  const mostForQuestion = Math.min(BUDGET.question, BUDGET.stateAndQuestion - fixed - BUDGET.leastRoom);
  drop(
    ({ tokens }) => tokens > mostForQuestion,
    "the question and its context do not fit a request; shorten them",
  );
  drop(
    ({ question }) => question.type !== "noul" && Object.keys(question.criteria).length > profile.mostOptions,
    `the question has more options than the ${profile.mostOptions} that this server takes`,
  );

  // Checks leave withheld files out themselves; this makes sure of it.
  const files = shown.filter((file) => !whyWithheld(file)).sort((a, b) => rank(a) - rank(b));
  const pieces = () => files.values().map((file) => outgoing.piece(file));
  const longest = () => Math.max(0, ...posed.map(({ tokens }) => tokens));
  let parts: Iterable<Part> | undefined;
  if (posed.some(({ ask }) => ask.reach === "whole")) {
    let room = BUDGET.whole - fixed - longest();
    if (pieces().every((piece) => (room -= piece.tokens) >= 0)) parts = [[...pieces()]];
    else drop(({ ask }) => ask.reach === "whole", TOO_LARGE);
  }
  const room = Math.min(
    partTokens,
    BUDGET.stateAndQuestion - fixed - longest(),
    roomInWindow(posed, fixed, profile),
  );
  parts ??= files.length > 0 ? pack(pieces(), room) : [[]];

  let spent = 0;
  for (const part of parts) {
    if (posed.length === 0) break;
    const state = fixed + tokensOf(part);
    const sets = questionSets(posed, state, profile);
    const cost = questionTokens(posed) + state * (profile.repeatsState ? posed : sets).length;
    if (spent + cost > share) {
      miss(posed, OVER_BUDGET);
      break;
    }
    spent += cost;
    plan.calls.push(...sets.map((set) => ({ fields, part, posed: set })));
    posed = posed.filter(({ ask }) => ask.reach === "parts");
  }
  return spent;
}

export function questionTokens(posed: readonly Posed[]): number {
  return posed.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** What the server's window leaves for the diff. The questions take up to half of it. */
function roomInWindow(posed: readonly Posed[], fixed: number, { window }: Profile): number {
  return Math.max(BUDGET.leastRoom, window - fixed - Math.min(questionTokens(posed), window / 2));
}

/** The questions of each request for one state. */
function questionSets(posed: readonly Posed[], state: number, { window, mostQuestions }: Profile): Posed[][] {
  const room = Math.min(BUDGET.stateAndQuestions - state, Math.max(window - state, window / 2));
  const bySize = [...batches(posed, room, ({ tokens }) => tokens)];
  return bySize.flatMap((set) => [...batches(set, mostQuestions, () => 1)]);
}

function pose(asks: readonly Ask[], outgoing: Outgoing): Posed[] {
  const taken = new Set<string>();
  return asks.map((ask) => {
    let id = ask.id;
    while (taken.has(id)) id += "_";
    taken.add(id);
    const question = outgoing.value(ask.question);
    return { ask, id, question, tokens: estimateQuestion(question) };
  });
}

/** The order in which files use up the budget: source first. */
function rank(file: FileChange): number {
  if (isLockfile(file.path) || isGenerated(file)) return 4;
  if (isCode(file.path)) return isTest(file.path) ? 1 : 0;
  return isDocs(file.path) ? 3 : 2;
}
