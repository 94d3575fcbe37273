import { isKind } from "../../change/kinds.ts";
import { JevetError } from "../../errors.ts";
import { asList, asText, type Table, tableAt, textsIn } from "../../manifests/manifest.ts";
import { parseYaml } from "../yaml.ts";
import type { Sources } from "./sources.ts";

export function isGitHubWorkflow(path: string): boolean {
  return /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path);
}

/** Also the settings of another CI service, which cannot steer a job on GitHub. */
export function isAnyWorkflow(path: string): boolean {
  return isGitHubWorkflow(path) || (isKind(path, "ci") && /^(?!\.github\/|\.ci\/).*\.ya?ml$/i.test(path));
}

/** Undefined where there is no such file, or it does not parse. */
export async function readWorkflow(path: string, read: Sources["read"]): Promise<Table | undefined> {
  try {
    const text = await read(path);
    return text === undefined ? undefined : tableAt(parseYaml({ name: path, text }).value);
  } catch (error) {
    if (!(error instanceof JevetError)) throw error;
  }
}

/** The events that start a workflow. */
export function triggersOf({ on }: Table): string[] {
  return [asText(on) ?? [], asList(on).map(String), Object.keys(tableAt(on))].flat();
}

export function needsOf({ needs }: Table): string[] {
  return textsIn([needs].flat());
}
