import { roleOf } from "../change/roles.ts";
import { listFiles, type Repository } from "../git/repository.ts";
import { LIMITS } from "../limits.ts";

const IMPORT = /(?<=(?:^|\s)@)[\w.-][\w./-]*\w/g;
const BOUND = { what: "an agent's instructions", limit: LIMITS.policyBytes };

/**
 * The files and folders that steer a reviewer under an ordinary name: the targets of links such as
 * `AGENTS.md -> docs/agents.md`, and what instructions import with `@path`.
 */
export async function linkedInstructions(repository: Repository, commit: string): Promise<string[]> {
  const files = new Map((await listFiles(repository, commit)).map((file) => [file.path, file]));
  const isInstructions = (path: string) =>
    /\.md$/i.test(path) && roleOf(path) === "an agent's instructions or settings";
  const toRead = new Set(
    [...files.values()].filter(({ path, isLink }) => isLink ? roleOf(path) : isInstructions(path)),
  );
  const linked = new Set<string>();
  // A set that grows while it is walked also visits what was added.
  for (const { path, isLink, id } of toRead) {
    const text = await repository.git.run(["cat-file", "blob", id], BOUND);
    for (const name of isLink ? [text] : text.match(IMPORT) ?? []) {
      const target = resolve(path, name);
      const file = files.get(target);
      if (file || isLink) linked.add(target);
      if (file && (file.isLink || /\.md$/i.test(target))) toRead.add(file);
    }
  }
  return [...linked];
}

function resolve(from: string, relative: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of relative.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
