import { JevetError } from "../errors.ts";
import { Git } from "../git/runner.ts";
import { loadPolicy, POLICY_FILES } from "../policy/load.ts";
import { exists } from "../store.ts";
import { count } from "../words.ts";
import type { Installation } from "./installation.ts";
import { findOtherScannersFiles } from "./other_scanners.ts";
import type { Step } from "./step.ts";

const OLDEST_GIT = [2, 31] as const;

export async function diagnoseGit(): Promise<Step[]> {
  const [version = "", major, minor] = /(\d+)\.(\d+)\S*/.exec(await new Git().run(["version"])) ?? [];
  if ((Number(major) - OLDEST_GIT[0] || Number(minor) - OLDEST_GIT[1]) >= 0) {
    return [{ outcome: "pass", text: `version ${version}` }];
  }
  throw new JevetError(`version ${version} is too old: install git ${OLDEST_GIT.join(".")} or later`);
}

export async function diagnosePolicy(
  install: Installation | undefined,
  config: string | undefined,
): Promise<Step[]> {
  const { policy, notes } = await loadPolicy({ config, repository: install });
  const { files, rules, tasks = [], gate, strict } = policy;
  const warnings = [
    ...notes.map((text): Step => ({ outcome: "warn", text })),
    ...install && !config ? findMisnamed(install, files) : [],
    ...install ? findOtherScannersFiles(install.root) : [],
  ];
  if (files.length === 0) return [{ outcome: "pass", text: "no file, so the defaults hold" }, ...warnings];
  const parts = [
    count(rules.length, "rule"),
    count(tasks.length, "task"),
    gate && "the gate",
    strict && "strict commits",
  ];
  const broken = rules.filter(({ problem }) => problem).map(({ id, problem }): Step => ({
    outcome: "fail",
    text: `the rule ${id} cannot be asked: ${problem}`,
    cure: "mend the rule, or take it out",
  }));
  return [
    { outcome: "pass", text: `${files.join(", ")}: ${parts.filter(Boolean).join(", ")}` },
    ...broken,
    ...warnings,
  ];
}

/** YAML has two extensions, and a policy under the other one would be passed over in silence. */
function findMisnamed({ root }: Installation, read: readonly string[]): Step[] {
  return POLICY_FILES.flatMap((name): Step[] => {
    const variant = name.replace(/\.ya?ml$/, (ending) => ending === ".yml" ? ".yaml" : ".yml");
    if (POLICY_FILES.includes(variant) || read.includes(name) || !exists(`${root}/${variant}`)) return [];
    const text = `${variant} is not read without --config`;
    return [{ outcome: "warn", text, cure: `rename it to ${name}` }];
  });
}
