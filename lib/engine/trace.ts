import { linesOf } from "../change/change.ts";
import type { Location } from "../checks/result.ts";
import { JEV_PROFILE } from "../model/profiles.ts";
import { type Answer, JevError, type Question } from "../model/protocol.ts";
import type { Meter } from "./meter.ts";
import { type Part, renderHunk, renderPart } from "./pieces.ts";
import type { Call, Posed } from "./plan.ts";

/** An answer that flags a part of the diff. */
export interface Flag {
  posed: Posed;
  answer: Answer;
}

interface Place {
  location: Location;
  text: string;
}

const MOST_FILES_NAMED = 10;
/** A place with this much of the probability is named beside the chosen one. */
const LIKELY = 0.25;

/**
 * Finds where each flag lies, with one more request unless the part has a single hunk or no meter is given.
 * Hunks are offered by name, since Jev is unreliable on items addressed by position.
 */
export async function trace(call: Call, flags: readonly Flag[], meter?: Meter): Promise<Location[][]> {
  // One of a choice's options is "none".
  const mostPlaces = (meter?.profile ?? JEV_PROFILE).mostOptions - 1;
  const places = placesOf(call.part, mostPlaces);
  const files = [...new Set(call.part.map(({ file }) => file.path))].map((path) => ({ path, line: null }));
  const wholeFiles = files.length <= MOST_FILES_NAMED ? files : [];
  const untraced = places.size === 1 ? Array.from(places.values(), ({ location }) => location) : wholeFiles;
  if (!meter || places.size < 2 || places.size > mostPlaces) return flags.map(() => untraced);

  const labels = [...places.keys()];
  const hunks = Object.fromEntries(places.entries().map(([name, place]) => [name, place.text]));
  const questions = flags.map((flag) => [`${flag.posed.id}_where`, whereQuestion(flag, labels)]);
  const answers = await meter.send({
    state: { ...call.fields, hunks },
    questions: Object.fromEntries(questions),
  });
  return flags.map(({ posed }) => {
    const answer = answers instanceof JevError ? undefined : answers.get(`${posed.id}_where`);
    if (answer?.type !== "choice" || !places.has(answer.choice)) return untraced;
    const likely = labels.filter((label) =>
      label === answer.choice || (answer.probabilities?.[label] ?? 0) >= LIKELY
    );
    return likely.map((label) => places.get(label)!.location);
  });
}

/** Each hunk by `path:line`; each file by its path where the hunks are too many. */
function placesOf(part: Part, mostPlaces: number): Map<string, Place> {
  const byHunk = part.reduce((sum, piece) => sum + Math.max(1, piece.hunks.length), 0) <= mostPlaces;
  const places = new Map<string, Place>();
  const add = (location: Location, text: string) => {
    const name = `${location.path}:${location.line ?? "file"}`;
    places.set(name, { location, text: (places.get(name)?.text ?? "") + text });
  };
  for (const piece of part) {
    const { path, status } = piece.file;
    if (!byHunk || piece.hunks.length === 0 || status === "deleted") {
      add({ path, line: null }, renderPart([piece]));
      continue;
    }
    for (const hunk of piece.hunks) {
      const line = linesOf(hunk).find(({ sign }) => sign !== " ")?.number ?? hunk.newStart;
      add({ path, line }, renderHunk(hunk));
    }
  }
  return places;
}

function whereQuestion({ posed: { question }, answer }: Flag, labels: readonly string[]): Question {
  return {
    type: "choice",
    instructions: {
      task:
        "`hunks` holds the diff. Which of its entries is the main reason for this answer to this question?",
      question: question.instructions,
      criteria: question.criteria,
      answer: inWords(answer),
    },
    criteria: { ...Object.fromEntries(labels.map((label) => [label, null])), none: "No single entry." },
  };
}

function inWords(answer: Answer): string {
  if (answer.type === "noul") return "true";
  return answer.type === "choice" ? answer.choice : `level ${Math.round(answer.score)}`;
}
