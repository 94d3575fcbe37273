import { getInput } from "@actions/core";
import { FAIL_ON } from "../lib/checks/failing.ts";
import { variable } from "../lib/environment.ts";
import { DEADLINES_MS } from "../lib/run/session.ts";
import { JevetError } from "../lib/errors.ts";
import { chosenProvider, requestUrl } from "../lib/model/endpoint.ts";
import { parseTasks } from "../lib/policy/tasks/schema.ts";

const SELECT_DEADLINE_MS = 10_000;
const SELECT_EVENTS = ["pull_request", "pull_request_target", "merge_group", "push"];
/** The default of typesafe-api-key in action.yml, which tells an input left out from a secret that is empty. */
const NOT_GIVEN = "(not given)";

export type Inputs = ReturnType<typeof readInputs>;

/** Checks every input before any work. An error never repeats a value, which may be a misplaced key. */
export function readInputs() {
  const warnings: string[] = [];
  /** pr-sieve takes any unknown value for the default. */
  const lenient = <Choice extends string>(name: string, choices: readonly Choice[]) => {
    const choice = choices.find((each) => each === (text(name) ?? choices[0]));
    if (!choice) warnings.push(`the input ${name} is not one of ${choices.join(", ")}; using ${choices[0]}`);
    return choice ?? choices[0]!;
  };
  const tasksText = text("tasks");
  const command = oneOf("command", ["check", "rules", "gate", "select"]) ?? (tasksText ? "select" : "check");
  const approves = flag("approve") ?? false;
  if (approves && command !== "gate" && command !== "check") {
    throw new JevetError("the input approve needs the gate; set command to gate or check");
  }
  const baseUrl = text("api-base-url");
  const provider = chosenProvider();
  if (baseUrl) requestUrl(provider, baseUrl);
  const isSieveKeyGiven = (Deno.env.get("INPUT_TYPESAFE-API-KEY") ?? NOT_GIVEN) !== NOT_GIVEN;
  return {
    command,
    key: text("api-key") ??
      (isSieveKeyGiven && provider.name === "systemone" ? text("typesafe-api-key") : undefined),
    // A step that was written for pr-sieve has its name for the key, and no command but rules.
    comesFromSieve: isSieveKeyGiven && (command === "rules" || (!text("command") && !tasksText)),
    token: checked("github-token", (token) => /^[\x21-\x7e]+$/.test(token), "a token") ??
      variable("GITHUB_TOKEN"),
    config: pathInRepository("config"),
    pullRequest: whole("pull-request"),
    testedRef: oneOf("tested-ref", ["merge", "head"]) ?? "merge",
    failOn: lenient("fail-on", FAIL_ON),
    strict: flag("strict"),
    comments: lenient("comment", ["sticky", "always", "never"]) !== "never",
    checkName: checked("check-name", (name) => /^.{1,100}$/.test(name), "one line of up to 100 characters"),
    threshold: probability("threshold"),
    approves,
    tasks: tasksText === undefined ? undefined : parseTasks({ name: "the input tasks", text: tasksText }),
    shadow: oneOf("mode", ["enforce", "shadow"]) === "shadow",
    skipBelow: probability("skip-below"),
    forceAll: flag("force-all"),
    selectOn: events("select-on"),
    // jev-ci-selector sends nothing until it is told that it may.
    maySend: flag("allow-external-context") ?? !(command === "select" && tasksText),
    model: modelInput("model"),
    apiModel: modelInput("api-model"),
    baseUrl,
    deadlineMs: whole("timeout-ms", 2 ** 31 - 1) ??
      (command === "select" ? SELECT_DEADLINE_MS : DEADLINES_MS.other),
    mostDiffBytes: whole("max-diff-bytes") ?? Infinity,
    warnings,
  };
}

function text(name: string): string | undefined {
  return getInput(name) || undefined;
}

function checked(name: string, isValid: (value: string) => boolean, expected: string): string | undefined {
  const value = text(name);
  if (value === undefined || isValid(value)) return value;
  throw new JevetError(`the input ${name} must be ${expected}`);
}

function oneOf<const Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
  const isChoice = (value: string) => choices.some((choice) => choice === value);
  return checked(name, isChoice, `one of ${choices.join(", ")}`) as Choice | undefined;
}

function flag(name: string): boolean | undefined {
  const value = oneOf(name, ["true", "false"]);
  return value && value === "true";
}

function numeric(name: string, shape: RegExp, most: number, expected: string): number | undefined {
  const value = checked(name, (value) => shape.test(value) && Number(value) <= most, expected);
  return value === undefined ? undefined : Number(value);
}

function probability(name: string): number | undefined {
  return numeric(name, /^\d+(?:\.\d+)?$/, 1, "a decimal from 0 to 1, such as 0.05");
}

function whole(name: string, most = Number.MAX_SAFE_INTEGER): number | undefined {
  return numeric(name, /^[1-9]\d*$/, most, `a whole number from 1 to ${most}`);
}

function modelInput(name: string): string | undefined {
  return checked(name, (model) => /^~?[A-Za-z\d][\w.:/@-]{0,127}$/.test(model), "a name such as jev-1.14.0");
}

function pathInRepository(name: string): string | undefined {
  const isInside = (path: string) => !path.startsWith("/") && !path.split("/").includes("..");
  return checked(name, isInside, "a path from the repository's root")?.replace(/^(?:\.\/)+/, "");
}

function events(name: string): string[] {
  const split = (list = ""): string[] => list.match(/\w+/g) ?? [];
  const areKnown = (list: string) => split(list).every((event) => SELECT_EVENTS.includes(event));
  return split(checked(name, areKnown, `a list from ${SELECT_EVENTS.join(", ")}`));
}
