import { sha256 } from "@noble/hashes/sha2.js";

/** For pure code, which cannot await `crypto.subtle`; node:crypto takes longer to load than the hook takes to run. */
export function sha256Hex(text: string): string {
  return sha256(new TextEncoder().encode(text)).toHex();
}
