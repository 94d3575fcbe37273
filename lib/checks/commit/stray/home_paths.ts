import { changedLines, type FileChange } from "../../../change/change.ts";
import { baseName, isGenerated, isInDocs, isKind, wordSet } from "../../../change/kinds.ts";
import type { View } from "../../../change/view.ts";
import { hunkLines } from "../../../syntax/changed_source.ts";
import type { Finding } from "../../result.ts";
import { lineAt } from "../../../words.ts";

/** A path that starts at a home folder, with the account's name and the first name below it. */
const HOME_PATH =
  /(?<=^|[\s"'`=(,[>:]|file:\/\/|-[IL])(\/Users|\/home|[A-Za-z]:[\\/]+Users)[\\/]+([\w][\w.-]{1,40})[\\/]+([\w.][\w.-]*)/g;
/** Accounts that stand for anybody, and those of CI services and container images. */
const NOBODY = wordSet(
  `user username user1 user2 name me you myuser myname yourname youruser yourusername your-username
  your_username your-name your_name your-user your_user someone somebody demo project example test tester testuser foo bar xxx xyz
  john jane johndoe janedoe jdoe john.doe doe alice bob joe dev developer admin administrator shared public default
  all guest runner runneradmin travis circleci distiller appveyor jenkins vsts vagrant ubuntu debian ec2-user pi node
  app appuser nonroot vscode codespace coder gitpod linuxbrew jovyan docker container deploy git www www-data build
  builder agent sandbox containeradministrator`,
);
/** `/home/` also starts routes and the homes of services, so there the next name must be one of a person's folders. */
const PERSONAL_FOLDER =
  /^(?:desktop|documents|downloads|pictures|\w*projects?|dev|devel|develop\w*|code|coding|src|sources?|work|workspaces?|repos?|git|github|go|\w*conda\d?|\.?venvs?|\.(?:nvm|pyenv|rbenv|rvm|asdf|sdkman|virtualenvs|cargo|bun|local|cache))$/i;
const COMMENT_OR_EXAMPLE = /^\s*(?:#|\/\/|\/?\*|<!--|;|--)|placeholder|example|e\.g\./i;
const LONGEST_LINE = 400;
const SETTINGS =
  /^\.?[^.]+$|\.(?:jsonc?|ya?ml|toml|xml|ini|cfg|conf|config|properties|env|gradle|cmake|mk|tf|nix|plist|service|html|css|\w*proj|sln|xcconfig)$/;
/** An image has accounts of its own, which are the same on every machine. */
const CONTAINER = /(?:docker|container)(?:file|\/)/i;
/** Rust keeps its unit tests at the end of the file that they test. */
const INLINE_TESTS = /^#\[cfg\(test\)\]\s+mod \w+ \{/m;

/** The first added line of the file that names a path under one person's home. */
export async function findHomePaths(file: FileChange, view: Partial<View>): Promise<Finding[]> {
  const { path } = file;
  // In prose, tests and recorded output, such a path is only quoted or made up.
  const isUsed = isKind(path, "code") || (SETTINGS.test(baseName(path)) && !isInDocs(path));
  if (!isUsed || isKind(path, "test", "fixture", "translation") || CONTAINER.test(path)) return [];
  if (isGenerated(file) || !changedLines(file, "+").some(({ text }) => homeIn(text))) return [];

  const oldText = await view.before?.read(file.oldPath) ??
    changedLines(file, "-").map(({ text }) => text).join("\n");
  const oldHomes = new Set(oldText.split("\n").map(homeIn));
  const newText = await view.after?.read(path) ?? "";
  const testsStart = newText.search(INLINE_TESTS);
  const lastLine = testsStart < 0 ? Infinity : lineAt(newText, testsStart);
  for (const hunk of file.hunks) {
    const remarks = new Set(
      (await hunkLines(file, hunk, view, "after"))
        .filter(({ kind, comment }) => kind === "comment" || kind === "doc" || homeIn(comment))
        .map(({ number }) => number),
    );
    const line = changedLines({ ...file, hunks: [hunk] }, "+").find(({ text, number }) => {
      const home = homeIn(text);
      return home && !oldHomes.has(home) && !remarks.has(number);
    });
    if (!line || line.number > lastLine) continue;
    return [{
      reason: "a path under one person's home folder",
      cure: "use a relative path or a setting",
      location: { path, line: line.number },
      quote: line.text,
    }];
  }
  return [];
}

/** The name of the account whose home the line refers to. */
function homeIn(line: string): string | undefined {
  if (line.length > LONGEST_LINE || COMMENT_OR_EXAMPLE.test(line)) return;
  for (const [, root, account = "", below = ""] of line.matchAll(HOME_PATH)) {
    if (!NOBODY.has(account.toLowerCase()) && (root !== "/home" || PERSONAL_FOLDER.test(below))) {
      return account;
    }
  }
}
