import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import type { GateVerdict } from "../../checks/gate/gate.ts";

const RECORD = /^<!-- jevet-gate ([\da-f]+) ([\da-f]{64}) -->$/;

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

  /** Undefined where nothing was decided, since the next run should try again. */
  write(verdict: GateVerdict): string | undefined {
    if (verdict.undecided !== undefined) return undefined;
    const payload = new TextEncoder().encode(JSON.stringify(verdict)).toHex();
    return `<!-- jevet-gate ${payload} ${this.#sign(payload)} -->`;
  }

  /** The verdict recorded on the same grounds. Where runs side by side disagreed, a refusal stands. */
  findIn(texts: readonly string[]): GateVerdict | undefined {
    const verdicts = texts.flatMap((text): GateVerdict[] => {
      const [, payload, signature] = RECORD.exec(text) ?? [];
      if (!payload || signature !== this.#sign(payload)) return [];
      return [JSON.parse(new TextDecoder().decode(Uint8Array.fromHex(payload)))];
    });
    return verdicts.find((verdict) => !verdict.ai_approval_allowed) ?? verdicts[0];
  }

  #sign(payload: string): string {
    const encoder = new TextEncoder();
    return hmac(sha256, encoder.encode(this.#key), encoder.encode(this.#grounds + payload)).toHex();
  }
}
