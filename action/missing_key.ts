import { needsModel, type Policy } from "../lib/policy/policy.ts";
import type { Job } from "./job.ts";

/** There is no key, and GitHub would not have given one. */
export function isDeniedKey({ keyProblem, event }: Job): boolean {
  return keyProblem !== undefined && event.pullRequest?.lacksSecrets === true;
}

/** There is no key, though GitHub would have passed one on. */
export function isKeyForgotten({ keyProblem, inputs, event }: Job): boolean {
  return keyProblem !== undefined && inputs.maySend && !event.pullRequest?.lacksSecrets;
}

/** The set-up failure of a step that has no key and a job that only the model can do. */
export function whyKeyIsNeeded(job: Job, { rules, gate }: Policy): string | undefined {
  if (!isKeyForgotten(job)) return undefined;
  const { inputs: { command }, event, keyProblem } = job;
  const cure = `so pass a repository secret as the input api-key (${keyProblem})`;
  if (command !== "gate" && rules.some(needsModel)) return `the policy's rules need a model, ${cure}`;
  const runsGate = command === "gate" || (command === "check" && gate !== undefined);
  if (runsGate && event.pullRequest && !gate?.allow?.length) return `the gate needs a model, ${cure}`;
}

/** Such rules need no key, so a fork's run judges all of them. */
export function hasOnlyRulesInCode({ rules }: Policy): boolean {
  return rules.length > 0 && !rules.some(needsModel);
}
