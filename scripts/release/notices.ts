// The licences of what jevet ships. Run alone, it writes the npm package's notices.
import { JevetError } from "../../lib/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import { EXTERNAL, ROOT } from "../build.ts";
import { run } from "./run.ts";

export const NOTICES = "THIRD_PARTY_NOTICES.txt";

/** What `deno info --json` says of npm packages. */
interface Graph {
  modules: { npmPackage?: string }[];
  npmPackages: Record<string, { dependencies: string[]; localPath: string }>;
}

async function graphOf(...args: string[]): Promise<Graph> {
  return JSON.parse(await run([Deno.execPath(), "info", "--json", ...args], `cannot resolve ${args.at(-1)}`));
}

function notice(title: string, folder: string): string {
  const file = [...Deno.readDirSync(folder)].find(({ name }) => /^licen[cs]e/i.test(name));
  if (!file) throw new JevetError(`${title} has no licence file, so it cannot be shipped`);
  return `${title}\n${"=".repeat(title.length)}\n\n${
    Deno.readTextFileSync(`${folder}/${file.name}`).trim()
  }\n\n`;
}

/** The licence of each package that the CLI imports, directly or not. */
export async function packageNotices(): Promise<string> {
  const { modules, npmPackages } = await graphOf("main.ts");
  const used = new Set(modules.flatMap(({ npmPackage }) => npmPackage ?? []));
  for (const name of EXTERNAL) used.add(`${name}@${manifest.dependencies[name]}`);
  for (const id of used) {
    // An addon's builds, `NAME-PLATFORM`, come under its own licence.
    const builds = id.startsWith("@napi-rs/") && `${id.slice(0, id.lastIndexOf("@"))}-`;
    for (const other of npmPackages[id]!.dependencies) {
      if (!builds || !other.startsWith(builds)) used.add(other);
    }
  }
  return [...used].filter((id) => !id.startsWith("@types/")).sort()
    .map((id) => notice(id, npmPackages[id]!.localPath)).join("");
}

/** The licence of the runtime inside each binary, from its makers' package. */
export async function runtimeNotice(): Promise<string> {
  const id = `deno@${Deno.version.deno}`;
  const { npmPackages } = await graphOf("--no-config", "--no-lock", `npm:${id}`);
  return notice(id, npmPackages[id]!.localPath);
}

if (import.meta.main) Deno.writeTextFileSync(`${ROOT}/dist/${NOTICES}`, await packageNotices());
