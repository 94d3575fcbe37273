import { fileURLToPath } from "node:url";
import { dirname } from "node:path";
import { V8_FLAGS } from "../../lib/setup/v8_flags.ts";

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BUNDLE = inProject("dist/jevet.js");

/** The built executable, which may download nothing; `deno task test` builds it first. */
export const JEVET = [Deno.execPath(), "run", "-A", "--no-config", "--no-lock", "--no-npm", V8_FLAGS, BUNDLE];

/** The same, with the packages that `login` loads. They are in Deno's cache, since the project depends on them. */
export const JEVET_WITH_PACKAGES = [
  ...[Deno.execPath(), "run", "-A", "--cached-only", "--frozen", "--config", inProject("deno.json")],
  V8_FLAGS,
  BUNDLE,
];

const DENO_DIR = JSON.parse(
  new TextDecoder().decode(
    new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout,
  ),
).denoDir;

export interface Run {
  code: number;
  stdout: string;
  stderr: string;
  /** Both streams. */
  output: string;
  // deno-lint-ignore no-explicit-any
  json: any;
}

export interface RunOptions {
  env?: Record<string, string>;
  cwd?: string;
  stdin?: string;
}

/** A real git repository in a scratch folder, with a home of its own and no key in its environment. */
export class Repo {
  readonly scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "jevet-test-" })).replaceAll("\\", "/");
  readonly dir = `${this.scratch}/repo`;
  env: Record<string, string> = {
    PATH: Deno.env.get("PATH")!,
    ...Object.fromEntries(
      Object.entries(Deno.env.toObject()).filter(([name]) => /^(?:SYSTEMROOT|PATHEXT|TE?MP)$/i.test(name)),
    ),
    HOME: this.scratch,
    DENO_DIR,
    DENO_NO_UPDATE_CHECK: "1",
    GIT_CONFIG_NOSYSTEM: "1",
    // On a busy machine, a stand-in can miss the hook's 8 seconds.
    JEVET_TIMEOUT: "90",
  };
  /** The command that `jevet` and `hook` run. */
  executable = JEVET;

  /** With `files`, they are the first commit. */
  constructor(files?: Record<string, string | Uint8Array>, initArgs: string[] = []) {
    Deno.mkdirSync(this.dir);
    Deno.writeTextFileSync(`${this.scratch}/.gitconfig`, "[user]\nname = Test\nemail = test@example.com\n");
    this.git("init", "-q", "-b", "main", ...initArgs);
    // Without /proc, a commit made in the same second as this one would also read as its amend.
    if (files) {
      this.stage(files).git(
        "commit",
        "-q",
        "--allow-empty",
        "--date=2020-01-01T00:00:00Z",
        "-m",
        "Start the project",
      );
    }
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.scratch, { recursive: true });
  }

  /** Sends every later request to this loopback server. */
  useServer({ url }: { url: string }): this {
    this.env.TYPESAFE_BASE_URL = url;
    return this;
  }

  /** Writes files; null deletes one. */
  write(files: Record<string, string | Uint8Array | null>): this {
    for (const [path, content] of Object.entries(files)) {
      const target = `${this.dir}/${path}`;
      if (content === null) Deno.removeSync(target);
      else {
        Deno.mkdirSync(dirname(target), { recursive: true });
        Deno.writeFileSync(target, typeof content === "string" ? new TextEncoder().encode(content) : content);
      }
    }
    return this;
  }

  stage(files: Record<string, string | Uint8Array | null>): this {
    this.write(files).git("add", "-A");
    return this;
  }

  /** Commits without running hooks, and gives the commit's id. */
  commit(message: string, files: Record<string, string | Uint8Array | null> = {}): string {
    this.stage(files).git("commit", "-q", "--no-verify", "--allow-empty", "-m", message);
    return this.git("rev-parse", "HEAD");
  }

  /** Runs git for set-up. It blocks, so it must not start a hook that needs the test's server. */
  git(...args: string[]): string {
    const { success, stdout, stderr } = new Deno.Command("git", {
      args,
      cwd: this.dir,
      env: this.env,
      clearEnv: true,
    }).outputSync();
    if (!success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stdout).trim();
  }

  /** Installs `jevet commit` as the commit-msg hook. */
  installHook(...flags: string[]): this {
    const command = [...JEVET, "commit", ...flags].map((word) => `'${word}'`).join(" ");
    Deno.mkdirSync(`${this.dir}/.git/hooks`, { recursive: true });
    Deno.writeTextFileSync(`${this.dir}/.git/hooks/commit-msg`, `#!/bin/sh\nexec ${command} "$1"\n`, {
      mode: 0o755,
    });
    return this;
  }

  spawn([program, ...args]: string[], { env, cwd = this.dir, stdin }: RunOptions = {}): Deno.ChildProcess {
    const streams = {
      stdin: stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    } as const;
    const child = new Deno.Command(program!, {
      args,
      cwd,
      env: { ...this.env, ...env },
      clearEnv: true,
      ...streams,
    }).spawn();
    if (stdin !== undefined) new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
    return child;
  }

  run(command: string[], options?: RunOptions): Promise<Run> {
    return finished(this.spawn(command, options));
  }

  jevet(args: string[], options?: RunOptions): Promise<Run> {
    return this.run([...this.executable, ...args], options);
  }

  /** Runs `jevet commit` on what is staged, as a hook manager would. */
  hook(message: string, flags: string[] = [], options?: RunOptions): Promise<Run> {
    Deno.writeTextFileSync(`${this.scratch}/MSG`, message);
    return this.jevet(["commit", ...flags, `${this.scratch}/MSG`], options);
  }
}

export async function finished(child: Deno.ChildProcess): Promise<Run> {
  const result = await child.output();
  const [stdout, stderr] = [result.stdout, result.stderr].map((bytes) => new TextDecoder().decode(bytes)) as [
    string,
    string,
  ];
  const output = stdout + stderr;
  return {
    code: result.code,
    stdout,
    stderr,
    output,
    // Under git, a hook's standard output arrives on standard error.
    get json() {
      return JSON.parse(
        /^[{[]/.test(stdout) && !/^\[\w/.test(stdout) ? stdout : /^\{.*/m.exec(output)?.[0] ?? output,
      );
    },
  };
}

/** One entry of a JSON report. */
// deno-lint-ignore no-explicit-any
export function entry(report: { checks: any[] }, id: string, source = "local") {
  return report.checks.find((check) => check.id === id && check.source === source);
}

/** `count` distinct lines of ordinary code. */
export function codeLines(count: number, name = "v"): string {
  return Array.from(
    { length: count },
    (_, index) => `export const ${name}_${index} = price(${index}, "item");\n`,
  ).join("");
}
