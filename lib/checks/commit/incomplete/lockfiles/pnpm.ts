import { pathInFolder } from "../../../../paths.ts";
import { remembered, type Tree } from "../../../../change/view.ts";
import { asText, type Dependency, type Table, tableAt, textEntries } from "../../../../manifests/manifest.ts";
import { NODE_GROUPS, type PackageJson, readPackageJson } from "../../../../manifests/package_json.ts";
import { type PnpmWorkspace, readPnpmWorkspace } from "../../../../manifests/pnpm_workspace.ts";
import { parseYamlTable } from "../../../../manifests/yaml_table.ts";
import { rememberedByText } from "../../../../remember.ts";
import { compareCopies, differs, type Disagreement, type Pair } from "./comparison.ts";
import { overriddenName, unlockedMember, wantsTheSame, withoutPeers } from "./node.ts";

export async function membersIn(tree: Tree, root: string): Promise<string[]> {
  return (await workspaceIn(tree, root)).packages;
}

function workspaceIn(tree: Tree, root: string): Promise<PnpmWorkspace> {
  const path = pathInFolder(root, "pnpm-workspace.yaml");
  return remembered(tree, path, async () => readPnpmWorkspace(await tree.read(path) ?? ""));
}

export async function compare(pair: Pair): Promise<Disagreement[]> {
  const manifest = readPackageJson(pair.manifest);
  const { settings, records } = readLockfile(pair.lockfile);
  const record = records.get(pair.member || ".");
  if (record === undefined) return withoutPeers(manifest.dependencies).length > 0 ? unlockedMember(pair) : [];

  // An override takes the place of the manifest's range, and pnpm may or may not install a peer.
  const overridden = new Set(Object.keys(tableAt(settings.overrides)).map(overriddenName));
  const declared = withoutPeers(manifest.dependencies);
  const peersOnly = namesOf(manifest.dependencies).difference(namesOf(declared));
  // pnpm locks the runtime of `devEngines` as if it were a dependency.
  const isCompared = ({ name, wanted }: Dependency) =>
    !overridden.has(name) && !peersOnly.has(name) && !wanted.startsWith("runtime:");
  const disagreements = compareCopies(
    declared.filter(isCompared),
    copiesIn(parseYamlTable(record)).filter(isCompared),
    wantsTheSame,
  );
  if (pair.member !== "") return disagreements;
  const workspacePath = pathInFolder(pair.root, "pnpm-workspace.yaml");
  const workspace = await workspaceIn(pair.tree, pair.root);
  return [...disagreements, ...compareSharedVersions(manifest, workspace, { settings, workspacePath })];
}

function namesOf(dependencies: readonly Dependency[]): Set<string> {
  return new Set(dependencies.map(({ name }) => name));
}

/** Cuts out the settings and each package's record, since parsing the whole would take longer than a hook may. */
const readLockfile = rememberedByText((text): { settings: Table; records: Map<string, string> } => {
  // A document before the last one locks pnpm itself.
  const start = text.startsWith("---\n") ? text.lastIndexOf("\n---\n") + 1 : 0;
  const [head = "", importers] = text.slice(start).split("\npackages:\n", 1)[0]!.split("\nimporters:\n", 2);
  const settings = parseYamlTable(head);
  // A single package's record once stood among the settings.
  if (importers === undefined) {
    return { settings, records: new Map(settings.lockfileVersion ? [[".", head]] : []) };
  }
  // A formatter may have changed the indentation.
  const records = importers.matchAll(/^( +)["']?([^\s"'].*?)["']?:(?: \{\})?$((?:\n\1 .*|\n$)*)/gm);
  return { settings, records: new Map(records.map(([, , member = "", record = ""]) => [member, record])) };
});

/** Until pnpm 8, the ranges were in a table of their own. */
function copiesIn(importer: Table): Dependency[] {
  return NODE_GROUPS.flatMap((group) =>
    Object.entries(tableAt(importer[group])).map(([name, entry]) => ({
      name,
      wanted: asText(tableAt(entry).specifier ?? tableAt(importer.specifiers)[name]) ?? "",
      group,
    }))
  );
}

/** Catalogs and overrides. The lockfile holds only the catalogs' entries that are in use. */
function compareSharedVersions(
  manifest: PackageJson,
  workspace: PnpmWorkspace,
  { settings, workspacePath }: { settings: Table; workspacePath: string },
): Disagreement[] {
  const catalogs = workspace.catalogs.flatMap(({ name, wanted, group }) => {
    const locked = asText(tableAt(settings, "catalogs", group, name).specifier);
    return locked === undefined || locked === wanted
      ? []
      : [{ ...differs(name, wanted, locked), path: workspacePath }];
  });
  const asDependencies = (overrides: [string, string][]) =>
    overrides.map(([name, wanted]) => ({ name, wanted, group: "" }));
  const overrides = compareCopies(
    asDependencies([...manifest.overrides, ...workspace.overrides]),
    asDependencies(textEntries(settings.overrides)),
    // The lockfile has the range that a reference stands for.
    (override, copy) => /^(?:\$|catalog:)/.test(override.wanted) || wantsTheSame(override, copy),
  );
  const isInWorkspaceFile = workspace.overrides.length > 0;
  // With overrides in both files, which of them count depends on pnpm's version.
  if (isInWorkspaceFile && manifest.overrides.length > 0) return catalogs;
  return [
    ...catalogs,
    ...overrides.map((each) => ({
      ...each,
      description: `the override ${each.description}`,
      path: isInWorkspaceFile ? workspacePath : undefined,
    })),
  ];
}
