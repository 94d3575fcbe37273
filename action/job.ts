import type { Change } from "../lib/change/change.ts";
import { interruption } from "../lib/run/interruption.ts";
import type { Session } from "../lib/engine/judge.ts";
import { GitHub } from "../lib/hosts/github/api.ts";
import { readEvent, type WorkflowEvent } from "../lib/hosts/github/event.ts";
import { runnerVariable } from "../lib/hosts/github/actions_runner.ts";
import { connect } from "../lib/model/connect.ts";
import { noKey } from "../lib/model/endpoint.ts";
import { annotation } from "../lib/report/annotations.ts";
import { byteLength } from "../lib/report/fit.ts";
import { print } from "../lib/report/terminal.ts";
import { withoutModel } from "../lib/run/session.ts";
import { grouped } from "../lib/words.ts";
import { type Inputs, readInputs } from "./inputs.ts";

/** What every command of the Action starts from. */
export interface Job {
  inputs: Inputs;
  event: WorkflowEvent;
  github: GitHub;
  session: Session;
  /** Why Jev cannot be asked, where the key or the address is at fault. */
  keyProblem?: string;
}

export const NOT_SENT = "the model was not asked: set the input allow-external-context to true";

export async function openJob(): Promise<Job> {
  const inputs = readInputs();
  for (const warning of inputs.warnings) print(annotation("warning", warning));
  const github = new GitHub({
    apiUrl: runnerVariable("GITHUB_API_URL"),
    repository: runnerVariable("GITHUB_REPOSITORY"),
    token: inputs.token,
  });
  const event = await readEvent(github, inputs);
  const { key, baseUrl, deadlineMs } = inputs;
  const jev = await connect({ model: inputs.apiModel ?? inputs.model, baseUrl, key });
  // Even a custom address needs a key here: an empty one is a secret that GitHub withheld.
  const keyProblem = jev.whyNotAsked ?? (jev.key ? undefined : noKey());
  const session = { jev, deadlineMs, signal: interruption(), faults: [] };
  const whyNotAsked = inputs.maySend ? keyProblem : NOT_SENT;
  return {
    inputs,
    event,
    github,
    keyProblem,
    session: whyNotAsked ? withoutModel(session, whyNotAsked) : session,
  };
}

/** The size of a change's hunks. */
export function diffBytes(change: Change): number {
  return change.flatMap(({ hunks }) => hunks).reduce((sum, { body }) => sum + byteLength(body), 0);
}

export function whyTooLarge(change: Change, { mostDiffBytes }: Inputs): string | undefined {
  const size = diffBytes(change);
  return size > mostDiffBytes ? `the change has ${grouped(size)} bytes, more than max-diff-bytes` : undefined;
}
