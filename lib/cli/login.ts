import { JevetError } from "../errors.ts";
import { BASE_URL_VARIABLES, keyVariable, systemOneUrl, toEndpoint, variable } from "../jev/endpoint.ts";
import { checkStore, storeKey } from "../jev/key_store.ts";
import { readInput } from "../read.ts";
import { printStep } from "../report/setup.ts";
import { locate } from "../outside.ts";

const MOST_KEY_BYTES = 2048;

export async function run(): Promise<number> {
  const url = systemOneUrl(variable(...BASE_URL_VARIABLES));
  const { host } = new URL(url);
  // Nobody should type a key only to hear that it cannot be kept.
  await checkStore(url);
  const given = Deno.stdin.isTerminal()
    ? await askForKey(host)
    : await readInput("-", { what: "the key", limit: MOST_KEY_BYTES });
  // A password manager prints the secret on the first line, and notes below it.
  const key = given.trim().split("\n")[0]!.trim();
  if (!key) throw new JevetError("no key was given, so nothing was stored: type it, or pipe it in");
  toEndpoint(url, key);
  await storeKey(url, key);
  printStep({
    outcome: "pass",
    text: `the key for ${host} is in the system's credential store`,
    cure: "jevet doctor tries it",
  });
  if (keyVariable()) {
    printStep({ outcome: "warn", text: `${keyVariable()} is set, and overrides the stored key` });
  }
  return 0;
}

async function askForKey(host: string): Promise<string> {
  const { password }: typeof import("@clack/prompts") = await import(locate("@clack/prompts"));
  const answer = await password({ message: `API key for ${host}` });
  return typeof answer === "string" ? answer : "";
}
