import type { Remark } from "../../report/remarks.ts";
import { inert } from "../../report/terminal.ts";
import { excerpt } from "../../words.ts";
import type { GitHub } from "./api.ts";
import type { Ending } from "./conclusion.ts";

export const CHECK_SUMMARY_BYTES = 65_535;
/** Twenty requests, which is well within GitHub's limit on writes. */
export const MOST_ANNOTATIONS = 1000;
const ANNOTATIONS_A_REQUEST = 50;
const TITLE_LENGTH = 255;
const MESSAGE_LENGTH = 4000;

interface App {
  id: number;
  slug: string;
}

interface Stored {
  id: number;
  app: App | null;
  output?: { text?: string | null };
}

/** A Check Run that has started. Starting it first shows which app the token belongs to. */
export class CheckRun {
  private constructor(
    readonly github: GitHub,
    readonly sha: string,
    readonly id: number,
    readonly app: App,
  ) {}

  static async start(github: GitHub, name: string, sha: string): Promise<CheckRun> {
    const { id, app } = await github.send<Stored & { app: App }>("POST /repos/{owner}/{repo}/check-runs", {
      name,
      head_sha: sha,
      status: "in_progress",
    });
    return new CheckRun(github, sha, id, app);
  }

  /** The `text` of each Check Run that the same app has made for this commit. */
  async earlierTexts(): Promise<string[]> {
    const texts: string[] = [];
    const pages = this.github.pages<{ check_runs: Stored[] }>(
      "GET /repos/{owner}/{repo}/commits/{sha}/check-runs",
      { sha: this.sha, filter: "all", app_id: this.app.id },
    );
    for await (const { check_runs } of pages) {
      texts.push(...check_runs.flatMap(({ app, output }) => app?.id === this.app.id && output?.text || []));
    }
    return texts;
  }

  /** The verdict goes first and alone, so that no refused annotation can cost it. Each remark has a place. */
  async finish(
    conclusion: Ending["conclusion"],
    written: { title: string; summary: string; text?: string },
    remarks: readonly Remark[] = [],
  ): Promise<void> {
    const route = "PATCH /repos/{owner}/{repo}/check-runs/{id}";
    const output = { ...written, title: excerpt(inert(written.title), TITLE_LENGTH) };
    await this.github.send(route, { id: this.id, status: "completed", conclusion, output });
    const all = remarks.slice(0, MOST_ANNOTATIONS).map(toAnnotation);
    for (let start = 0; start < all.length; start += ANNOTATIONS_A_REQUEST) {
      const annotations = all.slice(start, start + ANNOTATIONS_A_REQUEST);
      await this.github.send(route, { id: this.id, output: { ...output, annotations } });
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
