import {
  constructFromEvents,
  CORE_SCHEMA,
  type Event,
  EVENT_ID,
  getScalarValue,
  mergeTag,
  parseEvents,
  YAMLException,
} from "js-yaml";
import { JevetError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { lineAt } from "../words.ts";

/** A file's text, and its name for error messages. */
export interface TextFile {
  name: string;
  text: string;
  /** Whether `rules_from` names it. Such a file may be empty, with the `problem` that kept it from being read. */
  isInstructions?: boolean;
  /** Where such a file is a symbolic link, each path that it leads through. The text is that of the last. */
  linkedPaths?: string[];
  problem?: string;
}

/** A parsed YAML file that still knows where each value was written. */
export interface YamlDocument {
  name: string;
  text: string;
  /** Null for an empty file. */
  value: unknown;
  /** The line of the value at this path, or of the nearest one above it. */
  lineOf(path: readonly PropertyKey[]): number;
}

const MOST_ALIASES = 200;

/** A mistake in a file that a user wrote. */
export function errorAtLine(name: string, line: number, problem: string): JevetError {
  return new JevetError(`${name}:${line}: ${problem}`);
}

/** A mistake at a path of keys in a document. */
export function errorAtKey(
  document: YamlDocument,
  path: readonly PropertyKey[],
  problem: string,
): JevetError {
  const where = path.map((step) => typeof step === "number" ? `[${step}]` : `.${String(step)}`).join("");
  const line = document.lineOf(path);
  // With such a space, the first key below reads as part of a text.
  const hint = spaceHintFor(document.text.split("\n").slice(line - 1, line + 1).join("\n"));
  return errorAtLine(document.name, line, `${where && `${where.slice(1)}: `}${problem}${hint}`);
}

/** Text copied from a web page may have non-breaking spaces where YAML needs plain ones. */
function spaceHintFor(text: string): string {
  return /[:,-]\u00a0|^ *\u00a0/m.test(text)
    ? "; the file has non-breaking spaces, so retype them as plain ones"
    : "";
}

/** Refuses text that was saved in another encoding, whose words would otherwise change unseen. */
export function assertUtf8({ name, text }: TextFile): void {
  const offset = text.search(/[\0\ufffd]/);
  if (offset >= 0) throw errorAtLine(name, lineAt(text, offset), "the file is not UTF-8; save it as UTF-8");
}

export function parseYaml(source: TextFile): YamlDocument {
  assertUtf8(source);
  const { name, text } = source;
  // The schema library would pass over this key in silence.
  const reserved = text.search(/(?<![^\s{,"'])__proto__["']? ?:(?!\S)/);
  if (reserved >= 0) {
    throw errorAtLine(name, lineAt(text, reserved), 'the name "__proto__" is reserved; choose another');
  }
  try {
    const events = parseEvents(text, { maxDepth: LIMITS.policyDepth });
    const schema = CORE_SCHEMA.withTags(mergeTag);
    const documents = constructFromEvents(events, { source: text, schema, maxAliases: MOST_ALIASES })
      .filter((document) => document !== null);
    if (documents.length > 1) {
      const line = lineAt(text, 1 + Math.max(0, text.slice(1).search(/\n---/) + 1));
      throw errorAtLine(name, line, "a second YAML document starts here; keep everything in one");
    }
    const lineOf = (path: readonly PropertyKey[]) => lineAt(text, offsetOf(path, events, text));
    return { name, text, value: documents[0] ?? null, lineOf };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // The exception's own message quotes the file, which may hold a credential.
    const line = (error.mark?.line ?? 0) + 1;
    throw errorAtLine(name, line, `invalid YAML: ${error.reason}${hintFor(error.reason, text)}`);
  }
}

/** The likely cure, where the parser's own reason does not name the cause. */
function hintFor(reason: string, text: string): string {
  if (/^```/m.test(text)) return "; remove the ``` lines of the Markdown fence";
  if (spaceHintFor(text)) return spaceHintFor(text);
  if (/escape/.test(reason)) return "; put a pattern in single quotes, which keep its backslashes";
  return /alias|tag/.test(reason) ? '; put quotes around a value that starts with "*" or "!"' : "";
}

/** Follows a path through the parser's flat list of events. */
function offsetOf(path: readonly PropertyKey[], events: readonly Event[], text: string): number {
  const opens = (at: number) =>
    events[at]?.type === EVENT_ID.MAPPING || events[at]?.type === EVENT_ID.SEQUENCE;
  const after = (at: number): number => {
    if (!opens(at)) return at + 1;
    for (at++; events[at]?.type !== EVENT_ID.POP;) at = after(at);
    return at + 1;
  };
  let node = 1;
  let offset = 0;
  for (const step of path) {
    if (!opens(node)) break;
    const inMapping = events[node]?.type === EVENT_ID.MAPPING;
    let at = node + 1;
    for (let index = 0;; index++, at = inMapping ? after(after(at)) : after(at)) {
      const event = events[at];
      if (!event || event.type === EVENT_ID.POP) return offset;
      const isScalar = event.type === EVENT_ID.SCALAR;
      if (inMapping ? !isScalar || getScalarValue(text, event) !== step : index !== step) continue;
      if (isScalar) offset = Math.max(offset, event.valueStart);
      else if ("start" in event) offset = Math.max(offset, event.start);
      break;
    }
    node = inMapping ? after(at) : at;
  }
  return offset;
}
