import * as z from "zod/mini";
import { unknownName } from "../words.ts";
import { errorAtKey, errorAtLine, type YamlDocument } from "./yaml.ts";

type Issue = z.core.$ZodRawIssue;

const EXPECTED: Record<string, string> = {
  string: "text (put it in quotes)",
  number: "a number, without quotes and with a point for decimals",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys with values",
  record: "keys with values",
};

/** Checks a document against a schema. The first mistake is thrown with its file, its line and its cure. */
export function validate<Schema extends z.ZodMiniType>(
  schema: Schema,
  document: YamlDocument,
): z.output<Schema> {
  const { data, error } = schema.safeParse(document.value ?? {}, { error: describeIssue });
  if (!error) return data;
  const issues = error.issues.flatMap(issuesOfWrittenForm);
  // A misspelt key also leaves the right one missing, and is the real mistake.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]!;
  if (issue.code !== "unrecognized_keys") throw errorAtKey(document, issue.path, issue.message);
  throw errorAtLine(document.name, document.lineOf([...issue.path, issue.keys[0]!]), issue.message);
}

/** Where a value may take several forms, such as text or a list, keeps only the issues of the form that it has. */
function issuesOfWrittenForm(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const isOtherForm = ([first]: z.core.$ZodIssue[]) =>
    first?.code === "invalid_type" && first.path.length === 0;
  let inner: z.core.$ZodIssue[] | undefined;
  if (issue.code === "invalid_key") inner = issue.issues;
  if (issue.code === "invalid_union") {
    inner = issue.errors.find((form) => !isOtherForm(form));
    if (!inner) {
      const forms = issue.errors.map(([first]) => EXPECTED[(first as z.core.$ZodIssueInvalidType).expected]);
      const others = forms.slice(1).flatMap((form) => form ? `, or ${form}` : []).join("");
      return [{ ...issue, message: issue.errors[0]![0]!.message + others }];
    }
  }
  return inner?.flatMap((each) => issuesOfWrittenForm({ ...each, path: [...issue.path, ...each.path] })) ??
    [issue];
}

function describeIssue(issue: Issue): string {
  switch (issue.code) {
    case "unrecognized_keys": {
      const keys = issue.inst instanceof z.ZodMiniObject ? Object.keys(issue.inst.shape) : [];
      return unknownName("key", issue.keys[0]!, keys);
    }
    case "invalid_value":
      if (issue.input == null) return `has no value; use one of: ${issue.values.join(", ")}`;
      if (typeof issue.values[0] === "number") return `must be ${issue.values.join(" or ")}, without quotes`;
      return unknownName("value", String(issue.input), issue.values.map(String));
    case "invalid_type": {
      const expected = `expected ${EXPECTED[issue.expected] ?? issue.expected}`;
      return issue.input == null ? `has no value; ${expected}` : expected;
    }
    case "too_big":
      return issue.origin === "number"
        ? `must be at most ${issue.maximum}`
        : `is too long; the limit is ${issue.maximum}`;
    case "too_small":
      if (issue.origin === "number") return `must be at least ${issue.minimum}`;
      return issue.minimum === 1 ? "must not be empty" : `needs at least ${issue.minimum} entries`;
    default:
      return "is not valid";
  }
}
