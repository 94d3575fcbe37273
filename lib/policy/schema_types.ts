import * as z from "zod/mini";
import { ignoringFailure } from "../errors.ts";
import { toRegExp } from "./patterns.ts";

/** An optional key, with the help that editors show for it. */
export function optionalKey<Schema extends z.ZodMiniType>(description: string, schema: Schema) {
  return z.optional(schema).check(z.describe(description));
}

/** The same for a key that may be left without a value, which YAML reads as null. */
export function nullableKey<Schema extends z.ZodMiniType>(description: string, schema: Schema) {
  return optionalKey(description, z.nullable(schema));
}

export const probability = z.number().check(z.gte(0), z.lte(1));

export const nonEmptyText = z.string().check(z.trim(), z.minLength(1));

/** One value, or a list of them. */
export function oneOrMore<Item extends z.ZodMiniType>(item: Item) {
  return z.pipe(
    z.union([z.array(item), item]),
    z.transform((value) => (Array.isArray(value) ? value : [value]) as z.output<Item>[]),
  );
}

/** A key that holds a group of keys, all of which may be commented out. */
export function sectionKey<Shape extends z.core.$ZodLooseShape>(description: string, shape: Shape) {
  return nullableKey(description, z.strictObject(shape));
}

export const glob = nonEmptyText.check(
  z.maxLength(1000),
  z.refine((text) => !/\\(?:\w|\*\*)/.test(text), "separate folders with / on every platform"),
  z.refine(
    (text) => !/(?:^!?|\/)\.\.(?:\/|$)/.test(text),
    'can match nothing: paths start at the root, so drop the ".."',
  ),
  z.refine((text) => !/^!?\.?\/?$/.test(text), 'can match nothing: write "**" for every file'),
  z.refine((text) => !/^[“‘]/.test(text), "can match nothing: replace its curly quotes with straight ones"),
);

export const globs = oneOrMore(glob);

export const pattern = z.string().check(
  z.minLength(1),
  z.superRefine((source, context) => {
    try {
      toRegExp(source);
    } catch (error) {
      context.addIssue(`is not a regular expression: ${String(error).split(": ").at(-1)}`);
    }
  }),
);

/** A pattern that is looked for in each line. */
export const linePattern = pattern.check(
  z.refine(
    (source) => !ignoringFailure(() => toRegExp(source).test("")),
    "matches empty text, so it would be found in every line",
  ),
);

/** A file's path from the root of the repository. */
export const filePath = nonEmptyText.check(
  z.refine(
    (text) => !/^\/|[\\\0\r\n]|(?:^|\/)\.\.(?:\/|$)/.test(text),
    'must be a path from the root, with "/" and no ".."',
  ),
  z.overwrite((text) => text.replace(/^\.\//, "")),
);

/** Only prose, so that a slip of the pen cannot send a file of secrets to the model as rules. */
export const instructionPaths = oneOrMore(filePath.check(
  z.refine(
    (path) => /\.(?:md[cx]?|markdown|txt)$|(?:^|\/)\.\w+rules$/i.test(path) && !path.includes("*"),
    "must name one file of Markdown or text, such as AGENTS.md",
  ),
));

export const ruleId = z.string().check(
  z.regex(
    /^[A-Za-z0-9][\w.-]{0,99}$/,
    'an id has letters, digits, "_", "." and "-", and starts with a letter or digit',
  ),
);

export const choiceOptions = namedValues(nonEmptyText, z.nullable(z.string()), 255);

export const scoreLevels = z.array(nonEmptyText).check(z.minLength(2), z.maxLength(10));

/** Names with values, up to a limit. */
export function namedValues<Value extends z.ZodMiniType>(
  name: z.ZodMiniString<string>,
  value: Value,
  most: number,
) {
  return z.record(name, value).check(
    z.refine((all) => Object.keys(all).length <= most, `is too long; the limit is ${most}`),
  );
}
