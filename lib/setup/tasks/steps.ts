// `init --tasks`: writes the drafted tasks into the policy, and says what the workflows need.
import { tableAt } from "../../manifests/manifest.ts";
import { needsOf } from "../../policy/tasks/workflow.ts";
import { parseYaml } from "../../policy/yaml.ts";
import { ignoringFailure } from "../../errors.ts";
import { yamlList, yamlText } from "../../policy/yaml_text.ts";
import { exists } from "../../store.ts";
import { count, listOf } from "../../words.ts";
import { editFile, inWorkTree } from "../edit_file.ts";
import { readText } from "../files.ts";
import type { Installation } from "../installation.ts";
import type { Step } from "../step.ts";
import { type Draft, type DraftedTask, draftTasks } from "./draft.ts";
import { withWorkTree } from "./work_tree.ts";

const HEADING = "# Drafted by jevet init --tasks. Check that each task names all that its job builds.";

export async function taskSteps(install: Installation): Promise<Step[]> {
  const name = exists(`${install.root}/.jevet.yaml`) ? ".jevet.yaml" : ".jevet.yml";
  const path = inWorkTree(install, name);
  const present = readText(path);
  if (install.uninstall && !present?.includes(HEADING)) return [];
  const draft = await withWorkTree(install, draftTasks);
  if (draft.tasks.length === 0) {
    const text = "drafted no task: there is no workspace, and no job of a pull request that could be skipped";
    return install.uninstall ? [] : [{ outcome: "skipped", text }];
  }
  const lines = policyLines(draft);
  const end = present?.includes("\r\n") ? "\r\n" : "\n";
  const block = lines.join(end) + end;
  const isWritten = present?.includes(block);
  if (!install.uninstall && !isWritten && !takesTasks(name, present, block)) {
    const cure = "take from this draft what it lacks";
    return [{ outcome: "warn", text: `left ${name} as it is`, cure, snippet: lines }];
  }
  const edit = editFile(install, path, {
    purpose: `has ${count(draft.tasks.length, "task")}`,
    add: (text) => isWritten ? text! : `${text ? `${text}${end}` : ""}${block}`,
    remove: (text) => text.replace(end + block, "").replace(block, "") || undefined,
  });
  return install.uninstall ? edit : [...edit, ...workflowAdvice(draft)];
}

/** Whether the policy has no tasks yet, and can take a key at its end. */
function takesTasks(name: string, text = "", block: string): boolean {
  if ("tasks" in tableAt(parseYaml({ name, text }).value)) return false;
  return ignoringFailure(() => parseYaml({ name, text: `${text}\n${block}` })) !== undefined;
}

/** A YAML file may hold only so many aliases. */
const MOST_SHARING = 150;

function policyLines({ tasks, unbuilt }: Draft): string[] {
  const sharing = unbuilt.length > 0 ? tasks.filter(({ packages }) => packages) : [];
  function ignoredBy(task: DraftedTask): string {
    const at = sharing.indexOf(task);
    if (at === 0 && sharing.length > 1) return `&unbuilt ${yamlList(unbuilt)}`;
    return at > 0 && at < MOST_SHARING ? "*unbuilt" : yamlList(unbuilt);
  }
  const linesOf = (task: DraftedTask) => [
    `  ${yamlText(task.id)}:`,
    task.obstacle && `    # Only a model can skip this: ${task.obstacle.replace(/[\s\p{C}]+/gu, " ")}.`,
    task.description && `    description: ${JSON.stringify(task.description)}`,
    task.packages && `    packages: ${yamlList(task.packages)}`,
    sharing.includes(task) && `    ignore_paths: ${ignoredBy(task)}`,
    !!task.forcePaths?.length && `    force_paths: ${yamlList(task.forcePaths)}`,
    task.job && `    jobs: [${task.jobs!.map((id) => jobText(task.job!.workflow, id)).join(", ")}]`,
  ];
  return [HEADING, "tasks:", ...tasks.flatMap(linesOf).filter((line) => typeof line === "string")];
}

function jobText(workflow: string, id: string): string {
  return `{ workflow: ${yamlText(workflow)}, job: ${yamlText(id)} }`;
}

function workflowAdvice({ tasks, awaited }: Draft): Step[] {
  const byWorkflow = Map.groupBy(tasks.filter(({ job }) => job), ({ job }) => job!.workflow);
  const steps = Array.from(byWorkflow, ([workflow, own]): Step => ({
    outcome: "warn",
    text: `${workflow} does not follow the tasks yet`,
    cure: "add this job, and give the others these lines",
    snippet: [...planJob(own), ...own.flatMap(conditionLines)],
  }));
  if (awaited.length === 0) return steps;
  const text = `no task for ${listOf(awaited, 10)}: skipping a job also skips those that need it`;
  return [{ outcome: "skipped", text }, ...steps];
}

function planJob(tasks: readonly DraftedTask[]): string[] {
  return [
    "plan:",
    "  runs-on: ubuntu-latest",
    "  permissions: { contents: read }",
    "  outputs:",
    ...tasks.map(({ id }) => `    ${id}: \${{ steps.plan.outputs.${id} }}`),
    "  steps:",
    "    - id: plan",
    "      uses: jevet/jevet@v0",
    "      with:",
    "        command: select",
    "        api-key: ${{ secrets.TYPESAFE_API_KEY }}",
  ];
}

/** The test is for `false`, so that a job runs when its task has no output. */
function conditionLines({ id, job }: DraftedTask): string[] {
  const { settings } = job!;
  const earlier = String(settings.if ?? "").trim().replace(/^\$\{\{\s*([^]*?)\s*\}\}$/, "$1");
  const test = `needs.plan.outputs.${id} != 'false'`;
  const condition = earlier ? `${test} && (${earlier.replace(/\s+/g, " ")})` : test;
  return [
    `${job!.id}:`,
    `  needs: ${yamlList([...new Set(["plan", ...needsOf(settings)])])}`,
    `  if: ${/: | #/.test(condition) ? JSON.stringify(condition) : condition}`,
  ];
}
