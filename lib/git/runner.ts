import { JevetError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { type Bound, readStream } from "../read.ts";
import { ignoringFailure } from "../store.ts";

// The user's configuration is still read, for `safe.directory`, `core.excludesFile` and the comment character.
// GIT_INDEX_FILE is how `commit -a` and `commit PATH` hand their index to a hook.
const INHERITED =
  /^(?:PATH|PATHEXT|HOME|XDG_CONFIG_HOME|TMPDIR|TE?MP|SUDO_UID|SYSTEMROOT|USERPROFILE|HOMEDRIVE|HOMEPATH|PROGRAMDATA|(?:LOCAL)?APPDATA|COMSPEC|SYSTEMDRIVE|WINDIR|DEVELOPER_DIR|GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|CEILING_DIRECTORIES|EXEC_PATH|CONFIG_\w+))$/i;

const FIXED_ENV = {
  LC_ALL: "C",
  GIT_TERMINAL_PROMPT: "0",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_LITERAL_PATHSPECS: "1",
  // Into a pipe, git would flush after every commit of a log.
  GIT_FLUSH: "0",
};

const LOCKDOWN = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.askPass=",
  "credential.helper=",
  "diff.suppressBlankEmpty=false",
];

export const CHANGE_BOUND: Bound = { what: "the change", limit: LIMITS.patchBytes };

/** Git ran and failed. */
export class GitError extends JevetError {
  constructor(command: string, readonly code: number, readonly stderr: string) {
    const lines = stderr.trim().split("\n");
    const cause = (lines.find((line) => line.startsWith("fatal: ")) ?? lines[0])?.replace(
      /^(?:fatal|error): /,
      "",
    );
    const cure = lines.find((line) => line.includes("safe.directory"))?.trim();
    super(
      stderr.includes("not a git repository")
        ? "not inside a Git repository: run jevet in one, or name one with -C DIR"
        : `git ${command} failed: ${cause || `exit code ${code}`}${
          cure ? `; to trust it, run: ${cure}` : ""
        }`,
    );
  }
}

export interface GitOptions {
  /** Where git runs; the current directory by default. */
  cwd?: string;
  env?: Readonly<Record<string, string>>;
  /** `name=value` pairs that override the configuration. */
  settings?: readonly string[];
}

/** The only way that jevet runs git: no shell, no key in the environment, and no program from the configuration. */
export class Git {
  readonly cwd: string;
  readonly #env: Record<string, string>;
  readonly #settings: readonly string[];

  constructor({ cwd = Deno.cwd(), env, settings = [] }: GitOptions = {}) {
    const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => INHERITED.test(name));
    this.cwd = cwd;
    this.#env = { ...Object.fromEntries(inherited), ...FIXED_ENV, ...env };
    this.#settings = settings;
  }

  /** The same runner with more variables or settings, or in another directory. */
  with({ cwd = this.cwd, env, settings = [] }: GitOptions): Git {
    return new Git({ cwd, env: { ...this.#env, ...env }, settings: [...this.#settings, ...settings] });
  }

  /** Git's output as it comes. Leaving the loop early stops git. */
  async *stream(args: readonly string[]): AsyncGenerator<Uint8Array> {
    const child = this.#spawn(args);
    const stderr = new Response(child.stderr).text();
    let finished = false;
    try {
      yield* fullChunks(child.stdout);
      finished = true;
    } finally {
      if (!finished) ignoringFailure(() => child.kill());
      await Promise.all([child.status, stderr]);
    }
    const { success, code } = await child.status;
    if (!success) throw new GitError(args[0] ?? "", code, await stderr);
  }

  /** Git's whole output. */
  run(args: readonly string[], bound = CHANGE_BOUND): Promise<string> {
    return readStream(this.stream(args), bound);
  }

  /** The output of a command that answers "no" with exit code 1, less its last line feed; undefined for "no". */
  async query(args: readonly string[]): Promise<string | undefined> {
    try {
      return (await this.run(args)).replace(/\n$/, "");
    } catch (error) {
      if (error instanceof GitError && error.code === 1) return undefined;
      throw error;
    }
  }

  #spawn(args: readonly string[]): Deno.ChildProcess {
    const settings = [...LOCKDOWN, ...this.#settings].flatMap((setting) => ["-c", setting]);
    try {
      return new Deno.Command("git", {
        args: ["--no-pager", ...settings, ...args],
        cwd: this.cwd,
        clearEnv: true,
        env: this.#env,
        stdin: "null",
        stdout: "piped",
        stderr: "piped",
      }).spawn();
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
      throw new JevetError("cannot run git: it is not on the PATH; install git 2.31 or later");
    }
  }
}

const CHUNK_BYTES = 65_536;

/** Git writes a few kilobytes at a time, and a plain read would keep a whole buffer alive for each. */
async function* fullChunks(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader({ mode: "byob" });
  try {
    while (true) {
      const { done, value } = await reader.read(new Uint8Array(CHUNK_BYTES), { min: CHUNK_BYTES });
      if (value?.length) yield value;
      if (done) return;
    }
  } finally {
    await reader.cancel();
  }
}
