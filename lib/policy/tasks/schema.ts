import * as z from "zod/mini";
import { pathSet } from "../../change/globs.ts";
import { LIMITS } from "../../limits.ts";
import { filePath, glob, globs, namedValues, nonEmptyText, oneOrMore, optionalKey } from "../schema_types.ts";
import type { Task } from "../policy.ts";
import { validate } from "../validate.ts";
import { errorAtLine, parseYaml, type TextFile } from "../yaml.ts";

/** A task's id becomes an output of the Action and a key of an object, so it must not clash with theirs. */
const RESERVED = new Set([
  ...Object.getOwnPropertyNames(Object.prototype).map((name) => name.toLowerCase()),
  ..."prototype run selected matrix has-tasks status tested-sha report-path".split(" "),
]);

const taskId = z.string().check(
  z.regex(
    /^[A-Za-z_][\w-]{0,63}$/,
    'an id has up to 64 letters, digits, "_" and "-", and starts with a letter or "_"',
  ),
  z.refine((id) => !RESERVED.has(id.toLowerCase()), "this id is reserved; choose another"),
);

export function isTaskId(id: string): boolean {
  return taskId.safeParse(id).success;
}

const task = z.strictObject({
  description: optionalKey("What the task verifies, and what it leaves out.", nonEmptyText),
  packages: optionalKey(
    "It runs when one of these packages, or anything that they depend on, changes. Import paths for Go.",
    oneOrMore(nonEmptyText),
  ),
  always: optionalKey("Never skip it.", z.boolean()),
  force_paths: optionalKey(
    "A change to any of these runs it.",
    oneOrMore(
      glob.check(z.refine((text) => !text.startsWith("!"), 'cannot start with "!"; use ignore_paths')),
    ),
  ),
  ignore_paths: optionalKey("A change wholly inside these skips it, without asking Jev.", globs),
  context_files: optionalKey("Files that Jev reads to understand the task.", oneOrMore(filePath)),
  jobs: optionalKey(
    "The workflow jobs that run it; without `job`, every job of the workflow.",
    z.array(z.strictObject({ workflow: filePath, job: z.optional(nonEmptyText) })).check(z.minLength(1)),
  ),
}).check(z.superRefine(({ description, packages }, context) => {
  if (packages?.length === 0) {
    const message = "is empty; name a package, or leave it out";
    context.addIssue({ code: "custom", path: ["packages"], message });
  } else if (description === undefined && packages === undefined) {
    context.addIssue({ code: "custom", message: "needs a description, or packages" });
  }
}));

export const tasksSchema = namedValues(taskId, task, LIMITS.tasks).check(z.superRefine((tasks, context) => {
  const seen = new Set<string>();
  for (const id of Object.keys(tasks)) {
    if (seen.has(id.toLowerCase())) {
      context.addIssue({ code: "custom", path: [id], message: "differs from another id only by case" });
    }
    seen.add(id.toLowerCase());
  }
}));

export function toTasks(tasks: z.output<typeof tasksSchema>): Task[] {
  return Object.entries(tasks).sort(([a], [b]) => a < b ? -1 : 1).map(([id, task]) => ({
    id,
    description: task.description ?? "",
    packages: task.packages ?? [],
    always: task.always ?? false,
    forcePaths: pathSet(task.force_paths ?? []),
    ignorePaths: pathSet(task.ignore_paths ?? []),
    contextFiles: task.context_files ?? [],
    jobs: task.jobs ?? [],
  }));
}

/** Reads tasks by id, with or without an outer `tasks` key. */
export function parseTasks(source: TextFile): Task[] {
  const document = parseYaml(source);
  if (document.value === null) {
    throw errorAtLine(source.name, 1, "there are no tasks; write one, or {} for none");
  }
  const outer = Object(document.value);
  const { description, packages } = Object(outer.tasks);
  const isOneTask = [description, packages].flat().some((value) => typeof value === "string");
  const isWrapped = Object.keys(outer).join() === "tasks" && !isOneTask;
  return toTasks(
    isWrapped ? validate(z.object({ tasks: tasksSchema }), document).tasks : validate(tasksSchema, document),
  );
}
