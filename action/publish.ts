import type { Report } from "../lib/checks/report.ts";
import { GitHubError } from "../lib/hosts/github/api.ts";
import type { BasePolicy } from "../lib/hosts/github/base_policy.ts";
import { CHECK_SUMMARY_BYTES, CheckRun, MOST_ANNOTATIONS } from "../lib/hosts/github/check_run.ts";
import { COMMENT_BYTES, putComment } from "../lib/hosts/github/comment.ts";
import type { StepResult } from "../lib/hosts/github/conclusion.ts";
import { SUMMARY_BYTES, writeSummary } from "../lib/hosts/github/actions_runner.ts";
import { annotation, renderAnnotations } from "../lib/report/annotations.ts";
import { code, renderMarkdown } from "../lib/report/markdown.ts";
import { remarksOf } from "../lib/report/remarks.ts";
import { PLAIN, print } from "../lib/report/terminal.ts";
import { renderText } from "../lib/report/text.ts";
import { count, excerpt } from "../lib/words.ts";
import type { Job } from "./job.ts";

type Permission = "checks" | "pull-requests";

/** Tells people the verdict. What GitHub refuses is a warning, and never changes the verdict. */
export class Publisher {
  checkRun?: CheckRun;
  /** Why no Check Run could be started, unless it was for want of permission. */
  outage?: string;

  private constructor(readonly job: Job, readonly name: string) {}

  static async start(job: Job, basePolicy: BasePolicy): Promise<Publisher> {
    const { inputs: { command, checkName }, event, github } = job;
    const own = command === "check" ? "jevet" : `jevet ${command}`;
    const name = checkName ?? (basePolicy.isSieve && command !== "gate" ? "pr-sieve" : own);
    const publisher = new Publisher(job, name);
    // A push gets no Check Run: it judges only the last commits, and would replace its pull request's.
    const sha = event.pullRequest?.head ?? (event.queueBase && event.sha);
    if (!sha) return publisher;
    try {
      publisher.checkRun = await CheckRun.start(github, name, sha);
    } catch (error) {
      const { isForbidden, message } = publisher.#warn("checks", error);
      if (!isForbidden) publisher.outage = message;
    }
    return publisher;
  }

  async finish(report: Report, { conclusion, headline, cause }: StepResult): Promise<void> {
    const { inputs, event: { pullRequest }, github } = this.job;
    const remarks = remarksOf(report).filter(({ location }) => location);
    const unmarked = remarks.length - MOST_ANNOTATIONS;
    const notes = [
      ...report.notes,
      ...unmarked > 0 ? [`no annotation marks the last ${count(unmarked, "finding")}`] : [],
      ...pullRequest ? [`judged at ${pullRequest.head}`] : [],
    ];
    const markdown = (mostBytes: number) => renderMarkdown({ ...report, notes }, { headline, mostBytes });

    const title = [headline, cause].filter(Boolean).join(": ");
    const isAnnotated = await this.#try("checks", async () => {
      await this.checkRun?.finish(conclusion, { title, summary: markdown(CHECK_SUMMARY_BYTES) }, remarks);
      return this.checkRun !== undefined;
    });
    if (pullRequest && inputs.comments) {
      const comment = { name: this.name, app: this.checkRun?.app?.slug, text: markdown(COMMENT_BYTES) };
      await this.#try("pull-requests", () => putComment(github, pullRequest.number, comment));
    }
    writeSummary(markdown(SUMMARY_BYTES));
    print(renderText(report, { paint: PLAIN, elapsedMs: performance.now() }));
    if (!isAnnotated) print(renderAnnotations(report));
    if (conclusion === "failure") print(annotation("error", title));
    else if (cause && isAnnotated) print(annotation("warning", title));
  }

  /** Ends a run that reached no verdict. */
  async fail(cause: string): Promise<void> {
    const summary = `### jevet: no verdict\n\n${code(excerpt(cause, 2000))}`;
    const output = { title: `no verdict: ${cause}`, summary };
    await this.#try("checks", async () => await this.checkRun?.finish("failure", output));
    writeSummary(summary);
  }

  async #try<T>(permission: Permission, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.#warn(permission, error);
    }
  }

  #warn(permission: Permission, error: unknown): GitHubError {
    if (!(error instanceof GitHubError)) throw error;
    const lost = `cannot write the ${permission === "checks" ? "Check Run" : "comment"}: ${error.message}`;
    const cure = error.isForbidden ? `; give the job ${permission}: write` : "";
    // No setting gives such a pull request a token that writes, so there is nothing to warn of.
    const isExpected = error.isForbidden && this.job.event.pullRequest?.lacksSecrets;
    print(isExpected ? `jevet: ${lost}` : annotation("warning", lost + cure));
    return error;
  }
}
