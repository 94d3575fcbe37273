import type { GateVerdict } from "../checks/gate/gate.ts";
import { inert } from "./terminal.ts";
import { wrap } from "./wrap.ts";

/** Scripts search the output for the verdict, so a path or a revision must not be able to spell it. */
export function withoutVerdict(text: string): string {
  return text.replaceAll("ALLOW", "allow");
}

/** Jev's answer and the threshold, with as many decimals as it takes to tell them apart. */
function percentages({ confidence, threshold, proofs }: GateVerdict): [string, string] {
  const at = (value: number, digits: number) => `${(value * 100).toFixed(digits)}%`;
  if (confidence === null) return [proofs ? "proved" : "not asked", at(threshold, 1)];
  const isClear = (digits: number) =>
    confidence === threshold || at(confidence, digits) !== at(threshold, digits);
  const digits = [1, 2, 3, 4, 5].find(isClear) ?? 6;
  return [at(confidence, digits), at(threshold, digits)];
}

/** The proof for each file, or what stood in its way. */
export function proofLines({ proofs = [], unproved = [] }: GateVerdict): string[] {
  return [
    ...proofs.map(({ path, proof }) => `${path}: ${proof}`),
    ...unproved.map(({ path, reason }) => `no proof: ${path}: ${reason}`),
  ];
}

export function gateReasons(gate: GateVerdict): string[] {
  const { reasons = [], concerns = [], undecided } = gate;
  return [
    ...reasons.map((reason) => `veto: ${reason}`),
    ...concerns,
    ...undecided ? [undecided] : [],
    ...proofLines(gate),
  ];
}

/** The verdict in a few words, for reports that hold other things too. */
export function gateHeadline(gate: GateVerdict): string {
  if (gate.undecided) return "no decision, so a human must review";
  if (gate.proofs) return "AI approval is enough (proved, with no model)";
  const [answer, threshold] = percentages(gate);
  const figures = gate.confidence === null ? "" : ` (${answer}, threshold ${threshold})`;
  return `${gate.ai_approval_allowed ? "AI approval is enough" : "human review required"}${figures}`;
}

const MARGIN = "AI approval allowed: ".length;

/** The output of `jevet gate`. Its first two lines and its last are jevgate's. */
export function renderGate(gate: GateVerdict, width = Infinity): string {
  const [answer, threshold] = percentages(gate);
  return [
    `AI approval allowed: ${answer}`,
    `Threshold:           ${threshold}`,
    ...gateReasons(gate).flatMap((reason) => wrap(`- ${withoutVerdict(inert(reason))}`, width - MARGIN, "  "))
      .map((line, index) => (index === 0 ? "Why:" : "").padEnd(MARGIN) + line),
    "",
    gate.ai_approval_allowed ? "ALLOW" : "HUMAN REVIEW REQUIRED",
  ].join("\n");
}
