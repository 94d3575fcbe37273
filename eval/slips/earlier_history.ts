import { type Change, changedLines } from "../../lib/change/change.ts";
import { LOG, readCommits } from "../../lib/git/history.ts";
import { filesAt, listFiles, type Repository } from "../../lib/git/repository.ts";
import { CHANGE_BOUND, type Git } from "../../lib/git/runner.ts";

/** The commit that wrote a line, and the file's name in that commit. */
export interface Origin {
  commit: string;
  path: string;
  text: string;
}

/** Removing a line that is older than this counts as tidying, and not as repairing a slip. */
const LONGEST_SLIP_S = 90 * 24 * 3600;

/** The history that led up to one repair, as far back as a slip may lie. */
export class EarlierHistory {
  readonly #repository: Repository;
  readonly #git: Git;
  readonly #tip: string;
  readonly #walk: string[];

  constructor(repository: Repository, start: { tip: string; time: number; firstParent?: boolean }) {
    this.#repository = repository;
    this.#git = repository.git.with({ cwd: repository.root });
    this.#tip = start.tip;
    const since = new Date(1000 * Math.max(0, start.time - LONGEST_SLIP_S)).toISOString();
    this.#walk = [`--since=${since}`, ...start.firstParent ? ["--first-parent"] : []];
  }

  /** Who wrote these lines of a file. Lines that are too old are left out. */
  async blame(path: string, lineNumbers: readonly number[]): Promise<Origin[]> {
    if (lineNumbers.length === 0) return [];
    const ranges = lineNumbers.map((number) => `-L${number},${number}`);
    const options = ["--line-porcelain", "--root", "-w", "--no-textconv", "--no-ignore-revs-file"];
    const git = this.#git.with({ settings: ["core.quotePath=false"] });
    const output = await git.run(["blame", ...options, ...ranges, ...this.#walk, this.#tip, "--", path]);
    const entries = output.matchAll(
      /(\w{40,}) \d[^]*?\n(boundary\n)?(?:previous [^\n]*\n)?filename ([^\n]*)\n\t([^\n]*)\n/g,
    );
    return entries.filter(([, , boundary]) => !boundary)
      .map(([, commit = "", , path = "", text = ""]) => ({ commit, path, text })).toArray();
  }

  /** The commits that changed any of the files, newest first. */
  async commitsChanging(paths: readonly string[], options: readonly string[] = []): Promise<string[]> {
    const log = [...LOG, "--format=%H", "--no-patch", ...this.#walk, ...options];
    return (await this.#git.run([...log, this.#tip, "--", ...paths])).match(/\w+/g) ?? [];
  }

  /** The lines of text files that hold the word. */
  async linesMentioning(word: string): Promise<{ path: string; number: number; text: string }[]> {
    const options = ["-znIFw", "--no-color", "--no-column", "--no-recurse-submodules"];
    const output = await this.#git.query(["grep", ...options, "-e", word, this.#tip, "--"]) ?? "";
    return output.matchAll(/\w+:([^\0]+)\0(\d+)\0([^\n]*)/g)
      .map(([, path = "", number, text = ""]) => ({ path, number: Number(number), text })).toArray();
  }

  /** What a commit changed; nothing, where that cannot be read. */
  async changeOf(commit: string): Promise<Change> {
    const firstParent = this.#walk.includes("--first-parent");
    const commits = readCommits(this.#repository, ["--no-walk", commit], { firstParent });
    return (await Array.fromAsync(commits))[0]?.change ?? [];
  }

  async textAt(commit: string, path: string): Promise<string> {
    return await filesAt(this.#git, commit)(path, CHANGE_BOUND) ?? "";
  }

  async pathsAt(commit: string): Promise<string[]> {
    return (await listFiles(this.#repository, commit)).map(({ path }) => path);
  }

  /** Whether the commit brought the line in, and did not only move or reformat it. */
  async introduced({ commit, path, text }: Origin): Promise<boolean> {
    const change = await this.changeOf(commit);
    const words = withoutPunctuation(text);
    const copies = (sign: "+" | "-") =>
      change.flatMap((file) => changedLines(file, sign)).filter((line) =>
        withoutPunctuation(line.text) === words
      )
        .length;
    return change.some((file) => file.path === path) && copies("+") > copies("-");
  }
}

/** A line without its spacing and punctuation. */
export function withoutPunctuation(text: string): string {
  return text.replace(/[\s"'`,;:()[\]{}\\]+/g, "");
}
