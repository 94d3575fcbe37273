import { pathsOf } from "../change/change.ts";
import { roleOf } from "../change/roles.ts";
import type { Finding } from "../checks/result.ts";
import type { TurnChange } from "./attribution/turn_change.ts";
import { sha256Hex } from "../hash.ts";
import { boundOf, POLICY_AND_BASELINE } from "../policy/load.ts";
import { isSourceOf, type Policy } from "../policy/policy.ts";
import { readOptionalFile } from "../read.ts";
import { ignoringFailure } from "../errors.ts";
import { AGENT_HOSTS } from "./hosts/hosts.ts";

/** By the path of each file. */
export type Digests = Record<string, string>;

/** Digests of the policy's files and of the guard's part of each agent's settings, from disk, as git may ignore them. */
export async function digestSettings(root: string): Promise<Digests> {
  const settings = Object.values(AGENT_HOSTS).flatMap((host) => [host.setup.path, ...host.overrides ?? []]);
  const digests = [...POLICY_AND_BASELINE, ...settings].map(async (path) => {
    const text = await readOptionalFile(`${root}/${path}`, boundOf(path))
      .catch(() => "unreadable") ?? "";
    const part = guardPartOf(path, text.replaceAll("\r\n", "\n"));
    return [path, part && sha256Hex(part)];
  });
  return Object.fromEntries(await Promise.all(digests));
}

/** Hosts rewrite their settings as the user grants permissions, so only the guard's part of them counts. */
function guardPartOf(path: string, text: string): string {
  if (path.endsWith(".toml")) return text.split("\n").filter((line) => /hooks|\bguard\b/.test(line)).join();
  if (!path.endsWith(".json")) return text;
  return ignoringFailure(() => {
    const { hooks = {}, disableAllHooks, hooksConfig } = JSON.parse(text);
    const entries = Object.keys(hooks).sort().flatMap((event) =>
      hooks[event].flatMap((entry: { hooks?: unknown[] }) => entry.hooks ?? entry)
        .map((hook: object) => JSON.stringify([event, Object.entries(hook).sort()]))
    );
    const isOff = disableAllHooks || hooksConfig?.enabled === false ||
      /\bguard\b/.test(hooksConfig?.disabled);
    return entries.filter((entry) => /\bguard\b/.test(entry)).join() + (isOff ? "disabled" : "");
  }) ?? text;
}

/** The turn's edits to the policy or to the guard's hooks. They fail even if the prompt asked for them. */
export function findSettingsEdits(
  { change, changedByGit }: TurnChange,
  { before, after, policy, mask }: {
    before: Digests;
    after: Digests;
    policy: Policy;
    mask(path: string): string;
  },
): Finding[] {
  const isPolicy = (path: string) => roleOf(path) === "policy" || isSourceOf(policy, path);
  const edited = new Set([
    ...change.flatMap(pathsOf).filter(isPolicy),
    ...Object.keys(before).filter((path) => before[path] !== after[path] && !changedByGit.has(path)),
  ]);
  return Array.from(edited, (path) => ({
    reason: isPolicy(path)
      ? "the policy was edited; this turn is judged by the policy that it started with"
      : "the guard's hook settings were edited",
    location: { path: mask(path), line: null },
    blocks: true,
  }));
}
