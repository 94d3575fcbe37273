import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import type { GateVerdict } from "../../checks/gate/gate.ts";

const RECORD = /^<!-- jevet-gate ([\da-f]+) ([\da-f]{64}) -->$/;
const ASKING = "asking";

/** Takes the place of a claim once a run has ended without a verdict, so that the next may ask. */
export const NO_RECORD = "<!-- jevet-gate none -->";

/**
 * A verdict hidden in a Check Run's `text`, which holds nothing else, so no path or title can spell one. Every
 * workflow shares one app, so the record is signed with the API key as well.
 */
export class GateRecord {
  readonly #grounds: string;
  readonly #key: string;

  /** `grounds` is all that the verdict depends on. */
  constructor(grounds: readonly unknown[], key = "") {
    this.#grounds = JSON.stringify(grounds);
    this.#key = key;
  }

  /** Says that Jev is being asked. If it is never replaced, an answer may have been given and lost. */
  claim(): string {
    return this.#seal(ASKING);
  }

  /** What was not decided is not kept, since the next run should try again. */
  write(verdict: GateVerdict): string {
    return verdict.undecided === undefined ? this.#seal(verdict) : NO_RECORD;
  }

  /** What was recorded on the same grounds. Among runs side by side, a refusal stands, and then an open claim. */
  findIn(texts: readonly string[]): GateVerdict | typeof ASKING | undefined {
    const found = texts.flatMap((text): (GateVerdict | typeof ASKING)[] => {
      const [, payload, signature] = RECORD.exec(text) ?? [];
      if (!payload || signature !== this.#sign(payload)) return [];
      return [JSON.parse(new TextDecoder().decode(Uint8Array.fromHex(payload)))];
    });
    const refusal = found.find((each) => each !== ASKING && !each.ai_approval_allowed);
    return refusal ?? (found.includes(ASKING) ? ASKING : found[0]);
  }

  #seal(value: GateVerdict | typeof ASKING): string {
    const payload = new TextEncoder().encode(JSON.stringify(value)).toHex();
    return `<!-- jevet-gate ${payload} ${this.#sign(payload)} -->`;
  }

  #sign(payload: string): string {
    const encoder = new TextEncoder();
    return hmac(sha256, encoder.encode(this.#key), encoder.encode(this.#grounds + payload)).toHex();
  }
}
