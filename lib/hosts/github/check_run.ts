import type { Remark } from "../../report/remarks.ts";
import { inert } from "../../report/terminal.ts";
import { excerpt } from "../../words.ts";
import type { GitHub } from "./api.ts";
import type { StepResult } from "./conclusion.ts";

export const CHECK_SUMMARY_BYTES = 65_535;
/** Twenty requests, which is well within GitHub's limit on writes. */
export const MOST_ANNOTATIONS = 1000;
const ANNOTATIONS_A_REQUEST = 50;
const TITLE_LENGTH = 255;
const MESSAGE_LENGTH = 4000;

const UPDATE = "PATCH /repos/{owner}/{repo}/check-runs/{id}";

interface CheckRunJson {
  id: number;
  app?: { id: number; slug?: string } | null;
  output?: { text?: string | null } | null;
}

/** A Check Run that has started. Starting it first shows which app the token belongs to. */
export class CheckRun {
  /** Kept for later runs to read. It goes with every update, however the run ends. */
  text?: string;

  private constructor(
    readonly github: GitHub,
    readonly sha: string,
    readonly id: number,
    readonly app: CheckRunJson["app"],
  ) {}

  static async start(github: GitHub, name: string, sha: string): Promise<CheckRun> {
    const fields = { name, head_sha: sha, status: "in_progress" };
    const { id, app } = await github.send<CheckRunJson>("POST /repos/{owner}/{repo}/check-runs", fields);
    return new CheckRun(github, sha, id, app);
  }

  /** The `text` of each Check Run of this commit, except those known to be another app's. */
  async earlierTexts(): Promise<string[]> {
    const texts: string[] = [];
    const own = this.app?.id;
    const pages = this.github.pages<{ check_runs: CheckRunJson[] }>(
      "GET /repos/{owner}/{repo}/commits/{sha}/check-runs",
      { sha: this.sha, filter: "all", ...own && { app_id: own } },
    );
    for await (const { check_runs } of pages) {
      const ours = check_runs.filter(({ app }) => !own || !app || app.id === own);
      texts.push(...ours.flatMap(({ output }) => output?.text || []));
    }
    return texts;
  }

  /** Shows a text to other runs until the next update. */
  async announce(text: string): Promise<void> {
    await this.github.send(UPDATE, { id: this.id, output: { title: "judging", summary: "Judging.", text } });
  }

  /** Sends the verdict before the annotations, so that it stands if GitHub refuses one. Each remark needs a location. */
  async finish(
    conclusion: StepResult["conclusion"],
    written: { title: string; summary: string },
    remarks: readonly Remark[] = [],
  ): Promise<void> {
    const output = { ...written, title: excerpt(inert(written.title), TITLE_LENGTH), text: this.text };
    await this.github.send(UPDATE, { id: this.id, status: "completed", conclusion, output });
    const all = remarks.slice(0, MOST_ANNOTATIONS).map(toAnnotation);
    for (let start = 0; start < all.length; start += ANNOTATIONS_A_REQUEST) {
      const annotations = all.slice(start, start + ANNOTATIONS_A_REQUEST);
      await this.github.send(UPDATE, { id: this.id, output: { ...output, annotations } });
    }
  }
}

function toAnnotation({ id, blocks, message, location }: Remark) {
  const line = location?.line || 1;
  return {
    path: location?.path,
    start_line: line,
    end_line: line,
    annotation_level: blocks ? "failure" : "warning",
    title: excerpt(inert(id), TITLE_LENGTH),
    message: excerpt(message, MESSAGE_LENGTH),
  };
}
