import type { Tree } from "../change/view.ts";
import { JevetError } from "../errors.ts";
import { ManifestSyntaxError } from "../manifests/manifest.ts";

/** A package of npm, Cargo or Go, with what it is made from. */
export class Package {
  readonly dependencies = new Set<Package>();
  /** What only its tests are built from. A change to these does not reach the packages that depend on it. */
  readonly testDependencies = new Set<Package>();
  /** Files and folders elsewhere that it reads. */
  readonly inputs = new Set<string>();
  /** Those that only its tests read. */
  readonly testInputs = new Set<string>();
  /** Why some of its dependencies are unknown. Every change then affects it. */
  problem?: string;

  /**
   * A `root` package lies at the top of its workspace, and an `unlisted` one is only a dependency of others. Neither
   * is a member, so a change to a file that no other package holds may affect anything.
   */
  constructor(
    readonly tool: "npm" | "cargo" | "go",
    readonly role: "member" | "root" | "unlisted",
    readonly name: string,
    readonly folder: string,
  ) {}

  dependsOn(other: Package): boolean {
    return this.dependencies.has(other) || this.testDependencies.has(other);
  }
}

/** What one tool's manifests declare. */
export interface DeclaredPackages {
  packages: Package[];
  /** The folders at the top of its workspaces or modules. */
  roots: string[];
}

/** A manifest's content. It throws where the file cannot be read or parsed, since a graph without it would be wrong. */
export async function readManifest<Manifest>(
  tree: Tree,
  path: string,
  parse: (text: string) => Manifest,
): Promise<Manifest> {
  const text = await tree.read(path);
  if (text === undefined) throw new JevetError(`${path} is too large, or is not in this clone`);
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof ManifestSyntaxError) throw new JevetError(`${path} does not parse`);
    throw error;
  }
}
