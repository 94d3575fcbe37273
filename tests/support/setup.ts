import { exists, namesIn } from "../../lib/store.ts";
import { PART_FILES } from "../../scripts/build/parts.ts";
import assert from "assert";
import { dirname } from "node:path";
import { credential } from "./credentials.ts";
import type { Repo, RunOptions } from "./repo.ts";

export const BASE = { "a.js": "export const a = 1;\n" };
export const LEAK = { "config.js": `export const id = "${credential("aws_access_key")}";\n` };

export const read = (path: string) => Deno.readTextFileSync(path);

export function script(path: string, text: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text, { mode: 0o755 });
}

/** Runs `jevet init`, which must succeed. */
export async function init(repo: Repo, ...flags: string[]) {
  const run = await repo.jevet(["init", ...flags]);
  assert.equal(run.code, 0, run.output);
  return run;
}

/** A real commit of a harmless change, which must succeed. */
export async function commitClean(repo: Repo) {
  repo.write({ "a.js": `${read(`${repo.dir}/a.js`)}count += 1;\n` });
  const run = await repo.run(["git", "commit", "-q", "-m", "Count one more", "a.js"]);
  assert.equal(run.code, 0, run.output);
  return run;
}

/** Tries a real commit of a credential, then takes the file away. */
export async function commitLeak(repo: Repo) {
  repo.write(LEAK).git("add", "config.js");
  const run = await repo.run(["git", "commit", "-q", "-m", "Add the id"]);
  repo.git("rm", "-qf", "config.js");
  return run;
}

/** Each folder, link and file of the work tree and among git's hooks, with its mode and text. */
export function contents({ dir }: Repo, folder = ""): Record<string, string> {
  const entries = [...Deno.readDirSync(`${dir}/${folder}`)].filter(({ name }) =>
    folder !== ".git/" || name.startsWith("hooks")
  );
  return Object.assign(
    {},
    ...entries.sort((a, b) => a.name < b.name ? -1 : 1).map(({ name, isDirectory, isSymlink }) => {
      const [key, path] = [folder + name, `${dir}/${folder}${name}`];
      if (isDirectory) return { [key]: "", ...contents({ dir } as Repo, `${key}/`) };
      return { [key]: isSymlink ? Deno.readLinkSync(path) : `${Deno.statSync(path).mode} ${read(path)}` };
    }),
  );
}

const ROOT = `${import.meta.dirname}/../..`;

/** Lays the package out as npm does, beside the repository, and gives its command. `program` replaces the CLI. */
export function npmCommand(repo: Repo, program = read(`${ROOT}/dist/jevet.js`)): string[] {
  script(`${repo.scratch}/package/bin/jevet.cjs`, read(`${ROOT}/bin/jevet.cjs`));
  repo.write({
    ...builtParts("../package/dist"),
    "../package/package.json": read(`${ROOT}/package.json`),
    "../package/dist/jevet.js": program,
    "../package/node_modules/deno/install_api.cjs": `exports.runInstall = () => ${
      JSON.stringify(Deno.execPath())
    };`,
  });
  return ["node", `${repo.scratch}/package/bin/jevet.cjs`];
}

/** Gives the repository an empty remote, and a function that pushes `main` to it. */
export function withRemote(repo: Repo) {
  repo.git("init", "-q", "--bare", `${repo.scratch}/remote.git`);
  repo.git("remote", "add", "origin", `${repo.scratch}/remote.git`);
  return (options?: RunOptions) => repo.run(["git", "push", "-q", "origin", "main"], options);
}

/** Test options for a test that needs symbolic links, file modes, or a script that runs as a program. */
export const UNIX = { ignore: Deno.build.os === "windows" };

/** Takes a jevet that is installed on this machine off the repository's PATH, and leaves its neighbours there. */
export function withoutInstalledJevet(repo: Repo): Repo {
  repo.env.PATH = repo.env.PATH!.split(":").map((folder) => {
    if (UNIX.ignore || !exists(`${folder}/jevet`)) return folder;
    const twin = Deno.makeTempDirSync({ dir: repo.scratch });
    for (const name of namesIn(folder)) {
      if (name !== "jevet") Deno.symlinkSync(`${folder}/${name}`, `${twin}/${name}`);
    }
    return twin;
  }).join(":");
  return repo;
}

/** Copies of the files that the built CLI loads from beside itself, by their paths in another folder. */
export function builtParts(folder: string): Record<string, string> {
  return Object.fromEntries(PART_FILES.map((file) => [`${folder}/${file}`, read(`${ROOT}/dist/${file}`)]));
}
