import { folderOf, resolvePath } from "../../paths.ts";
import { isSensitive } from "../../change/sendable.ts";
import { ignoringFailure, messageOf } from "../../errors.ts";
import { type FileReader, LinkError } from "../../git/repository.ts";
import { LIMITS } from "../../limits.ts";
import { instructionPaths } from "../schema_types.ts";
import { parseYaml, type TextFile } from "../yaml.ts";

const MOST_LINKS = 8;

/** The files that `rules_from` names. A mistake in the policy itself is reported later, when it is parsed. */
export function readInstructions(policyFiles: readonly TextFile[], read: FileReader): Promise<TextFile[]> {
  const names = policyFiles.flatMap((file) =>
    ignoringFailure(() => instructionPaths.parse(Object(parseYaml(file).value).rules_from)) ?? []
  );
  return Promise.all([...new Set(names)].map((name) => readThroughLinks(name, read)));
}

async function readThroughLinks(name: string, read: FileReader): Promise<TextFile> {
  const linkedPaths: string[] = [];
  const file = { name, text: "", isInstructions: true, linkedPaths };
  for (let path = name; linkedPaths.length <= MOST_LINKS; linkedPaths.push(path)) {
    if (isSensitive(path)) return { ...file, problem: `${path} may hold credentials, so it is never sent` };
    try {
      const text = await read(path, { what: path, limit: LIMITS.policyBytes });
      return text === undefined
        ? { ...file, problem: `${path} does not exist; give its path from the root` }
        : { ...file, text };
    } catch (error) {
      if (!(error instanceof LinkError)) return { ...file, problem: messageOf(error) };
      const target = error.target.startsWith("/") ? undefined : resolvePath(folderOf(path), error.target);
      if (!target || !instructionPaths.safeParse(target).success) {
        const problem = `${path} must link by a relative path to Markdown or text in the repository`;
        return { ...file, problem };
      }
      path = target;
    }
  }
  return { ...file, problem: `${name} leads through too many symbolic links; name the file itself` };
}
