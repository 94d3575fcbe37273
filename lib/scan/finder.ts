import type { FileChange } from "../change/change.ts";
import { findSecrets } from "../checks/commit/secret.ts";
import type { Finding } from "../checks/result.ts";
import { LIMITS } from "../limits.ts";
import type { Bytes } from "../read.ts";
import { copyOf } from "../run/reports.ts";
import { isKeyStore } from "../secrets/key_stores.ts";
import type { Scanner } from "../secrets/scanner.ts";
import { hasStructure, needsWholeFile } from "../secrets/structure/file_structure.ts";
import { textInBinary } from "./binary.ts";
import { newStretches } from "./new_text.ts";
import { piecesOf } from "./pieces.ts";
import { addedHunk, decode, fileWith } from "../change/text_file.ts";

/** The report applies the policy's list and the baseline, so that it can count what they allow. */
const NONE_ALLOWED = new Set<string>();

/** Puts texts to the commit hook's check for credentials, each as if it were being committed. */
export class Finder {
  /** Most texts hold nothing, and this one tells so without the work of making hunks. */
  readonly #screen: Scanner;

  /** A scanner keeps what it has learnt, so each text that may hold something gets a new one. */
  constructor(readonly newScanner: () => Scanner) {
    this.#screen = newScanner();
  }

  /** A quick way to pass an image or the like. A team's pattern could match what this does not look at. */
  isCleanBinary(path: string, bytes: Uint8Array): boolean {
    const text = this.#screen.hasTeamPatterns ? undefined : textInBinary(bytes);
    return text !== undefined && this.inText(path, text).length === 0;
  }

  async inBytes(path: string, bytes: Uint8Array): Promise<Finding[]> {
    if (bytes.length >= LIMITS.wholeFileBytes) return await this.inStream(path, [bytes]);
    return this.isCleanBinary(path, bytes) ? [] : this.inText(path, decode(bytes));
  }

  inText(path: string, text: string, startLine = 1): Finding[] {
    if (!hasStructure(path) && !isKeyStore(path) && !this.#screen.isAnyIn([path, text])) return [];
    return this.#find(fileWith(path, "added", [addedHunk(text, startLine)]));
  }

  inMessage(message: string, { isTag = false } = {}): Finding[] {
    return this.#screen.isAnyIn([message]) ? this.#find(undefined, { message, isTag }) : [];
  }

  /** For content of any length. */
  async inStream(path: string, chunks: Bytes, pieceBytes?: number): Promise<Finding[]> {
    const found = new Map<string, Finding>();
    for await (const { text, startLine, firstLine, lastLine } of piecesOf(chunks, pieceBytes)) {
      for (const finding of this.inText(path, text, startLine)) {
        const line = finding.location?.line;
        if (line && (line < firstLine || line > lastLine)) continue;
        found.getOrInsert(`${line} ${finding.fingerprint}`, finding);
      }
    }
    return [...found.values()];
  }

  /** Whether there is a finding at or near what changed since an earlier version of the file. */
  hasNews(path: string, old: Uint8Array, bytes: Uint8Array): boolean {
    const stretches = newStretches(old, bytes);
    const texts = stretches.map(({ start, end }) => decode(bytes.subarray(start, end)));
    if (!hasStructure(path) && !this.#screen.isAnyIn(texts)) return false;
    // Only the first line's number has a meaning here.
    const hunks = texts.map((text, index) => addedHunk(text, stretches[index]!.start + 1));
    const file = fileWith(path, "modified", hunks);
    const scanner = this.newScanner();
    if (needsWholeFile(file)) scanner.learnWholeFile(file, [decode(bytes)]);
    return this.#find(file, { scanner }).length > 0;
  }

  #find(
    file: FileChange | undefined,
    { message = "", isTag = false, scanner = this.newScanner() } = {},
  ): Finding[] {
    const findings = findSecrets(file ? [file] : [], message, {
      scanner,
      allowed: NONE_ALLOWED,
      honourMarks: true,
      isTag,
    });
    if (findings.length === 0) return [];
    const path = scanner.maskCredentials(file?.path ?? "");
    return copyOf(
      findings.map((each) => ({ ...each, location: each.location && { ...each.location, path } })),
    );
  }
}
