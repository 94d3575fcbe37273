import { pathInFolder } from "../../../../paths.ts";
import {
  asText,
  dependenciesIn,
  type Dependency,
  parseTable,
  type Table,
  tableAt,
} from "../../../../manifests/manifest.ts";
import { NODE_GROUPS, type PackageJson, readPackageJson } from "../../../../manifests/package_json.ts";
import { excludes, includes } from "../../../../manifests/version_ranges.ts";
import { rememberedByText } from "../../../../remember.ts";
import {
  compareCopies,
  differs,
  type Disagreement,
  leftOver,
  type Pair,
  unlessUnparsable,
} from "./comparison.ts";
import { unlockedMember, wantsTheSame, withoutPeers } from "./node.ts";

export { membersIn } from "./node.ts";

const readLockfile = rememberedByText((text) => parseTable(JSON.parse, text));

/** `npm ci` accepts a new range that the locked version is in, and any range between members. */
export async function compare(pair: Pair): Promise<Disagreement[]> {
  const { member } = pair;
  const manifest = readPackageJson(pair.manifest);
  if (await isCopiedExactly(manifest, pair)) return [];
  const lock = readLockfile(pair.lockfile);
  if (!lock.packages) return member === "" ? compareFirstFormat(manifest, lock) : [];
  const packages = tableAt(lock.packages);
  if (!packages[member]) return unlockedMember(pair);
  const copies = dependenciesIn(tableAt(packages[member]), NODE_GROUPS);
  const all = compareCopies(manifest.dependencies, copies, wantsTheSame);
  const isInstallable = (dependency: Dependency, copy: Dependency) => {
    const place = `node_modules/${copy.name}`;
    const { link, version } = tableAt(packages[pathInFolder(member, place)] ?? packages[place]);
    return wantsTheSame(dependency, copy) || link === true ||
      includes(dependency.wanted, asText(version) ?? "");
  };
  const refused = new Set(compareCopies(manifest.dependencies, copies, isInstallable).map(({ key }) => key));
  return all.map((each) => ({ ...each, isTolerated: !refused.has(each.key) }));
}

/** Parses only the member's entry, which its indentation marks in a lockfile as npm writes it. */
async function isCopiedExactly({ dependencies }: PackageJson, { lockfile, member }: Pair): Promise<boolean> {
  const packages = /\n([ \t]+)"packages": \{/.exec(lockfile.slice(0, 1000));
  if (!packages) return false;
  const margin = `\n${packages[1]!.repeat(2)}`;
  const key = `${margin}${JSON.stringify(member)}: `;
  const start = lockfile.indexOf(`${key}{\n`, packages.index);
  if (start < 0) return false;
  const opened = lockfile.slice(start + key.length, lockfile.indexOf(`${margin}}`, start));
  const entry = await unlessUnparsable(() => parseTable(JSON.parse, `${opened}}`));
  return !!entry &&
    compareCopies(dependencies, dependenciesIn(entry, NODE_GROUPS), wantsTheSame).length === 0;
}

/** Until npm 7, the lockfile held only what was installed. */
function compareFirstFormat(manifest: PackageJson, lock: Table): Disagreement[] {
  const installed = tableAt(lock.dependencies);
  const unmet = withoutPeers(manifest.dependencies).flatMap(({ name, wanted, group }) => {
    const version = asText(tableAt(installed[name]).version);
    const isMet = version === undefined
      ? group === "optionalDependencies"
      : !excludes(wanted, version, "npm");
    return isMet ? [] : [differs(name, wanted, version)];
  });
  const needed = new Set([...manifest.dependencies.map(({ name }) => name), ...namesRequiredBelow(lock)]);
  const unused = lock.requires === true ? Object.keys(installed).filter((name) => !needed.has(name)) : [];
  return [...unmet, ...unused.map(leftOver)];
}

function namesRequiredBelow(installed: unknown): string[] {
  return Object.values(tableAt(installed, "dependencies"))
    .flatMap((entry) => [...Object.keys(tableAt(entry, "requires")), ...namesRequiredBelow(entry)]);
}
