import { type Change, type FileChange, pathsOf } from "../change/change.ts";
import { baseName, extensionOf, isCode, isDocs, isLockfile, wordSet } from "../change/kinds.ts";
import type { Snapshot } from "../git/snapshot.ts";
import { isSourceCode } from "../git/uncommitted.ts";
import type { Checkpoint } from "./checkpoint.ts";

const KNOWN_EXTENSIONS = wordSet(
  `json jsonc json5 yaml yml toml css scss sass less html htm graphql gql proto tf
  hcl xml svg csv tsv txt diff patch gradle sbt cmake mk bzl bazel nix prisma erb haml hbs ejs j2 jinja twig tmpl
  csproj sln gemspec podspec cabal tex dockerfile feature snap`,
);
const KNOWN_NAMES = wordSet(`dockerfile containerfile makefile gnumakefile justfile rakefile gemfile podfile
  procfile jenkinsfile vagrantfile brewfile pipfile build workspace codeowners go.mod go.work setup.cfg tox.ini
  pytest.ini .gitignore .gitattributes .gitmodules .dockerignore .editorconfig .nvmrc .prettierrc .eslintrc`);

interface TurnFiles {
  start: Checkpoint;
  end: Snapshot;
  /** The files that earlier turns of the session added. */
  createdFiles?: readonly string[];
  /** Whether the turn is judged well after it broke off, so that its new files may be the user's. */
  isLate?: boolean;
}

/** Marks the files whose diff could show the user's private lines, and those of no known kind. */
export function markWithheld(change: Change, { start, end, createdFiles = [], isLate }: TurnFiles): Change {
  const hidden = new Set([...start.hidden ?? [], ...end.hidden]);
  const untracked = new Set([
    ...start.untracked ?? end.untracked,
    ...isLate ? end.untracked.filter((path) => !isSourceCode(path)) : [],
  ]).difference(new Set(createdFiles.filter(isSourceCode)));
  const whyWithheld = (file: FileChange) => {
    if (pathsOf(file).some((path) => hidden.has(path))) return "edits hidden from git";
    if (pathsOf(file).some((path) => untracked.has(path))) return "untracked";
    return isKnownKind(file.path) ? undefined : "unknown kind";
  };
  return change.map((file) => ({ ...file, withheld: whyWithheld(file) }));
}

function isKnownKind(path: string): boolean {
  return isCode(path) || isDocs(path) || isLockfile(path) || KNOWN_EXTENSIONS.has(extensionOf(path)) ||
    KNOWN_NAMES.has(baseName(path).toLowerCase()) || baseName(path).startsWith("Dockerfile.");
}
