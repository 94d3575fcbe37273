import { LIMITS } from "../limits.ts";
import type { Git } from "./runner.ts";

export interface GitObject {
  id: string;
  type: string;
  size: number;
  /** Absent past the size limit. */
  bytes?: Uint8Array;
}

interface Request {
  name: string;
  /** Past this many bytes, the content is left out. */
  most: number;
  answer(object: GitObject | undefined): void;
}

/** Neighbouring commits share most of their folders, and read the same settings. */
const MOST_KEPT_BYTES = 4_000_000;
const LARGEST_KEPT_BYTES = 32_768;

/**
 * Reads any number of objects through one `git cat-file --batch`. The process starts at the first request, and again
 * after an object that it could not survive, such as one that a partial clone lacks.
 */
export class ObjectReader {
  readonly #recent = new Map<string, Promise<GitObject | undefined>>();
  #keptBytes = 0;
  #waiting: Request[] = [];
  #serving?: Promise<void>;
  #process?: BatchProcess;

  constructor(readonly git: Git) {}

  /** Undefined where git cannot read the object. */
  read(name: string, most: number = LIMITS.wholeFileBytes): Promise<GitObject | undefined> {
    const known = this.#recent.get(name);
    if (known && most === LIMITS.wholeFileBytes) return known;
    const { promise, resolve } = Promise.withResolvers<GitObject | undefined>();
    this.#recent.set(name, promise);
    this.#waiting.push({ name, most, answer: resolve });
    this.#serving ??= this.#serve();
    return promise;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#serving;
    await this.#stop();
  }

  /** All the requests that gather while git is answering go to it in one write. */
  async #serve(): Promise<void> {
    do {
      const requests = this.#waiting;
      this.#waiting = [];
      let answered = 0;
      try {
        this.#process ??= new BatchProcess(this.git.start(["cat-file", "--batch"]));
        this.#process.ask(requests.map(({ name }) => name));
        for (; answered < requests.length; answered++) {
          this.#answer(requests[answered]!, await this.#process.next(requests[answered]!.most));
        }
      } catch {
        this.#answer(requests[answered]!, undefined);
        this.#waiting = [...requests.slice(answered + 1), ...this.#waiting];
        await this.#stop();
      }
    } while (this.#waiting.length > 0);
    this.#serving = undefined;
  }

  #answer({ name, answer }: Request, object: GitObject | undefined): void {
    // What is missing now may be fetched later, and a name such as HEAD may move.
    if (!object || object.size > LARGEST_KEPT_BYTES || !/^[\da-f]{40}/.test(name)) this.#recent.delete(name);
    else if ((this.#keptBytes += object.size) > MOST_KEPT_BYTES) {
      this.#recent.clear();
      this.#keptBytes = 0;
    }
    answer(object);
  }

  async #stop(): Promise<void> {
    const process = this.#process;
    this.#process = undefined;
    await process?.stop();
  }
}

const LINE_FEED = 10;
const decoder = new TextDecoder();

class BatchProcess {
  readonly #child: Deno.ChildProcess;
  readonly #requests: WritableStreamDefaultWriter<Uint8Array>;
  readonly #answers: ReadableStreamDefaultReader<Uint8Array>;
  #unread: Uint8Array = new Uint8Array();

  constructor(child: Deno.ChildProcess) {
    this.#child = child;
    this.#requests = child.stdin.getWriter();
    this.#answers = child.stdout.getReader();
  }

  /** The write is not awaited, since git stops reading while its answers are unread. If git has ended, `next` fails. */
  ask(names: readonly string[]): void {
    this.#requests.write(new TextEncoder().encode(`${names.join("\n")}\n`)).catch(() => {});
  }

  /** Git answers `ID TYPE SIZE`, the content and a line feed; or `NAME missing`. */
  async next(most: number): Promise<GitObject | undefined> {
    let header = "";
    while (!header.endsWith("\n")) {
      if (this.#unread.length === 0) await this.#fill();
      header += decoder.decode(this.#take(this.#unread.indexOf(LINE_FEED) + 1 || Infinity));
    }
    const [, id, type, digits] = /^(\w+) (\w+) (\d+)\n/.exec(header) ?? [];
    if (!id || !type) return undefined;

    const size = Number(digits);
    const content = size <= most ? new Uint8Array(size + 1) : undefined;
    for (let done = 0; done <= size;) {
      if (this.#unread.length === 0) await this.#fill();
      const part = this.#take(size + 1 - done);
      content?.set(part, done);
      done += part.length;
    }
    return { id, type, size, bytes: content?.subarray(0, size) };
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.#requests.close(), this.#answers.cancel(), this.#child.status]);
  }

  async #fill(): Promise<void> {
    const { value } = await this.#answers.read();
    if (!value) throw new Error("git cat-file ended");
    this.#unread = value;
  }

  #take(most: number): Uint8Array {
    const part = this.#unread.subarray(0, most);
    this.#unread = this.#unread.subarray(part.length);
    return part;
  }
}
