import type { SelectionPlan } from "../checks/select/selection_plan.ts";
import type { TaskVerdict } from "../checks/select/verdict.ts";
import { count } from "../words.ts";
import { renderDotenv } from "./dotenv.ts";
import { packagesLine, usageFigures } from "./figures.ts";
import { inert, jsonLine, noteLine, type Paint } from "./terminal.ts";
import { wrapReport } from "./wrap.ts";

/** A plan's formats besides text. */
export const PLAN_FORMATS: Readonly<Record<string, (plan: SelectionPlan) => string | Promise<string>>> = {
  json: jsonLine,
  markdown: async (plan) => (await import("./markdown.ts")).renderPlanMarkdown(plan),
  dotenv: renderDotenv,
};

export function taskLines(tasks: Record<string, TaskVerdict>, paint: Paint): string[] {
  const width = Math.max(0, ...Object.keys(tasks).map((id) => id.length));
  return Object.entries(tasks).map(([id, { run, proposed, reason }]) =>
    `  ${run ? paint("bold", "run ") : paint("dim", "skip")}  ${id.padEnd(width)}  ${
      run && !proposed ? "would skip: " : ""
    }${inert(reason)}`
  );
}

export function renderPlan({ tasks, packages, notes, usage, mode }: SelectionPlan, paint: Paint): string {
  const all = Object.values(tasks);
  const sum = `${all.filter(({ run }) => run).length} of ${count(all.length, "task")} to run (${mode})`;
  const text = [
    `${paint("bold", "jevet")}  ${[sum, ...usageFigures(usage).map(inert)].join(" · ")}`,
    ...taskLines(tasks, paint),
    ...packages?.length ? [`  ${inert(packagesLine(packages))}`] : [],
    ...notes.map((note) => noteLine(note, paint)),
  ].join("\n");
  return wrapReport(text, paint.width);
}
