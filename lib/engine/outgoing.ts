import type { Change, FileChange, Hunk } from "../change/change.ts";
import type { Description } from "../change/description.ts";
import { isLockfile } from "../change/kinds.ts";
import { estimateJson, estimateTokens } from "../model/tokens.ts";
import type { Scanner } from "../secrets/scanner.ts";
import { excerpt, stringsIn } from "../words.ts";
import { BUDGET } from "./budget.ts";
import { batches, type Piece, toPiece } from "./pieces.ts";

/** The keys or definitions that each hunk's first change lies in, outermost first and not yet masked. */
export type Enclosing = ReadonlyMap<Hunk, readonly string[]>;

const LONGEST_NAME = 60;

/** Everything in a request passes through here, and is masked before anything is cut. */
export class Outgoing {
  readonly #scanner: Scanner;
  readonly #pieces = new Map<FileChange, Piece>();
  readonly #enclosing?: Enclosing;

  constructor(scanner: Scanner, enclosing?: Enclosing) {
    this.#scanner = scanner;
    this.#enclosing = enclosing;
  }

  /** Learns the credentials in values that will go out, so that the order of masking does not matter. */
  learn(values: readonly unknown[]): void {
    this.#scanner.learn([...new Set(stringsIn(values))]);
  }

  /** A copy with every string masked, keys included. A lone surrogate would fail the whole request. */
  value<T>(value: T): T {
    if (typeof value === "string") return this.#scanner.mask(value).toWellFormed() as T;
    if (Array.isArray(value)) return value.map((item) => this.value(item)) as T;
    // What is frozen is jevet's own fixed wording.
    if (typeof value !== "object" || Object.isFrozen(value)) return value;
    return Object.fromEntries(
      Object.entries(value as object).map(([key, item]) => [this.value(key), this.value(item)]),
    ) as T;
  }

  /** Findings are placed by the paths that were sent, so a random name stays whole. */
  path(path: string): string {
    return this.#scanner.maskCredentials(path).toWellFormed();
  }

  piece(file: FileChange): Piece {
    return this.#pieces.getOrInsertComputed(file, () => {
      const hunks = file.hunks.map((hunk) => ({
        ...hunk,
        heading: this.#heading(hunk),
        body: this.#scanner.maskHunk(hunk),
      }));
      return toPiece({ ...file, path: this.path(file.path), oldPath: this.path(file.oldPath), hunks });
    });
  }

  #heading(hunk: Hunk): string {
    const names = this.#enclosing?.get(hunk);
    if (names) {
      return names.map((name) => excerpt(this.value(name), LONGEST_NAME).replace(/\s+/g, " ")).join(" > ");
    }
    // Git cuts its own heading short, so a credential in it might not be recognised. Only a function's name is kept.
    return this.value(/\b[A-Za-z_]{1,60}\(/.exec(hunk.heading.split(/["'`=]/)[0]!)?.[0].concat(")") ?? "");
  }

  /** The `files` table. Where it would crowd out the diff, the most changed files stay and the rest are counted. */
  table(change: Change): Record<string, unknown> {
    const rowOf = (file: FileChange) => ({
      path: this.path(file.path),
      status: file.status,
      ...file.oldPath !== file.path && { old_path: this.path(file.oldPath) },
      ...file.kind === "text" ? { additions: file.added, deletions: file.removed } : { [file.kind]: true },
      ...isLockfile(file.path) && { lockfile: true },
    });
    const bySize = change.toSorted((a, b) => b.added + b.removed - a.added - a.removed);
    const [largest] = batches(bySize, BUDGET.fileTable, (file) => estimateJson(rowOf(file)));
    const kept = new Set(largest);
    const files = change.filter((file) => kept.has(file)).map(rowOf);
    return kept.size < change.length ? { files, files_not_listed: change.length - kept.size } : { files };
  }

  /** The `title` and `body` fields, and whether they had to be shortened. */
  prose(description: Description): { fields: Description; cut: boolean } {
    const whole = this.value(description);
    const share = BUDGET.prose / estimateTokens(whole.title + whole.body);
    if (share >= 1) return { fields: whole, cut: false };
    const shorten = (text: string) => text.slice(0, Math.max(200, text.length * share)).toWellFormed();
    return { fields: { title: shorten(whole.title), body: shorten(whole.body) }, cut: true };
  }
}
