import type { Finding } from "../checks/result.ts";
import { type FileVersion, listAllCommits, listBesideCommits } from "../git/all_history.ts";
import { promisorRemotes } from "../git/partial_clone.ts";
import { type Repository, shallowCommits } from "../git/repository.ts";
import { GitError } from "../git/runner.ts";
import { readTags } from "../git/tags.ts";
import { copyOf } from "../run/reports.ts";
import type { Scan } from "./scan.ts";
import { scanVersions, type Version } from "./versions.ts";

/** So many versions of files are listed and then scanned, which bounds the memory that the list takes. */
const VERSIONS_AT_ONCE = 250_000;

/** Scans every commit, tag and stash. A value in a file is reported once, with the first commit that has it there. */
export async function scanHistory(scan: Scan, repository: Repository): Promise<void> {
  const git = repository.git.with({ cwd: repository.root });
  const isPartial = (await promisorRemotes(git)).length > 0;
  const first = new Map<string, { finding: Finding; order: number }>();
  const submodules = new Set<string>();
  let versions: Version[] = [];

  function keep(findings: readonly Finding[], { commit, order }: Pick<Version, "commit" | "order">): void {
    for (const finding of findings) {
      const key = `${finding.fingerprint} ${finding.baseline_id} ${finding.location ? "" : commit}`;
      const kept = first.get(key);
      const precedence = kept && (Number(kept.finding.blocks) - Number(finding.blocks) || order - kept.order);
      if (precedence === undefined || precedence < 0) {
        first.set(key, { finding: { ...finding, commit }, order });
      }
    }
  }

  function add(files: readonly FileVersion[], commit?: string): void {
    for (const { path, id, isSubmodule } of files) {
      if (scan.isExcluded(path)) scan.counts.excluded++;
      else if (isSubmodule) submodules.add(path);
      else versions.push({ path, id, commit, order: scan.counts.commits });
    }
  }

  async function flush(): Promise<void> {
    await scanVersions(scan, versions, { git, isPartial, keep });
    versions = [];
  }

  try {
    for await (const { sha, message, files } of listAllCommits(git)) {
      const commit = copyOf(sha);
      keep(scan.finder.inMessage(message), { commit, order: ++scan.counts.commits });
      add(files, commit);
      if (versions.length >= VERSIONS_AT_ONCE) await flush();
    }
    const { tags, files } = await listBesideCommits(git);
    add(files);
    for (const { sha, message } of await readTags(git, tags)) {
      keep(scan.finder.inMessage(message, { isTag: true }), { commit: sha, order: scan.counts.commits });
    }
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const cure = isPartial ? "scan a clone that was made without --filter" : "run git fsck";
    scan.failures.push(`the history was read only in part (${error.message}); ${cure}`);
  }
  await flush();

  for (const { finding } of [...first.values()].sort((a, b) => a.order - b.order)) {
    scan.findings.push(finding);
  }
  for (const path of submodules) {
    scan.skipped.push({ path, reason: "a submodule, which has a history of its own" });
  }
  if ((await shallowCommits(repository)).length > 0) {
    scan.failures.push("this clone is shallow, so older commits were not scanned; run git fetch --unshallow");
  }
}
